//! A matrix product that stages tiles in shared memory.

use cuda_device::{DisjointSlice, Runtime2DIndex, SharedArray, kernel, thread};

const TILE: usize = 16;

/// A row-major matrix that reads as zero beyond its edges, so that its size need not be a multiple of the tile.
struct Padded<'a> {
    elements: &'a [f32],
    rows: usize,
    cols: usize,
}

impl Padded<'_> {
    fn at(&self, row: usize, col: usize) -> f32 {
        if row < self.rows && col < self.cols { self.elements[row * self.cols + col] } else { 0.0 }
    }
}

/// `c = a × b`, where `a` is `m × k`, `b` is `k × n`, and `n` is the row width of `c`.
///
/// Launch it with one thread for each element of `c`, in blocks of 16 × 16.
#[kernel]
pub fn matmul(m: u32, k: u32, a: &[f32], b: &[f32], mut c: DisjointSlice<f32, Runtime2DIndex>) {
    static mut A_TILE: SharedArray<[f32; TILE], TILE> = SharedArray::UNINIT;
    static mut B_TILE: SharedArray<[f32; TILE], TILE> = SharedArray::UNINIT;
    assert!(thread::blockDim_x() as usize == TILE && thread::blockDim_y() as usize == TILE);

    let a = Padded { elements: a, rows: m as usize, cols: k as usize };
    let b = Padded { elements: b, rows: k as usize, cols: c.row_width() as usize };
    let (row, col) = (thread::index_2d_row(), thread::index_2d_col());
    let (y, x) = (row % TILE, col % TILE);

    // Threads beyond the edge of `c` stay in the loop: they load their share, and the barriers wait for them.
    let mut dot = 0.0;
    for start in (0..a.cols).step_by(TILE) {
        // SAFETY: each thread writes its own element of each tile.
        unsafe {
            A_TILE[y][x] = a.at(row, start + x);
            B_TILE[y][x] = b.at(start + y, col);
        }
        thread::sync_threads();
        for i in 0..TILE {
            // SAFETY: the tiles are full, and nobody writes to them between the two barriers.
            dot += unsafe { A_TILE[y][i] * B_TILE[i][x] };
        }
        thread::sync_threads();
    }

    if let Some(element) = thread::index_2d_runtime(&c).and_then(|index| c.get_mut(index)) {
        *element = dot;
    }
}
