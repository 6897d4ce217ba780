//! Inputs made from a case's `x`, and published answers.

use crate::support::mix;

pub fn bytes<const N: usize>(x: u64) -> [u8; N] {
    let mut bytes = [0; N];
    for (i, chunk) in bytes.chunks_mut(8).enumerate() {
        chunk.copy_from_slice(&mix(mix(x, i), i).to_le_bytes()[..chunk.len()]);
    }
    bytes
}

/// The `i`th number of `x`, in -4..4, with every bit of its significand in use.
pub fn real(x: u64, i: usize) -> f64 {
    mix(mix(x, i), i) as i64 as f64 / (1u64 << 61) as f64
}

pub const fn hex<const N: usize>(text: &str) -> [u8; N] {
    assert!(text.len() == 2 * N);
    let (mut bytes, mut i) = ([0; N], 0);
    while i < 2 * N {
        bytes[i / 2] = bytes[i / 2] << 4 | (text.as_bytes()[i] as char).to_digit(16).unwrap() as u8;
        i += 1;
    }
    bytes
}
