// rustc checks a SIMD intrinsic's types only when it generates code, so the import must.
// RUN: not oxide-pipeline compile %s -o %t.ptx 2>&1 | FileCheck %s
#![feature(core_intrinsics, portable_simd)]
#![allow(internal_features)]

use core::intrinsics::simd::*;
use core::simd::prelude::*;

#[cuda_device::kernel]
fn misuse(which: u32, words: &mut [u32x4], floats: &mut [f32x4]) {
    unsafe {
        match which {
            // CHECK-DAG: error: `simd_shuffle` with an index that is out of bounds
            0 => words[0] = simd_shuffle(words[0], words[1], const { u32x4::from_array([0, 1, 2, 8]) }),
            // CHECK-DAG: error: `simd_extract` with an index that is out of bounds
            1 => words[0][0] = simd_extract(words[1], 4),
            // CHECK-DAG: error: `simd_xor` on a `{{.*}}Simd<f32, 4>`
            2 => floats[0] = simd_xor(floats[0], floats[1]),
            // CHECK-DAG: error: using `u32` as a SIMD vector
            3 => words[0][0] = simd_add(which, which),
            // CHECK-DAG: error: `simd_cast` with vectors of different lengths
            4 => words[0] = simd_cast(u8x2::splat(1)),
            // CHECK-DAG: error: a SIMD mask of `f32`
            5 => words[0] = simd_select(floats[0], words[0], words[1]),
            // CHECK-DAG: error: `simd_splat` with a value that is not of the lanes' type
            6 => words[0] = simd_splat([which; 9]),
            _ => {}
        }
    }
}
