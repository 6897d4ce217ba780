//! Values of 3, 5, 6, 7 and 12 bytes, and arithmetic that an optimizer narrows or widens to odd integer types.

use core::hint::black_box;

use crate::support::{fold, partner};

#[inline(never)]
fn rotated<const N: usize>(mut bytes: [u8; N], by: usize) -> [u8; N] {
    bytes.swap(0, by % N);
    bytes.reverse();
    bytes
}

fn through<const N: usize>(x: u64) -> u64 {
    let mut word = [0; 16];
    let bytes: [u8; N] = *crate::support::wide(x).to_le_bytes().first_chunk().unwrap();
    let chosen = if x & 1 == 0 { bytes } else { rotated(bytes, x as usize) };
    word[..N].copy_from_slice(&chosen);
    let unused = 128 - 8 * N as u32;
    let signed = (i128::from_le_bytes(word) << unused) >> unused;
    digest!(fold(black_box(chosen)), signed, u128::from_be_bytes(word), chosen == bytes)
}

fn colour(index: u8) -> [u8; 3] {
    match index % 6 {
        0 => [1, 2, 3],
        1 => [255, 0, 128],
        2 => [9, 200, 7],
        3 => [4, 4, 250],
        4 => [0, 77, 0],
        _ => [13, 14, 15],
    }
}

pub fn run(x: u64) -> u64 {
    // The closed forms of these loops need integers one or two bits wider than their counters.
    let n = partner(x) % 1000;
    let sum = (0..n).fold(x, u64::wrapping_add);
    let squares = (0..n as u32).fold(0u32, |total, i| total.wrapping_add(i.wrapping_mul(i)));
    let cubes = (0..n).fold(0u64, |total, i| total.wrapping_add(i.wrapping_mul(i).wrapping_mul(i)));
    digest!(
        through::<3>(x),
        through::<5>(x),
        through::<6>(x),
        through::<7>(x),
        through::<12>(x),
        fold(colour(x as u8)),
        sum,
        squares,
        cubes
    )
}
