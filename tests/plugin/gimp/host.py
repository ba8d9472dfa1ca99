"""Runs the built plug-in, operation and program as a user would, in a home folder of their own."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

HERE = Path(__file__).parent
SOURCE = HERE.parents[2]
SAMPLE = SOURCE / "docs/images/sample.jpg"
HOST = os.environ["QUATLIGHT_HOST"]
GIMP3 = HOST == "gimp3"
PROGRAM = os.environ["QUATLIGHT_PROGRAM"]
# It lasts from run to run, because GIMP's first start takes many times longer than the next.
HOME = Path(os.environ["QUATLIGHT_HOME"])


def link(place, target):
    place.parent.mkdir(parents=True, exist_ok=True)
    if not place.is_symlink() or place.readlink() != Path(target):
        place.unlink(missing_ok=True)
        place.symlink_to(target)


def quoted(text):
    return '"' + str(text).replace("\\", "\\\\").replace('"', '\\"') + '"'


class HostTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.models = self.folder / "data/quatlight/models"
        self.models.mkdir(parents=True)
        link(HOME / "gimp/plug-ins/quatlight/quatlight", os.environ["QUATLIGHT_PLUG_IN"])
        link(HOME / "bin/gimp-console", os.environ["QUATLIGHT_CONSOLE"])
        self.environment = os.environ | {
            "HOME": str(HOME),
            "XDG_CACHE_HOME": str(HOME / "cache"),
            "XDG_CONFIG_HOME": str(HOME / "config"),
            "XDG_DATA_HOME": str(self.folder / "data"),
            "GIMP2_DIRECTORY": str(HOME / "gimp"),
            "GIMP3_DIRECTORY": str(HOME / "gimp"),
            "PATH": f"{HOME / 'bin'}:{Path(PROGRAM).parent}:{os.environ['PATH']}",
            "LC_ALL": "C.UTF-8",
        }
        self.preferences = self.folder / "gimprc"
        self.preferences.touch()
        self.dark = Image.open(SAMPLE).resize((301, 203), Image.LANCZOS)
        self.dark.save(self.folder / "dark.png")

    def command(self, *words):
        return subprocess.run(
            words,
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )

    def must_run(self, *words):
        done = self.command(*words)
        self.assertEqual(done.returncode, 0, done.stdout)
        return done.stdout

    def console_words(self, script):
        words = "".join((HERE / name).read_text() for name in (f"{HOST}.scm", "common.scm"))
        (self.folder / "test.scm").write_text(f'{words}\n{script}\n(gimp-message "THE END")\n')
        return [
            *("gimp-console", "-i", "-d", "-f", "--batch-interpreter=plug-in-script-fu-eval"),
            *("--system-gimprc", self.preferences, "-b", '(load "test.scm")'),
            *(["--quit"] if GIMP3 else ["-b", "(gimp-quit 0)"]),
        ]

    def gimp(self, script):
        output = self.must_run(*self.console_words(script))
        self.assertIn("THE END", output)
        # GIMP 3 sometimes hangs up on a plug-in before its goodbye, its own included.
        self.assertNotRegex(output, r"\(quatlight:\d+\).*(CRITICAL|WARNING)(?!.*Broken pipe)")
        return output

    def gimp_fails(self, script, message):
        done = self.command(*self.console_words(script))
        self.assertNotIn("THE END", done.stdout)
        self.assertIn(message, done.stdout)
        if GIMP3:  # GIMP 2.10 has no failing status
            self.assertNotEqual(done.returncode, 0)
        return done.stdout

    def add_user_model(self, name, built_in):
        shutil.copy(SOURCE / f"pretrained/{built_in}.qlm", self.models / f"{name}.qlm")

    def pixels(self, picture, mode="RGB"):
        if isinstance(picture, np.ndarray):
            return picture
        with Image.open(self.folder / picture) as image:
            return np.asarray(image.convert(mode), dtype=int)

    def by_program(self, name="dark.png", *options, mode="RGB"):
        output = f"program-{name}"
        self.must_run("quatlight", "enhance", name, "-o", output, "--overwrite", *options)
        return self.pixels(output, mode)

    def assert_close(self, picture, expected, levels=1, mode="RGB"):
        actual, expected = self.pixels(picture, mode), self.pixels(expected, mode)
        self.assertEqual(actual.shape, expected.shape)
        name = picture if isinstance(picture, str) else ""
        self.assertLessEqual(np.abs(actual - expected).max(), levels, name)
