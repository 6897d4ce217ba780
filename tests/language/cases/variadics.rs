//! C-variadic functions: mixed widths, none at all, a list that is copied or passed on, and a call by pointer.
#![feature(c_variadic)]

use crate::support::mix;
use core::ffi::VaList;

unsafe fn read(kinds: &[u8], mut list: VaList) -> u64 {
    kinds.iter().fold(0, |state, kind| unsafe {
        match kind {
            b'i' => mix(state, list.arg::<i32>()),
            b'l' => mix(state, list.arg::<u64>()),
            b'd' => mix(state, list.arg::<f64>()),
            _ => mix(state, *list.arg::<*const u16>()),
        }
    })
}

unsafe extern "C" fn forward(kinds: *const u8, count: usize, list: ...) -> u64 {
    unsafe { read(core::slice::from_raw_parts(kinds, count), list) }
}

unsafe extern "C" fn twice(skip: u32, mut list: ...) -> u64 {
    unsafe {
        (0..skip).for_each(|_| _ = list.arg::<u32>());
        let mut copy = list.clone();
        digest!(list.arg::<u32>(), list.arg::<u32>(), copy.arg::<u32>())
    }
}

pub fn run(x: u64) -> u64 {
    let (low, short) = (x as u32, x as u16);
    let pointer: unsafe extern "C" fn(u32, ...) -> u64 = core::hint::black_box(twice);
    unsafe {
        digest!(
            forward(b"ildiipi".as_ptr(), x as usize % 8, low as i32, x, x as f64, -1, 2, &raw const short, 3),
            forward(b"".as_ptr(), 0),
            pointer(low % 3, low, 2u32, !low, 4u32)
        )
    }
}
