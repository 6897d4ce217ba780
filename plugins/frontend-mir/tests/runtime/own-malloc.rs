// A crate's own `malloc` may be built on the heap, which stays the driver's.
// RUN: %{launch} --set kernel=boxed

use alloc::alloc::{Layout, alloc};
use core::hint::black_box;

#[unsafe(no_mangle)]
unsafe extern "C" fn malloc(size: usize) -> *mut u8 {
    unsafe { alloc(Layout::from_size_align(size, 16).unwrap()) }
}

#[cuda_device::kernel]
fn boxed(out: &mut [u8]) {
    let byte = black_box(unsafe { malloc(1) });
    unsafe { *byte = 3 };
    out[0] = *black_box(alloc::boxed::Box::new(4)) + unsafe { *byte };
}
