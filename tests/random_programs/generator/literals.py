"""Constant expressions, which favour the values at which arithmetic changes its behaviour."""

from .dice import Dice
from .rust_types import BOOL, CHAR, Array, Enum, Float, Int, NonZero, Struct, Type

CHARACTERS = (0, 0x30, 0x61, 0x7F, 0x80, 0xFF, 0x7FF, 0xD7FF, 0xE000, 0xFFFF, 0x10000, 0x10FFFF)
FLOAT_DIGITS = (
    "0.0",
    "-0.0",
    "1.0",
    "-1.0",
    "0.5",
    "0.1",
    "-2.5",
    "3.0",
    "255.5",
    "-32768.5",
    "4294967296.0",
    "1e-40",
)
FLOAT_NAMES = ("MAX", "MIN_POSITIVE", "INFINITY", "NEG_INFINITY", "NAN")


def number(dice: Dice, type: Int) -> int:
    value = dice.weighted(
        (3, dice.between(-3, 12)),
        (2, dice.pick([type.lowest, type.lowest + 1, type.highest - 1, type.highest])),
        (2, dice.pick([1, -1]) * (1 << dice.between(1, type.bits - 1)) + dice.between(-1, 1)),
        (3, dice.between(type.lowest, type.highest)),
    )
    return type.lowest + (value - type.lowest) % (1 << type.bits)


def character(code: int) -> str:
    return f"'\\u{{{code:x}}}'"


def literal(dice: Dice, type: Type) -> str:
    match type:
        case Int():
            return type.write(number(dice, type))
        case Float():
            return (
                f"{type}::{dice.pick(FLOAT_NAMES)}"
                if dice.chance(15)
                else f"({dice.pick(FLOAT_DIGITS)}{type})"
            )
        case NonZero():
            value = type.integer.write(number(dice, type.integer) or 1)
            return f"const {{ NonZero::new({value}).unwrap() }}"
        case Array():
            return f"[{', '.join(literal(dice, part) for part in type.parts())}]"
        case Struct() | Enum():
            record = type.record if isinstance(type, Struct) else dice.pick(type.variants)
            return f"({record.write([literal(dice, field) for field in record.fields])})"
    assert type in (BOOL, CHAR)
    return dice.pick(["false", "true"]) if type == BOOL else character(dice.pick(CHARACTERS))
