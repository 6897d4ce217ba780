//! `f16` as an argument and a result of calls that stay calls.
#![feature(f16)]

use core::hint::black_box;

#[inline(never)]
fn choose(first: f16, second: f16, pair: (f16, u8)) -> (f16, f16) {
    if pair.1 % 2 == 0 { (first, pair.0) } else { (second, first) }
}

#[inline(never)]
fn last(_: u8, value: f16) -> f16 {
    value
}

pub fn run(x: u64) -> u64 {
    let [a, b, c] = [0, 5, 10].map(|shift| f16::from_bits((x >> shift) as u16 & 0xbfff));
    let (first, second) = choose(a, b, (c, (x >> 3) as u8));
    digest!(first.to_bits(), second.to_bits(), black_box(last as fn(u8, f16) -> f16)(1, b).to_bits())
}
