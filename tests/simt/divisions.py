"""Every bit must be IEEE's. With OXIDE_FULL_SWEEP set, `sweep` tries all 2^32 floats, which needs a GPU."""

import os
from collections.abc import Callable

import numpy as np
from harness.job import Array, Buffer, Launch

F = np.float32

SHAPES: dict[str, Callable[[Array, Array], list[Array]]] = {
    "Roots": lambda x, y: [np.sqrt(x), np.sqrt(y)],
    "Reciprocals": lambda x, y: [1 / x, 1 / y],
    "Quotients": lambda x, y: [x / y, -x / y],
    "OfConstants": lambda x, y: [3 / x, F(1e-20) / y],
    "ByConstants": lambda x, y: [x / F(3e30), y / F(1e-3)],
    "InverseLength": lambda x, y: [1 / np.sqrt(x), y],
    "Softened": lambda x, y: [x / ((y * y + F(0.01)) * np.sqrt(y * y + F(0.01))), y * y + F(0.01)],
    "Damped": lambda x, y: [1 / (1 + abs(x)), 1 / (1 + y * y)],
    "Clamped": lambda x, y: [2 / np.fmin(np.sqrt(x * x + 1), y), y],
}


def edges() -> Array:
    """Values around each bound at which a short sequence stops being right."""
    exponents = [-149, -140, -127, -126, -124, -115, -103, -98, -78, -49, -1, 0, 42, 63, 64, 124, 126, 127]
    sizes = np.outer([1.0, 1.2345678, 2 - 2.0**-23], np.exp2(exponents)).ravel()
    return np.array([*sizes, *-sizes[1::4], 0.0, -0.0, np.inf, -np.inf, np.nan], F)


@np.errstate(all="ignore")
def launches() -> list[Launch]:
    x, y = (each.ravel() for each in np.meshgrid(edges(), edges()))
    operands = Buffer(file=np.stack([x, y], axis=1))
    threads, turns = (2**20, 2**12) if "OXIDE_FULL_SWEEP" in os.environ else (64, 4)
    found = []
    for shape, reference in SHAPES.items():
        results = np.stack(reference(x, y), axis=1)
        bits = Buffer(expect=np.where(np.isnan(results), np.uint32(2**32 - 1), results.view(np.uint32)))
        found.append(Launch("edges", len(x), 64, f"edges_{shape}", shape=shape, operands=operands, out=bits))
        wrong = Buffer(fill=1, count=threads, expect=0)
        found.append(Launch("sweep", threads, 64, f"sweep_{shape}", shape=shape, turns=turns, wrong=wrong))
    return found
