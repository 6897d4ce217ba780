//! Locals, statics, constants and arguments keep an alignment above that of their fields.

use crate::support::fold;

#[repr(align(64))]
#[derive(Clone, Copy)]
struct Line(u64, u8);
#[repr(align(16))]
#[derive(Clone, Copy)]
struct Quad([u32; 4]);
struct Holder {
    small: u8,
    line: Line,
    quad: Quad,
}

static LINES: [Line; 2] = [Line(1, 2), Line(3, 4)];

#[inline(never)]
fn misalignment(address: *const u8, align: usize) -> usize {
    address as usize % align
}

#[inline(never)]
fn by_value(small: u8, line: Line, mut quad: Quad) -> Holder {
    quad.0[usize::from(small % 4)] = misalignment(&raw const line as _, 64) as u32;
    Holder { small, line, quad }
}

pub fn run(x: u64) -> u64 {
    let lines = [Line(x, 1), Line(!x, 2), LINES[x as usize % 2]];
    let line = &lines[(x % 3) as usize];
    let holder = by_value(x as u8, *line, Quad([x as u32; 4]));
    let places = [line, &holder.line, &LINES[1], &Line(5, 6)];
    let offsets = places.map(|place| misalignment(&raw const *place as _, 64));
    digest!(fold(offsets), holder.small, holder.line.0, holder.line.1, fold(holder.quad.0))
}
