"""Bad input gets one line that names the file and the cause, a failing status and no output."""

import os
import resource
import shutil
import struct
import unittest
from pathlib import Path

import numpy as np
import tifffile
from program import PROGRAM, SOURCE, ProgramTest, dark_photo, limit, tool, write_png

NOBODY = 65534


class BadInput(ProgramTest):
    def setUp(self):
        super().setUp()
        dark_photo(size=(300, 200)).save("good.png")

    def assert_unreadable(self, name, cause, **options):
        self.assert_refused(["enhance", name, "-o", "out.png"], name, cause, **options)

    def test_missing_empty_and_other_files(self):
        Path("empty.jpg").touch()
        Path("text.jpg").write_text("text")
        Path("drawing.svg").write_text("<svg xmlns='http://www.w3.org/2000/svg'/>")
        os.mkfifo("pipe.jpg")
        dark_photo().save("thumbnail.NEF", format="TIFF")
        self.assert_unreadable("missing.jpg", "No such file")
        self.assert_unreadable("empty.jpg", "empty")
        self.assert_unreadable("text.jpg", "not an image")
        self.assert_unreadable("drawing.svg", "is not a JPEG")
        self.assert_unreadable("pipe.jpg", "not an ordinary file")
        self.assert_unreadable("thumbnail.NEF", "camera raw")

    def test_truncated_files(self):
        for name in [
            "a.jpg",
            "b.jpg[interlace]",
            "c.png",
            "d.png[interlace]",
            "e.tif",
            "f.webp",
            "g.avif",
        ]:
            tool("vips", "copy", "good.png", name)
            path = Path(name.split("[")[0])
            whole = path.read_bytes()
            for length in [40, len(whole) // 2, len(whole) * 9 // 10]:
                with self.subTest(name=name, length=length):
                    path.write_bytes(whole[:length])
                    self.assert_unreadable(path.name, "cut short")

    def test_damage_in_the_middle(self):
        for name in ["a.jpg", "b.png", "c.tif[compression=lzw]"]:
            with self.subTest(name):
                tool("vips", "copy", "good.png", name)
                path = Path(name.split("[")[0])
                data = bytearray(path.read_bytes())
                middle = len(data) // 2
                data[middle : middle + 600] = bytes(600)
                path.write_bytes(data)
                self.assert_unreadable(path.name, "damaged")

    def test_what_would_lose_pictures_or_channels(self):
        for name in ["pages.tif", "moving.webp"]:
            dark_photo().save(name, save_all=True, append_images=[dark_photo(1)])
        tifffile.imwrite("five.tif", np.zeros((9, 9, 5), np.uint8), photometric="rgb")
        self.assert_unreadable("pages.tif", "2 pages")
        self.assert_unreadable("moving.webp", "animation")
        self.assert_unreadable("five.tif", "5 channels")

    def test_sizes_past_the_limit_are_refused_within_caps(self):
        def caps():
            limit(resource.RLIMIT_DATA, 300_000_000)()
            limit(resource.RLIMIT_CPU, 2)()

        write_png("vast.png", (40_000, 40_000), 8, 2, [b""])
        write_png("long.png", (600_000, 1), 8, 2, [b""])
        write_png("large.png", (30_000, 30_000), 8, 2, [b""])
        dark_photo().save("vast.jpg", progressive=True)
        jpeg = Path("vast.jpg").read_bytes()
        Path("vast.jpg").write_bytes(jpeg.replace(struct.pack(">HH", 64, 96), b"\xf0\0\xf0\0", 1))
        for name in ["vast.png", "long.png", "vast.jpg"]:
            self.assert_unreadable(name, "past the limit", preexec_fn=caps)
        self.assert_unreadable("large.png", "out of memory", preexec_fn=caps)

    def test_a_size_that_the_format_cannot_hold(self):
        dark_photo(size=(17_000, 2)).save("wide.png")
        self.assert_refused(["enhance", "wide.png", "-o", "out.webp"], "out.webp", "16383")

    def test_an_unwritable_folder(self):
        Path().chmod(0o755)
        Path("locked").mkdir(0o555)
        options = {"program": shutil.copy(PROGRAM, Path.cwd())}
        if os.geteuid() == 0:
            options["user"] = NOBODY
        for output in ["locked/out.png", "locked", "locked/inner/"]:
            arguments = ["enhance", "good.png", "-o", output]
            self.assert_refused(arguments, output, "Permission denied", **options)
        self.assert_refused(
            ["enhance", "good.png", "-o", "gone/out.png"], "gone/out.png", "No such"
        )

    def test_a_disk_that_fills_at_any_point(self):
        tool("exiftool", "-overwrite_original", "-EXIF:Make=Pinhole", "good.png")
        for output in ["out.jpg", "out.png", "out.tif", "out.webp", "out.avif"]:
            whole = Path(self.enhance("good.png", output)).read_bytes()
            for room in [0, len(whole) // 2, len(whole) - 1]:
                with self.subTest(output=output, room=room):
                    self.assert_refused(
                        ["enhance", "good.png", "-o", output, "--overwrite"],
                        f"{output}: cannot be written",
                        preexec_fn=limit(resource.RLIMIT_FSIZE, room),
                    )
                    self.assertEqual(Path(output).read_bytes(), whole)

    def test_an_output_that_is_the_input(self):
        before = Path("good.png").read_bytes()
        os.symlink("good.png", "soft.png")
        os.link("good.png", "hard.png")
        for output in ["good.png", "./good.png", "soft.png", "hard.png"]:
            self.assert_refused(["enhance", "good.png", "-o", output], "the output is the input")
        self.assert_refused(["enhance", "good.png", "-o", "."], "the output is the input")
        self.assertEqual(Path("good.png").read_bytes(), before)

    def test_wrong_command_lines(self):
        enhance = ["enhance", "good.png", "-o", "out.png"]
        for option in [
            "--strength=2.1",
            "--strength=nan",
            "--strength=0,5",
            "--denoise=-1",
            "--mode=lab",
            "--quality=0",
            "--format=gif",
            "--threads=0",
            "--bogus",
        ]:
            with self.subTest(option):
                self.assert_refused([*enhance, option], option[2:].split("=")[0], status=2)
        self.assert_refused([], "enhance", status=2)
        self.assert_refused(["enhance", "good.png"], "--output", status=2)
        self.assert_refused(["enhance", "a.png", "b.png", "-o", "out.png"], "folder", status=2)
        self.assert_refused(["enhance", "good.png", "-o", "out.gif"], "out.gif", ".png", status=2)
        self.assert_refused([*enhance, "--format=jpeg"], "out.png", "JPEG", status=2)

    def test_bad_models(self):
        Path("cut.qlm").write_bytes((SOURCE / "pretrained/paper.qlm").read_bytes()[:-9])
        for model in ["cut.qlm", "good.png", "nameless"]:
            self.assert_refused(["enhance", "good.png", "-o", "out.png", "--model", model], model)

    def test_names_cannot_steer_the_terminal(self):
        self.assert_refused(
            ["enhance", b"\x1b[2J\n\xff{}.jpg", "-o", "out.png"], "?[2J?\ufffd{}.jpg"
        )

    def test_compare(self):
        dark_photo().save("small.png")
        self.assert_refused(["compare", "good.png", "small.png"], "300x200", "96x64")
        self.assert_refused(["compare", "good.png", "missing.png"], "missing.png")


if __name__ == "__main__":
    unittest.main()
