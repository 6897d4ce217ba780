//! Tags, niches and `match` arms that need all 128 bits.

use core::num::{NonZeroI128, NonZeroU128};

use crate::support::wide;

#[repr(u128)]
#[derive(Clone, Copy)]
enum Huge {
    One = 1,
    SameLowHalf = (1 << 64) + 1,
    Max = u128::MAX,
}
#[repr(i128)]
#[derive(Clone, Copy)]
enum Negative {
    Min = i128::MIN,
    MinusOne = -1,
    Zero = 0,
}

#[inline(never)]
fn name(huge: Option<Huge>) -> u8 {
    match huge {
        Some(Huge::One) => 1,
        Some(Huge::SameLowHalf) => 2,
        Some(Huge::Max) => 3,
        None => 4,
    }
}

#[inline(never)]
fn arm(value: u128) -> u8 {
    match value {
        0 => 1,
        1 => 2,
        0x1_0000_0000_0000_0000 => 3,
        0x1_0000_0000_0000_0001 => 4,
        u128::MAX => 5,
        _ => 6,
    }
}

#[inline(never)]
fn nonzero(value: u128) -> (Option<NonZeroU128>, Option<NonZeroI128>) {
    (NonZeroU128::new(value), NonZeroI128::new(!value as i128))
}

pub fn run(x: u64) -> u64 {
    let huge = [Some(Huge::One), Some(Huge::SameLowHalf), Some(Huge::Max), None][x as usize % 4];
    let negative = [Negative::Min, Negative::MinusOne, Negative::Zero][(x % 3) as usize];
    let value = (u128::from(x & 1) << 64) | u128::from(x >> 1 & 1);
    let (unsigned, signed) = nonzero(value);
    digest!(
        name(huge),
        huge.map(|h| h as u128),
        negative as i128,
        arm(value),
        arm(wide(x)),
        nonzero(wide(x) << 60).0.map(|n| n.get()),
        unsigned.map(|n| n.get()),
        signed.map(|n| n.get())
    )
}
