"""A whole kernel: its parameters, its launch shapes, and how threads share the slices that they write."""

import re

from ...generator.dice import Dice
from .scope import Number, Scope, View
from .statements import SHARED_LENGTH, Statements, nest

WRITABLE = ("u8", "u8", "i8", "u16", "i16", "u32", "u32", "u32", "i32", "f32", "f32", "u64")
WRITABLE_STRUCTS = ("[u8; 3]", "[u32; 3]", "Pair", "Quad")
# Threads along x and y, then blocks. With powers of two, interleaved indices stay apart as they wrap.
SHAPES = {
    "alone": "1x1x1x1",
    "line": "1x1x1x1 2x1x1x1 4x1x2x1 1x1x4x1 8x1x1x1 32x1x1x1",
    "plane": "1x1x1x1 2x2x1x1 2x1x1x2 4x2x2x1 1x2x2x2",
    "together": "32x1x1x1 32x1x1x1 64x1x1x1 32x1x2x1",
}
LINEAR_INDICES = (
    "thread::index_1d().get()",
    "(thread::blockIdx_x() * thread::blockDim_x() + thread::threadIdx_x()) as usize",
    "thread::blockIdx_x() as usize * thread::blockDim_x() as usize + tid",
)


def generate(seed: int) -> str:
    dice = Dice(seed)
    kind = dice.weighted((8, "alone"), (6, "line"), (2, "plane"), (4, "together"))
    palette = [dice.pick(WRITABLE_STRUCTS if dice.chance(20) else WRITABLE) for _ in range(2)]
    shared = palette[0]
    writer = Statements(dice, kind == "alone", shared)
    writer.may_return = kind != "together"

    views = [
        View("a", palette[0]),
        View("b", dice.weighted((8, dice.pick(palette)), (1, "()"), (1, "Padded"))),
    ]
    parameters = {view.name: f"&[{view.element}]" for view in views}
    start = ["let tid = thread::threadIdx_x() as usize;", *_identity(dice, kind)]
    for name in "pq"[: dice.pick((0, 1, 1, 1, 2))]:
        view = View(name, "()" if dice.chance(4) else dice.pick(palette), mutable=True, uniform=False)
        parameters[name] = f"&mut [{view.element}]"
        if kind != "alone" and dice.chance(50):
            view = View(name, view.element, True, False, "({}) * threads + me", is_slice=False)
        elif kind != "alone":
            start += [
                f"let share = {name}.len() / threads;",
                f"let {name} = &mut {name}[me * share..][..share];",
            ]
        views.append(view)
    if dice.chance(20):
        element, value = dice.weighted(
            (3, (shared, f"[make::<{shared}>(me as u64); {dice.pick((8, 20, 40))}]")),
            (1, ("u32", "taps")),
            (1, ("u16", "TABLE")),
            (1, ("i32", str([k * k - 9 for k in range(20)]))),
        )
        start.append(f"let mut local = {value};")
        views.append(View("local", element, mutable=dice.chance(60), uniform=False))
    if dice.chance(15):
        views.append(dice.pick((View("TABLE", "u16"), View("taps", "u32"))))
    if kind == "alone" and dice.chance(15):
        views.append(View("SHARED", shared, mutable=True, is_slice=False))

    counters = (Number("me", "usize", False), Number("(tid as u32)", "u32", False)) if kind != "alone" else ()
    body = writer.block(Scope(tuple(views), counters, together=kind == "together"))
    if any("SHARED" in line for line in body):
        start.append(f"static mut SHARED: SharedArray<{shared}, {SHARED_LENGTH}> = SharedArray::UNINIT;")
        head = f"for i in (tid..{SHARED_LENGTH}).step_by(thread::blockDim_x() as usize)"
        body = nest("unsafe", [*nest(head, ["SHARED[i] = make(i as u64 * 77);"]), *body])
    body = [*start, "let (mut acc, mut sum) = (me as u64, 0f32);", *body, "acc += sum.to_bits() as u64;"]
    if kind == "plane":
        body.append("out[me] = acc;")
    else:
        body.append("if let Some(out) = out.get_mut(thread::index_1d()) { *out = acc; }")

    parameters |= {"ix": "&[u32]", "counts": "&[DeviceAtomicU32]", "board": f"&mut [{shared}]"}
    parameters |= {"taps": "[u32; 24]", **writer.scalars}
    words = set(re.findall(r"\w+", " ".join(body)))
    used = [f"{name}: {type}" for name, type in parameters.items() if name in words]
    used.append("out: &mut [u64]" if kind == "plane" else "mut out: DisjointSlice<u64>")
    lines = [f"// shapes: {SHAPES[kind]}", "use crate::elements::*;", "", "#[cuda_device::kernel]"]
    lines += ["#[cuda_device::launch_bounds(64)]"] * dice.chance(25)
    return "\n".join(lines + nest(f"pub fn seed_{seed}({', '.join(used)})", body)) + "\n"


def _identity(dice: Dice, kind: str) -> list[str]:
    """Defines `me`, which counts up to `threads`."""
    columns = "(thread::gridDim_x() * thread::blockDim_x()) as usize"
    if kind != "plane":
        return [f"let threads = {columns};", f"let me = {dice.pick(LINEAR_INDICES)};"]
    return [
        f"let threads = {columns} * (thread::gridDim_y() * thread::blockDim_y()) as usize;",
        f"let me = thread::index_2d_row() * {columns} + thread::index_2d_col();",
    ]
