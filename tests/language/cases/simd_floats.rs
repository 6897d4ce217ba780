//! Float vectors, with NaNs and signed zeros: arithmetic, rounding, saturating casts and ordered sums.
#![feature(portable_simd)]
#![feature(core_intrinsics)]

use core::intrinsics::simd::*;
use core::simd::Select;
use core::simd::prelude::*;

use crate::support::{fold, partner};

pub fn run(x: u64) -> u64 {
    let y = partner(x);
    let half = f32::from(x as i8) / 2.0;
    let a = f32x4::from_array([f32::from_bits(x as u32), half, -0.0, f32::from_bits((x >> 32) as u32)]);
    let b = f32x4::from_array([f32::from_bits(y as u32), 0.3, half, 1e-40]);
    let wide = f64x2::from_array([f64::from_bits(x), y as f64]);
    // Adding zero hides which of two zeros is the smaller, which Rust leaves open.
    let zero = Simd::splat(0.0);
    let results = unsafe {
        [
            a * b + a,
            (a - b) / b,
            a % b,
            -a.abs(),
            a.simd_min(b) + zero,
            a.simd_max(b) + zero,
            simd_fsqrt(a),
            simd_fma(a, b, -a),
            simd_floor(a),
            simd_ceil(a),
            simd_trunc(a),
            simd_round(a),
            simd_round_ties_even(a),
            a.simd_lt(b).select(a, b),
            wide.cast::<f32>().resize(0.0),
            u64x2::from_array([x, y]).cast::<f32>().resize(0.0),
        ]
    };
    let powers = unsafe { simd_flog2(simd_fexp2(f64x2::from_array([f64::from(x as u8), 3.0]))) };
    digest!(
        fold(results.map(|v| fold(v.to_array()))),
        fold(a.cast::<i8>().to_array()),
        fold(wide.cast::<u32>().to_array()),
        digest!(a.simd_ne(a).to_bitmask(), a.simd_ge(b).to_bitmask(), a.simd_eq(b).to_bitmask()),
        digest!(a.reduce_sum(), b.reduce_product(), wide.reduce_max() + 0.0, wide.reduce_min() + 0.0),
        fold(unsafe { simd_round(powers) }.to_array()),
    )
}
