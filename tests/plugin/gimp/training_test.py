"""plug-in-quatlight-train makes a model that the filter can use at once."""

import numpy as np
from host import HostTest


class TrainingTest(HostTest):
    def error(self, picture, goal):
        return np.abs(self.pixels(picture) - self.pixels(goal)).mean()

    def test_a_layer_and_its_edit(self):
        self.gimp("""
            (define image (open "dark.png")) (define dark (top image))
            (define edit (copy-of dark))
            (gimp-image-insert-layer image edit 0 0) (brighten-by-hand edit)
            (save-canvas image "goal.png")
            (train "like this" "layers" "" "" dark edit FALSE)
            (define image (open "dark.png")) (enhance image (top image) "rgb" "like this" 1 1)
            (export image "after.png")""")
        self.assertEqual([path.name for path in self.models.iterdir()], ["like this.qlm"])
        before = self.error(self.by_program(), "goal.png")
        self.assertLess(self.error("after.png", "goal.png"), before / 2)

    def test_failures_leave_nothing_and_replace_nothing(self):
        self.add_user_model("mine", "paper")
        original = (self.models / "mine.qlm").read_bytes()
        for folder, size in (("dark", (301, 203)), ("good", (200, 200))):
            (self.folder / folder).mkdir()
            self.dark.resize(size).save(self.folder / folder / "odd one.png")
        for arguments, message in {
            '"mine" "pairs" "dark" "good" -1 -1 FALSE': "mine.qlm",
            '"mine" "pairs" "dark" "good" -1 -1 TRUE': "odd one",
            '"../up" "pairs" "dark" "good" -1 -1 FALSE': "a model's name cannot",
            '"new" "layers" "" "" -1 -1 FALSE': "choose two layers",
        }.items():
            with self.subTest(arguments):
                self.gimp_fails(f"(train {arguments})", message)
        self.assertEqual([path.name for path in self.models.iterdir()], ["mine.qlm"])
        self.assertEqual((self.models / "mine.qlm").read_bytes(), original)
