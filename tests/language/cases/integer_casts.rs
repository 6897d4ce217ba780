//! Every pair of integer types. The source's sign decides how a value is extended.

use crate::support::wide;

macro_rules! from_each {
    ($a:expr; $($type:ty),*) => { digest!($({
        let a = $a as $type;
        digest!(a as u8, a as i8, a as u16, a as i16, a as u32, a as i32, a as u64, a as i64, a as u128, a as i128,
            u8::try_from(a).ok(), i32::try_from(a).ok(), u64::try_from(a).ok())
    }),*) };
}

pub fn run(x: u64) -> u64 {
    let (flag, letter) = (x & 4 == 0, char::from_u32(x as u32).unwrap_or(char::MAX));
    digest!(
        from_each!(x; u8, i8, u16, i16, u32, i32, u64, i64, usize, isize),
        from_each!(wide(x); u128, i128),
        flag as i8,
        flag as i128,
        !flag as u32,
        flag < (x & 8 == 0),
        flag.cmp(&(x & 8 == 0)),
        letter as u8,
        letter as i16,
        letter as u128,
        x as u8 as char
    )
}
