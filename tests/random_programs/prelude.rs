//! What every random program may use, beside the language cases' `support`.

pub use core::cell::Cell;
pub use core::cmp::Ordering;
pub use core::convert::Infallible;
pub use core::mem::{replace, swap};
pub use core::num::NonZero;

pub use crate::support::Word;
use crate::support::{mix, wide};

/// Input number `k`, for an integer of `bits` bits. Half are small or lie at a limit of that width.
#[inline(never)]
pub fn draw(x: u64, k: u64, bits: u32) -> u128 {
    let random = mix(k, x);
    let near = u128::from(random as u8 % 3).wrapping_sub(1);
    match random >> 61 {
        0 => near,
        1 => near.wrapping_add(1 << (bits - 1)),
        2 => near.wrapping_add(1 << ((random >> 8) as u32 % bits)),
        3 => u128::from(random % 16),
        4 => wide(x),
        _ => u128::from(mix(1, random)) << 64 | u128::from(random),
    }
}

/// A value that is not `Copy`. Dropping it leaves a mark that depends on what was dropped before.
pub struct Owned<'a, T: Word + Copy>(pub T, pub &'a Cell<u64>);

impl<T: Word + Copy> Drop for Owned<'_, T> {
    fn drop(&mut self) {
        self.1.set(mix(self.1.get(), self.0));
    }
}

#[inline(never)]
pub fn pass<T>(value: T) -> T {
    value
}

impl Word for () {
    fn word(self) -> u64 {
        0
    }
}

impl<T: Word, U: Word, V: Word> Word for (T, U, V) {
    fn word(self) -> u64 {
        digest!(self.0, self.1, self.2)
    }
}

impl<T: Word, E: Word> Word for Result<T, E> {
    fn word(self) -> u64 {
        match self {
            Ok(value) => mix(1, value),
            Err(error) => mix(2, error),
        }
    }
}

impl<T: Word + Copy, const N: usize> Word for [T; N] {
    fn word(self) -> u64 {
        let (mut state, mut i) = (0, 0);
        while i < N {
            state = mix(state, self[i]);
            i += 1;
        }
        state
    }
}

macro_rules! non_zero_words {
    ($($type:ty),*) => {$(words!(NonZero<$type> => |v| v.get().word());)*};
}

non_zero_words!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
