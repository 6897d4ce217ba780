"""Puts a program together: types, constants, helper functions, a trait, and `run`."""

from functools import partial

from . import assignments, borrows, calls, control
from .dice import Dice
from .functions import define, signature
from .literals import literal
from .rust_types import U64, slice_of
from .scope import Function, Scope, Signature, Variable
from .writer import Statement, Writer

FLAT: list[tuple[int, Statement]] = [
    (8, assignments.declaration),
    (14, assignments.assignment),
    (3, assignments.exchange),
    (1, borrows.rearrangement),
    (3, calls.any_call),
    (2, control.jump),
]
NESTING: list[tuple[int, Statement]] = [
    (3, control.branch),
    (5, control.match),
    (6, control.counted_loop),
    (1, control.labelled_block),
    (5, borrows.reference),
    (1, borrows.projection),
    (2, borrows.subslice),
    (2, borrows.iteration),
    (2, calls.closure),
    (2, calls.function_pointer),
    (1, calls.trait_object),
    (1, assignments.moves),
]
STATEMENTS = 10
INLINING = ("", "#[inline(never)] ", "#[inline(never)] ", "#[inline(always)] ")


def generate(seed: int) -> str:
    dice = Dice(seed)
    w = Writer(dice, FLAT, NESTING)
    w.lines += [f"// The random program of seed {seed}.", "use crate::prelude::*;", *w.palette.declarations]
    for _ in range(dice.between(1, 3)):
        _constant(w)
    for _ in range(dice.between(0, 2)):
        _helper(w)
    if dice.chance(40):
        _projection(w)
    if dice.chance(25):
        _trait(w)
    _run(w)
    return "\n".join(w.lines) + "\n"


def _constant(w: Writer) -> None:
    dice, name, type = w.dice, w.expressions.fresh("K"), w.palette.any()
    keyword, form = dice.pick(["const", "static"]), dice.pick(["value", "value", "reference", "slice"])
    if form == "slice":
        array = dice.pick(w.palette.arrays)
        type, value = slice_of(array.element), literal(dice, array)
    else:
        value = literal(dice, type)
    mode = "" if form == "value" else "&"
    w.line(f"{keyword} {name}: {mode}{type} = {mode}{value};")
    w.items.constants.append(Variable(f"(*{name})" if mode else name, type))


def _helper(w: Writer) -> None:
    dice, earlier = w.dice, w.items.functions
    shape = earlier[0].signature if earlier and dice.chance(30) else signature(w, dice.chance(40), 4)
    name, w.budget = w.expressions.fresh("f"), 3
    define(w, f"{dice.pick(INLINING)}fn {name}({{}})", shape)
    earlier.append(Function(name, shape))


def _projection(w: Writer) -> None:
    whole = w.dice.pick(w.palette.compounds)
    scope = Scope("k", [Variable("(*whole)", whole, writable=True)])
    places = scope.borrowable(True)
    part = w.dice.pick(places[1:] or places).type
    choices = [
        borrows.borrow(w, scope, p, True) for p in w.dice.some([p for p in places if p.type == part], 3)
    ]
    name = w.expressions.fresh("part")
    with w.braces(f"{w.dice.pick(INLINING)}fn {name}(whole: &mut {whole}, k: u64) -> &mut {part}"):
        w.line(w.expressions.switch(f"k % {len(choices)}", choices))
    w.items.projections.append((name, whole, part))


def _trait(w: Writer) -> None:
    methods = {"read": signature(w, True, 1), "update": signature(w, False, 1)}

    def receiver(shape: Signature) -> str:
        return "&self" if shape.pure else "&mut self"

    with w.braces("trait Object"):
        for name, shape in methods.items():
            parameters = [f"_: {p}" for p in shape.parameters] + ([] if shape.pure else ["_: &mut u64"])
            w.line(f"fn {name}({receiver(shape)}, {', '.join(parameters)}) -> {shape.result};")
    objects = w.dice.some(list(dict.fromkeys([*w.palette.compounds, w.palette.integers[0]])), 2)
    for type in objects:
        with w.braces(f"impl Object for {type}"):
            for name, shape in methods.items():
                w.budget = 0
                define(
                    w,
                    f"fn {name}({receiver(shape)}, {{}})",
                    shape,
                    [Variable("(*self)", type, not shape.pure)],
                )
    w.items.objects, w.items.methods = objects, methods


def _run(w: Writer) -> None:
    scope = Scope("h", [*w.items.constants, Variable("x", U64)], [*w.items.functions])
    with w.braces("pub fn run(x: u64) -> u64"):
        w.line("let mut h = digest!(x);")
        for type in [*w.dice.some(w.palette.compounds, 2), *w.palette.integers[:3], w.palette.any()]:
            w.declare(scope, type, w.expressions.input(type))
        # Nothing is declared in vain.
        steps: list[Statement] = [partial(calls.call, function=f) for f in w.items.functions]
        steps += [borrows.projection] * len(w.items.projections) + [calls.trait_object] * bool(
            w.items.objects
        )
        w.budget = STATEMENTS
        while w.budget > 0 or steps:
            if steps and (w.budget <= 0 or w.dice.chance(30)):
                steps.pop()(w, scope)
            else:
                w.statement(scope)
        w.fold(scope, scope.owned)
        w.line("h")
