"""Operands for each function of cases/libm.rs, and how far libdevice may be from the crate's results."""

import itertools
import re
from functools import cache
from typing import Any

import numpy as np
from harness.job import Array, Buffer, Launch

from .oracle import HERE, Oracle

# Units in the last place for f32 and f64, from "Mathematical Functions" in the CUDA C++ Programming Guide.
# Every other function must be exact.
ULPS = {
    "acos": (2, 2), "acosh": (4, 3), "asin": (2, 2), "asinh": (3, 3), "atan": (2, 2), "atan2": (3, 2),
    "atanh": (3, 2), "cbrt": (1, 1), "cos": (2, 2), "cosh": (2, 1), "erf": (2, 2), "erfc": (4, 5),
    "exp": (2, 1), "exp10": (2, 1), "exp2": (2, 1), "expm1": (1, 1), "hypot": (3, 2), "j0": (9, 7),
    "j1": (9, 7), "lgamma": (6, 4), "log": (1, 1), "log10": (2, 1), "log1p": (1, 1), "log2": (1, 1),
    "pow": (4, 2), "sin": (2, 2), "sinh": (3, 2), "tan": (4, 2), "tanh": (2, 1), "tgamma": (5, 10),
    "y0": (9, 7), "y1": (9, 7), "jn": (9, 7), "yn": (9, 7),
}  # fmt: skip
# The guide bounds the absolute error of Bessel functions instead, from 8 up. `jn` and `yn` stay the crate's,
# on libdevice's orders 0 and 1, and must be within that error or the guide's 2 + 2.5n units for `ynf`.
BESSEL, BESSEL_ERROR = ("j0", "j1", "jn", "y0", "y1", "yn"), (2.2e-6, 5e-12)
# The guide gives no bound for lgamma in here, where it has zeros.
LGAMMA_GAP = ((-10.001, -2.264), (-23.0001, -2.2637))

SIGNATURES = {"fma": "xxx", "jn": "nx", "yn": "nx", "ldexp": "xe", "scalbn": "xe"}
RANDOM_COUNT = 192


def signatures() -> dict[str, str]:
    """The operands of each f64 function: `x` is a float, `n` an order and `e` an exponent."""
    rows = re.findall(r"\[([\d ]+)\] -> \w+:([\w\s]+);", (HERE / "cases/libm.rs").read_text())
    return {
        name: SIGNATURES.get(name, "x" * len(operands.split()))
        for operands, names in rows
        for name in names.split()[::2]
    }


def edges(letter: str, kind: Any, count: int) -> list[Any]:
    """Fewer for each of more operands, since every combination is tried."""
    if letter == "n":
        return [-3, -2, 0, 1, 2, 5, 20]
    limits = np.finfo(kind)
    if letter == "e":
        span = limits.maxexp - limits.minexp + limits.nmant
        steps = [1, limits.nmant, limits.maxexp, limits.nmant - limits.minexp, span, 2**31 - 1]
        return [0, -(2**31), *steps, *(-step for step in steps)]
    values = [0, 1, np.inf, limits.max, limits.smallest_subnormal, 0.5, 2, 3, 2.5, limits.tiny]
    values += [1.5, 10, 0.5 - limits.epsneg / 2, 1 - limits.epsneg, 1 + limits.eps, 1 / limits.eps + 1]
    values += [0.5 / limits.eps + 0.5, np.pi, np.pi / 2, np.log(limits.max), np.log(limits.tiny) - 9, 1e22]
    values = values[: {1: None, 2: 10, 3: 4}[count]]
    return [np.nan, *values, *(-value for value in values)]


def randoms(letter: str, kind: Any, random: np.random.RandomState) -> Array:
    """A quarter each: below 1, below 10, up to 1000, and of any size."""
    limits = np.finfo(kind)
    if letter != "x":
        return random.randint(
            *{"n": (-9, 10), "e": (-2 * limits.maxexp, limits.maxexp)}[letter], RANDOM_COUNT
        )
    scales = 2.0 ** random.randint(limits.minexp - limits.nmant, limits.maxexp, RANDOM_COUNT)
    scales[::4], scales[1::4], scales[2::4] = 1, 10, 10 ** random.uniform(1, 3, RANDOM_COUNT // 4)
    return random.permutation(random.uniform(-1, 1, RANDOM_COUNT) * scales)


@cache
def operands(signature: str, kind: Any) -> list[Array]:
    random = np.random.RandomState(1)
    grid = itertools.product(*(edges(letter, kind, len(signature)) for letter in signature))
    return [
        np.array([*column, *randoms(letter, kind, random)], kind if letter == "x" else np.int32)
        for letter, column in zip(signature, zip(*grid, strict=True), strict=True)
    ]


def bits(columns: list[Array]) -> Array:
    rows = np.zeros((len(columns[0]), 3), np.uint64)
    for i, column in enumerate(columns):
        rows[:, i] = column.view(f"u{column.itemsize}")
    return rows


def around(center: Array, steps: Array) -> Array:
    """Rows of the numbers that many steps below and above. Rounding keeps the sign, even a zero's."""
    integers = f"u{center.itemsize}"
    size, steps = abs(center).view(integers), steps.astype(integers)
    infinity = np.array(np.inf, center.dtype).view(integers)
    ends = np.stack([size - np.minimum(size, steps), np.minimum(size + steps, infinity)], axis=1)
    sizes = ends.view(center.dtype).astype(np.float64)
    return np.where(np.signbit(center)[:, None], -sizes[:, ::-1], sizes)


@np.errstate(all="ignore")
def accepted(stem: str, columns: list[Array], result: Array, oracle: Oracle) -> Array:
    """The lowest and highest result that libdevice may give where the crate gives `result`."""
    x = columns[-1]
    is_double = x.dtype == np.float64
    steps = np.full(len(x), ULPS[stem][is_double])
    if stem in ("jn", "yn"):
        steps = np.maximum(steps, np.ceil(2 + 2.5 * abs(columns[0])))
    # The crate has errors of its own: about one unit in f64. For f32, its f64 function is all but exact.
    if is_double:
        center, steps = result, steps + 1
    else:
        widened = [column.astype(np.float64) if column.dtype == x.dtype else column for column in columns]
        center = oracle.results(stem, bits(widened)).view(np.float64)
    ranges = around(center.astype(x.dtype), steps)

    error = np.zeros(len(x))
    if stem in BESSEL:
        # Near a zero, the crate's own error is absolute too.
        error[abs(x) > 0.5] = np.finfo(np.float64).eps
        error[(abs(x) >= 8) | (stem in ("jn", "yn"))] = BESSEL_ERROR[is_double]
    if stem == "lgamma":
        start, end = LGAMMA_GAP[is_double]
        error[(start < x) & (x < end)] = 16 * np.finfo(x.dtype).eps
    ranges[:, 0] = np.where(error > 0, np.minimum(ranges[:, 0], center - error), ranges[:, 0])
    ranges[:, 1] = np.where(error > 0, np.maximum(ranges[:, 1], center + error), ranges[:, 1])

    # C's standard fixes results such as exp(0) and log(0), though not j0(0).
    is_special = np.any([~np.isfinite(column) | (column == 0) for column in columns], axis=0)
    exact = np.isin(abs(result), [np.inf] if stem in BESSEL else [0, 1, np.inf])
    ranges[is_special & exact] = result[is_special & exact, None]
    # The crate's acosh gives numbers for some negative operands, where libdevice is right.
    ranges[np.isnan(result) | ((stem == "acosh") & (x < 1))] = np.nan
    return ranges


def launches(oracle: Oracle, overridden: bool) -> list[Launch]:
    found, nothing = [], Buffer(zeros=0)
    buffers: dict[tuple[str, type], Buffer] = {}
    for (stem, signature), kind in itertools.product(signatures().items(), (np.float64, np.float32)):
        # This stays the crate's code, but with libdevice's logarithm in it, so neither bound is its own.
        if overridden and stem == "lgamma_r":
            continue
        name = stem if kind is np.float64 else re.sub("(_r)?$", r"f\1", stem, count=1)
        columns = operands(signature, kind)
        expected, ranges = oracle.results(name, bits(columns)), nothing
        if overridden and stem in ULPS:
            limits = accepted(stem, columns, expected.view(np.float64), oracle)
            expected, ranges = limits[:, 0].copy().view(np.uint64), Buffer(file=limits)
        shared = buffers.setdefault((signature, kind), Buffer(file=bits(columns)))
        arguments = {"operands": shared, "accepted": ranges, "results": Buffer(expect=expected)}
        found.append(Launch("call", len(expected), 64, name, function=name, **arguments))
    return found
