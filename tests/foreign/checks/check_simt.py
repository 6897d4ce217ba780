"""Checks of inputs/simt.rs. Most of its kernels have a twin in CUDA C++, and share that one's check."""

import sys

import numpy as np
from check import CHECKS, checks_in, main
from harness import Harness, same

TWINS = ["saxpy", "matmul", "reduce", "histogram", "scan", "sort", "votes", "spin_lock"]


def check_narrow_atomics(h: Harness) -> None:
    values, narrow = h.random.integers(-30000, 30000, 384, np.int16), np.zeros(8, np.uint8)
    h.run("narrow_atomics", values, narrow, grid=3, block=128)
    same(narrow[:6], 7 * np.bincount(values % 6) % 256)
    same(narrow[6:].view(np.int16), values.min())


def check_last_thread(h: Harness) -> None:
    squares, finished, total = (np.zeros(count, np.uint32) for count in (640, 1, 1))
    h.run("last_thread", squares, finished, total, grid=10, block=64)
    same(total, (np.arange(640) ** 2).sum())


def check_remainders(h: Harness) -> None:
    x, y = h.random.normal(size=(2, 128)) * [[1e25], [3]]
    expected = [np.fmod(x, y), np.fmod(x.astype(np.float32), y.astype(np.float32))]
    same(h.rows("remainders", x, y, count=2, dtype=float, grid=1, block=128), expected)


if __name__ == "__main__":
    sys.exit(main({name: CHECKS[name] for name in TWINS} | checks_in(globals())))
