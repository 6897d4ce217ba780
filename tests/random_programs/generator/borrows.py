"""Blocks that work through references and slices."""

from .assignments import assign
from .control import loop_body
from .rust_types import USIZE, Array, Slice, Type, slice_of
from .scope import Place, Scope, Variable
from .writer import Writer


def borrow(w: Writer, scope: Scope, place: Place, mutable: bool) -> str:
    return f"{'&mut ' if mutable else '&'}{w.expressions.place(scope, place)}"


def use(w: Writer, scope: Scope, variable: Variable) -> None:
    """Makes sure that a new reference is not left idle."""
    place = w.dice.pick(
        [p for p in Place(variable, variable.type).and_parts() if not isinstance(p.type, Slice)]
    )
    if variable.writable:
        assign(w, scope, place)
    else:
        w.fold(scope, [w.expressions.place(scope, place)])


def _sized_type(w: Writer, scope: Scope, mutable: bool) -> Type:
    types = [place.type for place in scope.borrowable(mutable) if not isinstance(place.type, Slice)]
    return w.dice.pick(types) if types else w.palette.any()


def reference(w: Writer, scope: Scope) -> None:
    """To one of two places. If it is shared, one may be a static and the other a local variable."""
    dice, mutable, name = w.dice, w.dice.chance(60), w.expressions.fresh("r")
    type = _sized_type(w, scope, mutable)
    places = [w.lend(scope, type, mutable)]
    places.append(w.lend(scope, type, mutable, avoid=places))
    inner = scope.borrowing([place.root for place in places], mutable)
    first, second = (borrow(w, inner, place, mutable) for place in places)
    test, other = w.expressions.condition(inner), w.expressions.value(inner, w.palette.any(), 0)
    index, turns = w.expressions.below(inner, 2), w.expressions.below(inner, 4)
    setup, target = dice.pick(
        [
            (f"let {name} = {first};", f"(*{name})"),
            (f"let {name} = if {test} {{ {first} }} else {{ {second} }};", f"(*{name})"),
            (f"let mut {name} = [{first}, {second}]; let {name}_at = {index};", f"(*{name}[{name}_at])"),
            (f"let mut {name} = pass(({other}, {first}));", f"(*{name}.1)"),
            (f"let {name} = &mut {first};", f"(**{name})"),
            (f"let {name} = {test}.then_some({first}).unwrap_or({second});", f"(*{name})"),
            (
                f"let mut {name} = ({first}, {second}); "
                f"for _ in 0..{turns} {{ {name} = ({name}.1, {name}.0); }}",
                f"(*{name}.0)",
            ),
        ]
    )
    _block(w, scope, inner, setup, Variable(target, type, mutable))


def projection(w: Writer, scope: Scope) -> None:
    """A reference that a function returns."""
    if not w.items.projections:
        return reference(w, scope)
    function, whole, part = w.dice.pick(w.items.projections)
    place, name = w.lend(scope, whole, True), w.expressions.fresh("r")
    inner = scope.inner(hide=[place.root])
    setup = f"let {name} = {function}({borrow(w, scope, place, True)}, {scope.hash});"
    _block(w, scope, inner, setup, Variable(f"(*{name})", part, writable=True))


def _block(w: Writer, scope: Scope, inner: Scope, setup: str, *variables: Variable) -> None:
    with w.braces():
        w.line(setup)
        inner.add(*variables)
        w.statements(inner, least=0)
        for variable in variables:
            use(w, inner, variable)
        w.fold(inner, inner.owned[len(scope.owned) :])


def _sequence(w: Writer, scope: Scope, mutable: bool) -> tuple[Place, Type]:
    """An array or a slice, and the type of its elements."""
    places = [place for place in scope.borrowable(mutable) if isinstance(place.type, Array | Slice)]
    place = w.dice.pick(places) if places else w.lend(scope, w.dice.pick(w.palette.arrays), mutable)
    assert isinstance(place.type, Array | Slice)
    return place, place.type.element


def subslice(w: Writer, scope: Scope) -> None:
    dice, mutable, name = w.dice, w.dice.chance(65), w.expressions.fresh("s")
    place, element = _sequence(w, scope, mutable)
    inner = scope.borrowing([place.root], mutable)
    mode = "&mut " if mutable else "&"
    setup = f"let {name}: {mode}[{element}] = {borrow(w, scope, place, mutable)}; "
    setup += f"let at = {w.expressions.below(inner, f'{name}.len()')}; "
    variables = [Variable(f"(*{name})", slice_of(element), mutable)]
    if mutable and isinstance(place.type, Array) and dice.chance(30):
        setup += f"let ({name}, {name}_rest) = {name}.split_at_mut(at.max(1));"
        variables.append(Variable(f"(*{name}_rest)", slice_of(element), True))
    else:
        setup += f"let {name} = {mode}{name}[{dice.pick(['at..', '..=at', 'at / 2..at + 1'])}];"
    _block(w, scope, inner, setup, *variables)


def rearrangement(w: Writer, scope: Scope) -> None:
    place, element = _sequence(w, scope, True)
    inner = scope.inner(hide=[place.root])
    i, j = (w.expressions.below(inner, "s.len()") for _ in range(2))
    method = w.dice.pick(
        [
            ".swap(at, to)",
            "[at..].reverse()",
            ".copy_within(at.., to.min(at))",
            ".copy_within(..at, 1)",
            "[at..].fill({})",
        ]
    )
    if "{}" in method:
        method = method.replace("{}", w.value(inner, element))
    w.line(f"{{ let s = {borrow(w, scope, place, True)}; let (at, to) = ({i}, {j}); s{method}; }}")


def iteration(w: Writer, scope: Scope) -> None:
    dice, mutable = w.dice, w.dice.chance(60)
    place, element = _sequence(w, scope, mutable)
    label, name, counter = (w.expressions.fresh(prefix) for prefix in ("'l", "e", "i"))
    inner = scope.borrowing([place.root], mutable)
    steps = w.expressions.place(scope, place) + (".iter_mut()" if mutable else ".iter()")
    steps += dice.pick(["", ".rev()"])
    pattern, variable = name, Variable(f"(*{name})", element, mutable)
    if dice.chance(40):
        pattern, steps = f"({counter}, {name})", f"{steps}.enumerate()"
        inner.add(Variable(counter, USIZE))
    inner.add(variable)
    with w.braces(f"{label}: for {pattern} in {steps}"):
        use(w, inner, variable)
        loop_body(w, scope, inner, label)
