//! Arithmetic on floats and Gaussian integers, and the transcendental functions.

use num_complex::{Complex, Complex32, Complex64};

use crate::data::real;
use crate::support::{fold, partner};

macro_rules! parts {
    ($($z:expr),*) => { fold([$($z),*].map(|z| (z.re, z.im))) };
}

pub fn run(x: u64) -> u64 {
    let (a, b) = (Complex64::new(real(x, 0), real(x, 1)), Complex64::new(real(x, 2), real(x, 3)));
    let (c, d) = (Complex32::new(a.re as f32, b.im as f32), Complex32::new(b.re as f32, a.im as f32));
    let edge = Complex64::new(f64::from_bits(x), real(x, 4));
    let (g, h) =
        (Complex::new(i64::from(x as i16), i64::from(partner(x) as i16)), Complex::new(7, x as i64 % 9));
    let escape = core::iter::successors(Some(c / 3.0), |z| Some(z * z + c / 3.0));
    digest!(
        parts!(
            a + b,
            a - b,
            a * b,
            a / b,
            a % b,
            a.inv(),
            a.conj(),
            a.powi(x as i32 % 9),
            edge * a,
            a.fdiv(edge)
        ),
        parts!(a.exp(), a.ln(), a.sqrt(), a.cbrt(), a.powc(b), a.sin(), a.tanh(), a.acos(), edge.exp()),
        parts!(
            c * d,
            c / d,
            c.powf(d.re),
            c.cos(),
            c.tan(),
            c.asinh(),
            c.atan(),
            c.log10(),
            Complex32::cis(d.im)
        ),
        parts!(g * h, g / h, g % h, h.powu(x as u32 % 8)),
        (a.to_polar(), (c.l1_norm(), edge.is_finite())),
        escape.take(30).position(|z| z.norm_sqr() > 4.0)
    )
}
