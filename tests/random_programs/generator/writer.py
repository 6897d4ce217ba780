"""Writes blocks of statements, and folds each block's variables into the hash at its end."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from .dice import Dice
from .expressions import Expressions
from .palette import Palette
from .rust_types import Type
from .scope import Function, Place, Scope, Signature, Variable

Statement = Callable[["Writer", Scope], None]
DEEPEST = 4


@dataclass
class Items:
    """What a program has declared so far, outside its functions."""

    constants: list[Variable] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    # Each takes a reference to the first type and returns one to a part of it, of the second.
    projections: list[tuple[str, Type, Type]] = field(default_factory=list)
    # The types that implement the trait `Object`, and its methods.
    objects: list[Type] = field(default_factory=list)
    methods: dict[str, Signature] = field(default_factory=dict)


class Writer:
    def __init__(
        self, dice: Dice, flat: Sequence[tuple[int, Statement]], nesting: Sequence[tuple[int, Statement]]
    ) -> None:
        """`flat` and `nesting` are the kinds of statement without and with blocks, and their weights."""
        self.dice, self.flat, self.nesting = dice, flat, nesting
        self.palette = Palette(dice)
        self.expressions = Expressions(dice, self.palette)
        self.items = Items()
        self.lines: list[str] = []
        self.indent = 0
        # How many more statements the current function may have.
        self.budget = 0

    def line(self, text: str) -> None:
        self.lines.append("    " * self.indent + text)

    @contextmanager
    def braces(self, head: str = "", tail: str = "") -> Iterator[None]:
        self.line(f"{head} {{".lstrip())
        self.indent += 1
        yield
        self.indent -= 1
        self.line("}" + tail)

    def value(self, scope: Scope, type: Type) -> str:
        return self.expressions.value(scope, type, self.dice.weighted((1, 0), (4, 1), (4, 2)))

    def declare(self, scope: Scope, type: Type, value: str = "") -> Variable:
        variable = Variable(self.expressions.fresh("v"), type, writable=True)
        self.line(f"let mut {variable.text}: {type} = {value or self.value(scope, type)};")
        scope.add(variable)
        return variable

    def lend(self, scope: Scope, type: Type, mutable: bool, avoid: Sequence[Place] = ()) -> Place:
        """A place to borrow, in a variable other than those of `avoid`. Declares one if need be."""
        taken = [place.root for place in avoid]
        places = [p for p in scope.borrowable(mutable) if p.type == type and p.root not in taken]
        return self.dice.pick(places) if places else Place(self.declare(scope, type), type)

    def statement(self, scope: Scope) -> None:
        self.budget -= 1
        nest = self.budget > 0 and scope.depth < DEEPEST
        self.dice.weighted(*self.flat, *(self.nesting if nest else ()))(self, scope)

    def statements(self, scope: Scope, least: int = 1) -> None:
        for i in range(self.dice.between(1, 3)):
            if i < least or self.budget > 0:
                self.statement(scope)

    def body(self, outer: Scope, inner: Scope, least: int = 1) -> None:
        """The rest of a block."""
        self.statements(inner, least)
        self.fold(inner, inner.owned[len(outer.owned) :])

    def fold(self, scope: Scope, values: Sequence[str]) -> None:
        if values:
            self.line(f"{scope.hash} = digest!({scope.hash}, {', '.join(values)});")
