"""Loads, stores and integer atomics, each thread on memory of its own."""

from collections.abc import Iterator
from itertools import product

from forms import Form
from kernels import BLOCK
from operands import width_of

# Each points `p` at 16 aligned bytes.
_SHARED = f""".shared .align 16 .b8 cells[{16 * BLOCK}]; .reg .b32 thread; mov.u32 thread, %tid.x;
mov.u64 p, cells; mad.wide.u32 p, thread, 16, p;"""
_LOCAL = ".local .align 16 .b8 cells[16]; mov.u64 p, cells;"
_GLOBAL = "mov.u64 p, %scratch;"
_PLACES = {
    "global": (".global", _GLOBAL),
    "shared": (".shared", _SHARED),
    "local": (".local", _LOCAL),
    "generic global": ("", _GLOBAL + " cvta.global.u64 p, p;"),
    "generic shared": ("", _SHARED + " cvta.shared.u64 p, p;"),
    "generic local": ("", _LOCAL + " cvta.local.u64 p, p;"),
}


def _form(name: str, place: str, body: str, results: tuple[str, ...], operands: tuple[str, ...]) -> Form:
    space, setup = _PLACES[place]
    return Form(
        f"{name} in {place}", f".reg .b64 p; {setup} {body.replace('.SPACE', space)}", results, operands
    )


def _accesses(place: str) -> Iterator[Form]:
    """An access goes to the last of the 16 bytes, which start as %a0 and %a1. A store's are all read back."""
    fill, read_back = "st.SPACE.v2.b64 [p], {%a0, %a1};", "ld.SPACE.v2.b64 {%d0, %d1}, [p];"
    halves = ("b64", "b64")
    for kind, width in product("bus", (8, 16, 32, 64)):
        registers = tuple(f"b{size}" for size in (16, 32, 64) if size >= width)
        address = f"[p+{16 - width // 8}]"
        loads = " ".join(f"ld.SPACE.{kind}{width} %d{index}, {address};" for index in range(len(registers)))
        yield _form(f"ld.{kind}{width}", place, f"{fill} {loads}", registers, halves)
        for register in registers if kind == "u" else registers[:1]:
            body = f"{fill} st.SPACE.{kind}{width} {address}, %a2; {read_back}"
            yield _form(f"st.{kind}{width} from {register}", place, body, halves, (*halves, register))
    for count, type_ in (*product((2, 4), ("u8", "s8", "s16", "u32", "f32")), (2, "f64")):
        register = "b32" if type_[0] == "s" else type_
        address = f"[p+{16 - count * width_of(type_) // 8}]"
        targets = ", ".join(f"%d{index}" for index in range(count))
        sources = ", ".join(f"%a{2 + index}" for index in range(count))
        load = f"{fill} ld.SPACE.v{count}.{type_} {{{targets}}}, {address};"
        yield _form(f"ld.v{count}.{type_}", place, load, (register,) * count, halves)
        store = f"{fill} st.SPACE.v{count}.{type_} {address}, {{{sources}}}; {read_back}"
        yield _form(f"st.v{count}.{type_}", place, store, halves, (*halves, *[register] * count))


def _atomics(place: str) -> Iterator[Form]:
    """The results are what memory holds afterwards, and what `atom` returns."""
    for op, type_ in (
        *product(("and", "or", "xor", "exch"), ("b32", "b64")),
        *product(("cas",), ("b16", "b32", "b64")),
        *product(("add",), ("u32", "s32", "u64")),
        *product(("inc", "dec"), ("u32",)),
        *product(("min", "max"), ("u32", "s32", "u64", "s64")),
    ):
        before, after = f"st.SPACE.{type_} [p], %a0;", f"ld.SPACE.{type_} %d0, [p];"
        sources, count = ("%a1, %a2", 3) if op == "cas" else ("%a1", 2)
        body = f"{before} atom.SPACE.{op}.{type_} %d1, [p], {sources}; {after}"
        yield _form(f"atom.{op}.{type_}", place, body, (type_,) * 2, (type_,) * count)
        if op not in ("exch", "cas"):
            body = f"{before} red.SPACE.{op}.{type_} [p], %a1; {after}"
            yield _form(f"red.{op}.{type_}", place, body, (type_,), (type_,) * 2)


def forms() -> Iterator[Form]:
    for place in ("global", "shared", "local", "generic local"):
        yield from _accesses(place)
    for place in ("global", "shared", "generic global", "generic shared"):
        yield from _atomics(place)
