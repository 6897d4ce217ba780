//! A sum: along a grid-stride loop, across each warp, then by an atomic add.

use cuda_device::atomic::{AtomicOrdering, DeviceAtomicF32};
use cuda_device::vector::F32x4;
use cuda_device::{kernel, thread, warp};

#[kernel]
pub fn reduce(values: &[F32x4], total: &[DeviceAtomicF32]) {
    let threads = (thread::gridDim_x() * thread::blockDim_x()) as usize;
    let mut sum = 0.0;
    for i in (thread::index_1d().get()..values.len()).step_by(threads) {
        let F32x4([a, b, c, d]) = values[i];
        sum += (a + b) + (c + d);
    }
    for distance in [16, 8, 4, 2, 1] {
        sum += warp::shuffle_down_f32(sum, distance);
    }
    if thread::threadIdx_x().is_multiple_of(32) {
        total[0].fetch_add(sum, AtomicOrdering::Relaxed);
    }
}
