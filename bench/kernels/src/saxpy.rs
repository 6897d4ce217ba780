//! `y = a * x + y`, four elements in each thread.

use cuda_device::vector::F32x4;
use cuda_device::{DisjointSlice, kernel};

#[kernel]
pub fn saxpy(a: f32, x: &[F32x4], mut y: DisjointSlice<F32x4>) {
    if let Some((y, index)) = y.get_mut_indexed() {
        for (y, x) in y.0.iter_mut().zip(x[index.get()].0) {
            *y += a * x;
        }
    }
}
