"""gimp-console from start to exit: load a photo, filter it and render the result."""

import shutil
import sys
from pathlib import Path

from bench import Bench, copy_to
from table import Row

CALLS = {
    2: '(plug-in-quatlight RUN-NONINTERACTIVE image layer "rgb" "photo" 1 1)',
    3: "(plug-in-quatlight #:run-mode RUN-NONINTERACTIVE #:image image #:drawables (vector layer))",
}
PEER_CALL = "(gimp-drawable-shadows-highlights layer 50 -50 0 100 50 100 50)"
LOADS = {
    2: '(gimp-file-load RUN-NONINTERACTIVE "large.jpg" "large.jpg")',
    3: '(gimp-file-load RUN-NONINTERACTIVE "large.jpg")',
}
QUITS = {2: ["--batch", "(gimp-quit 0)"], 3: ["--quit"]}


def seconds_in_gimp(bench: Bench, major: int, root: Path, build: Path, call: str) -> float:
    """`build` is as seen from inside `root`."""
    inside = Path("/tmp") / f"{bench.work.name}-gimp"
    home = root / inside.relative_to("/")
    built = root / build.relative_to("/") / "plugin"
    script = f"""(let* ((image (car {LOADS[major]})) (layer (car (gimp-image-flatten image))))
                   {call} (gimp-image-flatten image) (gimp-message "rendered"))"""
    enter = ["env", "--chdir", inside]
    if root != Path("/"):
        enter = ["unshare", "--pid", "--fork", "--mount-proc", "--root", root, *enter]
    variables = [f"{name}={inside}" for name in ("XDG_DATA_HOME", "XDG_CACHE_HOME")]
    variables += [f"GIMP{major}_DIRECTORY={inside}/gimp", f"XDG_CONFIG_HOME={inside}"]
    gimp = [*enter, *variables, "gimp-console", "--no-data", "--no-fonts"]
    gimp += ["--batch-interpreter", "plug-in-script-fu-eval", "--batch"]
    try:
        copy_to(bench.large_photo(), home / "large.jpg")
        copy_to(built / "gegl/quatlight-enhance.so", home / "gegl-0.4/plug-ins/enhance.so")
        copy_to(built / f"gimp/gimp{major}/quatlight", home / "gimp/plug-ins/quatlight/quatlight")
        bench.run(*gimp, "()", *QUITS[major])  # the first start lists the plug-ins
        run = bench.best(*gimp, script, *QUITS[major])
    finally:
        shutil.rmtree(home)
    # GIMP 2.10 exits with 0 after an error.
    if "rendered" not in run["errors"] + run["output"]:
        sys.exit(f"GIMP {major} failed:\n{run['errors']}")
    return run["seconds"]


def gimp_rows(bench: Bench, other_root: Path, other_build: Path) -> list[Row]:
    def row(major: int, root: Path, build: Path) -> Row:
        return Row(
            f"GIMP {major}: start, load and filter",
            lambda: seconds_in_gimp(bench, major, root, build, CALLS[major]),
            "the same with Shadows-Highlights",
            lambda: seconds_in_gimp(bench, major, root, build, PEER_CALL),
        )

    return [
        row(major, root, build)
        for root, build in ((Path("/"), bench.build), (other_root, other_build))
        for major in CALLS
        if (root / build.relative_to("/") / f"plugin/gimp/gimp{major}/quatlight").exists()
    ]
