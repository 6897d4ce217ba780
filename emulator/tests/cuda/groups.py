"""Checks of inputs/groups.cu."""

import numpy as np
from harness import Harness, same


def check_tiles(h: Harness) -> None:
    tiles = h.random.integers(-99, 99, (16, 8), np.int32)
    out = h.rows("tiles", tiles, count=4, dtype=np.int32, grid=2, block=64)
    expected = [tiles.sum(axis=1), tiles[:, 5], (tiles > 0) @ (1 << np.arange(8)), np.arange(16) % 8]
    same(out, np.repeat(expected, 8, axis=1))


def check_coalesced_threads(h: Harness) -> None:
    values = h.random.integers(-99, 99, 300, np.int32)
    kept, count = np.zeros_like(values), np.zeros(1, np.uint32)
    h.run("keep_positive", values, kept, count, grid=3, block=100)
    same(np.sort(kept[: count[0]]), np.sort(values[values > 0]))


def check_grid_sync(h: Harness) -> None:
    values = h.random.integers(0, 2**32, 6 * 64, np.uint32)
    expected = values.copy()
    for _ in range(5):
        expected = 3 * expected + np.roll(expected, -77)
    h.run("grid_rounds", values, np.int32(5), grid=6, block=64, cooperative=True)
    same(values, expected)


def check_cluster(h: Harness) -> None:
    clusters = h.random.integers(-999, 999, (3, 4, 64), np.int32)
    out = np.zeros((3, 768), np.int32)
    # Clang leaves `__cluster_dims__` out of its PTX.
    h.run("cluster_exchange", clusters, out, grid=12, block=64, cluster=4)
    following, totals, ranks = out
    same(following, np.roll(clusters, -1, axis=1).ravel())
    same(totals, np.repeat(clusters.sum(axis=(1, 2)), 256))
    same(ranks, np.arange(768) // 64 % 4)
