"""Small matrix ICC profiles, and pictures converted to them."""

import struct

import numpy as np

# Columns are red, green and blue in XYZ, adapted to D50.
SRGB = [[0.43607, 0.38515, 0.14307], [0.22249, 0.71687, 0.06061], [0.01392, 0.09708, 0.71410]]
ADOBE = [[0.60974, 0.20528, 0.14919], [0.31111, 0.62567, 0.06322], [0.01947, 0.06087, 0.74457]]
D50 = [0.9642, 1, 0.82491]


def fixed(numbers):
    return b"".join(struct.pack(">i", round(number * 65536)) for number in numbers)


def profile(matrix, gamma):
    curve = b"curv" + struct.pack(">IIHH", 0, 1, round(gamma * 256), 0)
    tags = {b"wtpt": b"XYZ \0\0\0\0" + fixed(D50)}
    tags[b"desc"] = b"desc" + struct.pack(">II", 0, 5) + b"test\0".ljust(84, b"\0")
    for letter, column in zip((b"r", b"g", b"b"), zip(*matrix, strict=True), strict=True):
        tags[letter + b"XYZ"] = b"XYZ \0\0\0\0" + fixed(column)
        tags[letter + b"TRC"] = curve
    table, data = struct.pack(">I", len(tags)), b""
    start = 128 + 4 + 12 * len(tags)
    for name, tag in tags.items():
        table += name + struct.pack(">II", start + len(data), len(tag))
        data += tag
    header = struct.pack(">III", start + len(data), 0, 0x02100000) + b"mntrRGB XYZ "
    header = (header + bytes(12) + b"acsp").ljust(68, b"\0") + fixed(D50)
    return header.ljust(128, b"\0") + table + data


def from_srgb(levels, matrix, gamma):
    encoded = levels / 255
    light = np.where(encoded < 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)
    converted = light @ (np.linalg.inv(matrix) @ SRGB).T
    return np.round(255 * converted.clip(0, 1) ** (1 / gamma)).astype(np.uint8)
