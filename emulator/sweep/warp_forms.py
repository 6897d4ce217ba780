"""Shuffles, votes, matches and reductions, over whole warps and over groups within them."""

from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np
from forms import Form
from operands import Bits, bits, cross, edges, join, pick, random_bits, random_values

WARP = 32
_COUNT = 48 * WARP

# The last operand is a key. `m` is the lanes that take part: all of them, or those that share the key.
_MASKS = {"": "mov.b32 m, -1;", " in groups": "match.any.sync.b32 m, %a1, -1;"}


def _alike_in_warps(seed: str, values: Bits) -> Bits:
    """Each warp has one value; but in two warps of three, a few lanes or most have another."""
    odds = np.repeat(np.resize(bits([0, 3, 48]), _COUNT // WARP), WARP)
    usual = np.repeat(pick(seed, _COUNT // WARP, values), WARP)
    return np.where(
        random_bits(f"{seed} odds", _COUNT, 6) < odds, pick(f"{seed} other", _COUNT, values), usual
    )


def _collective_cases(type_: str) -> list[Bits]:
    alike = [_alike_in_warps("value", edges(type_)), pick("key", _COUNT, range(3))]
    mixed = [random_values("value", _COUNT, type_), _alike_in_warps("key", bits(range(9)))]
    return join(alike, mixed)


def _shuffle_cases() -> list[Bits]:
    """First one lane and segment for a whole warp, as compilers write it, then any bits in each lane."""
    controls = [(WARP - size) << 8 | clamp for size in (1, 4, 16, 32) for clamp in (0, 31)]
    uniform = cross((0, 1, 3, 8, 16, 31, 33), controls, range(WARP))[:2]
    lanes, controls_ = join(uniform, [random_bits("lane", _COUNT, 32), random_bits("control", _COUNT, 32)])
    return [random_bits("value", len(lanes), 32), lanes, controls_]


def _collectives() -> Iterator[tuple[str, str, tuple[str, ...], str]]:
    """The opcode, its operands but for the mask, its results, and the type of its source."""
    for mode, (note, source) in product(("all", "any", "uni"), (("", "%a0"), (" negated", "!%a0"))):
        yield f"vote.sync.{mode}.pred{note}", f"%d0, {source}", ("pred",), "pred"
    yield "vote.sync.ballot.b32", "%d0, %a0", ("b32",), "pred"
    for type_ in ("b32", "b64"):
        yield f"match.any.sync.{type_}", "%d0, %a0", ("b32",), type_
        yield f"match.all.sync.{type_}", "%d0|%d1, %a0", ("b32", "pred"), type_
    for op, type_ in (
        *product(("add", "min", "max"), ("u32", "s32")),
        *product(("and", "or", "xor"), ("b32",)),
    ):
        yield f"redux.sync.{op}.{type_}", "%d0, %a0", (type_,), type_


def forms() -> Iterator[Form]:
    for mode in ("up", "down", "bfly", "idx"):
        opcode = f"shfl.sync.{mode}.b32"
        yield Form(
            opcode, f"{opcode} %d0|%d1, %a0, %a1, %a2, -1;", ("b32", "pred"), ("b32",) * 3, _shuffle_cases
        )
    for (name, operands, results, type_), (note, mask) in product(_collectives(), _MASKS.items()):
        body = f".reg .b32 m; {mask} {name.split()[0]} {operands}, m;"
        yield Form(name + note, body, results, (type_, "b32"), partial(_collective_cases, type_))
