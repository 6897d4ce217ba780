//! NaN is unordered, and sign operations touch only the sign bit.

use crate::support::partner;

macro_rules! comparisons {
    ($a:expr, $b:expr) => {{
        let (a, b) = ($a, $b);
        // Adding zero hides which zero `min` and `max` chose, and a product quiets a signalling NaN.
        let (p, q) = (a * 0.5, b * 0.5);
        digest!(
            a != a,
            a == b,
            a != b,
            a < b,
            a <= b,
            a > b,
            a >= b,
            !(a < b),
            a.partial_cmp(&b),
            a.total_cmp(&b),
            p.min(q) + 0.0,
            p.max(q) + 0.0,
            a.clamp(-1.0, 2.0),
            a.copysign(b),
            a.signum(),
            a.classify() as u8,
            a.is_sign_negative()
        )
    }};
}

pub fn run(x: u64) -> u64 {
    let y = partner(x);
    digest!(
        comparisons!(f64::from_bits(x), f64::from_bits(y)),
        comparisons!(f32::from_bits(x as u32), f32::from_bits(y as u32))
    )
}
