"""Integer arithmetic, bit instructions and moves; and with them every other form that rounds nothing."""

import functools
from collections.abc import Iterator
from itertools import product

import comparison_forms
import memory_forms
import numpy as np
import warp_forms
from forms import Cases, Form, Unspecified, simple
from operands import Bits, cross, edges, join, pick, random_bits, random_values, width_of

INTEGERS = ("u16", "u32", "u64", "s16", "s32", "s64")
WORDS = ("u32", "u64", "s32", "s64")
BITS = ("b16", "b32", "b64")
COUNTS = (*range(67), 127, 128, 255, 256, 257, 288, 0xFFFF, 0x10000, 0x10001, 1 << 31, 0xFFFFFFFF)
FIELDS = (0, 1, 2, 7, 8, 15, 16, 24, 31, 32, 33, 48, 63, 64, 65, 128, 255, 256, 257, 0xFFFFFF08)


def _same(opcode: str, type_: str, count: int) -> Form:
    return simple(f"{opcode}.{type_}", type_, " ".join([type_] * count))


def _values_with(types: str, *choices: tuple[int, ...], repeats: int = 24) -> Cases:
    """Each combination of `choices` several times, after edge or random operands of `types`."""

    @functools.cache
    def cases() -> list[Bits]:
        last = cross(range(repeats // 2), *choices)[1:]
        count, listed = len(last[0]), list(enumerate(types.split()))
        return join(
            [*(pick(f"edge {index}", count, edges(type_)) for index, type_ in listed), *last],
            [*(random_bits(f"value {index}", count, width_of(type_)) for index, type_ in listed), *last],
        )

    return cases


def _arithmetic() -> Iterator[Form]:
    by_zero = Unspecified("the divisor is zero", lambda _a, b: b == 0)
    for type_ in INTEGERS:
        yield from (_same(op, type_, 2) for op in ("add", "sub", "mul.lo", "mul.hi", "min", "max"))
        yield from (_same(op, type_, 3) for op in ("mad.lo", "mad.hi", "sad"))
        yield from (
            simple(f"{op}.{type_}", type_, f"{type_} {type_}", unspecified=by_zero) for op in ("div", "rem")
        )
    for type_, wide in (("u16", "u32"), ("s16", "s32"), ("u32", "u64"), ("s32", "s64")):
        yield simple(f"mul.wide.{type_}", wide, f"{type_} {type_}")
        yield simple(f"mad.wide.{type_}", wide, f"{type_} {type_} {wide}")
    for half, type_ in product(("lo", "hi"), ("u32", "s32")):
        yield from (_same(f"mul24.{half}", type_, 2), _same(f"mad24.{half}", type_, 3))
    yield from (_same(op, type_, 1) for op, type_ in product(("abs", "neg"), ("s16", "s32", "s64")))
    yield from (_same(op, "s32", 2) for op in ("add.sat", "sub.sat"))
    yield from (_same(op, "s32", 3) for op in ("mad.hi.sat", "mad24.hi.sat"))
    yield from (_same(op, type_, 2) for op, type_ in product(("add", "min", "max"), ("u16x2", "s16x2")))
    yield from (_same(op, type_, 2) for op, type_ in product(("min.relu", "max.relu"), ("s32", "s16x2")))
    for op, first, second in product(("dp4a", "dp2a.lo", "dp2a.hi"), ("u32", "s32"), ("u32", "s32")):
        yield simple(f"{op}.{first}.{second}", "b32", "b32 b32 b32")


def _carries() -> Iterator[Form]:
    """The flag is set from the last operand before the instruction, and read into %d1 after it."""
    for type_, (op, count) in product(WORDS, (("add", 2), ("sub", 2), ("mad.lo", 3), ("mad.hi", 3))):
        family, dot, half = op.partition(".")
        sources = ", ".join(f"%a{index}" for index in range(count))
        adding = ("add.cc.u32 t, t, -1;", "addc.u32 %d1, 0, 0;")
        subtracting = ("sub.cc.u32 t, 0, t;", "subc.u32 %d1, 0, 0;")
        own, other = (subtracting, adding) if family == "sub" else (adding, subtracting)
        chained = f"{family}c{dot}{half}"
        for opcode, note, (before, after) in (
            (f"{op}.cc", "", own),
            (chained, "", own),
            (f"{chained}.cc", "", own),
            (f"{chained}.cc", " in a mixed chain", other),
        ):
            body = (
                f".reg .b32 t; selp.b32 t, 1, 0, %a{count}; {before} {opcode}.{type_} %d0, {sources}; {after}"
            )
            yield Form(f"{opcode}.{type_}{note}", body, (type_, "u32"), (*[type_] * count, "pred"))


def _logic() -> Iterator[Form]:
    yield from (_same(op, type_, 2) for op, type_ in product(("and", "or", "xor"), ("pred", *BITS)))
    yield from (_same(op, type_, 1) for op, type_ in product(("not", "cnot"), BITS))
    yield _same("not", "pred", 1)
    words = ("b32",) * 3
    for table in (0, 1, 2, 4, 8, 16, 32, 64, 128, 0x1A, 0x96, 0xCA, 0xE8, 0xFF):
        yield Form(f"lop3.b32 {table:#x}", f"lop3.b32 %d0, %a0, %a1, %a2, {table};", ("b32",), words)
    for op in ("and", "or"):
        body = f"lop3.{op}.b32 %d0|%d1, %a0, %a1, %a2, 0x80, %a3;"
        yield Form(f"lop3.{op}.b32", body, ("b32", "pred"), (*words, "pred"))


def _shifts() -> Iterator[Form]:
    for op, type_ in (*product(("shl",), BITS), *product(("shr",), BITS + INTEGERS)):
        yield simple(f"{op}.{type_}", type_, f"{type_} u32", _values_with(type_, COUNTS))
    for mode in ("wrap", "clamp"):
        for side in "lr":
            yield simple(f"shf.{side}.{mode}.b32", "b32", "b32 b32 u32", _values_with("b32 b32", COUNTS))
        for type_ in ("u32", "s32"):
            yield simple(f"szext.{mode}.{type_}", type_, f"{type_} u32", _values_with(type_, COUNTS))
        yield simple(f"bmsk.{mode}.b32", "b32", "u32 u32", lambda: cross(*[COUNTS[:35] + COUNTS[63:]] * 2))


def _fields() -> Iterator[Form]:
    too_far = Unspecified("the position or length is over 255", lambda *a: np.maximum(a[-2], a[-1]) > 255)
    for type_ in WORDS:
        cases = _values_with(type_, FIELDS, FIELDS, repeats=8)
        yield simple(f"bfe.{type_}", type_, f"{type_} u32 u32", cases, unspecified=too_far)
        yield from (simple(f"{op}.{type_}", "u32", type_) for op in ("bfind", "bfind.shiftamt"))
    for type_ in ("b32", "b64"):
        cases = _values_with(f"{type_} {type_}", FIELDS, FIELDS, repeats=8)
        yield simple(f"bfi.{type_}", type_, f"{type_} {type_} u32 u32", cases, unspecified=too_far)
        yield from (simple(f"{op}.{type_}", "u32", type_) for op in ("popc", "clz"))
        yield _same("brev", type_, 1)
    offsets = (*range(-5, 6), -33, -32, -31, -16, 16, 31, 32, 33, 1000, -1000)
    yield simple("fns.b32", "b32", "b32 u32 s32", _values_with("b32", tuple(range(32)), offsets, repeats=6))
    for mode in ("", ".f4e", ".b4e", ".rc8", ".ecl", ".ecr", ".rc16"):
        yield simple(
            f"prmt.b32{mode}", "b32", "b32 b32 b32", lambda: [random_values(s, 1024, "b32") for s in "abc"]
        )


def _moves() -> Iterator[Form]:
    yield _same("mov", "pred", 1)
    for type_ in (*BITS, *INTEGERS, "f32", "f64"):
        yield _same("mov", type_, 1)
        yield simple(f"selp.{type_}", type_, f"{type_} {type_} pred")
        for op, condition in (("slct", "s32"), ("slct", "f32"), ("slct.ftz", "f32")):
            yield simple(f"{op}.{type_}.{condition}", type_, f"{type_} {type_} {condition}")
    for type_, literal in (
        ("s16", "-2"),
        ("b32", "0f3FC00000"),
        ("f32", "0.1"),
        ("f64", "0.1"),
        ("u64", "-1"),
    ):
        yield Form(
            f"selp.{type_} {literal}", f"selp.{type_} %d0, {literal}, %a0, %a1;", (type_,), (type_, "pred")
        )
    swap = "mov.b32 %d0, %a0; mov.b32 %d1, %a1; mov.v2.b32 {%d0, %d1}, {%d1, %d0};"
    yield Form("mov.v2.b32", swap, ("b32",) * 2, ("b32",) * 2)
    yield Form(
        "mov.v4.b16", "mov.v4.b16 {%d0, %d1, %d2, %d3}, {%a3, %a0, %a1, %a2};", ("b16",) * 4, ("b16",) * 4
    )


def _packing() -> Iterator[Form]:
    for whole, part, count in (("b32", "b16", 2), ("b64", "b32", 2), ("b64", "b16", 4)):
        sources, targets = (", ".join(f"%{letter}{index}" for index in range(count)) for letter in "ad")
        yield Form(f"mov.{whole} from {part}", f"mov.{whole} %d0, {{{sources}}};", (whole,), (part,) * count)
        yield Form(f"mov.{whole} to {part}", f"mov.{whole} {{{targets}}}, %a0;", (part,) * count, (whole,))
    for whole, forward, back in (("b16", "t0, t1", "t1, t0"), ("b32", "t0, t1, t2, t3", "t1, t3, t0, t2")):
        body = f".reg .b8 t<4>; mov.{whole} {{{forward}}}, %a0; mov.{whole} %d0, {{{back}}};"
        yield Form(f"mov.{whole} through b8", body, (whole,), (whole,))
    yield Form("mov.b64 to a sink", "mov.b64 {_, %d0}, %a0;", ("b32",), ("b64",))
    halves, words = "{%x0, %x1}", "{%x0, %x1, %x2, %x3}"
    shapes = (("b64", 2, halves), ("b32", 4, words))
    for (source, inputs, pack), (target, outputs, unpack) in product(shapes, shapes):
        body = f"mov.b128 t, {pack.replace('x', 'a')}; mov.b128 u, t; mov.b128 {unpack.replace('x', 'd')}, u;"
        name = f"mov.b128 from {source} to {target}"
        yield Form(name, f".reg .b128 t, u; {body}", (target,) * outputs, (source,) * inputs)


def forms() -> list[Form]:
    families = (_arithmetic, _carries, _logic, _shifts, _fields, _moves, _packing)
    others = (comparison_forms.forms, memory_forms.forms, warp_forms.forms)
    return [form for family in (*families, *others) for form in family()]
