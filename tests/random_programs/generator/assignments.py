"""Statements that declare, assign, swap and move values."""

from .patterns import Pattern
from .rust_types import BOOL, Float, Int, Slice, Struct
from .scope import Place, Scope, Variable
from .writer import Writer


def declaration(w: Writer, scope: Scope) -> None:
    type = w.palette.any()
    if isinstance(type, Struct) and w.dice.chance(30):
        pattern = Pattern(w.dice, w.expressions.fresh, "")
        w.line(f"let {pattern.record(type.record, pattern.binding)} = {w.value(scope, type)};")
        scope.add(*pattern.bound)
    else:
        w.declare(scope, type)


def target(w: Writer, scope: Scope) -> Place:
    """A sized place to write, most often in a recent variable."""
    roots = [variable for variable in scope.variables if variable.writable]
    if not roots:
        roots = [w.declare(scope, w.palette.any())]
    root = roots[-1] if w.dice.chance(40) else w.dice.pick(roots)
    return w.dice.pick([p for p in Place(root, root.type).and_parts() if not isinstance(p.type, Slice)])


def assign(w: Writer, scope: Scope, place: Place) -> None:
    operators = ["="]
    if isinstance(place.type, Int) or place.type == BOOL:
        operators += ["=", "^=", "^=", w.dice.pick(["|=", "&="])]
    elif isinstance(place.type, Float):
        operators += ["=", "+=", "*="]
    w.line(f"{w.expressions.place(scope, place)} {w.dice.pick(operators)} {w.value(scope, place.type)};")


def assignment(w: Writer, scope: Scope) -> None:
    assign(w, scope, target(w, scope))


def exchange(w: Writer, scope: Scope) -> None:
    first = target(w, scope)
    text = w.expressions.place(scope, first)
    form = "tuple" if first.packed else w.dice.pick(["tuple", "swap", "replace"])
    if form == "replace":
        value = w.declare(scope, first.type).text
        w.line(f"{value} = replace(&mut {text}, {value});")
    elif form == "swap":
        second = w.lend(scope, first.type, True, avoid=[first])
        w.line(f"swap(&mut {text}, &mut {w.expressions.place(scope.inner(hide=[first.root]), second)});")
    else:
        # The two may be the same place.
        other = w.expressions.place(
            scope, w.dice.pick([p for p in scope.places(True) if p.type == first.type])
        )
        w.line(f"({text}, {other}) = ({other}, {text});")


def moves(w: Writer, scope: Scope) -> None:
    """Two values with destructors, which move on some paths only."""
    type = w.palette.any()
    log, a, b = (w.expressions.fresh(prefix) for prefix in ("log", "o", "o"))
    w.line(f"let {log} = Cell::new(0);")
    with w.braces():
        inner = scope.inner()
        for name in (a, b):
            w.line(f"let mut {name} = Owned({w.value(scope, type)}, &{log});")
            inner.variables.append(Variable(f"{name}.0", type, writable=True))
        # A jump would drop them after the log was read.
        inner.exits = []
        w.body(scope, inner)
        forms = [f"{b} = {a};", f"drop({a});", f"{b} = pass({a});", f"swap(&mut {a}, &mut {b});"]
        first, second = w.dice.some([*forms, f"pass(({b}, {a})).1;", f"pass(Some({b}));"], 2)
        w.line(f"if {w.expressions.condition(scope)} {{ {first} }} else {{ {second} }}")
    w.fold(scope, [f"{log}.get()"])
