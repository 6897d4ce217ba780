//! A 3 × 3 blur. The border is copied.

use cuda_device::{kernel, thread};

const WEIGHTS: [[f32; 3]; 3] = [[0.05, 0.1, 0.05], [0.1, 0.4, 0.1], [0.05, 0.1, 0.05]];

#[kernel]
pub fn stencil(width: u32, height: u32, input: &[f32], output: &mut [f32]) {
    let (width, height) = (width as usize, height as usize);
    let (row, col) = (thread::index_2d_row(), thread::index_2d_col());
    if row >= height || col >= width {
        return;
    }
    if row == 0 || col == 0 || row == height - 1 || col == width - 1 {
        output[row * width + col] = input[row * width + col];
        return;
    }
    let mut sum = 0.0;
    for (dy, weights) in WEIGHTS.iter().enumerate() {
        for (dx, weight) in weights.iter().enumerate() {
            sum += weight * input[(row + dy - 1) * width + col + dx - 1];
        }
    }
    output[row * width + col] = sum;
}
