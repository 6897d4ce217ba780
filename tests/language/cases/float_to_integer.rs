//! Casts saturate, and NaN gives 0.

use crate::support::{fold, mix};

macro_rules! to_each {
    ($a:expr) => {{
        let a = $a;
        digest!(
            a as u8, a as i8, a as u16, a as i16, a as u32, a as i32, a as u64, a as i64, a as u128,
            a as i128
        )
    }};
}

pub fn run(x: u64) -> u64 {
    let near_a_limit = f64::from_bits((x & 0x800f_ffff_ffff_ffff) | ((1020 + mix(0, x) % 134) << 52));
    let doubles =
        [f64::from_bits(x), near_a_limit, x as i64 as f64, f64::from(x as i16) / 2.0, -1.5, f64::NAN];
    digest!(
        fold(doubles.map(|d| digest!(to_each!(d), to_each!(d as f32)))),
        to_each!(f32::from_bits(x as u32))
    )
}
