//! Additions that move to the unit that multiplies: among many rotations, and under many conditions.

use cuda_device::{DisjointSlice, kernel};

#[inline(always)]
fn round([a, b, c]: [u32; 3]) -> [u32; 3] {
    let spread = |x: u32| x.rotate_right(6) ^ x.rotate_right(11) ^ x.rotate_right(25) ^ x >> 3;
    [spread(a).wrapping_add(spread(b)).wrapping_add(c).wrapping_add(0x9e37_79b9), a, b]
}

#[inline(always)]
fn four(state: [u32; 3]) -> [u32; 3] {
    round(round(round(round(state))))
}

#[kernel]
fn mix(seeds: &[[u32; 3]], mut out: DisjointSlice<[u32; 3]>) {
    let Some((out, index)) = out.get_mut_indexed() else { return };
    *out = four(four(four(four(seeds[index.get()]))));
}

/// The bits of a thread's index choose what it adds of each row, and the lowest is inverted.
#[kernel]
fn chosen_sums(count: u32, rows: &[[u32; 6]], mut out: DisjointSlice<u32>) {
    let Some((out, index)) = out.get_mut_indexed() else { return };
    let mut sum = 0u32;
    for row in 0..count as usize {
        for (bit, value) in rows[row].into_iter().enumerate() {
            if (index.get() >> bit & 1 == 1) != (bit == 0) {
                sum = sum.wrapping_add(value);
            }
        }
    }
    *out = sum;
}
