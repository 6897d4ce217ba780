//! Counts bytes in shared memory, and adds each block's counts to the result.

use cuda_device::atomic::AtomicOrdering::Relaxed;
use cuda_device::atomic::{BlockAtomicU32, DeviceAtomicU32};
use cuda_device::{SharedArray, kernel, thread};

/// Blocks have 256 threads, one for each bin.
#[kernel]
pub fn histogram(bytes: &[u8], counts: &[DeviceAtomicU32]) {
    static mut BINS: SharedArray<BlockAtomicU32, 256> = SharedArray::UNINIT;
    // SAFETY: every access is atomic, and each bin is written before it is read.
    let bin = |index: usize| unsafe { &BINS[index] };
    let me = thread::threadIdx_x() as usize;
    let threads = (thread::gridDim_x() * thread::blockDim_x()) as usize;

    bin(me).store(0, Relaxed);
    thread::sync_threads();
    for &byte in bytes.iter().skip(thread::index_1d().get()).step_by(threads) {
        bin(byte.into()).fetch_add(1, Relaxed);
    }
    thread::sync_threads();
    counts[me].fetch_add(bin(me).load(Relaxed), Relaxed);
}
