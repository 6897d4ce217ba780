//! Kernels whose relative cost is known without timing them.

use cuda_device::{DisjointSlice, kernel};

/// Each step needs the one before and no memory, so the work is in proportion to `steps`.
#[kernel]
pub fn spin(steps: u32, mut out: DisjointSlice<u32>) {
    if let Some((word, index)) = out.get_mut_indexed() {
        let mut x = index.get() as u32 | 1;
        for _ in 0..steps {
            x ^= x << 13;
            x ^= x >> 17;
            x ^= x << 5;
        }
        *word = x;
    }
}

/// Bound by memory.
#[kernel]
pub fn copy(from: &[u32], mut to: DisjointSlice<u32>) {
    if let Some((word, index)) = to.get_mut_indexed() {
        *word = from[index.get()];
    }
}
