//! Intrinsics that the other cases do not reach.
#![feature(core_intrinsics)]
#![feature(uint_carryless_mul)]

use core::any::TypeId;
use core::intrinsics::*;

use crate::support::{partner, wide};

fn triple(data: *mut u8) {
    unsafe { *data = (*data).wrapping_mul(3) }
}

pub fn run(x: u64) -> u64 {
    let (mut a, mut b) = ([x, 1, 2], [3, partner(x), 5]);
    let mut byte = x as u8;
    let (c, d) = (f32::from(x as i8), f64::from(x as u16));
    let signalling = f32::from_bits(0x7fa0_0000);
    let ids = [TypeId::of::<u8>(), TypeId::of::<i8>()];
    unsafe {
        prefetch_read_data::<_, 3>(&raw const a);
        typed_swap_nonoverlapping(&raw mut a, &raw mut b);
        nontemporal_store(&raw mut a[2], x);
        volatile_copy_memory(b.as_mut_ptr().add(1), b.as_ptr(), 2);
        let caught = catch_unwind(triple, &raw mut byte, |data, _| *data = 0);
        digest!(
            digest!(a[1], a[2], b[1], b[2], caught, byte),
            digest!(carryless_mul(x, a[1]), carryless_mul(wide(x), 0x87), disjoint_bitor(x << 8, 0x5a)),
            digest!(fadd_fast(c, 1.0), fsub_fast(d, 2.0), fmul_fast(c, 4.0), fdiv_fast(d, 8.0)),
            digest!(frem_fast(d, 7.0), fadd_algebraic(c, c), fmul_algebraic(d, d), fmuladdf32(c, c, 1.0)),
            digest!(float_to_int_unchecked::<_, i8>(c), float_to_int_unchecked::<_, u128>(d / 3.0)),
            digest!(minimum_number_nsz_f32(signalling, c), maximum_number_nsz_f32(c, signalling)),
            digest!(minimumf32(-0.0, c), maximumf64(f64::from_bits(x), d)),
            digest!(type_id_eq(ids[x as usize % 2], ids[0]), discriminant_value(&x.checked_sub(9))),
        )
    }
}
