//! Chains of `min` and `max` with a negated operand, which ptxas would fuse wrongly.

use crate::support::partner;

pub fn run(x: u64) -> u64 {
    let (a, b, c) = (x as i32, partner(x) as i32, (partner(!x) >> 7) as i32);
    digest!(
        a.max(b.wrapping_neg()).max(c),
        b.min(c.wrapping_neg()).min(a),
        c.wrapping_abs().max(a.wrapping_mul(b)),
        (c as u32).min((a as u32).wrapping_neg()).min(b as u32),
        (a as i16).max((c as i16).wrapping_neg()).max(b as i16),
        i64::from(a).max(-i64::from(c)).max(b.into())
    )
}
