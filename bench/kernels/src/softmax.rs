//! The softmax of each row of a matrix, one row in each warp.

use cuda_device::{kernel, thread, warp};

fn across_warp(mut value: f32, combine: impl Fn(f32, f32) -> f32) -> f32 {
    for distance in [16, 8, 4, 2, 1] {
        value = combine(value, warp::shuffle_xor_f32(value, distance));
    }
    value
}

#[kernel]
pub fn softmax(rows: u32, width: u32, input: &[f32], output: &mut [f32]) {
    let me = thread::index_1d().get();
    let (row, lane, width) = (me / 32, me % 32, width as usize);
    if row >= rows as usize {
        return;
    }
    let input = &input[row * width..][..width];
    let mine = (lane..width).step_by(32);

    let max = across_warp(mine.clone().map(|i| input[i]).fold(f32::NEG_INFINITY, f32::max), f32::max);
    let sum = across_warp(mine.clone().map(|i| (input[i] - max).exp()).sum(), |a, b| a + b);
    let scale = 1.0 / sum;
    for i in mine {
        output[row * width + i] = (input[i] - max).exp() * scale;
    }
}
