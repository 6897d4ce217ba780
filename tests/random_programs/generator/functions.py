"""Signatures and bodies, for functions, methods and closures."""

from collections.abc import Sequence

from .control import leave
from .rust_types import U64, slice_of
from .scope import Exit, Parameter, Scope, Signature, Variable
from .writer import Writer


def signature(w: Writer, pure: bool, most: int) -> Signature:
    dice, parameters = w.dice, []
    for _ in range(dice.between(1, most)):
        mode = dice.pick(["", "", "&"] if pure else ["", "", "&", "&mut ", "&mut "])
        sliced = mode and dice.chance(25)
        parameters.append(
            Parameter(slice_of(dice.pick(w.palette.arrays).element) if sliced else w.palette.any(), mode)
        )
    # A pure function has no `h`, and so takes something else to choose indices with.
    return Signature((*parameters, Parameter(U64)) if pure else tuple(parameters), w.palette.any(), pure)


def define(
    w: Writer, head: str, signature: Signature, outside: Sequence[Variable] = (), tail: str = ""
) -> None:
    """`head` has `{}` for the parameters. `outside` is `self`, or what a closure captures."""
    scope = Scope("(*h)", [*w.items.constants, *outside], [*w.items.functions], depth=2)
    declared = []
    for parameter in signature.parameters:
        name, mode = w.expressions.fresh("p"), parameter.mode
        scope.add(Variable(f"(*{name})" if mode else name, parameter.type, writable=mode != "&"))
        declared.append(f"{'' if mode else 'mut '}{name}: {parameter}")
    if not signature.pure:
        declared.append("h: &mut u64")
    with w.braces(f"{head.format(', '.join(declared))} -> {signature.result}", tail):
        if signature.pure:
            scope.hash = scope.variables[-1].text
            w.line(w.expressions.value(scope, signature.result, 2))
            return
        scope.exits.append(Exit("return", signature.result, 0))
        w.statements(scope)
        leave(w, scope, scope.exits[0])
