"""Whole folders: the summary, resuming, stopping and memory."""

import os
import pty
import signal
import subprocess
import time
import unittest
from pathlib import Path

import numpy as np
from PIL import Image
from program import PROGRAM, ProgramTest, dark_photo, files_under, peak_megabytes, shown

STEMS = ["plain", "two words", 'it\'s "quoted"', "R&D <b>", "Ночь 夜", "-dash", "a[1]", "$(x) {}"]
EXTENSIONS = [".jpg", ".png", ".tif", ".webp", ".JPG"]


def fill_folder(folder, count, size):
    Path(folder).mkdir()
    dark_photo(size=size).save(f"{folder}/0.jpg")
    for index in range(1, count):
        os.link(f"{folder}/0.jpg", f"{folder}/{index}.jpg")


class Batch(ProgramTest):
    def test_two_hundred_mixed_files(self):
        Path("in").mkdir()
        good, bad = set(), set()
        for index in range(200):
            path = Path("in", f"{STEMS[index % 8]} {index}{EXTENSIONS[index % 5]}")
            dark_photo(index, (40, 30)).save(path)
            if index % 19 == 0:
                path.write_bytes(path.read_bytes()[: path.stat().st_size * 9 // 10])
            (good if index % 19 else bad).add(path.name)
        Path("in/notes.txt").write_text("no photo")
        Path("in/._plain 0.jpg").write_text("a Mac was here")

        run = self.run_program("enhance", "in", "-o", "out", status=1)
        self.assertEqual(run.stdout, "189 written, 0 skipped, 11 failed, 1 ignored\n")
        self.assertEqual(files_under("out"), good)
        named = {line.split(": ")[1] for line in run.stderr.splitlines() if "%  " not in line}
        self.assertEqual(named, {f"in/{name}" for name in [*bad, "notes.txt"]})
        alone = self.enhance("in/two words 1.png", "alone.png")
        self.assert_near(shown("out/two words 1.png"), shown(alone), worst=0)

        for name in bad:
            Path("in", name).unlink()
        run = self.run_program("enhance", "in", "-o", "out")
        self.assertEqual(run.stdout, "0 written, 189 skipped, 0 failed, 1 ignored\n")

    def test_results_and_inputs_are_replaced_only_when_asked(self):
        dark_photo().save("in.png")
        Path("out.png").write_text("mine")
        self.assertIn("--overwrite", self.run_program("enhance", "in.png", "-o", "out.png").stderr)
        self.assertEqual(Path("out.png").read_text(), "mine")
        expected = shown(self.enhance("in.png", "out.png"))
        self.assert_near(shown(self.enhance("in.png", "in.png")), expected, worst=0)

    def test_format_and_quality(self):
        dark_photo().save("in.png")
        for quality in ["30", "95"]:
            self.run_program(
                "enhance", "in.png", "-o", quality, "--format=jpg", "--quality", quality
            )
        with Image.open("30/in.jpg") as result:
            self.assertEqual(result.format, "JPEG")
        self.assertLess(os.path.getsize("30/in.jpg"), os.path.getsize("95/in.jpg") / 2)

    def test_every_option_acts_and_threads_do_not(self):
        noise = np.random.default_rng(0).integers(0, 9, (600, 900, 3), dtype=np.uint8)
        Image.fromarray(np.asarray(dark_photo(size=(900, 600))) + noise).save("in.tif")
        options = [
            "--threads=1",
            "--mode=hsv",
            "--mode=mean-rgb",
            "--model=paper",
            "--strength=0.5",
            "--denoise=0",
            "--threads=5",
        ]
        results = [shown(self.enhance("in.tif", "out.tif", option)).tobytes() for option in options]
        self.assertEqual(len(set(results)), len(options) - 1)
        self.assertEqual(results[0], results[-1])

    def test_an_empty_folder_is_no_success(self):
        Path("in").mkdir()
        self.assert_refused(["enhance", "in", "-o", "out"], "in: there are no photos")

    def stop_midway(self, signal_number):
        """Sends the signal while a result is being written."""
        fill_folder("in", 30, (900, 600))
        with subprocess.Popen([PROGRAM, "enhance", "in", "-o", "out", "-q"]) as process:
            while process.poll() is None and not (
                any(Path().glob("out/*.jpg")) and any(Path().glob("out/.*"))
            ):
                time.sleep(0.002)
            process.send_signal(signal_number)
        self.assertEqual(process.returncode, -signal_number)
        for result in Path("out").glob("*.jpg"):
            self.assertEqual(shown(result).shape, (600, 900, 3))

    def test_a_stopped_run_leaves_no_partial_file(self):
        self.stop_midway(signal.SIGTERM)
        self.assertLess(files_under("out"), files_under("in"))

    def test_a_killed_run_resumes(self):
        self.stop_midway(signal.SIGKILL)
        done = len(list(Path("out").glob("*.jpg")))
        run = self.run_program("enhance", "in", "-o", "out")
        self.assertEqual(run.stdout, f"{30 - done} written, {done} skipped, 0 failed\n")
        self.assertEqual(files_under("out"), files_under("in"))

    def test_a_terminal_shows_progress(self):
        fill_folder("in", 3, (96, 64))
        screen, terminal = pty.openpty()
        subprocess.run(
            [PROGRAM, "enhance", "in", "-o", "out"], stdout=terminal, stderr=terminal, check=True
        )
        self.assertIn(b"100%  3 of 3", os.read(screen, 1 << 16))

    def test_memory_is_flat(self):
        # The threads' heaps take some tens of files to reach their size.
        fill_folder("few", 100, (600, 400))
        fill_folder("many", 300, (600, 400))
        few, many = (
            peak_megabytes("enhance", name, "-o", f"{name}-out", "--threads=2")
            for name in ["few", "many"]
        )
        self.assertLess(many, few + 20)  # the 200 more decode to 144 MB

    def test_24_megapixels_fit_in_400_megabytes(self):
        dark_photo().resize((6000, 4000), Image.NEAREST).save("in.jpg")
        self.assertLess(peak_megabytes("enhance", "in.jpg", "-o", "out.jpg", "--threads=2"), 400)


if __name__ == "__main__":
    unittest.main()
