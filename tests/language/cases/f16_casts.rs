//! Casts to `f16` round once, and casts from it saturate.
#![feature(f16)]

use crate::support::{fold, mix, wide};

fn bits(value: f16) -> u16 {
    if value.is_nan() { u16::MAX } else { value.to_bits() }
}

pub fn run(x: u64) -> u64 {
    let random = mix(2, x);
    let below = f16::from_bits(random as u16 & 0xfbff);
    // Its neighbours are ties too once they have been rounded to `f32`.
    let tie = (below as f64 + below.next_up() as f64) / 2.0;
    let doubles = [f64::from_bits(x), tie, tie.next_up(), tie.next_down(), 65520f64.next_down(), 65520.0];
    let singles = [f32::from_bits(x as u32), tie as f32, (tie as f32).next_up()];
    let small = random as i128 % 70000;
    let integers = [
        [x as u8 as f16, x as i8 as f16, x as u16 as f16, x as i16 as f16],
        [x as u32 as f16, x as i32 as f16, x as f16, x as i64 as f16],
        [wide(x) as f16, wide(x) as i128 as f16, small as u128 as f16, -small as f16],
    ];
    let from = |a: f16| {
        let narrow = digest!(a as u8, a as i8, a as u16, a as i16, a as u32, a as i32);
        digest!(narrow, a as u64, a as i64, a as u128, a as i128, a as f32, a as f64)
    };
    digest!(
        fold(doubles.map(|a| bits(a as f16))),
        fold(singles.map(|a| bits(a as f16))),
        fold(integers.map(|row| fold(row.map(bits)))),
        fold([f16::from_bits(x as u16), f16::from_bits(x as u16 | 0x7c00), below].map(from)),
    )
}
