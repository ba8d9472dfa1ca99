"""`train`, `models` and `compare`."""

import unittest
from pathlib import Path

import numpy as np
from PIL import Image
from program import ProgramTest, files_under, scene, shown, to_bytes

SIZE = (192, 144)


def save(path, pixels):
    Path(path).parent.mkdir(exist_ok=True)
    Image.fromarray(to_bytes(pixels)).save(path)


def warm(pixels):
    return pixels * [1, 0.85, 0.6]


class Training(ProgramTest):
    def psnr(self, picture, reference):
        lines = self.run_program("compare", picture, reference).stdout.splitlines()
        return float(dict(line.split() for line in lines)["psnr"])

    def test_compare_agrees_with_numpy(self):
        save("a.png", scene(0))
        save("b.tif", warm(scene(0)))
        error = np.mean((shown("a.png") - shown("b.tif")) ** 2)
        self.assertAlmostEqual(
            self.psnr("a.png", "b.tif"), 10 * np.log10(255**2 / error), delta=0.01
        )
        self.assertEqual(self.psnr("a.png", "a.png"), np.inf)

    def test_learns_a_look_and_names_each_bad_pair(self):
        for seed in range(4):
            save(f"dark/IMG_{seed}.PNG", 0.2 * scene(seed, SIZE))
            save(f"good/img_{seed}.tif", warm(scene(seed, SIZE)))
        good = scene(9, SIZE)
        bad_pairs = {
            "differ in size": (0.2 * good, good[:100]),
            "different scenes": (0.2 * good, scene(8, SIZE)),
            "misaligned": (0.2 * good, np.roll(good, 3, axis=1)),
            "swapped": (good, 0.2 * good),
            "is empty": (0.2 * good, good),
            "no partner": (0.2 * good, good),
        }
        for index, pair in enumerate(bad_pairs.values()):
            save(f"dark/bad{index}.png", pair[0])
            save(f"good/bad{index}.png", pair[1])
        Path("good/bad4.png").write_bytes(b"")
        Path("good/bad5.png").unlink()

        name = 'Warm & <b>"Ночь"'
        run = self.run_program("train", "--pairs", "dark", "good", "--start=paper", "--name", name)
        for index, reason in enumerate(bad_pairs):
            self.assertRegex(run.stderr, f"left out .*bad{index}.png: .*{reason}")
        self.assertEqual(run.stderr.count("left out"), len(bad_pairs))
        self.assertIn("up from", run.stdout)
        listed = [line.split("\t")[0] for line in self.run_program("models").stdout.splitlines()]
        self.assertEqual(listed, ["photo", "paper", name])

        save("new.png", 0.2 * scene(20, SIZE))
        save("wanted.png", warm(scene(20, SIZE)))
        self.assertGreater(
            self.psnr(self.enhance("new.png", None, "--model", name), "wanted.png"), 32
        )

    def test_good_photos_alone_and_from_a_users_model(self):
        for seed in range(3):
            save(f"good/{seed}.jpg", scene(seed, SIZE))
        save("good/night.png", 0.05 * scene(3, SIZE))
        run = self.run_program("train", "--photos", "good", "-o", "first.qlm")
        self.assertRegex(run.stderr, "night.png: .*too dark")
        start = Path("first.qlm").resolve()
        self.run_program(
            "train",
            "--photos=good",
            "--start",
            start,
            "-o",
            "second.qlm",
            "--thorough",
            "--minutes=0.1",
        )
        model = Path("second.qlm").read_bytes()
        self.assertNotEqual(model, start.read_bytes())
        self.assertNotIn(bytes(start.parent), model)
        start.unlink()
        result = shown(self.enhance("good/night.png", "out.png", "--model=second.qlm"))
        self.assertGreater(result.mean(), 1.5 * shown("good/night.png").mean())

    def test_with_nothing_usable_it_fails_and_leaves_nothing(self):
        save("dark/a.png", scene(0, SIZE))
        save("good/a.png", 0.2 * scene(0, SIZE))
        run = self.run_program("train", "--pairs", "dark", "good", "-o", "m.qlm", status=1)
        self.assertIn("nothing to train on", run.stderr)
        self.assertEqual(files_under(), {"dark/a.png", "good/a.png"})

    def test_mistakes_are_caught_before_training(self):
        save("good/a.png", scene(0, SIZE))
        Path("mine.qlm").write_text("mine")
        train = ["train", "--photos", "good"]
        self.assert_refused([*train, "-o", "mine.qlm"], "mine.qlm", "--overwrite")
        self.assertEqual(Path("mine.qlm").read_text(), "mine")
        self.assert_refused([*train, "-o", "gone/m.qlm"], "gone/m.qlm", "cannot be written")
        self.assert_refused([*train, "-o", "m.qlm", "--start=nameless"], "nameless")
        self.assert_refused(["train", "--photos=gone", "-o", "m.qlm"], "gone", "No such")
        self.assert_refused([*train, "--name=../up"], "../up", status=2)
        self.assert_refused([*train, "--name=photo"], "built-in", status=2)
        self.assert_refused([*train, "-o", "m.qlm", "--minutes=1"], "--thorough", status=2)
        self.assert_refused(train, "--output", status=2)
        self.assert_refused(["train", "-o", "m.qlm"], "--pairs", status=2)


if __name__ == "__main__":
    unittest.main()
