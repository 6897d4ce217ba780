//! Running sums along each row of a matrix, one row in each block.

use cuda_device::{SharedArray, kernel, thread, warp};

const THREADS: usize = 256;
const WARPS: usize = THREADS / 32;

/// Blocks have 256 threads.
#[kernel]
pub fn scan(width: u32, values: &[u32], sums: &mut [u32]) {
    static mut WARP_TOTALS: SharedArray<u32, WARPS> = SharedArray::UNINIT;
    let width = width as usize;
    let me = thread::threadIdx_x() as usize;
    let (my_warp, lane) = (me / 32, me % 32);
    let first = thread::blockIdx_x() as usize * width;

    let mut carry = 0;
    for start in (0..width).step_by(THREADS) {
        let col = start + me;
        let mut sum = if col < width { values[first + col] } else { 0 };
        for distance in [1, 2, 4, 8, 16] {
            let earlier = warp::shuffle_up(sum, distance);
            if lane >= distance as usize {
                sum += earlier;
            }
        }
        if lane == 31 {
            // SAFETY: one lane of each warp writes that warp's element.
            unsafe { WARP_TOTALS[my_warp] = sum };
        }
        thread::sync_threads();
        sum += carry;
        for other in 0..WARPS {
            // SAFETY: nobody writes between the two barriers.
            let total = unsafe { WARP_TOTALS[other] };
            if other < my_warp {
                sum += total;
            }
            carry += total;
        }
        if col < width {
            sums[first + col] = sum;
        }
        thread::sync_threads();
    }
}
