"""What is compared with what, and each comparison's target."""

from bench import ENHANCE, SAMPLE, Bench
from table import Row

SHADOWS = "gegl:shadows-highlights shadows=50"
EXPOSURE = "gegl:exposure exposure=2"
MODES = ("rgb", "hsv", "mean-rgb", "mean-hsv")
NETWORKS = {
    "paper": ("rgb", "hsv"),
    "photo": ("light", "noise", "rgb", "hsv"),
}


def network_rows(bench: Bench) -> list[Row]:
    def rows_of(target: str, model: str, name: str) -> list[Row]:
        def figure(key: str):
            return lambda: bench.network(target, model, name)[key]

        what = f"`{model}` {name}, {'AVX2' if target == 'avx2' else 'widest SIMD'}"
        against_onednn = 0.5 if (model, name) == ("paper", "rgb") else 1
        return [
            Row(f"{what}: multiply-adds", figure("rate"), "the FMA peak", figure("peak"),
                at_least=0.6, unit="G/s"),
            Row(f"{what}: each pixel", figure("ours"), "oneDNN", figure("onednn"),
                at_most=against_onednn, unit="ns"),
        ]  # fmt: skip

    return [
        row
        for target in ("widest", "avx2")
        for model, names in NETWORKS.items()
        for name in names
        for row in rows_of(target, model, name)
    ]


def operation_rows(bench: Bench) -> list[Row]:
    def timed(chain: str, **options):
        return lambda: bench.operation(chain, **options)["seconds"]

    def beside(what: str, properties: str, peer: str, at_most=None, **options) -> Row:
        ours = timed(f"{ENHANCE} {properties}".strip(), **options)
        return Row(what, ours, f"`{peer.split()[0]}`", timed(peer, **options), at_most)

    def beside_default(what: str, chain: str = ENHANCE, at_most=None, at_least=None, **options):
        return Row(what, timed(chain, **options), "defaults", timed(ENHANCE), at_most, at_least)

    def memory(what: str, **options) -> Row:
        return Row(what, lambda: bench.operation(ENHANCE, **options)["megabytes"], "the limit",
                   lambda: 64, at_most=1, unit="MB")  # fmt: skip

    def start_up(data: str):
        folder = str(bench.work / data)
        command = ("gegl", "--exists", "gegl:nop")
        return lambda: bench.best(*command, repeat=5, XDG_DATA_HOME=folder)["seconds"]

    tenfold = {"size": tuple(round(side * 10**0.5) for side in bench.size), "runs": 1}
    return [
        beside("defaults", "", SHADOWS, 1),
        beside("`denoise=0`", "denoise=0", SHADOWS, 0.5),
        beside_default("`mode=hsv`", f"{ENHANCE} mode=hsv"),
        *(beside_default(f"`mode={m}`", f"{ENHANCE} mode={m}", 1.3) for m in MODES[2:]),
        beside("`model=paper`", "model=paper", EXPOSURE, 1.5),
        *(beside(f"`model=paper mode={m}`", f"model=paper mode={m}", EXPOSURE) for m in MODES[1:]),
        beside("16-bit", "", SHADOWS, format="R'G'B' u16"),
        beside("float, linear", "", SHADOWS, format="RGBA float"),
        beside("600x400", "", SHADOWS, size=(600, 400), runs=10),
        beside_default("AVX2", avx2=True),
        beside_default("after a slider change", slider=True),
        beside_default("one thread", at_least=1.8, threads=1),
        beside_default("in 128x128 chunks", at_most=1.4, chunk=128),
        beside_default("in 1024x1024 chunks", chunk=1024),
        beside_default("ten times the pixels", at_most=11, **tenfold),
        memory("memory beyond GEGL's tiles"),
        memory("memory, ten times the pixels", **tenfold),
        Row("GEGL's start-up with the module", start_up("data"), "without", start_up("none")),
    ]


def program_rows(bench: Bench) -> list[Row]:
    def enhance(photo, output: str = "out.jpg", repeat: int = 1) -> dict:
        return bench.best(
            bench.program, "enhance", photo, "-o", output, "--overwrite", repeat=repeat
        )

    def copy(photo, repeat: int = 1) -> float:
        return bench.best("vips", "copy", photo, "copy.jpg[Q=92]", repeat=repeat)["seconds"]

    def train(*options) -> float:
        pairs = (bench.small_photos(10), bench.graded_photos(10))
        command = ("train", "--pairs", *pairs, "-o", "model.qlm", "--overwrite", *options)
        return bench.run(bench.program, *command)["seconds"]

    return [
        Row("JPEG to JPEG", lambda: enhance(bench.large_photo())["seconds"],
            "`vips copy` + 1.1 x the operation",
            lambda: copy(bench.large_photo()) + 1.1 * bench.operation(ENHANCE)["seconds"], 1),
        Row("JPEG to JPEG, peak memory", lambda: enhance(bench.large_photo())["megabytes"],
            "the limit", lambda: 400, 1, unit="MB"),
        Row("600x400, with start-up", lambda: enhance(SAMPLE, repeat=5)["seconds"],
            "`vips copy`", lambda: copy(SAMPLE, 5), 2),
        Row("batch of 40 at 600x400", lambda: enhance(bench.small_photos(40), "batch")["seconds"],
            "40 x `vips copy`", lambda: 40 * copy(SAMPLE, 5)),
        Row("quick training, 10 pairs at 600x400", train, "`gegl:noise-reduction`",
            lambda: bench.operation("gegl:noise-reduction", runs=1)["seconds"], 1),
        Row("thorough training, the same pairs", lambda: train("--thorough", "--minutes", 0.5),
            "its time limit", lambda: 30),
    ]  # fmt: skip
