//! Signs of quotients and remainders, constant divisors, and `MIN / -1`.

use crate::support::{partner, wide};

macro_rules! each_width {
    ($a:expr, $b:expr; $($type:ty),*) => { digest!($({
        let (a, b) = ($a as $type, $b as $type);
        digest!(a.checked_div(b), a.checked_rem(b), a.checked_div_euclid(b), a.checked_rem_euclid(b),
            a.wrapping_div(b | 1), a.overflowing_rem(b | 1), a / 7, a % 10, a / 16, a % 16, a.checked_ilog10())
    }),*) };
}

pub fn run(x: u64) -> u64 {
    let y = partner(x);
    digest!(
        each_width!(x, y; u8, i8, u16, i16, u32, i32, u64, i64),
        each_width!(x, y >> (x % 64); u64, i64),
        each_width!(wide(x), wide(y) as i128 >> (y % 128); u128, i128),
        x.isqrt(),
        (x as u16).isqrt(),
        wide(x).isqrt()
    )
}
