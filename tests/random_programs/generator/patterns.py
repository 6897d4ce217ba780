"""Patterns, with the variables that they bind."""

from collections.abc import Callable

from .dice import Dice
from .literals import CHARACTERS, character, literal, number
from .rust_types import BOOL, CHAR, Array, Enum, Int, Record, Slice, Struct, Type
from .scope import Variable


class Pattern:
    """`mode` is how it binds: "", "ref " or "ref mut "."""

    def __init__(self, dice: Dice, fresh: Callable[[str], str], mode: str) -> None:
        self.dice, self.fresh, self.mode = dice, fresh, mode
        self.bound: list[Variable] = []

    def test(self, type: Type) -> str:
        """One that looks into the value, if its type allows."""
        dice = self.dice
        match type:
            case Enum():
                return self.record(dice.pick(type.variants), self._part)
            case Struct(packed=False):
                return self.record(type.record, self._part)
            case Array() | Slice():
                first = self._part(type.element)
                if isinstance(type, Slice) and dice.chance(30):
                    return f"[{first}]"
                return dice.pick(["[{}, .., {}]", "[{}, {}, ..]", "[.., {}, {}]"]).format(
                    first, self._part(type.element)
                )
        if type == BOOL:
            return literal(dice, type)
        if type == CHAR or isinstance(type, Int):
            ranges = " | ".join(self._range(type) for _ in range(dice.between(1, 2)))
            return f"{self.binding(type)} @ ({ranges})" if dice.chance(40) else ranges
        return self.binding(type)

    def record(self, record: Record, part: Callable[[Type], str]) -> str:
        return record.write([part(field) for field in record.fields])

    def binding(self, type: Type) -> str:
        name = self.fresh("b")
        self.bound.append(Variable(f"(*{name})" if self.mode else name, type, self.mode == "ref mut "))
        return self.mode + name

    def _part(self, type: Type) -> str:
        form = self.dice.weighted((5, self.binding), (3, self.test), (2, None))
        return form(type) if form else "_"

    def _range(self, type: Type) -> str:
        dice = self.dice
        if not isinstance(type, Int):
            return "..=".join(map(character, sorted(dice.some(CHARACTERS, 2))))
        low, high = sorted([number(dice, type), number(dice, type)])
        return dice.pick([f"{low}", f"{low}..={high}", f"{low}..={high}", f"..={low}", f"({high}..)"])
