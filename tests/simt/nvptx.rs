//! Everything in `core::arch::nvptx`, and C's `printf`.
#![feature(f16, stdarch_nvptx)]

use core::arch::nvptx::*;
use core::mem::transmute;
use cuda_device::{SharedArray, kernel};

/// Each thread writes its twelve registers, at the row that they add up to.
#[kernel]
fn nvptx_registers(out: &mut [u32]) {
    let registers = unsafe {
        [
            [
                _thread_idx_x(),
                _thread_idx_y(),
                _thread_idx_z(),
                _block_idx_x(),
                _block_idx_y(),
                _block_idx_z(),
            ],
            [_block_dim_x(), _block_dim_y(), _block_dim_z(), _grid_dim_x(), _grid_dim_y(), _grid_dim_z()],
        ]
    };
    let row = (0..6).rev().fold(0, |row, axis| row * registers[1][axis] + registers[0][axis]);
    out[row as usize * 12..][..12].copy_from_slice(registers.as_flattened());
}

#[kernel]
fn nvptx_barrier(out: &mut [u32]) {
    static mut CELLS: SharedArray<u32, 128> = SharedArray::UNINIT;
    unsafe {
        let i = _thread_idx_x() as usize;
        CELLS[i] = 3 * i as u32;
        _syncthreads();
        out[i] = CELLS[127 - i];
    }
}

unsafe extern "C" {
    fn printf(format: *const core::ffi::c_char, ...) -> i32;
}

/// Both print functions give the number of arguments that they used.
#[kernel]
fn nvptx_system_calls(n: u32, out: &mut [u32]) {
    #[repr(C)]
    struct Arguments(u32, f64);
    unsafe {
        if n == 4 {
            __assert_fail(c"n != 4".as_ptr().cast(), c"nvptx.rs".as_ptr().cast(), 7, c"f".as_ptr().cast());
        }
        if n == 5 {
            trap();
        }
        let cell = malloc(4).cast::<u32>();
        cell.write_volatile(n + 1);
        out[0] = cell.read_volatile();
        free(cell.cast());
        out[1] = vprintf(c"%u %.1f\n".as_ptr().cast(), core::ptr::from_ref(&Arguments(n, 2.5)).cast()) as u32;
        out[2] = printf(c"%d %s %.1f\n".as_ptr(), -1, c"text".as_ptr(), f64::from(n)) as u32;
    }
}

#[kernel]
fn nvptx_halves(a: &[u32], b: &[u32], out: &mut [u16]) {
    unsafe {
        let i = _thread_idx_x() as usize;
        let (a, b) = (transmute::<u32, f16x2>(a[i]), transmute::<u32, f16x2>(b[i]));
        let results = [
            f16x2_add(a, b),
            f16x2_sub(a, b),
            f16x2_mul(a, b),
            f16x2_fma(a, b, a),
            f16x2_neg(a),
            f16x2_min(a, b),
            f16x2_max(a, b),
            f16x2_min_nan(a, b),
            f16x2_max_nan(a, b),
        ];
        for (cell, half) in out[i * 18..].iter_mut().zip(transmute::<[f16x2; 9], [f16; 18]>(results)) {
            *cell = if half.is_nan() { u16::MAX } else { half.to_bits() };
        }
    }
}
