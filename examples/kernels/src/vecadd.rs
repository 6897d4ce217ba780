//! One thread for each element.

use cuda_device::{DisjointSlice, kernel};

/// `c = a + b`. The launch fails if `a` or `b` is shorter than `c`.
#[kernel]
pub fn vecadd(a: &[f32], b: &[f32], mut c: DisjointSlice<f32>) {
    if let Some((sum, index)) = c.get_mut_indexed() {
        let i = index.get();
        *sum = a[i] + b[i];
    }
}
