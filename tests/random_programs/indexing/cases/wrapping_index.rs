// In a slice this long every check passes, but the index still wraps, so it must not become a wide counter.
// shapes: 1x1x1x1
use crate::elements::*;

#[cuda_device::kernel]
pub fn wrapping_index(a: &[u8], p: &mut [u64], n: u32, lo: u32) {
    for i in 0..n {
        p[0] = p[0] * 31 + a[(lo + i) as usize].word();
    }
}
