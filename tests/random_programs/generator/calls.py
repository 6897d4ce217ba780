"""Calls: direct, through closures, through function pointers and through trait objects."""

from dataclasses import replace

from .assignments import assignment
from .borrows import borrow
from .functions import define, signature
from .rust_types import Slice
from .scope import Function, Place, Scope
from .writer import Writer


def call(w: Writer, scope: Scope, function: Function) -> None:
    parameters = function.signature.parameters
    lent: dict[int, Place] = {}
    for i, parameter in enumerate(parameters):
        if parameter.mode == "&mut ":
            type = (
                w.expressions.array_for(parameter.type)
                if isinstance(parameter.type, Slice)
                else parameter.type
            )
            lent[i] = w.lend(scope, type, True, avoid=list(lent.values()))
    during = scope.inner(hide=[place.root for place in lent.values()])
    during.functions = w.items.functions
    arguments = [
        borrow(w, during, lent[i], True) if i in lent else w.expressions.argument(during, parameter, 1)
        for i, parameter in enumerate(parameters)
    ]
    if not function.signature.pure:
        arguments.append(f"&mut {scope.hash}")
    text, result = f"{function.text}({', '.join(arguments)})", function.signature.result
    # The result may overwrite an argument.
    targets = [place for place in scope.places(writable=True) if place.type == result]
    if targets and w.dice.chance(50):
        w.line(f"{w.expressions.place(scope, w.dice.pick(targets))} = {text};")
    else:
        w.declare(scope, result, text)


def any_call(w: Writer, scope: Scope) -> None:
    if not scope.functions:
        return assignment(w, scope)
    call(w, scope, w.dice.pick(scope.functions))


def _block_calling(w: Writer, scope: Scope, inner: Scope, *functions: Function) -> None:
    inner.functions += functions
    for function in functions:
        call(w, inner, function)
    w.body(scope, inner, least=0)


def closure(w: Writer, scope: Scope) -> None:
    dice, name = w.dice, w.expressions.fresh("c")
    shape, by_move = signature(w, dice.chance(35), 2), dice.chance(30)
    candidates = [
        v for v in scope.variables if v not in w.items.constants and (v.text in scope.owned or not by_move)
    ]
    captured = dice.some(candidates, 3)
    changed = [] if shape.pure else [variable for variable in captured[:2] if variable.writable]
    inner = scope.inner() if by_move else scope.inner(hide=changed, freeze=captured)
    with w.braces():
        visible = [replace(variable, writable=variable in changed) for variable in captured]
        define(w, f"let mut {name} = {'move ' if by_move else ''}|{{}}|", shape, visible, ";")
        if dice.chance(40):
            mode, bound = ("&", "Fn") if shape.pure else ("&mut ", "FnMut")
            w.line(f"let {name} = pass::<{mode}dyn {bound}{shape}>({mode}{name});")
        elif dice.chance(30):
            w.line(f"let mut {name} = pass({name});")
        _block_calling(w, scope, inner, Function(name, shape))


def function_pointer(w: Writer, scope: Scope) -> None:
    if not w.items.functions:
        return assignment(w, scope)
    name, shape = w.expressions.fresh("g"), w.dice.pick(w.items.functions).signature
    choices = [function.text for function in w.items.functions if function.signature == shape]
    if len(choices) < 2:
        choices.append(w.expressions.fresh("c"))
        define(w, f"let {choices[-1]} = |{{}}|", shape, tail=";")
    table = f"[{', '.join(f'{choice} as fn{shape}' for choice in choices)}]"
    w.line(f"let {name} = {table}[{w.expressions.below(scope, len(choices))}];")
    scope.functions.append(Function(name, shape))
    call(w, scope, scope.functions[-1])


def trait_object(w: Writer, scope: Scope) -> None:
    if not w.items.objects:
        return closure(w, scope)
    name, mutable = w.expressions.fresh("d"), w.dice.chance(70)
    places: list[Place] = []
    for type in w.items.objects:
        places.append(w.lend(scope, type, mutable, avoid=places))
    choice = w.expressions.switch(
        w.expressions.below(scope, len(places)),
        [
            f"{borrow(w, scope, place, mutable)} as {'&mut ' if mutable else '&'}dyn Object"
            for place in places
        ],
    )
    methods = [
        Function(f"{name}.{method}", shape)
        for method, shape in w.items.methods.items()
        if mutable or shape.pure
    ]
    with w.braces():
        w.line(f"let {name} = {choice};")
        _block_calling(w, scope, scope.borrowing([place.root for place in places], mutable), *methods)
