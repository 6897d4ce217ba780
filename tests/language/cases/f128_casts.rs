//! Casts from `f128` round once or saturate, and casts to it round only from 128-bit integers.
#![feature(f128)]
#![feature(f16)]
// The library is full of checks, whose messages would take most of the time to compile.

use crate::support::{fold, mix, wide};

#[inline(never)]
fn from(a: f128) -> u64 {
    let narrow = digest!(a as u8, a as i8, a as i16, a as u32, a as i32);
    digest!(narrow, a as u64, a as i64, a as u128, a as i128, a as f16 as f32, a as f32, a as f64)
}

pub fn run(x: u64) -> u64 {
    let below = f32::from_bits(mix(2, x) as u32 & 0xfeff_ffff);
    // Its neighbour is a tie too once it has been rounded to `f64`.
    let tie = (below as f128 + below.next_up() as f128) / 2.0;
    let values = [
        f128::from_bits(wide(x)),
        tie.next_up(),
        f64::from_bits(x) as f128,
        f16::from_bits(x as u16) as f128,
        x as i8 as f128,
        x as u32 as f128,
        x as i64 as f128,
        wide(x) as f128,
        wide(x) as i128 as f128,
    ];
    fold(values.map(|a| (from(a), (!a.is_nan()).then_some(a.to_bits()))))
}
