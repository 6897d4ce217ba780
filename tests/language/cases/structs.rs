//! Reordered and padded fields, nesting, update syntax, and small structs as results.

#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Padded {
    a: u8,
    b: u64,
    c: u16,
    d: (),
    e: u32,
}
#[derive(Clone, Copy)]
struct Rgb(u8, u8, u8);
#[repr(C)]
struct Outer {
    tag: u8,
    inner: Padded,
    color: Rgb,
    pair: (bool, u16),
}

#[inline(never)]
fn color(x: u64) -> Rgb {
    Rgb(x as u8, (x >> 8) as u8, (x >> 16) as u8)
}

#[inline(never)]
fn spoil(mut copy: Padded) -> Padded {
    copy.b = !copy.b;
    Padded { a: copy.c as u8, ..copy }
}

pub fn run(x: u64) -> u64 {
    let inner = Padded { a: x as u8, b: x, c: (x >> 3) as u16, d: (), e: (x >> 20) as u32 };
    let mut outer = Outer { tag: 7, inner, color: color(x), pair: (x & 1 == 0, x as u16) };
    let spoiled = spoil(outer.inner);
    outer.color.1 ^= outer.tag;
    let Outer { color: Rgb(r, g, b), pair, .. } = outer;
    digest!(
        r,
        g,
        b,
        pair,
        outer.inner.b,
        spoiled.a,
        spoiled.b,
        spoiled.e,
        outer.inner == inner,
        inner.partial_cmp(&spoiled)
    )
}
