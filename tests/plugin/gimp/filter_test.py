"""plug-in-quatlight gives the program's pixels, on whatever GIMP hands it."""

import unittest

import numpy as np
import profiles
from host import GIMP3, SOURCE, HostTest, quoted
from PIL import Image

OPEN = '(define image (open "dark.png")) (define layer (top image))'
EDIT_AGAIN = """
quietly, file = Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path
image = Gimp.file_load(quietly, file("again.xcf"))
Gimp.file_save(quietly, image, file("again.png"))
(effect,) = image.get_layers()[0].get_filters()
effect.get_config().set_property("strength", 1.0)
effect.update()
Gimp.file_save(quietly, image, file("edited.png"))
effect.delete()
Gimp.file_save(quietly, image, file("removed.png"))
"""


class FilterTest(HostTest):
    def test_every_option_agrees_with_the_program_and_gegl(self):
        name = 'my "look" & <b>é'
        self.add_user_model(name, "photo")
        cases = [
            ("rgb", "photo", 1, 1),
            ("hsv", "paper", 1, 1),
            ("mean-rgb", name, 0.5, 2),
            ("mean-hsv", "photo", 1.5, 0),
        ]
        self.gimp(
            "".join(
                f'{OPEN} (enhance image layer "{mode}" {quoted(model)} {strength} {denoise})'
                f'(export image "{mode}.png")'
                for mode, model, strength, denoise in cases
            )
        )
        for mode, model, strength, denoise in cases:
            options = {"mode": mode, "model": model, "strength": strength, "denoise": denoise}
            expected = self.by_program("dark.png", *(f"--{k}={v}" for k, v in options.items()))
            self.assertGreater(expected.mean(), 1.1 * self.pixels("dark.png").mean())
            self.assert_close(f"{mode}.png", expected)
            if model != name:  # gegl splits its arguments at spaces
                chain = ["quatlight:enhance", *(f"{k}={v}" for k, v in options.items())]
                self.must_run("gegl", "dark.png", "-o", "gegl.png", "--", *chain)
                self.assert_close("gegl.png", expected)

    def test_a_photo_of_many_tiles_agrees_at_any_thread_count(self):
        self.dark.resize((1701, 1103), Image.BICUBIC).save(self.folder / "dark.png")
        expected = self.by_program("dark.png", "--threads=1")
        for threads in (1, 2):
            self.preferences.write_text(f"(num-processors {threads})")
            self.gimp(f'{OPEN} (brighten image layer) (export image "out.png")')
            self.assert_close("out.png", expected)

    def test_zero_strength_changes_nothing(self):
        self.gimp(f'{OPEN} (enhance image layer "rgb" "photo" 0 1) (export image "out.png")')
        self.assert_close("out.png", "dark.png", levels=0)

    def test_kinds_of_image(self):
        rgba = self.dark.copy()
        rgba.putalpha(Image.linear_gradient("L").resize(rgba.size).point(lambda a: max(a, 1)))
        space = profiles.Space(profiles.ADOBE, 2.2)
        xyz = profiles.Space(profiles.SRGB).to_xyz(self.pixels("dark.png") / 255)
        adobe = Image.fromarray(np.uint8(255 * space.from_xyz(xyz) + 0.5))
        adobe.save(self.folder / "adobe.png", icc_profile=space.profile())
        pictures = {
            "grey": self.dark.convert("L"),
            "alpha": rgba,
            "grey-alpha": rgba.convert("LA"),
            "indexed": self.dark.quantize(200),
            "pixel": self.dark.resize((1, 1)),
            "column": self.dark.resize((1, 99)),
        }
        for name, picture in pictures.items():
            picture.save(self.folder / f"{name}.png")
        names = [*pictures, "adobe"]
        self.gimp(
            "".join(
                f'(define image (open "{name}.png")) (brighten image (top image))'
                f'(export image "gimp-{name}.png")'
                for name in names
            )
        )
        for name in names:
            with self.subTest(name):
                expected = self.by_program(f"{name}.png", mode="RGBA")
                self.assert_close(f"gimp-{name}.png", expected, mode="RGBA")

    def test_precisions(self):
        precisions = ("u16-encoded", "float-linear")
        self.gimp(
            "".join(
                f"{OPEN} (gimp-image-convert-precision image {precision}) (brighten image layer)"
                "(gimp-image-flatten image) (gimp-image-convert-precision image u8-encoded)"
                f'(export image "{precision}.png")'
                for precision in precisions
            )
        )
        for precision in precisions:
            self.assert_close(f"{precision}.png", self.by_program())

    def test_offset_layers_groups_and_masks(self):
        self.gimp(f"""
            {OPEN} (gimp-image-resize image 400 300 -31 57) (brighten image layer)
            (gimp-image-resize-to-layers image) (export image "offset.png")

            {OPEN} (define group (new-group image)) (gimp-image-insert-layer image group 0 0)
            (gimp-image-reorder-item image layer group 0) (brighten image group)
            (export image "group.png")

            {OPEN} (define group (new-group image)) (gimp-image-insert-layer image group 0 0)
            (gimp-image-reorder-item image layer group 0) (brighten image layer)
            (export image "in-group.png")

            {OPEN} (define mask (car (gimp-layer-create-mask layer ADD-MASK-COPY)))
            (gimp-layer-add-mask layer mask) (export image "masked-dark.png")
            (brighten image layer) (export image "masked.png")
            (brighten image mask) (export image "mask.png")""")
        expected = self.by_program()
        self.assert_close("offset.png", expected)
        self.assert_close("group.png", expected)
        self.assert_close("in-group.png", expected)
        dark, masked, mask = (
            self.pixels(f"{name}.png", "RGBA") for name in ("masked-dark", "masked", "mask")
        )
        visible = dark[..., 3] > 0
        self.assert_close(masked[..., 3], dark[..., 3], levels=0)
        self.assert_close(masked[visible][:, :3], expected[visible])
        self.assertGreater(mask[..., 3].mean(), 1.2 * dark[..., 3].mean())

    def test_a_selection_shows_part_of_the_whole_result_in_every_state(self):
        self.gimp(f"""
            {OPEN} (gimp-image-resize image 400 300 20 10)
            (gimp-image-select-rectangle image CHANNEL-OP-REPLACE 120 60 130 110)
            (gimp-selection-feather image 12) (brighten image layer)
            (save-canvas image "canvas.png") (export image "selected.png")
            (gimp-selection-none image)
            (save-canvas image "deselected-canvas.png") (export image "deselected.png")
            (save image "saved.xcf")
            (define image (open "saved.xcf"))
            (save-canvas image "reloaded-canvas.png") (export image "reloaded.png")""")
        dark, expected = self.pixels("dark.png"), self.by_program()
        layer, inside = np.s_[10:213, 20:321], np.s_[65:145, 115:215]
        outside = np.ones(dark.shape[:2], bool)
        outside[35:175, 85:245] = False
        canvas = self.pixels("canvas.png")[layer]
        self.assert_close(canvas[inside], expected[inside])
        self.assert_close(canvas[outside], dark[outside], levels=0)
        edge = np.s_[70:140, 100]
        self.assertLess(dark[edge].mean() + 1, canvas[edge].mean())
        self.assertLess(canvas[edge].mean() + 1, expected[edge].mean())
        for name in ("selected", "deselected-canvas", "deselected", "reloaded-canvas", "reloaded"):
            with self.subTest(name):
                picture = self.pixels(f"{name}.png")
                picture = picture if picture.shape == dark.shape else picture[layer]
                # GIMP 3.0.4 reloads the feathering of any filter, its own too, a little changed.
                for part in (inside, outside) if GIMP3 and "reloaded" in name else (np.s_[:],):
                    self.assert_close(picture[part], canvas[part])

    def test_bad_arguments_fail_and_say_why(self):
        (self.models / "broken.qlm").write_bytes(b"not a model")
        for arguments, message in {
            '"lab" "photo" 1 1': "mode must be rgb, hsv, mean-rgb or mean-hsv, not 'lab'",
            '"rgb" "photo" 3 1': "strength must be from 0 to 2, not 3",
            '"rgb" "nothing" 1 1': "there is no model or model file called 'nothing'",
            '"rgb" "broken" 1 1': "broken.qlm: ",
        }.items():
            with self.subTest(arguments):
                self.gimp_fails(f"{OPEN} (enhance image layer {arguments})", message)
        self.gimp_fails(
            f"{OPEN} (gimp-item-set-lock-content layer TRUE) (brighten image layer)",
            "its pixels are locked",
        )


@unittest.skipUnless(GIMP3, "GIMP 2.10 saves no filters")
class SavedFilterTest(HostTest):
    def test_a_users_model_travels_inside_the_xcf(self):
        self.add_user_model("mine", "paper")
        expected = self.by_program("dark.png", "--model=mine", "--mode=hsv", "--strength=0.7")
        self.gimp(f"""
            {OPEN} (enhance image layer "hsv" "mine" 0.7 1) (save image "plug-in.xcf")
            {OPEN} (gimp-drawable-append-new-filter layer "quatlight:enhance" "" LAYER-MODE-REPLACE
                     1.0 #:mode "hsv" #:model "mine" #:strength 0.7)
            (save image "script.xcf")""")
        # First the file holds another model; then it is gone, and the filter is edited again.
        self.add_user_model("mine", "photo")
        self.gimp("""
            (export (open "plug-in.xcf") "plug-in.png") (export (open "script.xcf") "script.png")
            (save (open "script.xcf") "again.xcf")""")
        (self.models / "mine.qlm").unlink()
        python = ("gimp-console", "-i", "-d", "-f", "--batch-interpreter=python-fu-eval")
        self.must_run(*python, "-b", EDIT_AGAIN, "--quit")
        for name in ("plug-in.png", "script.png", "again.png"):
            self.assert_close(name, expected)
        self.assert_close("edited.png", self.by_program("dark.png", "--model=paper", "--mode=hsv"))
        self.assert_close("removed.png", "dark.png", levels=0)

    def test_a_file_from_the_first_release_still_renders(self):
        # Saved by GIMP 3.0.4, with version1-photo.qlm inside it and no setting at its default.
        fixtures = SOURCE / "tests/fixtures"
        output = self.gimp(f'(export (open {quoted(fixtures / "version1.xcf")}) "out.png")')
        self.assertNotIn("XCF Warning", output)
        self.assert_close("out.png", fixtures / "version1-xcf.png")
