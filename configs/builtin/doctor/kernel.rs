//! The kernel that `oxide-pipeline doctor` compiles.

use cuda_device::{DisjointSlice, kernel};

#[kernel]
fn scale_add(a: &[f32], factor: f32, mut sums: DisjointSlice<f32>) {
    if let Some((sum, index)) = sums.get_mut_indexed() {
        *sum = a[index.get()] * factor + 1.0;
    }
}
