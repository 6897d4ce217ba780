//! Integer vectors: wrapping and saturating arithmetic, shifts, bit counts, casts and reductions.
#![feature(portable_simd)]

use core::simd::prelude::*;

use crate::support::{fold, partner};

pub fn run(x: u64) -> u64 {
    let y = partner(x);
    let a = i16x4::from_array([x as i16, (x >> 16) as i16, (x >> 48) as i16, i16::MIN]);
    let b = i16x4::from_array([y as i16, (y >> 16) as i16, -1, (y >> 48) as i16]);
    let divisor = b | Simd::splat(1);
    let signed = [
        (a + b) ^ (a * b) ^ -a,
        (a - b) & (a | b),
        a / divisor,
        a % divisor,
        (a << b) ^ (a >> b),
        a.saturating_add(b),
        a.saturating_sub(b),
        a.abs() ^ a.simd_min(b),
    ];
    let (c, d) = (u64x2::from_array([x, y]), u64x2::from_array([y, x >> 40]));
    let unsigned = [
        c / d.simd_max(Simd::splat(1)),
        (c >> d) ^ c.saturating_sub(d),
        c.swap_bytes() ^ d.reverse_bits(),
        c.leading_zeros() + (c.trailing_zeros() << 8) + (c.count_ones() << 16),
        a.resize::<2>(0).cast::<u64>() ^ c.cast::<u8>().cast::<u64>(),
    ];
    digest!(
        fold(signed.map(|v| fold(v.to_array()))),
        fold(unsigned.map(|v| fold(v.to_array()))),
        digest!(a.reduce_sum(), a.reduce_product(), a.reduce_max(), b.reduce_min(), c.reduce_max()),
        digest!(a.reduce_and(), a.reduce_or(), a.reduce_xor()),
    )
}
