//! What can be seen without a GPU: the layouts that the compiler relies on, and what `#[kernel]` leaves behind.

#![deny(warnings)]

use cuda_device::atomic::{AtomicOrdering, BlockAtomicF64, DeviceAtomicU32};
use cuda_device::{DisjointSlice, Runtime2DIndex, SharedArray, device, kernel};

#[device]
fn double<T: Copy + core::ops::Add<Output = T>>(x: T) -> T {
    x + x
}

#[kernel]
fn scale(mut scale: u32, (a, b): (u32, u32), #[cfg(false)] absent: u8, out: &mut [u32]) {
    scale = double(scale);
    out[0] = scale * a + b;
}

#[kernel]
unsafe fn copy<'a, 'b: 'a>(from: &'b [u8], to: *mut &'a u8) {
    unsafe { *to = &from[0] };
}

#[kernel]
fn never_called_and_not_dead_code() {}

#[test]
fn a_kernel_and_its_entry_are_the_same_function() {
    let mut out = [0; 2];
    scale(3, (10, 1), &mut out);
    cuda_oxide_kernel_scale(4, (10, 2), &mut out[1..]);
    assert_eq!(out, [61, 82]);

    let mut byte = &0;
    unsafe { cuda_oxide_kernel_copy(&[9], &raw mut byte) };
    assert_eq!(*byte, 9);
}

#[test]
fn a_slice_is_pointer_then_length_then_width() {
    let mut data = [0u16; 6];
    let pointer = data.as_mut_ptr();
    let rows = unsafe { DisjointSlice::<_, Runtime2DIndex>::from_raw_parts_with_space(pointer, 6, 3) };
    let words = (&raw const rows).cast::<usize>();
    assert_eq!(unsafe { (*words, *words.add(1), *words.add(2).cast::<u32>()) }, (pointer as usize, 6, 3));
    assert_eq!((rows.len(), rows.row_width()), (6, 3));
    assert_eq!(size_of::<DisjointSlice<u16>>(), 16);
}

#[test]
fn shared_arrays_and_atomics_are_only_their_values() {
    static mut CELLS: SharedArray<u16, 5, 64> = SharedArray::UNINIT;
    unsafe { CELLS[4] = 7 };
    assert_eq!(unsafe { *(&raw const CELLS).cast::<u16>().add(4) }, 7);
    assert_eq!(size_of::<SharedArray<u16, 5, 64>>(), 10);
    assert_eq!((size_of::<BlockAtomicF64>(), align_of::<BlockAtomicF64>()), (8, 8));
}

#[test]
#[should_panic(expected = "index out of bounds")]
fn a_shared_array_checks_its_index() {
    static mut CELLS: SharedArray<u16, 5> = SharedArray::UNINIT;
    unsafe { CELLS[5] = 7 };
}

#[test]
#[should_panic(expected = "called on the host")]
fn a_device_operation_panics() {
    cuda_device::index_1d().get();
}

#[test]
#[should_panic(expected = "an atomic load cannot be")]
fn a_load_cannot_release() {
    DeviceAtomicU32::new(0).load(AtomicOrdering::Release);
}

#[test]
#[should_panic(expected = "an atomic store cannot be")]
fn a_store_cannot_acquire() {
    DeviceAtomicU32::new(0).store(1, AtomicOrdering::AcqRel);
}
