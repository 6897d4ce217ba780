"""Checks of inputs/extras.cu."""

import sys
from collections.abc import Callable

import numpy as np
from arithmetic import to_bfloat
from check import checks_in, main
from harness import Array, Harness, same

LANES = np.arange(32)


def check_shuffles(h: Harness) -> None:
    warps = h.random.normal(size=(4, 32))
    narrow, whole = warps.astype(np.float32), np.trunc(warps * 2**40)
    expected = [
        warps[:, LANES * 7 % 32],
        narrow[:, np.where(LANES % 8 >= 3, LANES - 3, LANES)],
        narrow[:, np.where(LANES % 16 < 11, LANES + 5, LANES)],
        whole[:, LANES ^ 9],
    ]
    same(h.rows("shuffles", warps, count=4, dtype=float, grid=2, block=64), np.reshape(expected, (4, -1)))


def check_collectives(h: Harness) -> None:
    blocks = h.random.integers(-3, 6, (2, 2, 32), np.int32)
    blocks[0] = [[-2], [3]]
    blocks[0, 1, ::3] = 1
    out = h.rows("collectives", blocks, count=14, dtype=np.uint32, grid=2, block=64)
    expected = [
        [
            -1 if len(set(warp)) == 1 else 0,
            len(set(warp)) == 1,
            (1 << LANES[warp == value]).sum(),
            all(warp < 5),
            len(set(warp < 0)) == 1,
            warp.min(),
            warp.view(np.uint32).min(),
            *(each.reduce(warp) for each in (np.bitwise_and, np.bitwise_or, np.bitwise_xor)),
            4 not in block,
            5 in block,
            lane,
            2**lane - 1,
        ]
        for block in blocks
        for warp in block
        for lane, value in enumerate(warp)
    ]
    same(out.T, np.array(expected, np.int64) % 2**32)


def check_barrier_between_branches(h: Harness) -> None:
    values = h.random.integers(-99, 99, (2, 128), np.int32)
    expected = values.copy()
    for turn in range(5):
        expected += np.roll(expected, -33, axis=1) * ((np.arange(128) + turn) % 2).astype(np.int32)
    h.run("barrier_between_branches", values, np.int32(5), grid=2, block=128)
    same(values, expected)


def check_named_barriers(h: Harness) -> None:
    values = h.random.integers(-999, 999, 256, np.int32)
    expected = values[np.arange(256) ^ 33]
    h.run("named_barriers", values, grid=2, block=128)
    same(values, expected)


def check_staged_copy(h: Harness) -> None:
    values, out = h.random.integers(-(2**60), 2**60, (3, 64)), np.zeros((3, 64), np.int64)
    h.run("staged_copy", values, out, grid=3, block=64)
    same(out, values[:, ::-1] + 1)


def check_atomics(h: Harness) -> None:
    values = h.random.integers(-999, 999, (4, 64), np.int32)
    words, longs = np.zeros(12, np.int32), np.zeros(3, np.uint64)
    real, halves = np.zeros(1, np.float32), np.zeros(2, np.float16)
    h.run("atomics", values, words, longs, real, halves, grid=4, block=64)
    total, greatest = values.sum(), values[values < 0].max()
    same(words[:6], [-total, values.min(), greatest, 56, 44, np.bitwise_xor.reduce(values, axis=None)])
    same(words[6] + words[7], total)
    same(words[8:], values.sum(axis=1))
    bits = sum(1 << int(bit) for bit in np.unique(values & 63))
    assert longs.tolist() == [(int(greatest) << 20) % 2**64, bits, 0x6060606060606060], longs
    same([*real, *halves], [total, 128, 128])


def check_last_block(h: Harness) -> None:
    values = h.random.integers(-999, 999, 20 * 96, np.int32)
    sums, finished, total = (np.zeros(count, np.int32) for count in (20, 1, 1))
    h.run("last_block", values, sums, finished, total, grid=20, block=96)
    same(total, values.sum())


def check_parameters(h: Harness) -> None:
    table, indices = h.random.integers(0, 9999, 64, np.int32), h.random.integers(0, 999, 256, np.int32)
    out = np.zeros(256, np.int32)
    h.run("parameters", table.tobytes(), np.bool_(True), np.int16(-300), indices, out, grid=2, block=128)
    same(out, -3 * table[indices % 64] - 300)


def check_vectors(h: Harness) -> None:
    narrow = h.random.integers(-32768, 32768, (2, 64, 4), np.int16)
    a, b = narrow.astype(int)
    both, swapped = (np.stack(pair, axis=2).reshape(64, 8) for pair in ((a, b), (b, a)))
    expected = [
        both.sum(axis=1),
        both.max(axis=1),
        both[np.arange(64), np.arange(64) % 8],
        np.bitwise_xor.reduce(np.clip(a + b, -32768, 32767), axis=1),
        np.maximum(a, b).min(axis=1),
        (a // 4).max(axis=1),
        (both < swapped) @ (1 << np.arange(8)),
    ]
    same(h.rows("vectors", *narrow, count=7, dtype=np.int32, grid=1, block=64), expected)


def _check_native(h: Harness, kernel: str, narrow: Callable[[Array], Array]) -> None:
    x, y = h.random.uniform(-20, 20, (2, 256))
    a, b, i = narrow(x), narrow(y.astype(np.float32).astype(float)), np.arange(256)
    weighted = a * np.array([0.5, -3, 100])[i % 3]
    exact = [
        a,
        a + b,
        a / b,
        -a,
        a * b + a,
        np.maximum(a, b),
        abs(a),
        np.trunc(a),
        i * -37,
        weighted,
        a * b,
        b * b,
    ]
    same(h.rows(kernel, x, y, count=12, dtype=np.float32, grid=2, block=128), narrow(np.array(exact)))


def check_native_half(h: Harness) -> None:
    _check_native(h, "native_halves", lambda values: values.astype(np.float16).astype(float))


def check_native_bfloat(h: Harness) -> None:
    _check_native(h, "native_bfloats", to_bfloat)


def check_directed_rounding(h: Harness) -> None:
    x, y = h.random.uniform(-3, 3, (2, 128)).astype(np.float32)
    exact = x.astype(float) * y
    nearest = exact.astype(np.float32)
    down = np.where(nearest > exact, np.nextafter(nearest, np.float32(-99)), nearest)
    up = np.where(nearest < exact, np.nextafter(nearest, np.float32(99)), nearest)
    high = x.astype(float).view(np.float32)[1::2]
    expected = [down, up, np.where(exact > 0, down, up), np.floor(x), np.ceil(x), np.clip(x, 0, 1), high]
    same(h.rows("directed_rounding", x, y, count=7, dtype=np.float32, grid=1, block=128), expected)


def check_float_builtins(h: Harness) -> None:
    x = np.arange(-16, 16) / 16
    out = h.rows("float_builtins", x, count=9, dtype=float, grid=1, block=32)
    same(out[:2], [np.trunc(8 * x + np.copysign(0.5, x)), np.rint(8 * x)])
    expected = [
        np.arcsin(x),
        np.arccos(x),
        np.arctan(x),
        np.arctan2(x, -2),
        np.sinh(x),
        np.cosh(x),
        np.tanh(x),
    ]
    np.testing.assert_allclose(out[2:], expected, rtol=1e-15)


if __name__ == "__main__":
    sys.exit(main(checks_in(globals())))
