//! Operations that IEEE 754 rounds exactly, subnormals included. A product and a sum round twice.

use crate::support::partner;

macro_rules! exact {
    ($a:expr, $b:expr) => {{
        let (a, b) = ($a, $b);
        let mut accumulator = -(a * b) * 1.000_001;
        accumulator += a * b;
        digest!(
            a + b,
            a - b,
            a * b,
            a / b,
            1.0 / a,
            a / 3.0,
            -a,
            a + 0.0,
            0.0 - a,
            a * 0.0,
            accumulator,
            a.mul_add(b, -(a * b)),
            a.sqrt(),
            a.abs()
        )
    }};
}

pub fn run(x: u64) -> u64 {
    let y = partner(x);
    digest!(
        exact!(f64::from_bits(x), f64::from_bits(y)),
        exact!(x as f64 / 7.0, y as i32 as f64 / 9.0),
        exact!(f32::from_bits(x as u32), f32::from_bits(y as u32)),
        exact!(x as f32 / 7.0, y as i16 as f32 / 9.0)
    )
}
