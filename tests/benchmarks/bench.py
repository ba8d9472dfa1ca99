"""Runs the probes and the programs. Each measurement is made once, and shared by its rows."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
SAMPLE = SOURCE / "docs/images/sample.jpg"
ENHANCE = "quatlight:enhance"


def once(method):
    """Like functools.cache, but kept in the object."""

    def remembered(self, *arguments, **options):
        key = (method.__name__, arguments, tuple(sorted(options.items())))
        if key not in self.memory:
            self.memory[key] = method(self, *arguments, **options)
        return self.memory[key]

    return remembered


def copy_to(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)


class Bench:
    def __init__(self, build: Path, work: Path, size: tuple[int, int], threads: int, runs: int):
        self.build, self.work = build, work
        self.size, self.threads, self.runs = size, threads, runs
        self.program = build / "plugin/cli/quatlight"
        self.memory = {}
        copy_to(
            build / "plugin/gegl/quatlight-enhance.so",
            work / "data/gegl-0.4/plug-ins/quatlight-enhance.so",
        )

    def run(self, *command, **variables) -> dict:
        """One run in a home of its own: its time, peak memory and output."""
        environment = os.environ | {
            "XDG_DATA_HOME": str(self.work / "data"),
            "XDG_CACHE_HOME": str(self.work / "cache"),
            "XDG_CONFIG_HOME": str(self.work / "config"),
        }
        with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
            start = time.perf_counter()
            process = subprocess.Popen(
                [str(word) for word in command],
                env=environment | variables,
                cwd=self.work,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            output.seek(0)
            errors.seek(0)
            if process.returncode:
                sys.exit(f"{process.args} failed:\n{errors.read()}")
            return {
                "seconds": seconds,
                "megabytes": usage.ru_maxrss * 1024 / 1e6,
                "output": output.read(),
                "errors": errors.read(),
            }

    @once
    def best(self, *command, repeat: int = 1, **variables) -> dict:
        runs = [self.run(*command, **variables) for _ in range(self.runs * repeat)]
        return min(runs, key=lambda run: run["seconds"])

    @once
    def operation(self, chain: str, **options) -> dict:
        options = {"size": self.size, "threads": self.threads, "runs": self.runs} | options
        options["size"] = "{}x{}".format(*options["size"])
        flags = [f"--{name}={value}" for name, value in options.items()]
        probe = self.build / "tests/benchmarks/operation_probe"
        return json.loads(self.run(probe, SAMPLE, chain, *flags)["output"])

    @once
    def network(self, target: str, *arguments: str) -> dict:
        probe = self.build / "tests/benchmarks/network_probe"
        limit = "AVX2" if target == "avx2" else "ALL"
        run = self.run(probe, target, *arguments, OMP_NUM_THREADS="1", ONEDNN_MAX_CPU_ISA=limit)
        return json.loads(run["output"])

    @once
    def large_photo(self, extension: str = "jpg") -> Path:
        tiled, photo = self.work / "tiled.v", self.work / f"large.{extension}"
        self.run("vips", "embed", SAMPLE, tiled, 0, 0, *self.size, "--extend", "mirror")
        self.run("vips", "copy", tiled, f"{photo}[Q=92]")
        return photo

    @once
    def small_photos(self, count: int) -> Path:
        """Different crops of the sample, as training leaves out a photo that it has seen."""
        folder = self.work / f"small-{count}"
        folder.mkdir()
        for index in range(count):
            place = (53 * index % 600, 31 * index % 400, 600, 400, "--extend", "mirror")
            self.run("vips", "embed", SAMPLE, f"{folder}/{index}.jpg[Q=92]", *place)
        return folder

    @once
    def graded_photos(self, count: int) -> Path:
        """The small photos, enhanced and made warmer."""
        enhanced, graded = self.work / "enhanced", self.work / "graded"
        self.run(self.program, "enhance", self.small_photos(count), "-o", enhanced)
        graded.mkdir()
        for photo in enhanced.iterdir():
            self.run("vips", "linear", photo, graded / photo.name, "1.15 1.05 0.9", "4", "--uchar")
        return graded
