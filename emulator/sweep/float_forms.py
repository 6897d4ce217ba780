"""The forms of the float, half and conversion instructions, with float comparisons and atomics."""

import itertools
import math
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from float_operands import (
    FIELDS,
    arithmetic_cases,
    bias_of,
    cancelling,
    conversion_sources,
    moderate,
    spread,
)
from forms import EXACT, Flags, Form, Rule, Unspecified, simple, within
from operands import Bits, as_floats, join, width_of

ROUNDINGS = ".rn .rz .rm .rp"
INTEGRAL_ROUNDINGS = ".rni .rzi .rmi .rpi"
INTEGERS = ("u8", "u16", "u32", "u64", "s8", "s16", "s32", "s64")
FLOATS = ("f16", "bf16", "f32", "f64")
HALVES = ("f16", "f16x2", "bf16", "bf16x2")
COMPARISONS = ".eq .ne .lt .le .gt .ge .equ .neu .ltu .leu .gtu .geu .num .nan"


def spellings(*parts: str) -> Iterator[str]:
    """Every way to take one word from each part, where `-` is the choice of nothing."""
    for words in itertools.product(*(part.split() for part in parts)):
        yield "".join(word for word in words if word != "-")


def arithmetic(type_: str, count: int, *parts: str, rule: Rule = EXACT) -> Iterator[Form]:
    for opcode in spellings(*parts, f".{type_}"):
        yield simple(opcode, type_, f"{type_} " * count, partial(arithmetic_cases, type_, count), rule)


def exact_forms() -> Iterator[Form]:
    for type_, ftz, sat in (("f32", "- .ftz", "- .sat"), ("f64", "-", "-")):
        yield from arithmetic(type_, 2, "add sub mul", "- " + ROUNDINGS, ftz, sat)
        yield from arithmetic(type_, 3, "fma", ROUNDINGS, ftz, sat)
        yield from arithmetic(type_, 3, "mad", ROUNDINGS, ftz)
        yield from arithmetic(type_, 2, "div", ROUNDINGS, ftz)
        yield from arithmetic(type_, 1, "rcp sqrt", ROUNDINGS, ftz)
        yield from arithmetic(type_, 1, "abs neg", ftz)
        yield from arithmetic(type_, 2, "copysign")
    yield from arithmetic("f64", 2, "min max")
    yield from arithmetic("f32", 2, "min max", "- .ftz", "- .NaN", "- .xorsign.abs")
    for type_ in HALVES:
        ftz, sat = ("-", "-") if type_.startswith("b") else ("- .ftz", "- .sat")
        yield from arithmetic(type_, 2, "add sub mul", "- .rn", ftz, sat)
        yield from arithmetic(type_, 3, "fma.rn", ftz, sat + " .relu")
        yield from arithmetic(type_, 1, "abs neg", ftz)
        yield from arithmetic(type_, 2, "min max", ftz, "- .NaN", "- .xorsign.abs")


def beyond(limit: float) -> Unspecified:
    def where(a: Bits) -> Flags:
        size = np.abs(as_floats(a, "f32"))
        return np.asarray(np.isfinite(size) & (size > limit))

    return Unspecified(f"the manual gives no bound beyond {limit:.4g}", where)


def approximate_forms() -> Iterator[Form]:
    """Each bound is the manual's, from the exact value, plus the emulator's own rounding."""
    half_ulp, ftz = 2**-24, "- .ftz"
    yield from arithmetic("f32", 2, "div", ".approx .full", ftz, rule=within(ulps=2))
    yield from arithmetic("f32", 1, "rcp.approx", ftz, rule=within(ulps=1))
    yield from arithmetic("f32", 1, "sqrt.approx", ftz, rule=within(relative=2**-23 + half_ulp))
    yield from arithmetic("f32", 1, "rsqrt.approx", ftz, rule=within(relative=2**-22.9 + half_ulp))
    logarithm = within(absolute=2**-22 + half_ulp, relative=2**-22 + half_ulp)
    yield from arithmetic("f32", 1, "lg2.approx", ftz, rule=logarithm)
    # The manual gives these no bound. The first two have 20 bits of fraction.
    yield from arithmetic("f64", 1, "rcp rsqrt", ".approx.ftz", rule=within(relative=2**-19))
    yield from arithmetic("f64", 1, "rsqrt.approx", rule=within(ulps=2))

    for opcode in spellings("sin cos", ".approx", ftz, ".f32"):
        for turns, bound in ((1, 2**-20.5), (50, 2**-14.7)):
            limit = 2 * math.pi * turns
            yield Form(
                f"{opcode} to {2 * turns} pi",
                f"{opcode} %d0, %a0;",
                ("f32",),
                ("f32",),
                partial(spread, "f32", limit),
                within(absolute=bound + half_ulp),
                beyond(limit),
            )
    for opcodes, types, limit, rule in (
        ("ex2.approx ex2.approx.ftz", "f32", 152, within(ulps=2)),
        ("ex2.approx", "f16 f16x2", 26, within(ulps=1, relative=2**-9.9 + 2**-11)),
        ("ex2.approx.ftz", "bf16 bf16x2", 136, within(relative=2**-7 + 2**-8)),
        ("tanh.approx", "f32", 10, within(relative=2**-11 + half_ulp)),
        ("tanh.approx", "f16 f16x2", 6, within(absolute=2**-10.987 + 2**-12)),
        ("tanh.approx", "bf16 bf16x2", 6, within(absolute=2**-8 + 2**-9)),
    ):
        for opcode, type_ in itertools.product(opcodes.split(), types.split()):
            yield simple(f"{opcode}.{type_}", type_, type_, partial(spread, type_, limit), rule)


def fused_or_not(type_: str, gpu: Bits, emulator: Bits, operands: Sequence[Bits]) -> Flags:
    a, b, wanted, got = (as_floats(column, type_) for column in (*operands[:2], gpu, emulator))
    step = 2.0 ** -FIELDS[type_][1]
    result = np.maximum(np.maximum(np.abs(wanted), np.abs(got)), 2.0 ** (1 - bias_of(type_)))
    return np.asarray(np.isfinite(result) & (np.abs(wanted - got) <= step * (np.abs(a * b) / 2 + result)))


def product_cases(type_: str) -> list[Bits]:
    return join(moderate(type_, 3), cancelling(type_))


def multiply_add_forms() -> Iterator[Form]:
    """ptxas may fuse the two unless they name a rounding. The emulator never does."""
    may_fuse = Rule("within half an ulp of the product plus one of the result", fused_or_not)
    for type_, second, rounding in itertools.product(FLOATS, ("add", "sub"), ("", ".rn")):
        mul, then = f"mul{rounding}.{type_}", f"{second}{rounding}.{type_}"
        yield Form(
            f"{mul} then {then}",
            f"{mul} %d0, %a0, %a1; {then} %d0, %d0, %a2;",
            (type_,),
            (type_,) * 3,
            partial(product_cases, type_),
            EXACT if rounding else may_fuse,
        )


def conversion_cases(source: str, count: int) -> list[Bits]:
    return [np.roll(conversion_sources(source), 37 * index) for index in range(count)]


def conversions(to: str, source: str, *parts: str, count: int = 1) -> Iterator[Form]:
    result = "b32" if to == "tf32" else to
    # A whole register, since the bits above an 8-bit value are not all zero.
    operand = "b16" if width_of(source) == 8 else source
    for opcode in spellings("cvt", *parts, f".{to}.{source}"):
        yield simple(opcode, result, f"{operand} " * count, partial(conversion_cases, source, count))


def holds(to: str, source: str) -> bool:
    """Whether every value of one integer type is one of the other."""
    if to[0] == source[0]:
        return width_of(to) >= width_of(source)
    return to[0] == "s" and width_of(to) > width_of(source)


def integer_conversion_forms() -> Iterator[Form]:
    for to, source in itertools.product(INTEGERS, repeat=2):
        yield from conversions(to, source, "-" if holds(to, source) else "- .sat")
    for opcode in spellings("cvt", ".u8 .s8 .u16 .s16", ".s8 .u16 .s32"):
        yield Form(f"{opcode} in wider registers", f"{opcode} %d0, %a0;", ("b32",), ("b32",))
    for opcode in spellings("cvt.pack.sat", ".u16 .s16", ".s32"):
        yield simple(opcode, "b32", "s32 s32")
    for opcode in spellings("cvt.pack.sat", ".u2 .s2 .u4 .s4 .u8 .s8", ".s32.b32"):
        yield simple(opcode, "b32", "s32 s32 b32")
    for integer, real in itertools.product(INTEGERS, FLOATS):
        if real == "bf16" and width_of(integer) == 8:
            continue
        yield from conversions(integer, real, INTEGRAL_ROUNDINGS)
        yield from conversions(real, integer, ROUNDINGS)
        if real == "f32":
            yield from conversions(integer, real, ".rmi.ftz .rpi.ftz .rzi.sat")
        if real != "bf16" and integer in ("s32", "u64"):
            yield from conversions(real, integer, ".rn.sat")


def float_conversion_forms() -> Iterator[Form]:
    for to, source in itertools.product(FLOATS, repeat=2):
        if to == source:
            roundings = "- " + INTEGRAL_ROUNDINGS
        elif width_of(to) == width_of(source):
            roundings = "- " + ROUNDINGS
        else:
            roundings = ROUNDINGS if width_of(to) < width_of(source) else "-"
        ftz = "- .ftz" if "f32" in (to, source) else "-"
        yield from conversions(to, source, roundings, ftz, "-" if "bf16" in (to, source) else "- .sat")
    for to in ("f16", "bf16"):
        yield from conversions(to, "f32", ".rn .rz", ".relu .satfinite .relu.satfinite")
        yield from conversions(to + "x2", "f32", ".rn .rz", "- .relu", "- .satfinite", count=2)
    yield from conversions("tf32", "f32", ".rna .rna.satfinite .rn .rz .rn.relu .rz.relu")
    for small in ("e4m3x2", "e5m2x2"):
        yield from conversions(small, "f32", ".rn.satfinite", "- .relu", count=2)
        yield from conversions(small, "f16x2", ".rn.satfinite", "- .relu")
        yield from conversions("f16x2", small, ".rn", "- .relu")


def comparison_forms() -> Iterator[Form]:
    for type_ in ("f32", "f64", *HALVES):
        two = (type_, type_)
        flushing = " .lt.ftz .equ.ftz" if type_ in ("f32", "f16", "f16x2") else ""
        # On a lone half, setp has only one result.
        outputs, predicates = ("%d0", ("pred",)) if width_of(type_) == 16 else ("%d0|%d1", ("pred", "pred"))
        for opcode in spellings("setp", COMPARISONS + flushing, f".{type_}"):
            yield Form(opcode, f"{opcode} {outputs}, %a0, %a1;", predicates, two)
        for opcode in spellings("setp.ltu", ".and .or .xor", f".{type_}"):
            yield Form(opcode, f"{opcode} {outputs}, %a0, %a1, !%a2;", predicates, (*two, "pred"))
        results = {"f32": "f32 f16 bf16", "f64": "f32 f16 bf16", "f16": "f16 u16 s16", "bf16": "u16 s16"}
        for result in ("u32", "s32", *results.get(type_, type_).split()):
            for opcode in spellings("set", ".le .neu", f".{result}.{type_}"):
                yield simple(opcode, result, " ".join(two))
            yield simple(f"set.gt.xor.{result}.{type_}", result, f"{type_} {type_} pred")
    for type_ in ("f32", "f64"):
        for opcode in spellings("testp", ".finite .infinite .number .notanumber .normal .subnormal"):
            yield simple(f"{opcode}.{type_}", "pred", type_)
    for opcode in spellings("set.lt.ftz", ".u32 .f32"):
        yield simple(f"{opcode}.f32", opcode[-3:], "f32 f32")


def atomic_forms() -> Iterator[Form]:
    """Each thread adds to a cell of its own, so order cannot matter. %d0 is the cell's last value."""
    addresses = {
        "global": ".reg .b64 %cell; mov.b64 %cell, %scratch;",
        "shared": ".shared .align 8 .b8 cells[8192]; .reg .b32 %cell, %thread; mov.u32 %cell, cells;"
        " mov.u32 %thread, %tid.x; mad.lo.u32 %cell, %thread, 8, %cell;",
    }
    for type_, space, kind in itertools.product(("f32", "f64", *HALVES), addresses, ("atom", "red")):
        opcode = f"{kind}.{space}.add{'.noftz' if type_ in HALVES else ''}.{type_}"
        access, returns = f"volatile.{space}.b{width_of(type_)}", kind == "atom"
        yield Form(
            opcode,
            f"{addresses[space]} st.{access} [%cell], %a0;"
            f" {opcode} {'%d1, ' if returns else ''}[%cell], %a1; ld.{access} %d0, [%cell];",
            (type_, type_) if returns else (type_,),
            (type_, type_),
            partial(arithmetic_cases, type_, 2),
            within(ulps=0),
        )


def forms() -> list[Form]:
    return [
        *exact_forms(),
        *approximate_forms(),
        *multiply_add_forms(),
        *integer_conversion_forms(),
        *float_conversion_forms(),
        *comparison_forms(),
        *atomic_forms(),
    ]
