//! Read-only parameters, wide accesses, and values that must stay out of local memory.

use cuda_device::atomic::{AtomicOrdering::Relaxed, DeviceAtomicU32};
use cuda_device::{kernel, thread};

#[kernel]
fn read_across_barrier(input: &[u32], scale: u32, out: &mut [u32]) {
    let me = thread::threadIdx_x() as usize;
    out[me] = input[me] * scale;
    thread::sync_threads();
    let neighbour = out[me ^ 1];
    thread::sync_threads();
    out[me] = neighbour + input[me] * scale;
}

/// `same` is the same buffer as `counter`.
#[kernel]
fn written_through_cast(counter: &[u32], same: &[u32], out: &mut [u32]) {
    let before = counter[0] + same[0];
    thread::sync_threads();
    unsafe { &*counter.as_ptr().cast::<DeviceAtomicU32>() }.fetch_add(1, Relaxed);
    thread::sync_threads();
    out[thread::threadIdx_x() as usize] = counter[0] + same[0] - before;
}

/// `same` is the same buffer as `counter`.
#[kernel]
fn interior_mutability(counter: &[DeviceAtomicU32], same: &[core::cell::Cell<u32>], out: &mut [u32]) {
    let before = same[0].get();
    thread::sync_threads();
    counter[0].fetch_add(1, Relaxed);
    thread::sync_threads();
    out[thread::threadIdx_x() as usize] = same[0].get() - before;
}

/// Whether its accesses are aligned depends on `first` and `stride`.
#[kernel]
fn reverse_words(first: usize, stride: usize, input: &[u32], out: &mut [u32]) {
    let start = first + thread::threadIdx_x() as usize * stride;
    let (from, to) = (&input[start..][..9], &mut out[start..][..9]);
    for i in 0..9 {
        to[i] = from[8 - i] + i as u32;
    }
}

#[kernel]
fn reverse_bytes(first: usize, input: &[u8], out: &mut [u8]) {
    let start = first + thread::threadIdx_x() as usize * 32;
    let (from, to) = (&input[start..][..21], &mut out[start..][..21]);
    for i in 0..21 {
        to[i] = from[20 - i] ^ 0x80;
    }
}

#[kernel]
fn row_sums(width: usize, matrix: &[i16], out: &mut [i32]) {
    let row = thread::threadIdx_x() as usize;
    let (eights, _) = matrix[row * width..][..width].as_chunks::<8>();
    out[row] = eights.iter().map(|eight| (0..8).map(|i| i32::from(eight[i]) << i).sum::<i32>()).sum();
}

/// `from` and `to` overlap, so each load must follow the store before it.
#[kernel]
fn overlapping(from: usize, to: usize, data: &mut [u32]) {
    let cells = core::cell::Cell::from_mut(data).as_slice_of_cells();
    let (from, to) = (&cells[from..][..8], &cells[to..][..8]);
    for i in 0..8 {
        to[i].set(from[i].get() * 2);
    }
}

#[kernel]
fn four_checked(first: usize, input: &[u32], out: &mut [u32]) {
    out[0] = input[first] + 2 * input[first + 1] + 3 * input[first + 2] + 4 * input[first + 3];
}
