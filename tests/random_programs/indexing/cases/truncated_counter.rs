// llc moved the step out of the index, though the counter's low half wraps.
// shapes: 1x1x1x1
use crate::elements::*;

#[cuda_device::kernel]
pub fn truncated_counter(a: &[u32], ix: &[u32], p: &mut [u64], lo: u32, hi: u32, o: u32) {
    let mut j = o as usize;
    for _ in lo..hi {
        j += 2;
        p[0] = p[0] * 31 + ix[j as u32 as usize].word() + fetch(a, j & 7).word();
    }
}
