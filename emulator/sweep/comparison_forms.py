"""`setp` and `set`. A form tries every operator that its type has, with a result for each."""

from collections.abc import Iterator
from itertools import product

from forms import Form

_ORDERED = ("eq", "ne", "lt", "le", "gt", "ge")
_FLOAT = (*_ORDERED, "equ", "neu", "ltu", "leu", "gtu", "geu", "num", "nan")
_OPERATORS = {"b": ("eq", "ne"), "s": _ORDERED, "u": (*_ORDERED, "lo", "ls", "hi", "hs")}
_INTEGERS = tuple(f"{kind}{width}" for kind in "bus" for width in (16, 32, 64))
_HALVES = ("f16", "bf16", "f16x2", "bf16x2")
_COMBINERS = (("", ""), (".and", ", %a2"), (".or", ", !%a2"), (".xor", ", %a2"))


def _form(opcode: str, suffix: str, result: str, type_: str, third: str, paired: bool = False) -> Form:
    is_float = type_ not in _INTEGERS
    # `set` to a half has no names of its own for unsigned order.
    operators = _FLOAT if is_float else _OPERATORS[type_[0]][: 6 if result in _HALVES else None]
    targets = [
        f"%d{2 * index}|%d{2 * index + 1}" if paired else f"%d{index}" for index in range(len(operators))
    ]
    body = " ".join(
        f"{opcode}.{operator}{suffix} {target}, %a0, %a1{third};"
        for operator, target in zip(operators, targets, strict=True)
    )
    name = f"{opcode}.*{suffix}" + (" p|q" if paired else "")
    operands = (type_, type_, "pred") if third else (type_, type_)
    return Form(name, body, (result,) * (len(operators) * (1 + paired)), operands)


def _setp() -> Iterator[Form]:
    for type_, (combiner, third) in product((*_INTEGERS, "f32", "f64", *_HALVES), _COMBINERS):
        pairings = {"f16": [False], "bf16": [False], "f16x2": [True], "bf16x2": [True]}.get(
            type_, [False, True]
        )
        flushes = ("", ".ftz") if type_ in ("f32", "f16", "f16x2") else ("",)
        for ftz, paired in product(flushes, pairings):
            yield _form("setp", f"{combiner}{ftz}.{type_}", "pred", type_, third, paired)


def _set() -> Iterator[Form]:
    plain = (*_INTEGERS, "f32", "f64")
    signatures = (
        *product(("u32", "s32", "f32"), plain),
        *product(("f16", "bf16"), (*plain, "f16")),
        *product(("u16", "s16", "u32", "s32"), ("f16", "bf16")),
        *product(("f16x2", "u32", "s32"), ("f16x2",)),
        *product(("bf16x2", "u32", "s32"), ("bf16x2",)),
    )
    for index, (result, type_) in enumerate(signatures):
        flushes = ("", ".ftz") if type_ in ("f32", "f16", "f16x2") and result != "bf16" else ("",)
        # The boolean operators take turns, since `setp` tries each with every type.
        for ftz, (combiner, third) in product(flushes, (_COMBINERS[0], _COMBINERS[1 + index % 3])):
            yield _form("set", f"{combiner}{ftz}.{result}.{type_}", result, type_, third)


def forms() -> Iterator[Form]:
    yield from _setp()
    yield from _set()
