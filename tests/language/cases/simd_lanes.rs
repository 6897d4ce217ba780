//! Shuffles, masks and bitmasks, with lane counts that are not powers of two.
#![feature(portable_simd)]
#![feature(core_intrinsics)]
#![feature(repr_simd)]

use core::intrinsics::simd::*;
use core::simd::Select;
use core::simd::prelude::*;

use crate::support::{fold, partner, wide};

#[repr(simd, packed)]
#[derive(Copy)]
struct Packed<T, const N: usize>([T; N]);

// A derived one would name the field, which rustc does not allow.
impl<T: Copy, const N: usize> Clone for Packed<T, N> {
    fn clone(&self) -> Self {
        *self
    }
}

fn bytes(x: u64) -> Packed<u8, 11> {
    Packed(*wide(x).to_be_bytes().first_chunk().unwrap())
}

fn lanes<T: Copy, const N: usize>(vector: Packed<T, N>) -> [T; N] {
    unsafe { core::mem::transmute_copy(&vector) }
}

pub fn run(x: u64) -> u64 {
    let a = Simd::<u32, 3>::from_array([x as u32, (x >> 32) as u32, 7]);
    let b = a.rotate_elements_left::<1>();
    let (low, high) = a.interleave(b);
    let mask = a.simd_gt(b) | Mask::from_bitmask(x >> 3 & 5);
    let portable = digest!(
        fold(simd_swizzle!(low, high, [5, 0, 0, 3, 1]).to_array()),
        fold(mask.cast::<i64>().select(a.cast::<u64>(), Simd::splat(x)).to_array()),
        digest!(mask.to_bitmask(), mask.all(), mask.any(), mask.first_set()),
    );
    let (c, d) = (bytes(x), bytes(partner(x)));
    let (i, j) = ((x % 11) as u32, (x % 7) as u32);
    unsafe {
        let below: Packed<i8, 11> = simd_le(c, d);
        let shift = simd_and(d, simd_splat(7u8));
        let huge = Packed([wide(x), 3]);
        digest!(
            portable,
            simd_bitmask::<_, u16>(below),
            // With 11 lanes, rustc for x86 gets this one wrong.
            fold(lanes(simd_select_bitmask(x as u16, Packed([1u8; 16]), Packed(wide(x).to_le_bytes())))),
            simd_extract_dyn::<_, u8>(simd_insert_dyn(simd_insert(c, 2, 9u8), i, 200u8), j),
            fold(lanes(simd_xor(simd_funnel_shl(c, d, shift), simd_funnel_shr(d, c, shift)))),
            fold(lanes(simd_carryless_mul(Packed([x, 3]), Packed([partner(x), x])))),
            simd_reduce_add_unordered::<_, u128>(simd_mul(huge, huge)),
        )
    }
}
