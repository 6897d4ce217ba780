//! Every byte of a union is kept, even one that is padding in some field.

use core::mem::{ManuallyDrop, MaybeUninit, transmute};

#[repr(C)]
#[derive(Clone, Copy)]
struct Gappy(u8, u32);
#[repr(C)]
#[derive(Clone, Copy)]
union Bits {
    gappy: Gappy,
    whole: u64,
    halves: [u32; 2],
    float: f64,
    flag: bool,
    byte: u8,
}
#[repr(C)]
union Either<'a> {
    reference: ManuallyDrop<&'a u64>,
    pointer: *const u32,
}

#[inline(never)]
fn copy<T: Copy>(value: &T) -> T {
    *value
}

pub fn run(x: u64) -> u64 {
    let mut bits = copy(&Bits { whole: x });
    bits.byte = 0xa5;
    let mut slots = [MaybeUninit::<u16>::uninit(); 4];
    slots[x as usize % 4].write(x as u16);
    let either = Either { reference: ManuallyDrop::new(&x) };
    unsafe {
        bits.halves[x as usize % 2] ^= 0x100;
        let (low, high) = transmute::<u64, [i32; 2]>(x).into();
        digest!(
            copy(&bits).whole,
            bits.gappy.1,
            bits.float,
            copy(&slots)[x as usize % 4].assume_init(),
            *either.pointer.add(1),
            low,
            high
        )
    }
}
