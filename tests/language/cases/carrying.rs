//! Multi-word arithmetic, whose intrinsics have only fallback bodies.

use crate::support::{mix, partner, wide};

macro_rules! each_width {
    ($a:expr, $b:expr, $c:expr; $($type:ty),*) => { digest!($({
        let (a, b, c) = ($a as $type, $b as $type, $c as $type);
        digest!(a.carrying_mul_add(b, c, !c), a.carrying_mul(b, c), a.carrying_add(b, c & 1 == 1), a.borrowing_sub(b, c & 2 == 2))
    }),*) };
}

pub fn run(x: u64) -> u64 {
    let (y, z) = (partner(x), mix(2, x));
    digest!(
        each_width!(x, y, z; u8, u16, u32, u64),
        each_width!(wide(x), wide(y), wide(z); u128),
        (i128::from(x as i64) * i128::from(y as i64)) >> 64
    )
}
