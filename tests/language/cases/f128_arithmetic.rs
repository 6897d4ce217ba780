//! Every `f128` operation that has one right result, with subnormals, ties, infinities and NaNs.
#![feature(f128)]
// The library is full of checks, whose messages would take most of the time to compile.

use crate::support::{fold, mix, partner, wide};

fn bits(value: f128) -> u128 {
    if value.is_nan() { u128::MAX } else { value.to_bits() }
}

#[inline(never)]
fn operations(a: f128, b: f128) -> u64 {
    let arithmetic = [a + b, a - b, a * b, a / b, a.mul_add(b, -(a * b)), a.sqrt()];
    let roundings = [a.floor(), a.ceil(), a.trunc(), a.round(), a.round_ties_even()];
    // Adding zero hides which of two zeros `min` and `max` give, which Rust leaves open.
    let extremes = [a.min(b) + 0.0, a.max(b) + 0.0, a.minimum(b), a.maximum(b)];
    digest!(
        fold(arithmetic.map(bits)),
        fold(roundings.map(bits)),
        fold(extremes.map(bits)),
        digest!((-a).to_bits(), a.abs().to_bits(), a.copysign(b).to_bits()),
        digest!(a < b, a <= b, a > b, a >= b, a == b, a != b),
    )
}

pub fn run(x: u64) -> u64 {
    let half = (x as i8) as f128 / 2.0;
    let ordinary = f128::from_bits(wide(mix(2, x)) >> 10 | 0x4000 << 112);
    let special = [f128::NAN, f128::INFINITY, -0.0, f128::MAX, f128::MIN_POSITIVE][x as usize % 5];
    let pairs = [
        (f128::from_bits(wide(x)), f128::from_bits(wide(partner(x)))),
        (half, ordinary),
        (special, half),
        (ordinary, special),
    ];
    digest!(fold(pairs.map(|(a, b)| operations(a, b))), bits(ordinary % half), bits(half.powi(x as i32 % 9)))
}
