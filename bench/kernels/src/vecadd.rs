//! One addition in each thread.

use cuda_device::{DisjointSlice, kernel};

#[kernel]
pub fn vecadd(a: &[f32], b: &[f32], mut c: DisjointSlice<f32>) {
    if let Some((sum, index)) = c.get_mut_indexed() {
        *sum = a[index.get()] + b[index.get()];
    }
}
