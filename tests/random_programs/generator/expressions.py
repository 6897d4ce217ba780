"""Expressions of a wanted type. Each can stand as an operand or a receiver, and none changes anything."""

import re
from collections.abc import Iterator
from itertools import count

from . import operations
from . import rust_types as rust
from .dice import Dice
from .literals import literal, number
from .palette import Palette
from .patterns import Pattern
from .rust_types import BOOL, CHAR, Array, Enum, Float, Int, NonZero, Record, Slice, Struct, Type
from .scope import Function, Parameter, Place, Scope, Variable


class Expressions:
    def __init__(self, dice: Dice, palette: Palette) -> None:
        self.dice, self.palette = dice, palette
        self.numbers = count()
        # Not read again at once, since the likes of `a < a` fold away.
        self.last_read: Place | None = None

    def fresh(self, prefix: str) -> str:
        return f"{prefix}{next(self.numbers)}"

    def value(self, scope: Scope, type: Type, depth: int) -> str:
        if depth <= 0:
            return self._leaf(scope, type)
        calls = [f for f in scope.functions if f.signature.pure and f.signature.result == type]
        if calls and self.dice.chance(15):
            return self.call(scope, self.dice.pick(calls), depth - 1)
        form = self.dice.weighted((20, self._operation), (2, self._choice), (1, self._match), (3, None))
        return form(scope, type, depth - 1) if form else self._leaf(scope, type)

    def condition(self, scope: Scope) -> str:
        return self._operation(scope, BOOL, self.dice.weighted((3, 0), (1, 1)))

    def below(self, scope: Scope, limit: int | str) -> str:
        """A `usize` that is known only at run time."""
        integers = [
            p for p in scope.places() if isinstance(p.type, Int) and all(isinstance(s, str) for s in p.steps)
        ]
        source = (
            self.place(scope, self.dice.pick(integers)) if integers and self.dice.chance(75) else scope.hash
        )
        return f"({source} as usize % {limit})"

    def place(self, scope: Scope, place: Place) -> str:
        text = place.root.text
        for step in place.steps:
            if isinstance(step, str):
                text += f".{step}"
            elif isinstance(step, Slice):
                text += f"[{self.below(scope, f'{text}.len()')}]"
            else:
                fixed = self.dice.chance(25)
                text += (
                    f"[{self.dice.between(0, step.length - 1) if fixed else self.below(scope, step.length)}]"
                )
        return text

    def call(self, scope: Scope, function: Function, depth: int) -> str:
        arguments = [self.argument(scope, parameter, depth) for parameter in function.signature.parameters]
        return f"{function.text}({', '.join(arguments)})"

    def argument(self, scope: Scope, parameter: Parameter, depth: int) -> str:
        """A value or a shared reference."""
        type = parameter.type
        if isinstance(type, Slice):
            type = self.array_for(type)
        return parameter.mode + self.value(scope, type, 0 if parameter.mode else depth)

    def array_for(self, slice: Slice) -> Array:
        return self.dice.pick([array for array in self.palette.arrays if array.element == slice.element])

    def arms(self, scope: Scope, type: Type, mode: str) -> Iterator[tuple[str, list[Variable]]]:
        """The patterns and guards of an exhaustive `match`, each with what it binds."""
        dice = self.dice
        every_variant = isinstance(type, Enum) and len(type.variants) <= 3 and not mode and dice.chance(60)
        for _ in range(dice.between(0, 1) if every_variant else dice.between(1, 2)):
            pattern = Pattern(dice, self.fresh, mode)
            text = pattern.test(type)
            if dice.chance(30):
                guard = scope.inner()
                guard.add(*pattern.bound)
                text += f" if {self.condition(guard)}"
            yield text, pattern.bound
        if every_variant and isinstance(type, Enum):
            for variant in type.variants:
                pattern = Pattern(dice, self.fresh, mode)
                yield pattern.record(variant, pattern.binding), pattern.bound
        else:
            yield "_", []

    def matched(self, scope: Scope, type: Type, depth: int) -> str:
        """A value to match. Behind a reference, even a variant that has no values would need an arm."""
        text = self.value(scope, type, depth)
        return f"({{ {text} }})" if text.startswith("(*") else text

    def subject(self) -> Type:
        """A type worth matching on."""
        enums = [type for type in self.palette.compounds if isinstance(type, Enum)]
        return self.dice.pick(enums) if self.dice.chance(50) else self.palette.any()

    def input(self, type: Type) -> str:
        """A value made from the program's input `x`, in which every variant can turn up."""
        match type:
            case Int():
                return f"(draw(x, {next(self.numbers)}, {type.bits}) as {type})"
            case Float():
                bits = self.input(rust.integer(type.bits, False))
                return (
                    f"{type}::from_bits({bits})"
                    if self.dice.chance(40)
                    else f"({bits} as i32 as {type} / 4.0)"
                )
            case NonZero():
                return self._non_zero(type, self.input(type.integer))
            case Array():
                element = self.input(type.element)
                closure = f"|i| {{ let x = x ^ (i as u64) << 40; {element} }}"
                return f"core::array::from_fn::<_, {type.length}, _>({closure})"
            case Struct():
                return f"({type.record.write([self.input(field) for field in type.record.fields])})"
            case Enum():
                values = [v.write([self.input(field) for field in v.fields]) for v in type.variants]
                return self.switch(f"{self.input(rust.U8)} % {len(values)}", values)
        bits = self.input(rust.integer(32, False))
        return f"({bits} & 1 == 1)" if type == BOOL else f"char::from_u32({bits} % 0x120000).unwrap_or('x')"

    def switch(self, index: str, values: list[str]) -> str:
        arms = [f"{i} => {value}" for i, value in enumerate(values[:-1])]
        return f"(match {index} {{ {', '.join([*arms, f'_ => {values[-1]}'])} }})"

    def _leaf(self, scope: Scope, type: Type) -> str:
        dice = self.dice
        places = [place for place in scope.places() if place != self.last_read]
        same = [place for place in places if place.type == type]
        if dice.chance(8):
            return literal(dice, type)
        if same and dice.chance(90):
            # The later of two, since recent variables are the references and bindings under test.
            place = same[max(dice.between(0, len(same) - 1), dice.between(0, len(same) - 1))]
            text, self.last_read = self.place(scope, place), place
            return f"({{ {text} }})" if place.packed else text
        if isinstance(type, Int | Float):
            integers = [place for place in places if isinstance(place.type, Int)]
            self.last_read = dice.pick(integers) if integers else None
            return f"({self.place(scope, self.last_read) if self.last_read else scope.hash} as {type})"
        if type == BOOL:
            return f"({self.below(scope, 2)} == 0)"
        return self._operation(scope, type, 0)

    def _choice(self, scope: Scope, type: Type, depth: int) -> str:
        test, first = self.condition(scope), self.value(scope, type, depth)
        return f"(if {test} {{ {first} }} else {{ {self.value(scope, type, depth)} }})"

    def _match(self, scope: Scope, type: Type, depth: int) -> str:
        dice = self.dice
        if dice.chance(25):
            # LLVM makes a table of a switch between constants.
            values = [literal(dice, type) for _ in range(dice.between(3, 6) if type.size() < 4 else 2)]
            return self.switch(self.below(scope, len(values)), values)
        subject, arms = self.subject(), []
        for pattern, bound in self.arms(scope, subject, ""):
            inner = scope.inner()
            inner.add(*bound)
            arms.append(f"{pattern} => {self.value(inner, type, min(depth, 1))}")
        return f"(match {self.matched(scope, subject, 0)} {{ {', '.join(arms)} }})"

    def _operation(self, scope: Scope, type: Type, depth: int) -> str:
        dice = self.dice
        integer = dice.pick(self.palette.integers)
        match type:
            case Int():
                groups = operations.INTEGER + (operations.SIGNED if type.signed else [])
                return self._fill(scope, groups, type, depth)
            case Float():
                return self._fill(scope, operations.FLOAT, type, depth)
            case NonZero():
                return self._non_zero(type, self.value(scope, type.integer, depth))
            case Array():
                if dice.chance(30):
                    return f"[{self.value(scope, type.element, depth)}; {type.length}]"
                return f"[{', '.join(self.value(scope, part, depth - 1) for part in type.parts())}]"
            case Struct():
                return self._record(scope, type.record, depth)
            case Enum() if type == rust.ORDERING:
                return self._fill(scope, operations.ORDERING, integer, depth)
            case Enum(variants=(_, Record("Some", (Int() as payload,)))) if dice.chance(60):
                return self._fill(scope, operations.CHECKED, payload, depth)
            case Enum():
                values = [self._record(scope, v, depth) for v in dice.some(type.variants, dice.between(1, 3))]
                return self.switch(self.below(scope, len(values)), values) if values[1:] else values[0]
        if type == CHAR:
            return self._fill(scope, operations.CHAR, integer, depth)
        if dice.chance(20):
            other = self.palette.any()
            operator = dice.pick(["==", "!=", "<", ">="])
            return f"({self.value(scope, other, depth)} {operator} {self.value(scope, other, 0)})"
        return self._fill(scope, operations.BOOL, integer, depth)

    def _record(self, scope: Scope, record: Record, depth: int) -> str:
        depth -= len(record.fields) > 2
        return f"({record.write([self.value(scope, field, depth) for field in record.fields])})"

    def _non_zero(self, type: NonZero, integer: str) -> str:
        return f"NonZero::new({integer}).unwrap_or({literal(self.dice, type)})"

    def _fill(self, scope: Scope, groups: operations.Groups, type: Int | Float, depth: int) -> str:
        dice = self.dice
        castable = [rust.ORDERING, *(t for t in self.palette.compounds if isinstance(t, Enum) and t.castable)]

        def hole(match: re.Match[str]) -> str:
            words = {
                "@T": type.name,
                "@N": str(type.bits),
                "@U": "usize" if "size" in type.name else f"u{type.bits}",
            }
            if match[0] in words:
                return words[match[0]]
            if match[0] == "$D" and isinstance(type, Int):
                divisor = number(dice, type)
                return type.write(7 if divisor in (0, -1) else divisor)
            kinds: dict[str, list[Type]] = {
                "$T": [type],
                "$I": [*self.palette.integers, dice.pick(rust.INTEGERS)],
                "$F": [*rust.FLOATS],
                "$B": [BOOL],
                "$C": [CHAR],
                "$E": [*castable],
            }
            return self.value(scope, dice.pick(kinds[match[0]]), depth)

        return re.sub(r"[$@][A-Z]", hole, dice.pick(dice.pick(groups)))
