//! Every `f16` operation that has one right result, with subnormals, ties, infinities and NaNs.
#![feature(f16)]
// The oldest architecture, which lacks some of the instructions.
//@ arch: sm_75

use crate::support::{fold, mix, partner};

fn bits(value: f16) -> u16 {
    if value.is_nan() { u16::MAX } else { value.to_bits() }
}

fn operations(a: f16, b: f16, c: f16) -> u64 {
    let arithmetic = [a + b, a - b, a * b, a / b, a % b, a * b + c, a.mul_add(b, c), a.sqrt()];
    let roundings = [a.floor(), a.ceil(), a.trunc(), a.round(), a.round_ties_even()];
    // Adding zero hides which of two zeros `min` and `max` give, which Rust leaves open.
    let extremes = [a.min(b) + 0.0, a.max(b) + 0.0, a.minimum(b), a.maximum(b)];
    digest!(
        fold(arithmetic.map(bits)),
        fold(roundings.map(bits)),
        fold(extremes.map(bits)),
        digest!((-a).to_bits(), a.abs().to_bits(), a.copysign(b).to_bits(), bits(c.copysign(-a) * 2.0)),
        digest!(a < b, a >= b, a == b, a != b, a.total_cmp(&b), a.classify() as u8),
    )
}

pub fn run(x: u64) -> u64 {
    let part = |word: u64, i: u32| f16::from_bits((word >> (16 * i)) as u16);
    let (y, z) = (partner(x), mix(2, x));
    let half = (x as i8) as f16 / 2.0;
    // The exact sum is a little off a tie, by less than an `f32` can hold.
    let tiny = f16::from_bits(1 | (z as u16 & 0x8000));
    let triples = [
        (part(x, 0), part(y, 0), part(z, 0)),
        (part(x, 3), part(z, 1), part(y, 1)),
        (part(z, 2), part(z, 3), -part(z, 2) * part(z, 3)),
        (part(z & 0x87ff, 0), half, tiny),
        (half, part(0x7d00_8000_fc00_7c00, x as u32 % 4), half),
        (half.next_down(), 3.0, tiny),
        (f16::from_bits(0x6401 | (z as u16 & 0xff)), 1.5, tiny),
    ];
    fold(triples.map(|(a, b, c)| operations(a, b, c)))
}
