"""Checks of inputs/blocks.cu."""

import numpy as np
from harness import Harness, same


def check_matmul(h: Harness) -> None:
    m, n, k = 37, 50, 41
    a, b = (h.random.integers(-99, 99, shape).astype(np.float32) for shape in [(m, k), (k, n)])
    c = np.zeros((m, n), np.float32)
    h.run("matmul", a, b, c, *np.array([m, n, k], np.int32), grid=(4, 3), block=(16, 16))
    same(c, a.astype(int) @ b.astype(int))


def check_reduce(h: Harness) -> None:
    values = h.random.integers(-(2**31), 2**31, 10_001, np.int32)
    total, real_total, greatest = np.zeros(1, np.int64), np.zeros(1), np.zeros(1, np.int32)
    h.run("reduce", values, np.int32(values.size), total, real_total, greatest, grid=5, block=192)
    same([total, real_total], values.sum(dtype=np.int64))
    same(greatest, values.max())


def check_histogram(h: Harness) -> None:
    data, bins = h.random.geometric(0.03, 20_000).astype(np.uint8), np.zeros(256, np.uint32)
    h.run("histogram", data, np.int32(data.size), bins, grid=6, block=96)
    same(bins, np.bincount(data, minlength=256))


def check_scan(h: Harness) -> None:
    values = h.random.integers(-999, 999, (3, 1024), np.int32)
    expected = values.cumsum(axis=1)
    h.run("scan", values, grid=3, block=1024, shared_bytes=32 * 4)
    same(values, expected)


def check_sort(h: Harness) -> None:
    values = h.random.normal(size=(3, 256))
    expected = np.sort(values)
    h.run("bitonic_sort", values, grid=3, block=256, shared_bytes=256 * 8)
    same(values, expected)


def check_votes(h: Harness) -> None:
    warps = h.random.integers(0, 40, (8, 32), np.uint32)
    out = h.rows("votes", warps, count=5, dtype=np.uint32, grid=1, block=256)
    lanes = 1 << np.arange(32)
    expected = [
        [
            lanes[warp % 2 == 1].sum(),
            warp[warp % 2 == 1].sum() if value % 2 else warp[warp % 2 == 0].max(),
            lanes[warp == value].sum(),
            3 in warp,
            (warps > 9).sum(),
        ]
        for warp in warps
        for value in warp
    ]
    same(out.T, expected)


def check_spin_lock(h: Harness) -> None:
    lock, count, order = np.zeros(1, np.int32), np.zeros(1, np.uint32), np.zeros(192, np.uint32)
    h.run("spin_lock", lock, count, order, grid=3, block=64)
    same([lock[0], count[0]], [0, 192])
    same(np.sort(order), np.arange(192))
