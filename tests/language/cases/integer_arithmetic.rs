//! Wrapping, checked, overflowing and saturating arithmetic at every width.

use crate::support::{partner, wide};

macro_rules! each_width {
    ($a:expr, $b:expr; $($type:ty),*) => { digest!($({
        let (a, b) = ($a as $type, $b as $type);
        digest!(a.wrapping_add(b), a.wrapping_sub(b), a.wrapping_mul(b), a.wrapping_neg(),
            a.overflowing_add(b), a.overflowing_sub(b), a.overflowing_mul(b), a.overflowing_add(10),
            a.checked_add(b), a.checked_sub(b), a.checked_mul(b), a.checked_neg(), a.checked_pow(3),
            a.saturating_add(b), a.saturating_sub(b), a.saturating_mul(b), a.abs_diff(b), a.midpoint(b),
            a < b, a >= b, a == b, a.cmp(&b), a.min(b), a.max(b))
    }),*) };
}

pub fn run(x: u64) -> u64 {
    let y = partner(x);
    digest!(
        each_width!(x, y; u8, i8, u16, i16, u32, i32, u64, i64, usize, isize),
        each_width!(wide(x), wide(y) >> (x % 128); u128, i128),
        each_width!(x as i64, y as i64; i128)
    )
}
