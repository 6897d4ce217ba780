//! Variants stored in the values that a field cannot take.

use core::cmp::Ordering;
use core::mem::transmute;
use core::num::{NonZeroI32, NonZeroU8, NonZeroU32};

#[inline(never)]
fn pick<T: Copy, const N: usize>(choices: [T; N], x: u64) -> T {
    choices[(x % N as u64) as usize]
}

pub fn run(x: u64) -> u64 {
    let nested =
        pick([None, Some(None), Some(Some(None)), Some(Some(Some(false))), Some(Some(Some(true)))], x);
    let letter =
        pick([None, Some(None), Some(Some(char::MAX)), Some(char::from_u32(x as u32 % 0x12_0000))], x);
    let order = pick([None, Some(None), Some(Some(Ordering::Less)), Some(Some(x.cmp(&99)))], x >> 1);
    let reference = pick([None, Some(&x), Some(&5)], x);
    let slice = pick([None, Some(&[][..]), Some(&[1u8, 2][..])], x >> 2);
    let function = pick([None, Some(u64::swap_bytes as fn(u64) -> u64)], x);
    let count = pick([NonZeroU32::new(x as u32), None], x >> 3);
    let bytes = unsafe { transmute::<Option<NonZeroU32>, u32>(count) };
    let from_bytes = unsafe { transmute::<i32, Option<NonZeroI32>>(x as i32) };
    let null = unsafe { transmute::<Option<&u64>, usize>(reference) } == 0;
    let result = pick([Err(()), NonZeroU8::new(x as u8).ok_or(())], x >> 4);
    digest!(
        nested,
        letter,
        order,
        reference.copied(),
        slice.map(<[u8]>::len),
        function.map(|f| f(x)),
        bytes,
        from_bytes.map(NonZeroI32::get),
        null,
        result.ok().map(NonZeroU8::get)
    )
}
