"""Chooses a program's launches. The oracle finds the lengths that are just enough, and so those one short."""

import re
import zlib

from ..generator.dice import Dice
from .launch import LONGEST, Argument, Case
from .oracle import Oracle, Program

# Size and alignment.
LAYOUTS = {
    "()": (0, 1),
    "[u8; 3]": (3, 1),
    "[u32; 3]": (12, 4),
    "Pair": (8, 4),
    "Quad": (16, 16),
    "Padded": (12, 4),
}
COUNTS = (
    0,
    1,
    1,
    2,
    2,
    3,
    3,
    4,
    4,
    5,
    6,
    7,
    8,
    8,
    9,
    11,
    12,
    13,
    15,
    16,
    17,
    24,
    31,
    32,
    33,
    63,
    64,
    65,
    130,
)
USUAL = {"n": COUNTS, "m": COUNTS[:20], "s": (1, 1, 1, 2, 2, 3, 4, 5, 8), "o": (0, 0, 1, 2, 3, 4, 5, 8, 17)}
EDGES = (0, 0, 0, 1 << 7, 1 << 8, 1 << 16, 1 << 30, 1 << 31, 1 << 31, 1 << 32, 1 << 32, 1 << 62, 1 << 63)
ATTEMPTS = 39
MOST_PANICS = 24


def _scalars(dice: Dice, wild: bool) -> dict[str, int]:
    values = {name: dice.pick(choices) for name, choices in USUAL.items()}
    count = dice.pick(COUNTS[:24])
    edge = dice.pick(EDGES) if dice.chance(70) else 40
    # The range ends just short of the edge, at it, or beyond.
    values["lo"] = edge - dice.pick((count + 1, count + 1, count, count + 4, count // 2, 0, -3))
    values |= {"hi": values["lo"] + count, "back": dice.pick((0, 0, 0, 1, 5, -1)) - values["lo"]}
    for name in dice.some("nmssoo", wild * dice.between(1, 2)):
        values[name] = dice.pick(EDGES) + dice.pick((-9, -4, -3, -2, -1, -1, -1, 0, 0, 0, 1, 2))
    return values


def _argument(dice: Dice, name: str, type: str, scalars: dict[str, int], threads: int) -> Argument:
    slice = re.fullmatch(r"(?:&(?:mut )?\[|DisjointSlice<)(.*)[\]>]", type)
    if not slice:
        bits = {"u32": 32, "i32": 32, "[u32; 24]": 768}.get(type, 64)
        return scalars.get(name, dice.word() ** 13) % (1 << bits)
    size, alignment = LAYOUTS.get(slice[1]) or (int(re.sub(r"\D", "", slice[1])) // 8,) * 2
    return {
        "size": size,
        "length": threads if name in ("out", "board") else dice.pick(COUNTS),
        "skew": dice.pick((0, 0, 0, 0, 0, 16, 8, 8, 4, 4, 2, 1, 3, 12)) // alignment * alignment,
        "pool": "small" if name == "ix" else "random",
        "writable": not type.startswith("&[") or "Atomic" in type,
    }


def _describe(program: Program, case: Case) -> str:
    def show(value: Argument) -> str:
        if isinstance(value, int):
            return str(value) if value < 1000 else f"{value:#x}"[:18]
        return f"[{value['length']}]" + (f"+{value['skew']}B" if value["skew"] else "")

    pairs = zip(program.parameters, case["arguments"], strict=True)
    return " ".join(["x".join(map(str, case["shape"])), *(f"{name}={show(value)}" for name, value in pairs)])


def _around(program: Program, oracle: Oracle, dice: Dice, wild: bool) -> list[Case | None]:
    """Launches with one set of scalars."""
    shape, scalars = dice.pick(program.shapes), _scalars(dice, wild)
    threads = shape[0] * shape[1] * shape[2] * shape[3]
    first = [_argument(dice, name, type, scalars, threads) for name, type in program.parameters.items()]
    names = list(program.parameters)
    lengths = {k: a["length"] for k, a in enumerate(first) if not isinstance(a, int) and names[k] != "out"}

    def run(lengths: dict[int, int], quick: bool = False) -> Case | None:
        arguments = [each | {"length": lengths[k]} if k in lengths else each for k, each in enumerate(first)]
        return oracle.run(program.name, shape, arguments, quick)

    def passes(lengths: dict[int, int]) -> bool:
        return "checksums" in (run(lengths, quick=True) or {})

    def vast(k: int) -> int:
        if not first[k]["size"]:
            return (1 << 64) - 1
        return (1 << 32) + 2000 if first[k]["size"] <= 4 and names[k] in ("a", "b") else 2000

    tries = [
        {k: length + more for k, length in lengths.items()} for more in (0, 40, 300, 2000, LONGEST - 200)
    ]
    tries.append({k: vast(k) for k in lengths})
    enough = next(filter(passes, tries), None)
    if enough is None:
        return [run(dice.pick(tries[1:]))]
    cases = [run(enough)]
    for k in lengths:
        short = -1
        while enough[k] - short > 1:
            middle = (short + enough[k]) // 2
            short, enough = (
                (short, enough | {k: middle}) if passes(enough | {k: middle}) else (middle, enough)
            )
    cases += [run(enough), *(run(enough | {k: enough[k] - 1}) for k in lengths if enough[k])]
    return [*cases, run(tries[-1])] if dice.chance(60 if wild else 10) else cases


def choose_cases(program: Program, oracle: Oracle) -> list[Case]:
    dice, cases = Dice(zlib.crc32(program.name.encode())), {}
    for attempt in range(ATTEMPTS):
        for case in filter(None, _around(program, oracle, dice, wild=attempt % 3 != 0)):
            text = _describe(program, case)
            cases[text] = case | {"text": text}
    # Each panic costs a context.
    panicking = [case for case in cases.values() if "panics" in case]
    return [case for case in cases.values() if "panics" not in case] + dice.some(panicking, MOST_PANICS)
