//! Counting and reordering bits at every width, where a narrow value must not be counted in a wide register.

use crate::support::{fold, wide};

macro_rules! each_width {
    ($a:expr; $($type:ty),*) => { digest!($({
        let a = $a as $type;
        digest!(a.count_ones(), a.count_zeros(), a.leading_zeros(), a.trailing_zeros(), a.leading_ones(), a.trailing_ones(),
            a.swap_bytes(), a.reverse_bits(), a.checked_ilog2(), !a, a & 0x5a, a | 0x5a, a ^ 0x5a, fold(a.to_be_bytes()))
    }),*) };
}

pub fn run(x: u64) -> u64 {
    digest!(
        each_width!(x; u8, i8, u16, i16, u32, i32, u64, i64, u128),
        each_width!(wide(x) << (x % 128); u128, i128),
        x.checked_next_power_of_two()
    )
}
