"""Operand values, as bit patterns. They are the same on every machine and with every NumPy."""

import functools
import math
import re
import zlib
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

Bits = NDArray[np.uint64]
Values = Iterable[int] | Bits

# Bits of exponent, and of fraction.
FLOAT_FIELDS = {"f16": (5, 10), "bf16": (8, 7), "f32": (8, 23), "f64": (11, 52)}


def width_of(type_: str) -> int:
    """In bits."""
    irregular = {"pred": 1, "e4m3x2": 16, "e5m2x2": 16}
    if type_ in irregular:
        return irregular[type_]
    return 32 if type_.endswith("x2") else int(re.sub(r"\D", "", type_))


def bits(values: Values, width: int = 64) -> Bits:
    """The low bits of each value, which may be negative."""
    mask = (1 << width) - 1
    if isinstance(values, np.ndarray):
        return values.astype(np.uint64) & np.uint64(mask)
    return np.array([value & mask for value in values], np.uint64)


def signed(values: Bits, width: int) -> NDArray[np.int64]:
    return (values << np.uint64(64 - width)).view(np.int64) >> np.int64(64 - width)


def as_floats(values: Bits, type_: str) -> NDArray[np.float64]:
    """What the low bits mean as an f16, bf16, f32 or f64."""
    if type_ == "bf16":
        return as_floats(values << np.uint64(16), "f32")
    size = width_of(type_) // 8
    with np.errstate(invalid="ignore"):
        return values.astype(f"u{size}").view(f"f{size}").astype(np.float64)


def random_bits(seed: str, count: int, width: int = 64) -> Bits:
    """SplitMix64, since NumPy's generators may change between releases."""
    state = (
        np.arange(1, count + 1, dtype=np.uint64) + np.uint64(zlib.crc32(seed.encode()) << 32)
    ) * np.uint64(0x9E3779B97F4A7C15)
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits(state ^ (state >> np.uint64(31)), width)


def pick(seed: str, count: int, values: Values) -> Bits:
    choices = bits(values)
    return choices[(random_bits(seed, count) % np.uint64(len(choices))).astype(np.int64)]


def cross(*choices: Values) -> list[Bits]:
    """Every combination, as one column for each operand."""
    return [column.ravel() for column in np.meshgrid(*map(bits, choices), indexing="ij")]


def join(*sets: Sequence[Bits]) -> list[Bits]:
    """The cases of each set in turn."""
    return [np.concatenate(columns) for columns in zip(*sets, strict=True)]


def _integer_edges(width: int) -> list[int]:
    powers = [1 << power for power in (7, 8, 15, 16, 23, 24, 31, 32, 63) if power < width]
    near = [value for power in powers for value in (power - 1, power)]
    lowest = 1 << (width - 1)
    return [0, 1, 2, 3, -1, -2, -3, *near, lowest + 1, lowest - 2, -powers[0], (1 << width) // 3]


def _float_edges(exponent: int, fraction: int) -> list[int]:
    unit = 1 << fraction
    one, infinity = ((1 << (exponent - 1)) - 1) * unit, ((1 << exponent) - 1) * unit
    tiny = [0, 1, unit // 2, unit - 1, unit, unit + 1]
    middling = [one - unit, one - 1, one, one + 1, one + unit // 2, one + unit]
    huge = [infinity - 1, infinity, infinity + 1, infinity + unit // 2, infinity + unit - 1]
    return [value | sign << (exponent + fraction) for value in tiny + middling + huge for sign in (0, 1)]


@functools.cache
def edges(type_: str) -> Bits:
    if type_ == "pred":
        return bits([0, 1])
    if type_ in FLOAT_FIELDS:
        return bits(_float_edges(*FLOAT_FIELDS[type_]))
    if type_.endswith("16x2"):
        halves = edges(type_.removesuffix("x2"))
        return halves | np.roll(halves, 5) << np.uint64(16)
    return np.unique(bits(_integer_edges(width_of(type_)), width_of(type_)))


def random_values(seed: str, count: int, type_: str) -> Bits:
    """Uniform bits; but every other integer is shifted down, with its sign, to give all magnitudes."""
    width = width_of(type_)
    values = random_bits(seed, count, width)
    if re.fullmatch(r"[bus]\d+", type_):
        shifts = (random_bits(seed + " shift", count) % np.uint64(width)).astype(np.int64)
        values[::2] = bits((signed(values, width) >> shifts).view(np.uint64), width)[::2]
    return values


@functools.cache
def edges_and_random(types: tuple[str, ...], most_edges: int = 2560, randoms: int = 512) -> list[Bits]:
    """Every combination of edge values, or a sample if there are too many, then random values."""
    choices = [edges(type_) for type_ in types]
    if math.prod(map(len, choices)) <= most_edges:
        chosen = cross(*choices)
    else:
        chosen = [pick(f"edge {index}", most_edges, values) for index, values in enumerate(choices)]
    return join(
        chosen, [random_values(f"operand {index}", randoms, type_) for index, type_ in enumerate(types)]
    )
