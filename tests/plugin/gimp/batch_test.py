"""plug-in-quatlight-batch on folders as people really have them."""

import re
import subprocess
import time
from pathlib import Path

from host import HostTest

NAMES = ["plain", "with space", 'it\'s "quoted"', "a & b <i>", "ночь", "夜景", "%s $HOME", "-dash"]
FORMATS = ["jpg", "png", "tif", "webp", "JPG"]


def plug_in_megabytes(gimp):
    """The resident memory of GIMP's child called quatlight, if it is running."""
    for status in Path("/proc").glob("[0-9]*/status"):
        try:
            text = status.read_text()
        except OSError:
            continue
        memory = re.search(r"RssAnon:\s*(\d+)", text)
        if text.startswith("Name:\tquatlight\n") and f"PPid:\t{gimp.pid}\n" in text and memory:
            return int(memory[1]) / 1024
    return None


class BatchTest(HostTest):
    def make_folder(self, count):
        (self.folder / "in").mkdir()
        good, damaged = [], []
        for index in range(count):
            path = self.folder / f"in/{NAMES[index % 8]} {index}.{FORMATS[index % 5]}"
            self.dark.save(path)
            whole = path.read_bytes()
            if index % 17 == 3:
                path.write_bytes([b"", whole[: len(whole) // 2], b"not a photo"][index % 3])
            (damaged if index % 17 == 3 else good).append(path.name)
        return good, damaged

    def test_200_mixed_files(self):
        good, damaged = self.make_folder(200)
        out, log = self.folder / "out", self.folder / "log"
        memory = {}  # by the number of results so far
        with log.open("w") as output:
            words = self.console_words('(batch "in" "out" "same")')
            gimp = subprocess.Popen(
                words, cwd=self.folder, env=self.environment, stdout=output, stderr=output
            )
            while gimp.poll() is None:
                if out.exists() and (megabytes := plug_in_megabytes(gimp)):
                    memory[len(list(out.iterdir()))] = megabytes
                time.sleep(0.03)

        text = log.read_text()
        self.assertIn(f"{len(good)} written, 0 skipped, {len(damaged)} failed", text)
        for name in damaged:
            self.assertIn(f"quatlight: in/{name}: ", text)
        self.assertCountEqual([path.name for path in out.iterdir()], good)
        self.assert_close(f"out/{good[1]}", self.by_program())
        self.gimp_fails('(batch "in" "out" "same")', f"0 written, {len(good)} skipped")

        # Keeping each photo's pixels would add 0.18 MB a file.
        with self.subTest("memory is flat"):
            if not Path("/proc/self").exists():
                self.skipTest("there is no /proc")
            early = [size for done, size in memory.items() if done <= 100]
            self.assertLess(max(memory.values()), max(early) + 10, memory)

    def test_a_clean_run_returns_its_summary(self):
        self.make_folder(3)
        output = self.gimp('(gimp-message (string-append "<" (car (batch "in" "out" "png")) ">"))')
        self.assertIn("<3 written, 0 skipped, 0 failed>", output)
        self.assertEqual({path.suffix for path in (self.folder / "out").iterdir()}, {".png"})

    def test_a_run_that_cannot_start_fails(self):
        self.gimp_fails('(batch "nowhere" "out" "same")', "nowhere")
        self.gimp_fails('(batch "dark.png" "" "same")', "no folder was given for 'Results'")
        self.gimp_fails('(batch "dark.png" "out" "gif")', "gif")
