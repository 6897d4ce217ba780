//! Checks ahead of a loop, which reach ptxas as `brkpt`.

use cuda_device::{DisjointSlice, kernel};

#[kernel]
fn row_sums(width: u32, divisor: u32, values: &[u32], mut sums: DisjointSlice<u32>) {
    let Some((sum, index)) = sums.get_mut_indexed() else { return };
    let width = width as usize;
    let row = &values[index.get() * width..][..width];
    *sum = row.iter().fold(values[index.get()] / divisor, |sum, value| sum.wrapping_add(*value));
}
