//! C's math functions that have one right result, declared by hand, and those of `core`.
#![feature(core_float_math)]

use core::ffi::{c_int, c_long, c_longlong};

use crate::support::partner;

unsafe extern "C" {
    safe fn sqrt(x: f64) -> f64;
    safe fn fmodf(x: f32, y: f32) -> f32;
    safe fn remainder(x: f64, y: f64) -> f64;
    safe fn remquof(x: f32, y: f32, quotient: &mut c_int) -> f32;
    safe fn nextafterf(x: f32, y: f32) -> f32;
    safe fn nearbyint(x: f64) -> f64;
    safe fn logb(x: f64) -> f64;
    safe fn ldexp(x: f64, exponent: c_int) -> f64;
    safe fn frexp(x: f64, exponent: &mut c_int) -> f64;
    safe fn modff(x: f32, whole: &mut f32) -> f32;
    safe fn lround(x: f64) -> c_long;
    safe fn llrintf(x: f32) -> c_longlong;
    safe fn sincos(x: f64, sine: &mut f64, cosine: &mut f64);
    safe fn atanh(x: f64) -> f64;
    safe fn expf(x: f32) -> f32;
}

pub fn run(x: u64) -> u64 {
    let (a, b) = (f64::from_bits(x), f64::from_bits(partner(x)));
    let (c, half) = (f32::from_bits(x as u32), f32::from(x as i8) / 2.0);
    let (mut quotient, mut exponent, mut whole, mut sine, mut cosine) = (0, 0, 0.0, 0.0, 0.0);
    sincos(half.into(), &mut sine, &mut cosine);
    let inexact = [sine, cosine, atanh(f64::from(half) / 65.0), expf(half / 64.0).into()];
    digest!(
        digest!(sqrt(a), fmodf(c, half), remainder(a, b), nextafterf(c, half), nearbyint(a), logb(a)),
        digest!(remquof(half, 3.0, &mut quotient), quotient % 8, modff(c, &mut whole), whole),
        digest!(ldexp(a, (x as i8).into()), frexp(a, &mut exponent), a.is_finite().then_some(exponent)),
        digest!(lround(half.into()), llrintf(half)),
        crate::support::fold(inexact.map(|value| lround(value * 100.0))),
        digest!(core::f64::math::mul_add(a, b, 1.0), core::f32::math::rem_euclid(c, half)),
        lround(core::f64::math::cbrt(f64::from(half)) * 100.0),
    )
}
