//! A kernel whose memory traffic is easy to work out.

use cuda_device::{DisjointSlice, kernel};

#[inline(never)]
fn sum(values: &[u32]) -> u32 {
    let mut total = 0;
    for value in values {
        total += *value;
    }
    total
}

/// Each thread adds up one row of `table`, and scales the sum.
#[kernel]
pub fn row_sums(table: &[u32], width: usize, scales: &[u16], mut sums: DisjointSlice<u32>) {
    if let Some((out, index)) = sums.get_mut_indexed() {
        let row = index.get();
        let total = sum(&table[row * width..][..width]);
        let scale = scales[row];
        *out = total * u32::from(scale);
    }
}
