"""What the sweep tests: an instruction form, the operands it gets, and how closely its results must agree.

integer_forms.py and float_forms.py each list theirs in `forms()`:

    simple("add.rn.f32", "f32", "f32 f32")
    simple("ex2.approx.f32", "f32", "f32", rule=within(ulps=2), cases=exponents)
    Form("add.cc.u32", "add.cc.u32 %d0, %a0, %a1; addc.u32 %d1, 0, 0;", ("u32", "u32"), ("u32", "u32"))
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from operands import Bits, as_floats, bits, edges_and_random, width_of

Flags = NDArray[np.bool_]
# Makes one column of bit patterns for each operand. Row i of every column is case i.
Cases = Callable[[], Sequence[Bits]]


@dataclass(frozen=True)
class Rule:
    """`agrees(type, gpu, emulator, operands)` judges one result of each case. Equal bits always pass."""

    statement: str
    agrees: Callable[[str, Bits, Bits, Sequence[Bits]], Flags]


@dataclass(frozen=True)
class Unspecified:
    """Cases that are run but not judged. `where` takes the operands' columns as its arguments."""

    statement: str
    where: Callable[..., Flags]


EXACT = Rule("the same bits", lambda _type, gpu, emulator, _operands: np.equal(gpu, emulator))


@dataclass(frozen=True)
class Form:
    """One thread runs `body` for each case, in full warps.

    The body reads %a0, %a1.. and writes %d0, %d1... Each is a .pred, or a .b16, .b32 or .b64 as wide as
    its type, but at least 16 bits. It may declare more, and %scratch holds the global address of 32 aligned
    bytes of the thread's own.
    """

    name: str
    body: str
    results: tuple[str, ...]
    operands: tuple[str, ...]
    cases: Cases | None = None  # By default, edge values of the operands' types, and random ones.
    rule: Rule = EXACT
    unspecified: Unspecified | None = None

    def columns(self) -> Sequence[Bits]:
        return self.cases() if self.cases else edges_and_random(self.operands)

    def judged(self) -> Flags:
        columns = self.columns()
        return ~self.unspecified.where(*columns) if self.unspecified else np.ones(len(columns[0]), np.bool_)


def simple(
    opcode: str,
    result: str,
    operands: str,
    cases: Cases | None = None,
    rule: Rule = EXACT,
    unspecified: Unspecified | None = None,
) -> Form:
    """`opcode %d0, %a0, %a1..`, where `operands` are types with spaces between."""
    types = tuple(operands.split())
    sources = ", ".join(f"%a{index}" for index in range(len(types)))
    return Form(opcode, f"{opcode} %d0, {sources};", (result,), types, cases, rule, unspecified)


def ulps_apart(first: Bits, second: Bits, width: int) -> Bits:
    """How many steps lead from one float to the other. The two zeros are one value."""
    sign = np.uint64(1 << (width - 1))
    low, high = np.sort([bits(first, width - 1), bits(second, width - 1)], axis=0)
    return bits(np.where((first ^ second) & sign, high + low, high - low))


def within(ulps: int = 0, absolute: float = 0.0, relative: float = 0.0) -> Rule:
    """Floats, or each half of a pair, that meet any one of the bounds. A NaN agrees only with a NaN."""

    def agrees(type_: str, gpu: Bits, emulator: Bits, operands: Sequence[Bits]) -> Flags:
        if type_.endswith("x2"):
            half, shift = type_.removesuffix("x2"), np.uint64(16)
            low = agrees(half, bits(gpu, 16), bits(emulator, 16), operands)
            return low & agrees(half, gpu >> shift, emulator >> shift, operands)
        wanted, got = as_floats(gpu, type_), as_floats(emulator, type_)
        with np.errstate(all="ignore"):
            near = np.isfinite(wanted) & (
                np.abs(wanted - got) <= np.maximum(absolute, relative * np.abs(wanted))
            )
        near |= ulps_apart(gpu, emulator, width_of(type_)) <= np.uint64(ulps)
        return np.where(np.isnan(wanted) | np.isnan(got), np.isnan(wanted) & np.isnan(got), near)

    bounds = [(ulps, "ulp"), (absolute, "absolute"), (relative, "relative")]
    return Rule("within " + (" or ".join(f"{n:g} {unit}" for n, unit in bounds if n) or "0 ulp"), agrees)
