"""The types of a program's values. All but `Slice` are `Copy`, and implement `Word`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Type:
    name: str

    def __str__(self) -> str:
        return self.name

    def parts(self) -> Sequence["Type"]:
        return ()

    def size(self) -> int:
        """How many scalars it takes to write every form of the value."""
        return max(1, sum(part.size() for part in self.parts()))

    def nested(self) -> Iterator["Type"]:
        yield self
        for part in self.parts():
            yield from part.nested()


@dataclass(frozen=True)
class Int(Type):
    bits: int
    signed: bool

    @property
    def lowest(self) -> int:
        return -(1 << (self.bits - 1)) if self.signed else 0

    @property
    def highest(self) -> int:
        return self.lowest + (1 << self.bits) - 1

    def write(self, value: int) -> str:
        return f"({value}{self})" if value < 0 else f"{value}{self}"


@dataclass(frozen=True)
class Float(Type):
    bits: int


@dataclass(frozen=True)
class NonZero(Type):
    integer: Int


@dataclass(frozen=True)
class Slice(Type):
    """Never empty."""

    element: Type


@dataclass(frozen=True)
class Array(Type):
    element: Type
    length: int

    def parts(self) -> Sequence[Type]:
        return [self.element] * self.length


@dataclass(frozen=True)
class Record:
    """A tuple, a struct or a variant, which is built and matched in the same words."""

    path: str
    fields: tuple[Type, ...] = ()
    named: bool = False

    def field(self, index: int) -> str:
        return f"m{index}" if self.named else str(index)

    def write(self, items: Sequence[str]) -> str:
        if self.named:
            return f"{self.path} {{ {', '.join(f'm{i}: {item}' for i, item in enumerate(items))} }}"
        return f"{self.path}({', '.join(items)})" if items or not self.path else self.path


@dataclass(frozen=True)
class Struct(Type):
    """Or a tuple."""

    record: Record
    packed: bool = False
    aligned: bool = False

    def parts(self) -> Sequence[Type]:
        return self.record.fields


@dataclass(frozen=True)
class Enum(Type):
    # Only those that have values.
    variants: tuple[Record, ...]
    castable: bool = False
    aligned: bool = False

    def parts(self) -> Sequence[Type]:
        return [field for variant in self.variants for field in variant.fields]


def integer(bits: int, signed: bool) -> Int:
    return Int(f"{'i' if signed else 'u'}{bits}", bits, signed)


def tuple_of(*fields: Type) -> Struct:
    record = Record("", fields)
    return Struct(record.write([field.name for field in fields]), record)


def array_of(element: Type, length: int) -> Array:
    return Array(f"[{element}; {length}]", element, length)


def slice_of(element: Type) -> Slice:
    return Slice(f"[{element}]", element)


def option_of(value: Type) -> Enum:
    return Enum(f"Option<{value}>", (Record(f"None::<{value}>"), Record("Some", (value,))))


def result_of(value: Type, error: Type) -> Enum:
    both = f"<{value}, {error}>"
    return Enum(f"Result{both}", (Record(f"Ok::{both}", (value,)), Record(f"Err::{both}", (error,))))


USIZE = Int("usize", 64, False)
ISIZE = Int("isize", 64, True)
INTEGERS = (
    *(integer(bits, signed) for bits in (8, 16, 32, 64, 128) for signed in (False, True)),
    USIZE,
    ISIZE,
)
U8 = integer(8, False)
U64 = integer(64, False)
FLOATS = (Float("f32", 32), Float("f64", 64))
BOOL = Type("bool")
CHAR = Type("char")
UNIT = tuple_of()
ORDERING = Enum("Ordering", tuple(Record(f"Ordering::{name}") for name in ("Less", "Equal", "Greater")), True)
