#!/usr/bin/env python3
"""Time PyTorch on qcae-experiment's training step: qcae_pytorch.py THREADS"""

import sys
import time

import torch
from torch.nn import functional

MAPS = [1, 8, 10, 8, 1]
WARM_UP_STEPS = 5
TIMED_STEPS = 30


def hamilton_matrix(weight: torch.Tensor) -> torch.Tensor:
    e, i, j, k = weight
    rows = [(e, -i, -j, -k), (i, e, -k, j), (j, k, e, -i), (k, -j, i, e)]
    return torch.cat([torch.cat(row, dim=1) for row in rows])


def step_milliseconds(layout: torch.memory_format) -> float:
    picture = torch.rand(1, 4, 512, 768).contiguous(memory_format=layout)
    weights = [
        (0.05 * torch.randn(4, outputs, inputs, 3, 3)).requires_grad_()
        for inputs, outputs in zip(MAPS[:-1], MAPS[1:], strict=True)
    ]
    biases = [torch.zeros(4 * outputs, requires_grad=True) for outputs in MAPS[1:]]
    optimiser = torch.optim.Adam(weights + biases, lr=5e-4)
    times = []
    for _ in range(WARM_UP_STEPS + TIMED_STEPS):
        start = time.process_time()
        maps = picture
        for layer, (weight, bias) in enumerate(zip(weights, biases, strict=True)):
            matrix = hamilton_matrix(weight)
            if layer < 2:
                maps = functional.conv2d(maps, matrix, bias, 2, 1)
            else:
                maps = functional.conv_transpose2d(maps, matrix.transpose(0, 1), bias, 2, 1, 1)
            maps = functional.hardtanh(maps)
        optimiser.zero_grad()
        torch.autograd.backward(functional.mse_loss(maps, picture))
        optimiser.step()
        times.append(time.process_time() - start)
    return 1000 * sum(times[WARM_UP_STEPS:]) / TIMED_STEPS


if __name__ == "__main__":
    torch.set_num_threads(int(sys.argv[1]))
    for memory_format in (torch.contiguous_format, torch.channels_last):
        print(f"{memory_format}: {step_milliseconds(memory_format):.1f} ms of CPU a step")
