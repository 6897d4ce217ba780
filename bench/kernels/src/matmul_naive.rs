//! A matrix product, one dot product in each thread.

use cuda_device::{kernel, thread};

/// `c = a × b`, where `a` is `m × k` and `b` is `k × n`.
#[kernel]
pub fn matmul_naive(m: u32, n: u32, k: u32, a: &[f32], b: &[f32], c: &mut [f32]) {
    let (m, n, k) = (m as usize, n as usize, k as usize);
    let (row, col) = (thread::index_2d_row(), thread::index_2d_col());
    if row < m && col < n {
        let mut dot = 0.0;
        for i in 0..k {
            dot += a[row * k + i] * b[i * n + col];
        }
        c[row * n + col] = dot;
    }
}
