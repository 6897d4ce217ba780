"""Branches, loops and jumps."""

from .assignments import assignment
from .rust_types import USIZE, Array, Enum, Slice, Struct, Type
from .scope import Exit, Scope, Variable
from .writer import Writer


def branch(w: Writer, scope: Scope) -> None:
    with w.braces(f"if {w.expressions.condition(scope)}"):
        w.body(scope, scope.inner())
    if w.dice.chance(50):
        with w.braces("else"):
            w.body(scope, scope.inner())


def match(w: Writer, scope: Scope) -> None:
    """On a value, or on a place whose parts it then borrows."""
    mode = w.dice.pick(["", "", "ref ", "ref mut ", "ref mut "])
    mutable = mode == "ref mut "
    places = [p for p in scope.borrowable(mutable) if isinstance(p.type, Enum | Struct | Array | Slice)]
    if mode and places:
        place = w.dice.pick([p for p in places if isinstance(p.type, Enum | Slice)] + places)
        type, subject = place.type, w.expressions.place(scope, place)
        during = scope.borrowing([place.root], mutable)
        during.depth -= 1
    else:
        mode, type, during = "", w.expressions.subject(), scope
        subject = w.expressions.matched(scope, type, w.dice.between(0, 1))
    with w.braces(f"match {subject}"):
        for pattern, bound in w.expressions.arms(during, type, mode):
            with w.braces(f"{pattern} =>"):
                inner = during.inner()
                inner.add(*bound)
                w.fold(inner, [variable.text for variable in bound if mode == "ref "])
                w.body(scope, inner, least=int(mode == "ref mut " and bool(bound)))


def loop_body(w: Writer, scope: Scope, inner: Scope, label: str, value: Type | None = None) -> None:
    kept = len(scope.owned)
    inner.exits += [Exit(f"break {label}", value, kept), Exit(f"continue {label}", None, kept)]
    w.statements(inner)
    if w.dice.chance(60):
        jump(w, inner)
    w.body(scope, inner, least=0)


def counted_loop(w: Writer, scope: Scope) -> None:
    dice, inner = w.dice, scope.inner()
    label, counter = w.expressions.fresh("'l"), w.expressions.fresh("i")
    turns = w.expressions.below(scope, 5) if dice.chance(75) else str(dice.between(2, 4))
    form = dice.pick(["for", "for", "while", "loop"])
    if form == "for":
        type = dice.pick(w.palette.integers)
        steps = dice.pick(["0..{}", "0..{}", "1..={}", "(0..{}).rev()"]).format(f"({turns} as {type})")
        inner.add(Variable(counter, type))
        with w.braces(f"{label}: for {counter} in {steps}"):
            loop_body(w, scope, inner, label)
        return

    w.line(f"let mut {counter}: usize = {turns};")
    inner.variables.append(Variable(counter, USIZE))
    if form == "while":
        with w.braces(f"{label}: while {counter} > 0"):
            w.line(f"{counter} -= 1;")
            loop_body(w, scope, inner, label)
        return

    result = Variable(w.expressions.fresh("v"), w.palette.any(), writable=True)
    with w.braces(f"let mut {result.text}: {result.type} = {label}: loop", ";"):
        w.line(f"if {counter} == 0 {{ break {w.value(scope, result.type)}; }}")
        w.line(f"{counter} -= 1;")
        loop_body(w, scope, inner, label, result.type)
    scope.add(result)


def labelled_block(w: Writer, scope: Scope) -> None:
    label, inner = w.expressions.fresh("'b"), scope.inner()
    inner.exits.append(Exit(f"break {label}", None, len(scope.owned)))
    with w.braces(f"{label}:"):
        w.statements(inner, least=0)
        jump(w, inner)
        w.body(scope, inner)


def jump(w: Writer, scope: Scope) -> None:
    if not scope.exits:
        return assignment(w, scope)
    exit = w.dice.pick(scope.exits)
    with w.braces(f"if {w.expressions.condition(scope)}"):
        leave(w, scope, exit)


def leave(w: Writer, scope: Scope, exit: Exit) -> None:
    """The value comes first, because reading a variable to fold it ends the borrows of it."""
    if exit.value:
        w.line(f"let result = {w.value(scope, exit.value)};")
    w.fold(scope, scope.owned[exit.kept :])
    w.line(f"{exit.text}{' result' if exit.value else ''};")
