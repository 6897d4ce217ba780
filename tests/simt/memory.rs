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
