"""What the code at one point may read, write, call and jump to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from .rust_types import Array, Slice, Struct, Type


@dataclass(frozen=True)
class Variable:
    # A name, or the target of a reference, such as `(*r1)`.
    text: str
    type: Type
    writable: bool = False


@dataclass(frozen=True)
class Place:
    """A variable or a part of one. A step is a field's name, or the array or slice to index."""

    root: Variable
    type: Type
    steps: tuple[str | Array | Slice, ...] = ()
    # No reference may point into a packed struct.
    packed: bool = False

    def and_parts(self) -> Iterator["Place"]:
        yield self
        if isinstance(self.type, Struct):
            packed = self.packed or self.type.packed
            for i, type in enumerate(self.type.record.fields):
                yield from Place(
                    self.root, type, (*self.steps, self.type.record.field(i)), packed
                ).and_parts()
        elif isinstance(self.type, Array | Slice):
            yield from Place(self.root, self.type.element, (*self.steps, self.type), self.packed).and_parts()


@dataclass(frozen=True)
class Parameter:
    type: Type
    # "", "&" or "&mut ".
    mode: str = ""

    def __str__(self) -> str:
        return f"{self.mode}{self.type}"


@dataclass(frozen=True)
class Signature:
    parameters: tuple[Parameter, ...]
    result: Type
    # A pure function is one expression. Any other has statements, and takes `h` as its last parameter.
    pure: bool

    def __str__(self) -> str:
        types = [*map(str, self.parameters), *([] if self.pure else ["&mut u64"])]
        return f"({', '.join(types)}) -> {self.result}"


@dataclass(frozen=True)
class Function:
    text: str
    signature: Signature


@dataclass(frozen=True)
class Exit:
    """A `break`, `continue` or `return`."""

    text: str
    value: Type | None
    # How many of the scope's `owned` outlive the jump.
    kept: int


@dataclass
class Scope:
    hash: str = "h"
    variables: list[Variable] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    exits: list[Exit] = field(default_factory=list)
    # The function's own variables, borrowed or not, in the order declared.
    owned: list[str] = field(default_factory=list)
    depth: int = 0

    def inner(self, hide: Sequence[Variable] = (), freeze: Sequence[Variable] = ()) -> "Scope":
        """The scope of a block, during which `hide` are mutably borrowed and `freeze` are shared."""
        variables = [
            replace(v, writable=False) if v in freeze else v for v in self.variables if v not in hide
        ]
        return Scope(self.hash, variables, [*self.functions], [*self.exits], [*self.owned], self.depth + 1)

    def borrowing(self, roots: Sequence[Variable], mutable: bool) -> "Scope":
        return self.inner(hide=roots) if mutable else self.inner(freeze=roots)

    def add(self, *variables: Variable) -> None:
        self.variables += variables
        self.owned += [variable.text for variable in variables if variable.text.isidentifier()]

    def places(self, writable: bool = False) -> list[Place]:
        roots = [variable for variable in self.variables if variable.writable or not writable]
        return [place for root in roots for place in Place(root, root.type).and_parts()]

    def borrowable(self, mutable: bool) -> list[Place]:
        return [place for place in self.places(mutable) if not place.packed]
