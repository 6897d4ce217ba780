//! Threads of a warp recurse to different depths, then meet at a barrier. No check stands between, since a
//! branch to a trap would itself make ptxas careful.

use cuda_device::{SharedArray, kernel, thread};

#[inline(never)]
fn ping(n: u32) -> u32 {
    if n == 0 { 1 } else { pong(n - 1).rotate_left(3) ^ n }
}

#[inline(never)]
fn pong(n: u32) -> u32 {
    if n == 0 { 2 } else { ping(n - 1).rotate_left(5) ^ n }
}

#[kernel]
pub unsafe fn mirror_after_recursion(depths: *const u32, out: *mut u32) {
    static mut TILE: SharedArray<u32, 64> = SharedArray::UNINIT;
    let me = thread::threadIdx_x() as usize % 64;
    unsafe {
        TILE[me] = ping(*depths.add(me));
        thread::sync_threads();
        *out.add(me) = TILE[63 - me];
    }
}
