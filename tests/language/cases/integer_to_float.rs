//! Casts round once, to nearest even, from any width.

use crate::support::{fold, wide};

macro_rules! from_each {
    ($a:expr; $($type:ty),*) => { digest!($(($a as $type as f32, $a as $type as f64)),*) };
}

pub fn run(x: u64) -> u64 {
    // A tie for one of the two floats, or a tie broken by the lowest bit, which rounding twice would lose.
    let tie = |precision: u32| (((1 << precision) | u128::from(x & 3)) << (x % 74)) | u128::from(x >> 2 & 1);
    let wides = [wide(x), wide(x) >> (x % 128), tie(24), tie(53), tie(24).wrapping_neg()];
    digest!(
        from_each!(x; u8, i8, u16, i16, u32, i32, u64, i64),
        fold(wides.map(|w| from_each!(w; u64, i64, u128, i128))),
        f64::from_bits(x) as f32,
        f64::from(f32::from_bits(x as u32))
    )
}
