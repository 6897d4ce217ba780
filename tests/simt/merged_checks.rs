//! Runs of checks that become one. Each slice is the start of a longer buffer, so only its check can fail a launch.

use cuda_device::{DisjointSlice, kernel};

/// The sum of three rows of three, around `center`.
#[kernel]
fn window(center: usize, width: u32, len: usize, values: &[u32], out: &mut [u32]) {
    let values = &values[..len];
    let mut sum = 0;
    for row in 0..3usize {
        for col in 0..3 {
            let offset = row.wrapping_sub(1).wrapping_mul(width as usize).wrapping_add(col).wrapping_sub(1);
            sum += values[center.wrapping_add(offset)];
        }
    }
    out[0] = sum;
}

/// A stride of 64 bits can bring the last index back in bounds.
#[kernel]
fn strided(first: usize, stride: usize, len: usize, values: &[u32], out: &mut [u32]) {
    let at = |step: usize| values[..len][first.wrapping_add(stride.wrapping_mul(step))];
    out[0] = at(0) + at(1) + at(2);
}

#[kernel]
fn narrow_pair(first: u32, len: usize, values: &[u32], out: &mut [u32]) {
    let at = |step: u32| values[..len][first.wrapping_add(step) as usize];
    out[0] = at(0) + at(1);
}

/// An index of 2^63 or more can be in bounds.
#[kernel]
fn empty_elements(first: usize, len: usize, out: &mut [u32]) {
    let nothing = &[(); usize::MAX][..len];
    let ((), ()) = (nothing[first], nothing[first.wrapping_add(2)]);
    out[0] = 7;
}

/// Only some of this fits in 32 bits.
#[kernel]
fn past_32_bits(x: usize, bound: u32, out: &mut [u64]) {
    let bound = bound as usize;
    if x < bound {
        let results = [x + bound, x * bound, x << 1, bound - x, x.wrapping_sub(bound), bound / (x + 1)];
        out.copy_from_slice(&results.map(|result| result as u64));
    }
}

/// It also prefetches from `values`.
#[kernel]
fn streamed(values: &[u32], mut out: DisjointSlice<u32>) {
    if let Some((out, index)) = out.get_mut_indexed() {
        *out = values[index.get()] + values[index.get() + 1];
    }
}
