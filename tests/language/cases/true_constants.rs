//! Paths that give one place -1 and the bits of `1.0f32`, which ptxas takes for the same value.

use core::hint::black_box;

enum Either {
    Float(u32, f32),
    Nothing,
    Bits(u32, u32),
}

#[inline(never)]
fn bits(value: &Either) -> u64 {
    match *value {
        Either::Float(a, b) => u64::from(a) << 32 | u64::from(b.to_bits()),
        Either::Nothing => 1,
        Either::Bits(a, b) => u64::from(a) << 32 | u64::from(b),
    }
}

pub fn run(x: u64) -> u64 {
    let narrow = match x % 3 {
        0 => Either::Nothing,
        1 => Either::Bits(u32::MAX, u32::MAX),
        _ => Either::Float(557_435_450, 1.0),
    };
    let wide: (u64, u32) = match x % 5 {
        0 => (0, black_box(1)),
        1 => (u64::MAX, black_box(2)),
        _ => (0x3f80_0000_0000_0005, black_box(3)),
    };
    (bits(black_box(&narrow)) ^ black_box(wide).0.rotate_left(9)).wrapping_add(x)
}
