//! Twins of kernels in emulator/tests/cuda, and Rust's atomics, as one writes them for rustc's own target.
#![allow(unsafe_op_in_unsafe_fn)]

use core::arch::{asm, nvptx};
use core::slice::{from_raw_parts, from_raw_parts_mut};
use core::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release, SeqCst};
use core::sync::atomic::{AtomicI16, AtomicI32, AtomicU8, AtomicU32, AtomicU64, fence};

unsafe extern "unadjusted" {
    #[link_name = "llvm.nvvm.shfl.sync.down.i32"]
    fn shuffle_down(mask: u32, value: u32, distance: u32, clamp: u32) -> u32;
    #[link_name = "llvm.nvvm.shfl.sync.up.i32"]
    fn shuffle_up(mask: u32, value: i32, distance: u32, clamp: u32) -> i32;
    #[link_name = "llvm.nvvm.vote.ballot.sync"]
    fn ballot(mask: u32, vote: bool) -> u32;
    #[link_name = "llvm.nvvm.vote.any.sync"]
    fn any(mask: u32, vote: bool) -> bool;
    #[link_name = "llvm.nvvm.match.any.sync.i32"]
    fn match_any(mask: u32, value: u32) -> u32;
    #[link_name = "llvm.nvvm.redux.sync.add"]
    fn warp_add(value: u32, mask: u32) -> u32;
    #[link_name = "llvm.nvvm.redux.sync.umax"]
    fn warp_max(value: u32, mask: u32) -> u32;
    #[link_name = "llvm.nvvm.barrier.cta.red.popc.aligned.all"]
    fn block_count(barrier: u32, vote: bool) -> u32;
}

const ALL_LANES: u32 = u32::MAX;

/// Rust has no shared variables for this target.
macro_rules! shared {
    ($name:literal: [$kind:ty; $count:expr]) => {{
        let address: *mut [$kind; $count];
        asm!(
            concat!(".shared .align 8 .b8 ", $name, "[{}];"),
            concat!("cvta.shared.u64 {}, ", $name, ";"),
            const size_of::<[$kind; $count]>(),
            out(reg64) address,
        );
        address.cast::<$kind>()
    }};
}

unsafe fn thread() -> usize {
    nvptx::_thread_idx_x() as usize
}

unsafe fn block_size() -> usize {
    nvptx::_block_dim_x() as usize
}

pub unsafe fn index() -> usize {
    nvptx::_block_idx_x() as usize * block_size() + thread()
}

unsafe fn count() -> usize {
    nvptx::_grid_dim_x() as usize * block_size()
}

unsafe fn store_rows<T, const ROWS: usize>(out: *mut T, values: [T; ROWS]) {
    for (row, value) in values.into_iter().enumerate() {
        out.add(row * count() + index()).write(value);
    }
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn saxpy(n: u32, a: f32, x: *const f32, y: *mut f32) {
    for i in (index()..n as usize).step_by(count()) {
        *y.add(i) += a * *x.add(i);
    }
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn matmul(a: *const f32, b: *const f32, c: *mut f32, m: u32, n: u32, k: u32) {
    const TILE: usize = 16;
    let (m, n, k) = (m as usize, n as usize, k as usize);
    let (a, b) = (from_raw_parts(a, m * k), from_raw_parts(b, k * n));
    let (a_tile, b_tile) = (shared!("a_tile": [f32; TILE * TILE]), shared!("b_tile": [f32; TILE * TILE]));
    let (x, y) = (thread(), nvptx::_thread_idx_y() as usize);
    let (row, column) = (nvptx::_block_idx_y() as usize * TILE + y, index());
    let mut sum = 0.0;
    for start in (0..k).step_by(TILE) {
        *a_tile.add(y * TILE + x) = if row < m && start + x < k { a[row * k + start + x] } else { 0.0 };
        *b_tile.add(y * TILE + x) =
            if column < n && start + y < k { b[(start + y) * n + column] } else { 0.0 };
        nvptx::_syncthreads();
        sum += (0..TILE).map(|i| *a_tile.add(y * TILE + i) * *b_tile.add(i * TILE + x)).sum::<f32>();
        nvptx::_syncthreads();
    }
    if row < m && column < n {
        from_raw_parts_mut(c, m * n)[row * n + column] = sum;
    }
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn reduce(
    values: *const i32,
    n: u32,
    total: &AtomicU64,
    real_total: &AtomicU64,
    greatest: &AtomicI32,
) {
    let mut sum = 0i64;
    for &value in from_raw_parts(values, n as usize).iter().skip(index()).step_by(count()) {
        sum += i64::from(value);
        greatest.fetch_max(value, Relaxed);
    }
    for distance in [16, 8, 4, 2, 1] {
        let [low, high] = [sum, sum >> 32].map(|half| shuffle_down(ALL_LANES, half as u32, distance, 31));
        sum += (u64::from(high) << 32 | u64::from(low)) as i64;
    }
    if thread() % 32 == 0 {
        total.fetch_add(sum as u64, AcqRel);
        real_total.update(Release, Acquire, |bits| (f64::from_bits(bits) + sum as f64).to_bits());
    }
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn histogram(bytes: *const u8, n: u32, bins: &[AtomicU32; 256]) {
    let counts = from_raw_parts(shared!("counts": [AtomicU32; 256]), 256);
    let own = || counts.iter().zip(bins).skip(thread()).step_by(block_size());
    own().for_each(|(count, _)| count.store(0, Relaxed));
    nvptx::_syncthreads();
    for &byte in from_raw_parts(bytes, n as usize).iter().skip(index()).step_by(count()) {
        counts[usize::from(byte)].fetch_add(1, Relaxed);
    }
    nvptx::_syncthreads();
    own().for_each(|(count, bin)| _ = bin.fetch_add(count.load(Relaxed), Relaxed));
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn scan(values: *mut i32) {
    let warp_totals = shared!("warp_totals": [i32; 32]);
    let (lane, warp) = (thread() as u32 % 32, thread() / 32);
    let mut sum = *values.add(index());
    for distance in [1, 2, 4, 8, 16] {
        let below = shuffle_up(ALL_LANES, sum, distance, 0);
        sum += if lane >= distance { below } else { 0 };
    }
    if lane == 31 {
        *warp_totals.add(warp) = sum;
    }
    nvptx::_syncthreads();
    *values.add(index()) = sum + from_raw_parts(warp_totals, warp).iter().sum::<i32>();
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn bitonic_sort(values: *mut f64) {
    let (keys, i) = (shared!("keys": [f64; 256]), thread());
    *keys.add(i) = *values.add(index());
    nvptx::_syncthreads();
    for level in 1..=block_size().ilog2() {
        for other in (0..level).rev().map(|step| i ^ (1 << step)) {
            if other > i && (*keys.add(i) > *keys.add(other)) == (i & (1 << level) == 0) {
                keys.add(i).swap(keys.add(other));
            }
            nvptx::_syncthreads();
        }
    }
    *values.add(index()) = *keys.add(i);
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn votes(values: *const u32, out: *mut u32) {
    let value = *values.add(index());
    let odd = ballot(ALL_LANES, value % 2 == 1);
    let side = if value % 2 == 1 { warp_add(value, odd) } else { warp_max(value, !odd) };
    let three = any(ALL_LANES, value == 3);
    store_rows(out, [odd, side, match_any(ALL_LANES, value), three.into(), block_count(0, value > 9)]);
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn spin_lock(lock: &AtomicU32, count: *mut u32, order: *mut u32) {
    while lock.compare_exchange_weak(0, 1, Acquire, Relaxed).is_err() {}
    *order.add(*count as usize) = index() as u32;
    *count += 1;
    lock.store(0, Release);
}

#[repr(C)]
struct Narrow {
    counts: [AtomicU8; 6],
    least: AtomicI16,
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn narrow_atomics(values: *const i16, narrow: &Narrow) {
    let value = *values.add(index());
    narrow.counts[value.rem_euclid(6) as usize].fetch_add(7, SeqCst);
    narrow.least.fetch_min(value, AcqRel);
}

/// The thread that finishes last adds up what all have written.
#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn last_thread(squares: *mut u32, finished: &AtomicU32, total: *mut u32) {
    *squares.add(index()) = index().pow(2) as u32;
    fence(Release);
    if finished.fetch_add(1, Relaxed) as usize == count() - 1 {
        fence(Acquire);
        *total = (0..count()).map(|i| *squares.add(i)).sum();
    }
}

#[unsafe(no_mangle)]
unsafe extern "ptx-kernel" fn remainders(xs: *const f64, ys: *const f64, out: *mut f64) {
    let (x, y) = (*xs.add(index()), *ys.add(index()));
    store_rows(out, [x % y, f64::from(x as f32 % y as f32)]);
}
