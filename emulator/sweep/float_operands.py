"""Float operands that find mistakes: ties, cancellation, and the ends of each format's range."""

import functools
from collections.abc import Iterable

import numpy as np
from operands import (
    FLOAT_FIELDS,
    Bits,
    as_floats,
    bits,
    cross,
    edges,
    edges_and_random,
    join,
    random_bits,
    width_of,
)

RANDOMS = 512
# Those of the formats that only `cvt` makes, too.
FIELDS = {**FLOAT_FIELDS, "tf32": (8, 10), "e4m3": (4, 3), "e5m2": (5, 2)}


def bias_of(type_: str) -> int:
    return (1 << (FIELDS[type_][0] - 1)) - 1


def sign_of(type_: str) -> np.uint64:
    return np.uint64(1 << (width_of(type_) - 1))


def encode(values: Iterable[float], type_: str) -> Bits:
    """A value near each, and that very one if the type has it."""
    if type_ == "bf16":
        return encode(values, "f32") >> np.uint64(16)
    size = width_of(type_) // 8
    with np.errstate(over="ignore"):
        return np.fromiter(values, np.float64).astype(f"f{size}").view(f"u{size}").astype(np.uint64)


def around(values: Iterable[float], type_: str) -> Bits:
    """Each value and its two neighbours, with both signs."""
    exact, one = encode(values, type_), np.uint64(1)
    near = bits(np.concatenate([exact - one, exact, exact + one]), width_of(type_))
    return np.unique(np.concatenate([near, near ^ sign_of(type_)]))


def in_binades(seed: str, type_: str, lowest: int, highest: int, digits: int = 64) -> Bits:
    """Random values with an exponent in this range, and at most so many digits of fraction."""
    exponent_bits, fraction_bits = FIELDS[type_]
    first, last = max(lowest + bias_of(type_), 0), min(highest + bias_of(type_), (1 << exponent_bits) - 2)
    field = random_bits(seed + " exponent", RANDOMS) % np.uint64(last - first + 1) + np.uint64(first)
    digits = min(digits, fraction_bits)
    fraction = random_bits(seed, RANDOMS, digits) << np.uint64(fraction_bits - digits)
    sign = random_bits(seed + " sign", RANDOMS) & sign_of(type_)
    return bits(sign | field << np.uint64(fraction_bits) | fraction)


def moderate(type_: str, count: int) -> list[Bits]:
    return [in_binades(f"moderate {index}", type_, -3, 3) for index in range(count)]


def cancelling(type_: str) -> list[Bits]:
    """`a * b + c` is little more than the product's rounding error."""
    a, b = moderate(type_, 2)
    return [a, b, encode(-as_floats(a, type_) * as_floats(b, type_), type_)]


def paired(halves: Bits) -> Bits:
    return halves | np.roll(halves, 37) << np.uint64(16)


@functools.cache
def arithmetic_cases(type_: str, count: int) -> list[Bits]:
    if type_.endswith("x2"):
        return [paired(column) for column in arithmetic_cases(type_.removesuffix("x2"), count)]
    digits, bias = FIELDS[type_][1], bias_of(type_)
    # Short fractions make sums and products that are ties.
    short = [
        in_binades(f"short {index}", type_, -digits // 2, digits // 2, digits // 2 + 1) for index in range(3)
    ]
    tiny = in_binades("tiny", type_, -bias, 2 - bias)
    a, b = moderate(type_, 2)
    # Products on either side of the smallest normal value, some of which round up to it.
    smallest = 2.0 ** (1 - bias)
    near_one = around([0.5, 1 - 2.0**-digits, 1], type_)
    underflow = cross(around([smallest, 2 * smallest], type_), near_one, [0])
    sets = [
        cancelling(type_),
        short,
        [*short[:2], tiny],
        [tiny, a, np.roll(tiny, 1)],
        [in_binades("huge", type_, bias - 2, bias), b, a],
        underflow,
    ]
    return join(edges_and_random((type_,) * count), *(columns[:count] for columns in sets))


def spread(type_: str, limit: float) -> list[Bits]:
    """Edge values, and evenly spaced ones from -limit to limit."""
    scalar = type_.removesuffix("x2")
    steps = (limit * step / 1021 for step in range(-1021, 1022))
    values = np.concatenate([edges(scalar), encode(steps, scalar)])
    return [values if scalar == type_ else paired(values)]


def _integer_sources(type_: str) -> Bits:
    """With the integers that lie half way between two floats."""
    width = width_of(type_)
    ties = [
        sign * ((1 << top) + (odd << (top - digits - 1)) + nudge)
        for digits in (7, 10, 23, 52)
        for top in {digits + 1, digits + 4, 15, width - 2, width - 1}
        if digits < top < width
        for odd in (1, 3)
        for nudge in (-1, 0, 1)
        for sign in (1, -1)
    ]
    f16_limits = [65504, 65519, 65520, -65519, -65520]
    values = np.concatenate([edges_and_random((type_,))[0], bits(sorted(ties) + f16_limits, width)])
    # What lies above an 8-bit value in its register must be ignored.
    return bits(values | random_bits("above", len(values), 8) << np.uint64(8)) if width == 8 else values


def _boundaries() -> list[float]:
    values = [0.5, 1.5, 2.5, 448.0, 464.0, 480.0]
    for power in (7, 8, 10, 15, 16, 23, 31, 32, 52, 63, 64):
        values += [2.0**power + offset for offset in (-1.5, -1, -0.5, 0, 0.5, 1)]
    for name, (_, digits) in FIELDS.items():
        if name != "f64":
            step, smallest, top = 2.0**-digits, 2.0 ** (1 - bias_of(name)), 2.0 ** bias_of(name)
            values += [1 + step / 2, 1 + step * 1.5, top * (2 - step), top * (2 - step / 2), top * 2]
            values += [smallest * x for x in (step / 2, step, step * 1.5, 1 - step / 2, 1 - step / 4, 1)]
    return values


@functools.cache
def conversion_sources(type_: str) -> Bits:
    if type_ in ("e4m3x2", "e5m2x2"):
        every = bits(range(256))
        return bits(every | np.roll(every, 37) << np.uint64(8))
    if type_.endswith("x2"):
        return paired(conversion_sources(type_.removesuffix("x2")))
    if type_ not in FLOAT_FIELDS:
        return _integer_sources(type_)
    randoms = in_binades("converted", type_, -26, 34)
    return np.concatenate([edges_and_random((type_,))[0], around(_boundaries(), type_), randoms])
