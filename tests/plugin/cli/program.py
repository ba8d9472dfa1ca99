"""Runs the program as a user does, on generated photos, in an empty folder and home."""

import os
import resource
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

PROGRAM = Path(os.environ["QUATLIGHT"]).resolve()
SOURCE = Path(__file__).resolve().parents[3]


def scene(seed=0, size=(96, 64)):
    """A well-lit picture of soft shapes and some texture, from 0 to 1, with no symmetry."""
    random = np.random.default_rng(seed)

    def blobs(cells, channels):
        planes = random.random((channels, cells, cells), dtype=np.float32)
        return np.dstack([Image.fromarray(plane).resize(size, Image.BICUBIC) for plane in planes])

    return np.clip(0.05 + 0.4 * blobs(5, 1) + 0.3 * blobs(7, 3) + 0.2 * blobs(24, 1), 0, 1)


def to_bytes(pixels):
    return np.round(np.clip(pixels, 0, 1) * 255).astype(np.uint8)


def dark_photo(seed=0, size=(96, 64)):
    return Image.fromarray(to_bytes(0.25 * scene(seed, size)))


def shown(path):
    """The 8-bit levels that a viewer without colour management shows."""
    with Image.open(path) as image:
        return np.asarray(ImageOps.exif_transpose(image).convert("RGB"), dtype=float)


def png_chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def write_png(path, size, depth, colour_type, rows):
    header = struct.pack(">IIBBBBB", *size, depth, colour_type, 0, 0, 0)
    data = zlib.compress(b"".join(b"\0" + row for row in rows))
    chunks = png_chunk(b"IHDR", header) + png_chunk(b"IDAT", data) + png_chunk(b"IEND", b"")
    Path(path).write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)


def tool(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def limit(kind, value):
    return lambda: resource.setrlimit(kind, (value, value))


def files_under(folder="."):
    return {str(path.relative_to(folder)) for path in Path(folder).rglob("*") if path.is_file()}


def peak_megabytes(*arguments):
    # A child of this process would start with Python's own peak.
    tool("/usr/bin/time", "--format=%M", "--output=peak", PROGRAM, *arguments)
    return int(Path("peak").read_text()) / 1000


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="quatlight-test-")
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, SOURCE)
        os.chdir(folder.name)
        os.environ.pop("LANGUAGE", None)
        os.environ.update(HOME=folder.name, XDG_DATA_HOME=f"{folder.name}/data", LC_ALL="C.UTF-8")

    def run_program(self, *arguments, status=0, program=PROGRAM, **options):
        run = subprocess.run([program, *arguments], capture_output=True, text=True, **options)
        self.assertEqual(run.returncode, status, run.stderr)
        return run

    def enhance(self, source, output=None, *options):
        output = output or f"{source}.result.png"
        run = self.run_program("enhance", source, "-o", output, "--overwrite", *options)
        self.assertEqual(run.stdout + run.stderr, "")
        return output

    def result_of(self, image):
        """What a clean PNG of these pixels gives."""
        image.convert("RGB").save("clean.png", icc_profile=None)
        return shown(self.enhance("clean.png"))

    def assert_near(self, actual, expected, worst=1):
        self.assertEqual(actual.shape, expected.shape)
        self.assertLessEqual(np.abs(actual - expected).max(), worst)

    def assert_alike(self, actual, expected, mean):
        self.assertEqual(actual.shape, expected.shape)
        self.assertLessEqual(np.abs(actual - expected).mean(), mean)

    def assert_refused(self, arguments, *words, status=1, **options):
        """One line that holds the words, a failing status, and no file left behind."""
        before = files_under()
        run = self.run_program(*arguments, status=status, **options)
        self.assertEqual(len(run.stderr.splitlines()), 1, run.stderr)
        for word in words:
            self.assertIn(word, run.stderr)
        self.assertEqual(files_under(), before)
