// shapes: 1x1x1x1
use crate::elements::*;

#[cuda_device::kernel]
pub fn copy(a: &[u32], p: &mut [u32], o: usize) {
    p[0] = a[o].wrapping_add(12345);
}
