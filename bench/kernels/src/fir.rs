//! A FIR filter: each thread loops over a small table of taps.

use cuda_device::{DisjointSlice, kernel};

/// `signal` has `taps.len() - 1` more elements than `output`.
#[kernel]
pub fn fir(signal: &[f32], taps: &[f32], mut output: DisjointSlice<f32>) {
    if let Some((output, index)) = output.get_mut_indexed() {
        let mut sum = 0.0;
        for (j, tap) in taps.iter().enumerate() {
            sum += tap * signal[index.get() + j];
        }
        *output = sum;
    }
}
