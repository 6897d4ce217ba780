//! A sum in three steps: within each thread, across each warp, then across the grid.

use cuda_device::atomic::{AtomicOrdering, DeviceAtomicF32};
use cuda_device::{kernel, thread, warp};

/// Adds all of `values` to `total[0]`. Launch it with any number of 1-D blocks of whole warps.
#[kernel]
pub fn reduce(values: &[f32], total: &[DeviceAtomicF32]) {
    let threads = thread::gridDim_x() as usize * thread::blockDim_x() as usize;
    let mut sum: f32 = values.iter().skip(thread::index_1d().get()).step_by(threads).sum();

    // Each step folds the upper half of the remaining lanes onto the lower half.
    for distance in [16, 8, 4, 2, 1] {
        sum += warp::shuffle_down_f32(sum, distance);
    }

    if warp::lane_id() == 0 {
        total[0].fetch_add(sum, AtomicOrdering::Relaxed);
    }
}
