#!/usr/bin/env python3
"""Write a C++ file that holds a model file: embed.py MODEL.qlm FUNCTION.cc

One string literal compiles far faster than a list of numbers, and needs no assembler or linker
features, so it works for every target.
"""

import sys
from pathlib import Path

BYTES_PER_LINE = 64


def main(model: Path, output: Path) -> None:
    data = model.read_bytes()
    lines = "\n".join(
        '"' + "".join(f"\\{byte:o}" for byte in data[start : start + BYTES_PER_LINE]) + '"'
        for start in range(0, len(data), BYTES_PER_LINE)
    )
    output.write_text(
        "#include <string_view>\n"
        "namespace quatlight {\n"
        f"std::string_view {output.stem}() {{\n"
        f"return {{\n{lines}, {len(data)}}};\n"
        "}\n"
        "}\n"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
