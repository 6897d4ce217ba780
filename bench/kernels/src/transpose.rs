//! A matrix transpose through a tile of shared memory.

use cuda_device::{SharedArray, kernel, thread};

const TILE: usize = 64;
const BLOCK_ROWS: usize = 8;

/// Both sides are multiples of 64. A block of 64 × 8 threads moves one tile.
#[kernel]
pub fn transpose(rows: u32, cols: u32, input: &[f32], output: &mut [f32]) {
    static mut STAGED: SharedArray<[f32; TILE + 1], TILE> = SharedArray::UNINIT;
    let (rows, cols) = (rows as usize, cols as usize);
    let (x, y) = (thread::threadIdx_x() as usize, thread::threadIdx_y() as usize);
    let (left, top) = (thread::blockIdx_x() as usize * TILE, thread::blockIdx_y() as usize * TILE);

    for j in (0..TILE).step_by(BLOCK_ROWS) {
        let value = input[(top + y + j) * cols + left + x];
        // SAFETY: each thread writes elements of its own.
        unsafe { STAGED[y + j][x] = value };
    }
    thread::sync_threads();
    for j in (0..TILE).step_by(BLOCK_ROWS) {
        // SAFETY: the tile is full, and nobody writes to it after the barrier.
        output[(left + y + j) * rows + top + x] = unsafe { STAGED[x][y + j] };
    }
}
