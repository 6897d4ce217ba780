//! A sparse matrix in CSR form times a vector, one row in each warp.

use cuda_device::{kernel, thread, warp};

#[kernel]
pub fn spmv(starts: &[u32], columns: &[u32], values: &[f32], x: &[f32], y: &mut [f32]) {
    let me = thread::index_1d().get();
    let (row, lane) = (me / 32, me % 32);
    if row >= y.len() {
        return;
    }
    let mut sum = 0.0;
    for j in (starts[row] as usize + lane..starts[row + 1] as usize).step_by(32) {
        sum += values[j] * x[columns[j] as usize];
    }
    for distance in [16, 8, 4, 2, 1] {
        sum += warp::shuffle_down_f32(sum, distance);
    }
    if lane == 0 {
        y[row] = sum;
    }
}
