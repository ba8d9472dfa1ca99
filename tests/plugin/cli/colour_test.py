"""The same picture under any profile comes out looking the same, and keeps that profile."""

import unittest
from pathlib import Path

import numpy as np
import tifffile
from PIL import Image, ImageCms
from profiles import ADOBE, P3, SRGB, Space
from program import ProgramTest, dark_photo, shown, to_bytes, tool

ICC_TAG = 34675
SPACES = {"p3": Space(P3), "adobe": Space(ADOBE, 2.2), "linear": Space(SRGB, 1)}
PLAIN = Space(SRGB)


def write_tiff(path, pixels, space):
    profile = space.profile()
    tifffile.imwrite(
        path,
        pixels,
        photometric="minisblack" if pixels.ndim == 2 else "rgb",
        extratags=[(ICC_TAG, 7, len(profile), profile)],
    )


def managed(path):
    with Image.open(path) as image:
        Path("embedded.icc").write_bytes(image.info.get("icc_profile", PLAIN.profile()))
        srgb = ImageCms.createProfile("sRGB")
        return np.asarray(ImageCms.profileToProfile(image, "embedded.icc", srgb), dtype=float)


class Colour(ProgramTest):
    def setUp(self):
        super().setUp()
        self.expected = self.result_of(dark_photo())
        self.xyz = PLAIN.to_xyz(np.asarray(dark_photo()) / 255)

    def test_each_profile_gives_the_same_look(self):
        for name, space in SPACES.items():
            with self.subTest(name):
                write_tiff("in.tif", np.float32(space.from_xyz(self.xyz)), space)
                with tifffile.TiffFile(self.enhance("in.tif", "out.tif")) as result:
                    self.assertEqual(result.pages[0].tags[ICC_TAG].value, space.profile())
                    look = PLAIN.from_xyz(space.to_xyz(np.float64(result.asarray())))
                self.assert_near(255 * look, self.expected)

    def test_profiles_travel_to_other_formats(self):
        for name, space in SPACES.items():
            write_tiff("in.tif", np.uint16(65535 * space.from_xyz(self.xyz) + 0.5), space)
            for output in ["out.jpg", "out.webp"]:
                with self.subTest(name=name, output=output):
                    self.enhance("in.tif", output, "--quality=100")
                    self.assert_alike(managed(output), self.expected, mean=1)

    def test_any_srgb_profile_gives_the_very_same_pixels(self):
        little_cms = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        for profile in [little_cms, PLAIN.profile()]:
            dark_photo().save("in.png", icc_profile=profile)
            self.assert_near(shown(self.enhance("in.png")), self.expected, worst=0)
            with Image.open("in.png.result.png") as result:
                self.assertEqual(result.info["icc_profile"], profile)

    def test_linear_grey(self):
        grey = dark_photo().convert("L")
        light = PLAIN.to_xyz(np.asarray(grey.convert("RGB")) / 255)[..., 1]
        write_tiff("in.tif", np.float32(light), Space(None, 1))
        for output in ["out.jpg", "out.webp"]:
            self.enhance("in.tif", output, "--quality=100")
            self.assert_alike(shown(output), self.result_of(grey), mean=1)

    def test_a_profile_for_other_channels_is_ignored(self):
        grey = dark_photo().convert("L")
        grey.save("in.tif", icc_profile=SPACES["adobe"].profile())
        self.assert_alike(shown(self.enhance("in.tif")), self.result_of(grey), mean=1)

    def test_colours_outside_srgb_are_not_clipped(self):
        pixels = to_bytes(SPACES["p3"].from_xyz(self.xyz))
        pixels[20:44, 20:44] = (0, 70, 0)
        Image.fromarray(pixels).save("in.png", icc_profile=SPACES["p3"].profile())
        green = SPACES["p3"].to_xyz(shown(self.enhance("in.png"))[32, 32] / 255)
        red_in_srgb, green_in_srgb, _ = np.linalg.solve(SRGB, green)
        self.assertLess(red_in_srgb / green_in_srgb, -0.04)  # 0 if clipped

    def test_strength_zero_returns_the_input_exactly(self):
        pixels = np.random.default_rng(0).integers(0, 65536, (40, 50, 3), dtype=np.uint16)
        write_tiff("in.tif", pixels, SPACES["adobe"])
        result = tifffile.imread(self.enhance("in.tif", "out.tif", "--strength=0"))
        np.testing.assert_array_equal(result, pixels)

    def test_radiance_files_are_linear(self):
        tool("vips", "colourspace", "clean.png", "in.hdr", "scrgb")
        self.enhance("in.hdr", "out.jpg", "--quality=100")
        self.assert_alike(shown("out.jpg"), self.expected, mean=1.5)
        self.run_program("enhance", "in.hdr", "-o", "out")
        light = np.float64(tifffile.imread("out/in.tif"))
        self.assert_alike(255 * PLAIN.from_xyz(light @ SRGB.T), self.expected, mean=1.5)

    def test_a_damaged_profile_is_named(self):
        endless_curve = b"curv\0\0\0\0\x7f\xff\xff\xff"
        profile = SPACES["adobe"].profile().replace(b"para" + bytes(8), endless_curve)
        dark_photo().save("in.jpg", icc_profile=profile)
        self.assert_refused(["enhance", "in.jpg", "-o", "out.jpg"], "in.jpg", "profile")

    def test_a_folder_with_more_profiles_than_babl_can_hold(self):
        Path("in").mkdir()
        small = dark_photo(size=(12, 12))
        xyz = PLAIN.to_xyz(np.asarray(small) / 255)
        spaces = [Space(P3 + (SRGB - ADOBE) * -0.02 * index, 2.2) for index in range(120)]
        for index, space in enumerate(spaces):
            pixels = np.dstack([space.from_xyz(xyz), np.ones((12, 12))])
            write_tiff(f"in/{index}.tif", np.uint16(65535 * pixels + 0.5), space)
        self.run_program("enhance", "in", "-o", "out")
        expected = self.result_of(small)
        for index, space in enumerate(spaces):
            with tifffile.TiffFile(f"out/{index}.tif") as result:
                self.assertEqual(result.pages[0].tags[ICC_TAG].value, space.profile())
                pixels = result.asarray() / 65535
            self.assert_near(255 * PLAIN.from_xyz(space.to_xyz(pixels[..., :3])), expected)
            self.assertEqual(pixels[..., 3].min(), 1)

    def test_a_printers_grey_profile(self):
        grey = dark_photo().convert("L")
        profile = Space(None).profile().replace(b"mntr", b"prtr")
        grey.save("in.jpg", icc_profile=profile, quality=100)
        with Image.open("in.jpg") as stored:
            expected = self.result_of(stored)
            self.enhance("in.jpg", "same.webp", "--quality=100", "--strength=0")
            self.assert_near(shown("same.webp"), shown("in.jpg"))
        with Image.open(self.enhance("in.jpg")) as result:
            self.assertEqual((result.mode, result.info["icc_profile"]), ("L", profile))
            self.assert_alike(shown(result.filename), expected, mean=1)


if __name__ == "__main__":
    unittest.main()
