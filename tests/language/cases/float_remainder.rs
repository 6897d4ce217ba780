//! `%` is exact however large the quotient is.

use crate::support::partner;

macro_rules! remainders {
    ($a:expr, $b:expr) => {{
        let (a, b) = ($a, $b);
        digest!(a % b, b % a, a % 1.0, a % -0.1, a.rem_euclid(b), a.div_euclid(b))
    }};
}

pub fn run(x: u64) -> u64 {
    let y = partner(x);
    digest!(
        remainders!(f64::from_bits(x), f64::from_bits(y)),
        remainders!(x as i64 as f64, y as i8 as f64 / 3.0),
        remainders!(f32::from_bits(x as u32), f32::from_bits(y as u32)),
        remainders!(x as i64 as f32, y as i8 as f32 / 3.0)
    )
}
