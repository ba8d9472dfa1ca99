"""Files as cameras and editors save them give the same picture as a clean PNG, and lose nothing."""

import json
import shutil
import unittest
from pathlib import Path

import numpy as np
import tifffile
from PIL import Image, ImageOps
from program import ProgramTest, dark_photo, scene, shown, tool, write_png

ORIENTATION = 0x0112


def header(path, field):
    return tool("vipsheader", "-f", field, path)


class Formats(ProgramTest):
    def test_the_photo_is_brightened(self):
        self.assertGreater(self.result_of(dark_photo()).mean(), 1.5 * np.mean(dark_photo()))

    def test_variants_equal_their_clean_twin(self):
        photo = dark_photo()
        photo.save("progressive.jpg", progressive=True)
        photo.convert("L").save("grey.jpg")
        photo.quantize(200).save("palette.png")
        photo.quantize(12).save("nibbles.png", bits=4)
        photo.save("lzw.tif", compression="tiff_lzw")
        photo.save("lossy.webp")
        photo.save("lossless.webp", lossless=True)
        photo.save("UPPER.JPG")
        photo.save("really-png.jpg", format="PNG")
        photo.save("no-extension", format="JPEG")
        photo.save("options[Q=1].png")
        names = sorted(path.name for path in Path().iterdir())
        tool("vips", "copy", "lzw.tif", "interlaced.png[interlace]")
        tool("vips", "copy", "lzw.tif", "pyramid.tif[tile,pyramid,tile-width=16,tile-height=16]")
        for name in [*names, "interlaced.png", "pyramid.tif"]:
            with self.subTest(name), Image.open(name) as image:
                expected = self.result_of(image)
                if image.mode == "L":
                    expected = np.dstack([expected @ [0.222, 0.717, 0.061]] * 3)
                self.assert_near(shown(self.enhance(name)), expected)

    def test_phone_formats_are_read_and_written(self):
        expected = self.result_of(dark_photo())
        for name, depth in [("a.avif", 8), ("b.heic", 8), ("c.avif", 12), ("d.heic", 10)]:
            with self.subTest(name):
                tool("vips", "copy", "clean.png", f"{name}[Q=100,bitdepth={depth}]")
                self.run_program("enhance", name, "-o", "out")
                self.assertEqual(
                    header(f"out/{name}", "heif-compression"), header(name, "heif-compression")
                )
                self.assertEqual(header(f"out/{name}", "format"), header(name, "format"))
                tool("vips", "copy", f"out/{name}", "decoded.jpg[Q=100]")
                self.assert_alike(shown("decoded.jpg"), expected, mean=3)

    def test_cmyk(self):
        expected = self.result_of(dark_photo())
        dark_photo().convert("CMYK").save("plain.jpg", quality=100)
        self.assert_alike(shown(self.enhance("plain.jpg")), expected, mean=1.5)
        tool("vips", "icc_transform", "clean.png", "press.jpg[Q=100]", "cmyk")
        tool(
            "vips",
            "icc_transform",
            "press.jpg",
            "proof.png",
            "srgb",
            "--embedded",
            "--black-point-compensation",
        )
        self.assert_near(shown(self.enhance("press.jpg")), shown(self.enhance("proof.png")))

    def test_deep_files_keep_their_depth(self):
        expected = self.result_of(dark_photo())
        levels = np.asarray(dark_photo())
        words = levels.astype(np.uint16) * 257
        write_png("16.png", (96, 64), 16, 2, [row.astype(">u2").tobytes() for row in words])
        tifffile.imwrite("16.tif", words, byteorder=">")
        tifffile.imwrite(
            "planar.tif", words.transpose(2, 0, 1), photometric="rgb", planarconfig=2, metadata=None
        )
        tifffile.imwrite("float.tif", np.float32(levels / 255), photometric="rgb")
        tifffile.imwrite("32.tif", levels.astype(np.uint32) * 0x01010101, photometric="rgb")
        for name in ["16.png", "16.tif", "planar.tif", "float.tif", "32.tif"]:
            with self.subTest(name):
                result = tifffile.imread(self.enhance(name, "out.tif"))
                deep = name.startswith(("16", "planar"))
                self.assertEqual(result.dtype, np.uint16 if deep else np.float32)
                self.assert_near(result / (257 if deep else 1 / 255), expected)
                self.assertGreater(len(np.unique(result)), 1000)
                self.assert_near(shown(self.enhance(name, "out.webp", "--quality=100")), expected)
        self.assertEqual(header(self.enhance("16.png"), "format"), header("16.png", "format"))

    def test_alpha_is_kept_as_it_is(self):
        alpha = np.tile(np.arange(0, 192, 2, dtype=np.uint8), (64, 1))
        for mode, name in [
            ("RGBA", "a.png"),
            ("LA", "b.png"),
            ("RGBA", "c.tif"),
            ("RGBA", "d.webp"),
        ]:
            with self.subTest(name):
                photo = dark_photo().convert(mode)
                photo.putalpha(Image.fromarray(alpha))
                photo.save(name)
                with Image.open(self.enhance(name, f"out-{name}")) as result:
                    self.assertEqual(result.mode, mode)
                    np.testing.assert_array_equal(result.getchannel("A"), alpha)

    def test_jpeg_shows_white_through_transparency(self):
        Image.new("LA", (16, 16), (30, 0)).save("clear.png")
        self.assertEqual(shown(self.enhance("clear.png", "out.jpg")).min(), 255)

    def test_any_size(self):
        for size in [(1, 1), (1, 700), (700, 1), (2, 3), (33, 513)]:
            for model in ["photo", "paper"]:
                with self.subTest(size=size, model=model):
                    Image.new("RGB", size, (20, 24, 18)).save("in.png")
                    result = shown(self.enhance("in.png", "out.png", "--model", model))
                    self.assertEqual(result.shape[1::-1], size)
                    self.assertGreater(result.min(), 24)

    def test_odd_floats_stay_where_they_are(self):
        clean = np.float32(0.25 * scene())
        odd = clean.copy()
        spots = {(10, 10): np.nan, (30, 50): np.inf, (50, 20): -np.inf, (40, 80): -5}
        for spot, value in spots.items():
            odd[spot] = value
        tifffile.imwrite("clean.tif", clean, photometric="rgb")
        tifffile.imwrite("odd.tif", odd, photometric="rgb")
        expected = tifffile.imread(self.enhance("clean.tif", "a.tif"))
        result = tifffile.imread(self.enhance("odd.tif", "b.tif"))
        for spot in spots:
            result[spot] = expected[spot]
        self.assert_alike(255 * result, 255 * expected, mean=0.5)
        self.assert_near(255 * result, 255 * expected, worst=25)


class Metadata(ProgramTest):
    def test_every_orientation_comes_out_as_the_upright_picture(self):
        for orientation in range(1, 9):
            with self.subTest(orientation):
                exif = Image.Exif()
                exif[ORIENTATION] = orientation
                dark_photo().save("in.jpg", exif=exif, quality=95, subsampling=0)
                with Image.open("in.jpg") as stored:
                    expected = self.result_of(ImageOps.exif_transpose(stored))
                self.assert_near(shown(self.enhance("in.jpg")), expected, worst=0)
                self.enhance("in.jpg", "out.jpg", "--quality=100")
                self.assert_alike(shown("out.jpg"), expected, mean=1)
                with Image.open("out.jpg") as result:
                    self.assertEqual(result.size, (96, 64))
                    self.assertEqual(result.getexif()[ORIENTATION], orientation)

    def test_metadata_survives_in_and_between_formats(self):
        tags = {
            "EXIF:Make": "Pinhole",
            "EXIF:Artist": "Zoë",
            "EXIF:DateTimeOriginal": "2024:02:29 23:59:00",
            "EXIF:ISO": 6400,
            "EXIF:ExposureTime": 0.125,
            "EXIF:GPSLatitude": 48.5,
            "XMP:Title": "Night & fog",
        }
        for name in ["in.jpg", "in.tif"]:
            dark_photo().save(name, dpi=(300, 300))
            tool("exiftool", "-n", *(f"-{tag}={value}" for tag, value in tags.items()), name)
            # Exiv2 cannot carry EXIF from a TIFF into an AVIF.
            for extension in ["jpg", "png", "tif", "webp"] + ["avif"] * (name == "in.jpg"):
                with self.subTest(name=name, extension=extension):
                    output = self.enhance(name, f"out.{extension}")
                    (found,) = json.loads(tool("exiftool", "-json", "-G", "-n", output))
                    self.assertEqual({tag: found.get(tag) for tag in tags}, tags)
                    if extension in ("jpg", "png", "tif"):
                        self.assertAlmostEqual(float(header(output, "xres")) * 25.4, 300, delta=0.5)

    def test_iptc_stays_and_the_dark_thumbnail_goes(self):
        dark_photo().save("in.jpg")
        shutil.copy("in.jpg", "thumbnail.jpg")
        tool("exiftool", "-IPTC:Keywords=night", "-ThumbnailImage<=thumbnail.jpg", "in.jpg")
        self.enhance("in.jpg", "out.jpg")
        self.assertEqual(
            tool("exiftool", "-s3", "-Keywords", "-ThumbnailImage", "out.jpg"), "night"
        )


if __name__ == "__main__":
    unittest.main()
