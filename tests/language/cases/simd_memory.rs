//! Gathers, scatters and masked accesses. A lane that is off may hold any address.
#![feature(portable_simd)]

use core::simd::prelude::*;

use crate::support::{fold, mix};

static TABLE: [u16; 6] = [11, 22, 33, 44, 55, 66];

pub fn run(x: u64) -> u64 {
    let random = mix(0, x);
    let places = usizex4::from_array([x as usize, random as usize % 8, (random >> 8) as usize % 3, 2]);
    let mask = Mask::<i16, 4>::from_bitmask(random >> 16);
    let gathered = Simd::gather_or(&TABLE, places, Simd::splat(x as u16));
    let loaded = Simd::load_select(&TABLE[(x % 7) as usize..], mask, gathered);

    let mut local = [0u16; 6];
    (gathered + u16x4::from_array([1, 2, 3, 4])).scatter(&mut local, places);
    loaded.store_select(&mut local[(random % 7) as usize..], !mask);

    let base = Simd::splat(TABLE.as_ptr());
    let pointers = base.wrapping_add(places % Simd::splat(6));
    let again: Simd<*const u16, 4> = SimdConstPtr::with_exposed_provenance(pointers.expose_provenance());
    digest!(
        fold(loaded.to_array()),
        fold(local),
        fold((pointers.addr() - base.addr()).to_array()),
        pointers.simd_eq(base).to_bitmask(),
        fold(unsafe { Simd::gather_ptr(again.cast::<u8>()) }.to_array()),
    )
}
