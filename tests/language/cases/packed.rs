//! A misaligned access faults on the GPU, so each of these must be split into narrower ones.

use crate::support::{fold, wide};

#[derive(Clone, Copy)]
struct Inner {
    words: [u32; 2],
    last: u64,
}
#[repr(C, packed)]
#[derive(Clone, Copy)]
struct Packed {
    a: u8,
    b: u64,
    c: u16,
    d: u128,
    e: f64,
    inner: Inner,
}
#[repr(C, packed(2))]
struct Half {
    a: u8,
    b: u32,
    c: Option<u64>,
}

#[inline(never)]
fn update(p: &mut Packed, i: usize) {
    p.b = p.b.wrapping_add(p.c.into());
    p.d ^= u128::from(p.b) << 40;
    p.inner.words[i] ^= 5;
    p.inner.last = p.inner.words[1 - i].into();
}

#[inline(never)]
fn read(h: &Half) -> u64 {
    let c = h.c;
    digest!(h.a, h.b, c)
}

pub fn run(x: u64) -> u64 {
    let inner = Inner { words: [x as u32, 9], last: 0 };
    let mut all = [Packed { a: 1, b: x, c: x as u16, d: wide(x), e: x as f64, inner }; 3];
    update(&mut all[(x % 3) as usize], (x >> 2) as usize % 2);
    let mut bytes = [0u8; 24];
    let at = bytes[(x % 9) as usize..].as_mut_ptr();
    let back = unsafe {
        at.cast::<u64>().write_unaligned(x);
        at.add(1).cast::<u32>().read_unaligned()
    };
    let halves = [0, 1].map(|a| Half { a, b: x as u32, c: x.checked_sub(9) });
    let each = all.iter().map(|p| digest!(p.a, p.b, p.c, p.d, p.e, p.inner.words[0], p.inner.last));
    digest!(fold(each), back, fold(bytes), fold(halves.iter().map(read)))
}
