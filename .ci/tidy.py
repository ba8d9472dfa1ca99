#!/usr/bin/python3
"""Runs clang-tidy once on every C++ source: tidy.py BUILD ROOT SOURCE_IN_ROOT [PATH...]

What the build here leaves out (GIMP 3's adapter) is checked against the headers in ROOT.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def flags_by_source(build: Path) -> dict[str, list[str]]:
    """The preprocessor flags of each source that a build compiles."""
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        flags[entry["file"].removeprefix("../")] = [
            word
            for word in words
            if word.startswith(("-I", "-isystem", "-D", "-std", "-m", "-fopenmp"))
        ]
    return flags


def tidy(build: Path, source: str, flags: list[str]) -> bool:
    run = subprocess.run(
        ["clang-tidy", "--quiet", f"../{source}", "--", *flags],
        cwd=build,
        capture_output=True,
        text=True,
        check=False,
    )
    if run.returncode:
        print(run.stdout + run.stderr, flush=True)
    return run.returncode == 0


def main(build: Path, root: str, source_in_root: str, *only: str) -> int:
    flags = {
        source: [re.sub(r"^-(I|isystem)/", f"-isystem{root}/", flag) for flag in its_flags]
        for source, its_flags in flags_by_source(Path(root + source_in_root) / "build").items()
    } | flags_by_source(build)
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard", *(only or ["*.cc"])]
    sources = [
        s for s in subprocess.check_output(listing, text=True).splitlines() if s.endswith(".cc")
    ]
    # What no meson target builds, such as the fuzzer, needs only the core's headers.
    plain = ["-std=c++20", "-I.."]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        clean = list(
            pool.map(lambda source: tidy(build, source, flags.get(source, plain)), sources)
        )
    print(f"clang-tidy: {sum(clean)} of {len(clean)} sources are clean")
    return 0 if all(clean) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), *sys.argv[2:]))
