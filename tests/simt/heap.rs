//! The device heap, from many threads at once, and the C functions that the device runtime supplies.

use alloc::alloc::{Layout, alloc, alloc_zeroed, dealloc, realloc};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ffi::{CStr, c_char, c_int, c_void};
use core::hint::black_box;

use cuda_device::{DisjointSlice, kernel};

/// Thread `i` gives the sum of the squares below `i % 50`.
#[kernel]
fn heap_vectors(mut sums: DisjointSlice<u32>) {
    if let Some((sum, index)) = sums.get_mut_indexed() {
        let mut squares = Vec::new();
        for i in 0..index.get() as u32 % 50 {
            squares.push(i * i);
        }
        *sum = black_box(squares).iter().sum();
    }
}

/// Thread `i` works with an alignment of `1 << i`, and gives its misalignments and the sum of its bytes.
#[kernel]
fn heap_alignments(mut results: DisjointSlice<[usize; 2]>) {
    let Some((result, index)) = results.get_mut_indexed() else { return };
    let layout = |size| Layout::from_size_align(size, 1 << index.get()).unwrap();
    unsafe {
        // So that the next block is likely to be a dirty one.
        let dirty = alloc(layout(37));
        dirty.write_bytes(0xFF, 37);
        dealloc(black_box(dirty), layout(37));

        let first = black_box(alloc_zeroed(layout(37)));
        first.add(30).write_bytes(3, 7);
        let grown = black_box(realloc(first, layout(37), 1000));
        let shrunk = black_box(realloc(grown, layout(1000), 35));
        let sum = (0..35).map(|i| usize::from(*shrunk.add(i))).sum();
        *result = [(first.addr() | grown.addr() | shrunk.addr()) % (1 << index.get()), sum];
        dealloc(shrunk, layout(35));
    }
}

/// The default heap is smaller than what all rounds take together.
#[kernel]
fn heap_reuse(out: &mut [u32]) {
    out[0] = (0..64).filter(|_| black_box(&mut Vec::<u8>::new()).try_reserve(1 << 20).is_ok()).count() as u32;
    out[1] = black_box(&mut Vec::<u8>::new()).try_reserve(1 << 30).is_ok().into();
}

static mut KEPT: Option<Box<[u32]>> = None;

#[kernel]
fn heap_keep(values: &[u32]) {
    unsafe { KEPT = Some(values.into()) };
}

#[kernel]
fn heap_take(out: &mut [u32]) {
    out.copy_from_slice(&unsafe { (&raw mut KEPT).replace(None) }.unwrap());
}

unsafe extern "C" {
    fn memcpy(to: *mut c_void, from: *const c_void, size: usize) -> *mut c_void;
    fn memmove(to: *mut c_void, from: *const c_void, size: usize) -> *mut c_void;
    fn memset(to: *mut c_void, byte: c_int, size: usize) -> *mut c_void;
    fn memcmp(left: *const c_void, right: *const c_void, size: usize) -> c_int;
}

#[kernel]
fn c_strings(text: &[u8], copy: &mut [u8], out: &mut [i32]) {
    let (from, to): (*const c_void, *mut c_void) = (text.as_ptr().cast(), copy.as_mut_ptr().cast());
    unsafe {
        memcpy(to, from, 6);
        memmove(to.byte_add(1), to, 4);
        memset(to.byte_add(6), 0x107, 2);
        out[0] = CStr::from_ptr(from.cast::<c_char>()).count_bytes() as i32;
        out[1] = memcmp(from, to, 1);
        out[2] = memcmp(from, to, 6).signum();
        out[3] = memcmp(to, from, 6).signum();
    }
}
