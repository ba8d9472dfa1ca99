"""Runs the lines of docs/scripting.md that are meant for this GIMP."""

import re
import shutil

from host import GIMP3, SOURCE, HostTest


def blocks(heading):
    page = (SOURCE / "docs/scripting.md").read_text()
    section = page.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"```sh\n(.*?)```", section, re.DOTALL)


class DocsTest(HostTest):
    def setUp(self):
        super().setUp()
        for folder in ("night", "edited"):
            (self.folder / folder).mkdir()
        self.dark.save(self.folder / "dark.jpg", quality=95)
        shutil.copy(self.folder / "dark.jpg", self.folder / "night")
        self.dark.point(lambda level: 255 * (level / 255) ** 0.5).save(
            self.folder / "edited/dark.png"
        )

    def check(self, heading, *results):
        for block in blocks(heading):
            self.assertNotIn("execution error", self.must_run("bash", "-e", "-c", block))
        for result in results:
            self.assertGreater(self.pixels(result).mean(), 1.3 * self.pixels("dark.jpg").mean())

    def test_script_fu(self):
        heading = "Script-Fu in GIMP 3" if GIMP3 else "Script-Fu in GIMP 2.10"
        self.check(heading, "bright.png", "bright/dark.jpg")
        self.assertTrue((self.models / "my-look.qlm").exists())

    def test_python(self):
        if not GIMP3:
            self.skipTest("GIMP 2.10 needs Python 2")
        self.check("Python in GIMP 3", "bright.png", "bright/dark.jpg")

    def test_gegl(self):
        self.check("The gegl command", "bright.png")
