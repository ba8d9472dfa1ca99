"""Runs the lines that the manual, the man page and --help give."""

import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from PIL import Image
from program import PROGRAM, SOURCE, ProgramTest, dark_photo, files_under, scene, to_bytes

COMMANDS = ["enhance", "train", "compare", "models"]
MAN_PAGE = (SOURCE / "plugin/cli/quatlight.1").read_text().replace("\\-", "-")


def shell_blocks(page):
    return "".join(re.findall(r"```sh\n(.*?)```", (SOURCE / "docs" / page).read_text(), re.DOTALL))


class Documentation(ProgramTest):
    def setUp(self):
        super().setUp()
        for folder in [
            "night",
            "dark",
            "edited",
            "well-lit",
            "archive/2023 Köln",
            "archive/2024/it's late",
        ]:
            Path(folder).mkdir(parents=True)
        for seed, name in enumerate(["a.jpg", "b.jpg"]):
            for folder in ["night", "dark", "archive/2023 Köln", "archive/2024/it's late"]:
                dark_photo(seed, (128, 96)).save(f"{folder}/{name}", quality=95)
            for folder in ["edited", "well-lit"]:
                Image.fromarray(to_bytes(scene(seed, (128, 96)))).save(f"{folder}/{name}")
        shutil.copy("dark/a.jpg", "dark.jpg")
        shutil.copy("edited/a.jpg", "reference.png")
        Path("machines.txt").write_text(":\n")  # GNU parallel's name for this machine

    def run_lines(self, lines):
        self.assertIn("quatlight", lines)
        run = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", lines],
            env=os.environ | {"PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        self.assertEqual(run.returncode, 0, run.stderr)
        self.assertNotRegex(run.stdout + run.stderr, r"exists already|[1-9] skipped|left out")

    def test_batch_page(self):
        self.run_lines(shell_blocks("batch.md"))
        self.assertEqual(files_under("bright"), {"a.jpg", "b.jpg"})
        self.assertEqual(files_under("archive-bright"), files_under("archive"))
        self.assertEqual(files_under("results/archive"), files_under("archive"))

    def test_retraining_page(self):
        self.run_lines(re.sub(r"--minutes \d+", "--minutes 0.1", shell_blocks("retraining.md")))
        self.assertEqual(files_under("bright"), {"a.jpg", "b.jpg"})

    def test_help_examples(self):
        texts = "".join(self.run_program(command, "--help").stdout for command in COMMANDS)
        self.run_lines("\n".join(re.findall(r"^  (quatlight .*)", texts, re.MULTILINE)))
        self.assertEqual(files_under("bright"), {"a.jpg", "b.jpg"})

    def test_man_page_examples(self):
        self.run_lines(re.search(r"\.EX\n(.*)\.EE", MAN_PAGE, re.DOTALL)[1])
        self.assertEqual(files_under("bright"), {"a.jpg", "b.jpg"})

    def test_the_man_page_has_every_option_and_no_other(self):
        texts = "".join(self.run_program(command, "--help").stdout for command in COMMANDS)
        options = set(re.findall(r"--[a-z]+", texts)) - {"--help"}
        self.assertEqual(set(re.findall(r"--[a-z]+", MAN_PAGE)), options)


class Translation(unittest.TestCase):
    def test_potfiles_lists_each_source_with_strings(self):
        marked = {
            str(path.relative_to(SOURCE))
            for path in (SOURCE / "plugin").rglob("*")
            if path.suffix in (".h", ".cc") and re.search(r'\bN?_\(\s*"', path.read_text())
        }
        self.assertEqual(set((SOURCE / "po/POTFILES").read_text().split()), marked)


if __name__ == "__main__":
    unittest.main()
