//! Every atomic type, in global and in shared memory. Each result is the same in any order of threads.

use cuda_device::atomic::AtomicOrdering::{AcqRel, Acquire, Relaxed, Release, SeqCst};
use cuda_device::atomic::*;
use cuda_device::{
    DisjointSlice, SharedArray, blockIdx_x, fence, gridDim_x, index_1d, kernel, sync_threads, threadIdx_x,
};

macro_rules! float_updates {
    ($cells:ident, $v:ident) => {
        $cells[0].fetch_add($v, Relaxed);
        $cells[1].fetch_sub($v, AcqRel);
        $cells[3].fetch_add($cells[2].swap(7 as _, Acquire), Release);
    };
}

macro_rules! integer_updates {
    ($cells:ident, $v:ident) => {
        float_updates!($cells, $v);
        $cells[4].fetch_and($v | !0xf0f, SeqCst);
        $cells[5].fetch_or($v & 0xf0f, Relaxed);
        $cells[6].fetch_xor($v, Relaxed);
        $cells[7].fetch_min($v, Relaxed);
        $cells[8].fetch_max($v, Relaxed);
        let mut seen = $cells[9].load(Relaxed);
        while let Err(now) = $cells[9].compare_exchange(seen, seen.wrapping_mul($v | 1), AcqRel, Acquire) {
            seen = now;
        }
    };
}

/// Updates `global`, and a copy of `start` in shared memory. Block 0 writes its copy to `shared`.
macro_rules! kernels {
    ($updates:ident, $value:ty: $($kernel:ident $atomic:ty),*) => {$(
        #[kernel]
        fn $kernel(values: &[$value], start: &[$value], global: &[$atomic], mut shared: DisjointSlice<$value>) {
            static mut CELLS: SharedArray<$atomic, 10> = SharedArray::UNINIT;
            let cells = unsafe { &*(&raw const CELLS).cast::<[$atomic; 10]>() };
            let (me, v) = (threadIdx_x() as usize, values[index_1d().get()]);
            if let Some(&initial) = start.get(me) {
                cells[me].store(initial, Release);
            }
            sync_threads();
            $updates!(global, v);
            $updates!(cells, v);
            sync_threads();
            if let Some(result) = shared.get_mut(index_1d()) {
                *result = cells[me].load(SeqCst);
            }
        }
    )*};
}

kernels!(integer_updates, u32: block_uint32 BlockAtomicU32, device_uint32 DeviceAtomicU32, system_uint32 SystemAtomicU32);
kernels!(integer_updates, i32: block_int32 BlockAtomicI32, device_int32 DeviceAtomicI32, system_int32 SystemAtomicI32);
kernels!(integer_updates, u64: block_uint64 BlockAtomicU64, device_uint64 DeviceAtomicU64, system_uint64 SystemAtomicU64);
kernels!(integer_updates, i64: block_int64 BlockAtomicI64, device_int64 DeviceAtomicI64, system_int64 SystemAtomicI64);
kernels!(float_updates, f32: block_float32 BlockAtomicF32, device_float32 DeviceAtomicF32, system_float32 SystemAtomicF32);
kernels!(float_updates, f64: block_float64 BlockAtomicF64, device_float64 DeviceAtomicF64, system_float64 SystemAtomicF64);

/// Writes through a `&[u32]`, as existing programs do: it must not be taken for read-only.
#[kernel]
fn through_shared_slice(counter: &[u32], mut out: DisjointSlice<u32>) {
    let before = counter[0];
    sync_threads();
    unsafe { DeviceAtomicU32::from_ptr(counter.as_ptr().cast_mut()) }.fetch_add(1, Relaxed);
    sync_threads();
    *out.get_mut(index_1d()).unwrap() = counter[0] - before;
}

/// `core`'s atomics, at widths for which PTX has no instruction. Neighbours share a word.
#[kernel]
fn narrow_core_atomics(bytes: &[core::sync::atomic::AtomicU8], halves: &[core::sync::atomic::AtomicI16]) {
    let i = index_1d().get();
    bytes[i % bytes.len()].fetch_add(i as u8, core::sync::atomic::Ordering::Relaxed);
    halves[i % halves.len()].fetch_min(100 - i as i16, core::sync::atomic::Ordering::AcqRel);
}

/// One thread in each block. The last block to take a ticket sees what all the others wrote.
#[kernel]
fn last_block_sums(parts: *mut u32, tickets: &[DeviceAtomicU32], total: *mut u32) {
    unsafe { *parts.add(blockIdx_x() as usize) = blockIdx_x() * 3 };
    fence::threadfence();
    if tickets[0].fetch_add(1, Relaxed) == gridDim_x() - 1 {
        fence::threadfence();
        unsafe { *total = (0..gridDim_x() as usize).map(|block| *parts.add(block)).sum() };
    }
}
