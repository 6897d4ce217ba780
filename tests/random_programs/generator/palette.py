"""Chooses and declares a program's types. They are few, so that values of one type often meet."""

from . import rust_types as rust
from .dice import Dice
from .literals import number
from .rust_types import Array, Enum, Int, NonZero, Record, Struct, Type

LARGEST = 14


class Palette:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.integers = dice.some(rust.INTEGERS, 4)
        self.scalars: list[Type] = [*self.integers, rust.BOOL]
        self.scalars += dice.some([rust.CHAR, *rust.FLOATS], dice.between(0, 2))
        self.compounds: list[Type] = []
        self.declarations: list[str] = []
        makers = [self._struct, self._enum, self._array]
        makers += dice.some([*makers, self._tuple, self._library_enum, self._library_enum], 2)
        for make in dice.some(makers, len(makers)):
            self.compounds.append(make())
        self.arrays = [type for type in self.compounds if isinstance(type, Array)]

    def any(self) -> Type:
        return self.dice.pick(self.compounds if self.dice.chance(45) else self.scalars)

    def _part(self, room: int) -> Type:
        dice = self.dice
        fitting = [type for type in self.compounds if type.size() <= room]
        if fitting and dice.chance(40):
            return dice.pick(fitting)
        integer = dice.pick(self.integers)
        non_zero = NonZero(f"NonZero<{integer}>", integer)
        return dice.weighted((20, dice.pick(self.scalars)), (2, non_zero), (1, rust.ORDERING), (1, rust.UNIT))

    def _parts(self, count: int, room: int = LARGEST) -> tuple[Type, ...]:
        parts: list[Type] = []
        for _ in range(count):
            parts.append(self._part(room - sum(part.size() for part in parts)))
        return tuple(parts)

    def _array(self) -> Type:
        element = self._part(LARGEST // 2)
        return rust.array_of(element, self.dice.between(2, min(9, LARGEST // element.size())))

    def _tuple(self) -> Type:
        return rust.tuple_of(*self._parts(self.dice.between(2, 3)))

    def _library_enum(self) -> Type:
        if self.dice.chance(30):
            return rust.result_of(*self._parts(2))
        option = rust.option_of(self._part(LARGEST))
        return rust.option_of(option) if self.dice.chance(25) else option

    def _struct(self) -> Type:
        dice, name = self.dice, f"S{len(self.compounds)}"
        record = Record(name, self._parts(dice.between(1, 5)), named=dice.chance(70))
        reprs = ["", "", "", "C", "C", f"align({dice.pick([2, 16, 32, 64])})", "C, align(16)"]
        nested = [type for field in record.fields for type in field.nested()]
        if not any(isinstance(type, Struct | Enum) and type.aligned for type in nested):
            reprs += ["C, packed", f"Rust, packed({dice.pick([1, 2, 4])})"]
        repr = dice.pick(reprs)
        fields = record.write([field.name for field in record.fields])
        word = f"digest!({', '.join(f'self.{record.field(i)}' for i in range(len(record.fields)))})"
        self._declare(name, repr, f"struct {fields}{'' if record.named else ';'}", word)
        return Struct(name, record, packed="packed" in repr, aligned="align" in repr)

    def _enum(self) -> Type:
        dice, name = self.dice, f"E{len(self.compounds)}"
        count, plain = dice.between(2, 5), dice.chance(25)
        # With one payload, the other variants can live in its niche.
        loaded = [] if plain else dice.some(range(count), dice.pick([1, 2, count]))
        variants = [Record(f"{name}::V{i}") for i in range(count)]
        for i in loaded:
            fields = self._parts(dice.between(1, 3), LARGEST // len(loaded))
            variants[i] = Record(variants[i].path, fields, named=dice.chance(25))
        items = [v.write([field.name for field in v.fields]).removeprefix(f"{name}::") for v in variants]

        tag = dice.pick(rust.INTEGERS)
        repr = dice.pick(
            ["", "", "", "", "C", "align(16)", tag.name, tag.name, tag.name if plain else f"C, {tag}"]
        )
        has_tag = repr.endswith(tag.name)
        if (has_tag or plain) and dice.chance(75):
            values = self._discriminants(tag if has_tag else rust.integer(32, True), count)
            items = [f"{item} = {value}" for item, value in zip(items, values, strict=True)]
        elif not plain and dice.chance(20):
            items.insert(dice.between(0, count), f"Never({dice.pick(self.integers)}, Infallible)")

        arms = []
        for i, variant in enumerate(variants):
            names = [f"m{k}" for k in range(len(variant.fields))]
            arms.append(f"{variant.write(names)} => digest!({', '.join([f'{i}u8', *names])})")
        word = f"match self {{ {', '.join(arms)} }}"
        self._declare(name, repr, f"enum {name} {{ {', '.join(items)} }}", word)
        return Enum(name, tuple(variants), castable=plain, aligned="align" in repr)

    def _discriminants(self, tag: Int, count: int) -> list[int]:
        if self.dice.chance(40):
            first = min(number(self.dice, tag), tag.highest - count + 1)
            return self.dice.some(range(first, first + count), count)
        values: list[int] = []
        while len(values) < count:
            if (value := number(self.dice, tag)) not in values:
                values.append(value)
        return values

    def _declare(self, name: str, repr: str, item: str, word: str) -> None:
        inline = self.dice.pick(["", "#[inline(never)] "])
        self.declarations += [
            "#[derive(Clone, Copy, PartialEq, PartialOrd)]" + (f" #[repr({repr})]" if repr else ""),
            item,
            f"impl Word for {name} {{ {inline}fn word(self) -> u64 {{ {word} }} }}",
        ]
