//! Amounts at and beyond the width, of a type other than the value's. PTX clamps where Rust wraps.

use crate::support::{fold, partner, wide};

macro_rules! each_width {
    ($a:expr, $n:expr; $($type:ty),*) => { digest!($({
        let (a, n) = ($a as $type, $n);
        let small = n % <$type>::BITS;
        digest!(a << small, a >> small, a << small as u8, a >> small as i64, a >> small as u128,
            a.wrapping_shl(n), a.wrapping_shr(n), a.checked_shl(n), a.overflowing_shr(n), a.unbounded_shl(n), a.unbounded_shr(n),
            a.rotate_left(n), a.rotate_right(n), a.rotate_left(3))
    }),*) };
}

pub fn run(x: u64) -> u64 {
    fold([0, 8, 16, 32, 64, 128, x as u32, partner(x) as u32 % 140].map(|n| {
        digest!(each_width!(x, n; u8, i8, u16, i16, u32, i32, u64, i64), each_width!(wide(x), n; u128, i128))
    }))
}
