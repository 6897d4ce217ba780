"""Checks of inputs/arithmetic.cu."""

import math
from collections.abc import Callable

import numpy as np
from harness import Array, Harness, same


def check_saxpy(h: Harness) -> None:
    # Small integers are exact, whether or not the product is fused.
    x, y = h.random.integers(-999, 999, (2, 5000)).astype(np.float32)
    expected = np.concatenate([2.5 * x[:4321] + y[:4321], y[4321:]])
    h.run("saxpy", np.int32(4321), np.float32(2.5), x, y, grid=3, block=100)
    same(y, expected)


def check_vectors(h: Harness) -> None:
    vectors = h.random.random((96, 4), np.float32)
    pixels = h.random.integers(0, 256, (96, 4), np.uint8)
    rotated, sums = np.zeros_like(vectors), np.zeros((96, 2), np.int16)
    h.run("rotate_vectors", vectors, rotated, pixels, sums, grid=2, block=48)
    same(rotated, np.roll(vectors, -1, axis=1) * [1, 1, 1, -1])
    wide = pixels.astype(int)
    same(sums.T, [wide[:, 0] + wide[:, 1], pixels[:, 2].view(np.int8) - wide[:, 3]])


def _truncating_quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def _divisions(a: int, b: int) -> list[int]:
    ua, ub = a % 2**64, b % 2**64
    quotient, wide = _truncating_quotient(a, b), ua * ua + ub
    results = [quotient, a - quotient * b, ua // ub, ua % ub, _truncating_quotient(a, 1000003), a * b >> 64]
    return [result % 2**64 for result in [*results, wide >> 64, wide // ub]]


def check_division(h: Harness) -> None:
    a, b = h.random.integers(-(2**63), 2**63, (2, 128)) >> h.random.integers(0, 60, (2, 128))
    b[b == 0] = 1
    out = h.rows("divide", a, b, count=8, dtype=np.uint64, grid=2, block=64)
    same(out.T, np.array(list(map(_divisions, a.tolist(), b.tolist())), np.uint64))


def _bits(a: int, b: int) -> list[int]:
    both = (b << 32 | a).to_bytes(8, "little")
    return [
        a.bit_count(),
        32 - a.bit_length(),
        (a & -a).bit_length(),
        int(f"{a:032b}"[::-1], 2),
        ((b << 32 | a) << b % 32 >> 32) % 2**32,
        int.from_bytes([both[i] for i in (2, 7, 4, 1)], "little"),
        a >> 7 & 0x1FF,
        a * b >> 32,
        min(a, b, key=lambda value: value ^ 2**31),
    ]


def check_bits(h: Harness) -> None:
    a, b = h.random.integers(0, 2**32, (2, 128), np.uint32)
    a[:3] = 0, 1, 2**31
    out = h.rows("bits", a, b, count=9, dtype=np.uint32, grid=1, block=128)
    same(out.T, list(map(_bits, a.tolist(), b.tolist())))


def check_packed(h: Harness) -> None:
    words = h.random.integers(0, 2**32, (2, 128), np.uint32)
    u8, s8, s16 = (words.view(dtype).astype(int) for dtype in (np.uint8, np.int8, np.int16))
    total = s8[0] + s8[1]
    expected = [
        np.minimum(u8[0] + u8[1], 255).astype(np.uint8),
        np.clip(s16[0] - s16[1], -32768, 32767).astype(np.int16),
        (np.sign(total) * ((abs(total) + 1) // 2)).astype(np.int8),
        s16.max(axis=0).astype(np.int16),
        u8[0] < u8[1],
        abs(u8[0] - u8[1]).reshape(-1, 4).sum(axis=1).astype(np.uint32),
    ]
    out = h.rows("packed", *words, count=6, dtype=np.uint32, grid=1, block=128)
    same(out, [row.view(np.uint32) for row in expected])


def _check_math(h: Harness, kernel: str, dtype: type[np.floating]) -> None:
    x, y = h.random.uniform(-6, 6, 256).astype(dtype), h.random.uniform(0.01, 9, 256).astype(dtype)
    a, b = x.astype(np.longdouble), y.astype(np.longdouble)
    # With the bound in ulps that the CUDA programming guide gives, the larger of float's and double's.
    approximate = {
        "sin": (np.sin(a), 2),
        "cos": (np.cos(a * 2**30), 2),
        "tan": (np.tan(a), 4),
        "exp": (np.exp(a), 2),
        "log": (np.log(b), 1),
        "pow": (b**a, 4),
        "atan2": (np.arctan2(a, b), 3),
        "tanh": (np.tanh(a), 2),
        "cbrt": (np.cbrt(a), 1),
        "erf": (np.array([math.erf(value) for value in x]), 3),  # One more for the host's own error.
    }
    out = h.rows(kernel, x, y, count=15, dtype=dtype, grid=2, block=128)
    for actual, (name, (precise, bound)) in zip(out[:10], approximate.items(), strict=True):
        expected = precise.astype(dtype)
        error = np.max(np.abs((actual - expected) / np.spacing(expected)))
        assert error <= bound, f"{name} is off by {error} ulps"
    same(out[10:], [np.sqrt(y), x / y, np.fmod(x, y), np.floor(x), np.rint(x)])


def check_math_float(h: Harness) -> None:
    _check_math(h, "math_float", np.float32)


def check_math_double(h: Harness) -> None:
    _check_math(h, "math_double", np.float64)


def _check_narrow(h: Harness, kernel: str, narrow: Callable[[Array], Array]) -> None:
    x, y = h.random.uniform(-20, 20, (2, 256)).astype(np.float32)
    a, b = narrow(x.astype(float)), narrow(y.astype(float))
    out = h.rows(kernel, x, y, count=7, dtype=np.float32, grid=2, block=128)
    same(out, narrow(np.array([a, a + b, a * b + a, np.maximum(a, b), a < b, a * b, b * b])))


def check_half(h: Harness) -> None:
    _check_narrow(h, "halves", lambda values: values.astype(np.float16).astype(float))


def to_bfloat(values: Array) -> Array:
    fraction, exponent = np.frexp(values)
    return np.asarray(np.ldexp(np.rint(fraction * 256) / 256, exponent))


def check_bfloat(h: Harness) -> None:
    _check_narrow(h, "bfloats", to_bfloat)
