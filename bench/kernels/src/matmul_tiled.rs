//! A matrix product that stages tiles in shared memory.

use cuda_device::{SharedArray, kernel, thread};

const TILE: usize = 16;

/// `c = a × b`, where `a` is `m × k` and `b` is `k × n`. Blocks are 16 × 16.
#[kernel]
pub fn matmul_tiled(m: u32, n: u32, k: u32, a: &[f32], b: &[f32], c: &mut [f32]) {
    static mut A_TILE: SharedArray<[f32; TILE], TILE> = SharedArray::UNINIT;
    static mut B_TILE: SharedArray<[f32; TILE], TILE> = SharedArray::UNINIT;
    let (m, n, k) = (m as usize, n as usize, k as usize);
    let (x, y) = (thread::threadIdx_x() as usize, thread::threadIdx_y() as usize);
    let row = thread::blockIdx_y() as usize * TILE + y;
    let col = thread::blockIdx_x() as usize * TILE + x;

    let mut dot = 0.0;
    for start in (0..k).step_by(TILE) {
        let from_a = if row < m && start + x < k { a[row * k + start + x] } else { 0.0 };
        let from_b = if start + y < k && col < n { b[(start + y) * n + col] } else { 0.0 };
        // SAFETY: each thread writes its own element of each tile.
        unsafe { (A_TILE[y][x], B_TILE[y][x]) = (from_a, from_b) };
        thread::sync_threads();
        for i in 0..TILE {
            // SAFETY: the tiles are full, and nobody writes to them between the two barriers.
            dot += unsafe { A_TILE[y][i] * B_TILE[i][x] };
        }
        thread::sync_threads();
    }
    if row < m && col < n {
        c[row * n + col] = dot;
    }
}
