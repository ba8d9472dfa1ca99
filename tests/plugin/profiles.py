"""Small matrix ICC profiles, and their arithmetic done without babl or Little CMS."""

import struct

import numpy as np

# Columns are the primaries in XYZ, adapted to D50.
SRGB = np.array(
    [[0.43607, 0.38515, 0.14307], [0.22249, 0.71687, 0.06061], [0.01392, 0.09708, 0.71410]]
)
P3 = np.array(
    [[0.51512, 0.29198, 0.15710], [0.24120, 0.69225, 0.06657], [-0.00105, 0.04189, 0.78407]]
)
ADOBE = np.array(
    [[0.60974, 0.20528, 0.14919], [0.31111, 0.62567, 0.06322], [0.01947, 0.06087, 0.74457]]
)


def fixed(*values):
    return b"".join(struct.pack(">i", round(value * 65536)) for value in values)


class Space:
    """Primaries, or None for grey, and a gamma, or None for sRGB's curve."""

    def __init__(self, primaries, gamma=None):
        self.primaries, self.gamma = primaries, gamma

    def profile(self):
        white = fixed(0.9642, 1, 0.8249)
        curve = b"para\0\0\0\0\0\3\0\0" + fixed(2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
        if self.gamma:
            curve = b"para" + bytes(8) + fixed(self.gamma)
        tags = {b"wtpt": b"XYZ \0\0\0\0" + white}
        tags[b"desc"] = b"desc" + struct.pack(">II", 0, 5) + b"test".ljust(84, b"\0")
        if self.primaries is None:
            tags[b"kTRC"] = curve
        else:
            for letter, column in zip([b"r", b"g", b"b"], self.primaries.T, strict=True):
                tags |= {letter + b"XYZ": b"XYZ \0\0\0\0" + fixed(*column), letter + b"TRC": curve}
        table, offset = struct.pack(">I", len(tags)), 132 + 12 * len(tags)
        for name, data in tags.items():
            table += name + struct.pack(">II", offset, len(data))
            offset += len(data)
        channels = b"GRAY" if self.primaries is None else b"RGB "
        start = struct.pack(">I4xI", offset, 0x04300000) + b"mntr" + channels + b"XYZ "
        header = (start + bytes(12) + b"acsp" + bytes(28) + white).ljust(128, b"\0")
        return header + table + b"".join(tags.values())

    def to_xyz(self, pixels):
        srgb = np.where(pixels < 0.04045, pixels / 12.92, ((pixels + 0.055) / 1.055) ** 2.4)
        return (pixels**self.gamma if self.gamma else srgb) @ self.primaries.T

    def from_xyz(self, xyz):
        light = np.maximum(xyz @ np.linalg.inv(self.primaries).T, 0)
        srgb = np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
        return light ** (1 / self.gamma) if self.gamma else srgb
