//! What every case may use: a way to fold many results into one `u64`, and a source of further inputs.

use core::cmp::Ordering;

/// Folds its arguments, in order, into one `u64`.
macro_rules! digest {
    ($($value:expr),* $(,)?) => {{
        let state = 0;
        $(let state = $crate::support::mix(state, $value);)*
        state
    }};
}

/// A different `value` of 64 bits or fewer always gives a different result.
pub fn mix(state: u64, value: impl Word) -> u64 {
    let product = (state ^ value.word()).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ (product >> 29)
}

pub fn fold<T: Word>(values: impl IntoIterator<Item = T>) -> u64 {
    values.into_iter().fold(0, mix)
}

/// A second operand that is often an edge value itself, and sometimes equal to `x`.
pub fn partner(x: u64) -> u64 {
    let random = mix(1, x);
    match random >> 61 {
        0 => x,
        1 => u64::MAX,
        2 => random % 5,
        3 => !x,
        _ => random,
    }
}

pub fn wide(x: u64) -> u128 {
    (u128::from(x) << 64) | u128::from(partner(x))
}

pub trait Word {
    fn word(self) -> u64;
}

macro_rules! words {
    ($($type:ty),* => |$value:ident| $word:expr) => {$(
        impl Word for $type {
            fn word(self) -> u64 {
                let $value = self;
                $word
            }
        }
    )*};
}

words!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize, bool, char, Ordering => |v| v as u64);
words!(u128, i128 => |v| digest!(v as u64, (v >> 64) as u64));
// Rust does not say which NaN an operation gives.
words!(f32, f64 => |v| if v.is_nan() { u64::MAX } else { v.to_bits().into() });

impl<T: Word> Word for Option<T> {
    fn word(self) -> u64 {
        self.map_or(0, |value| mix(1, value))
    }
}

impl<T: Word, U: Word> Word for (T, U) {
    fn word(self) -> u64 {
        digest!(self.0, self.1)
    }
}
