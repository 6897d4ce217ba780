//! Storing part of a float's bits keeps those bits; it does not convert the value.

use core::hint::black_box;

pub fn run(x: u64) -> u64 {
    let (single, double) = ((x as f32 * 0.3).to_bits(), (x as f64 * 0.7).to_bits());
    let bytes = black_box([single as u8, double as u8]);
    let halves = black_box([single as u16, double as u16]);
    let word = black_box(double as u32);
    digest!(bytes[0], bytes[1], halves[0], halves[1], word)
}
