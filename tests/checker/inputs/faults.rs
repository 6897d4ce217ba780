//! Each kernel is correct if `n` is 0, and has the fault that it is named for if `n` is 1.
//! The tests name lines of this file.

use cuda_device::{SharedArray, kernel, sync_threads, threadIdx_x, warp};

fn me() -> usize {
    threadIdx_x() as usize
}

#[kernel]
fn out_of_bounds(n: usize, words: &mut [u32]) {
    unsafe { *words.as_mut_ptr().add(me() + n) = 7 };
}

#[kernel]
fn misaligned(n: usize, words: &mut [u32]) {
    let shift = if me() == 5 { n } else { 0 };
    unsafe { *words.as_mut_ptr().add(me()).byte_add(shift) = 7 };
}

#[kernel]
fn deadlock(n: usize, words: &mut [u32]) {
    if me() < n {
        warp::sync_mask(u32::MAX);
    }
    sync_threads();
    words[me()] = 7;
}

#[kernel]
fn race(n: usize, words: &mut [u32]) {
    static mut CELLS: SharedArray<u32, 64> = SharedArray::UNINIT;
    unsafe { CELLS[me()] = 7 };
    if n == 0 {
        sync_threads();
    }
    words[me()] = unsafe { CELLS[63 - me()] };
}

#[kernel]
fn endless(n: usize, words: &mut [u32]) {
    let word = &raw mut words[me()];
    while unsafe { word.read_volatile() } < n as u32 {}
    words[me()] = 7;
}

#[kernel]
fn panics(n: usize, words: &mut [u32]) {
    words[me() + n] = 7;
}
