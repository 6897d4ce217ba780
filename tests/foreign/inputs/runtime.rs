//! What a program for rustc's own target has to bring.

use core::alloc::{GlobalAlloc, Layout};
use core::arch::nvptx;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe { nvptx::trap() }
}

struct Heap;

#[global_allocator]
static HEAP: Heap = Heap;

unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        assert!(layout.align() <= 16);
        unsafe { nvptx::malloc(layout.size()).cast() }
    }

    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        unsafe { nvptx::free(block.cast()) }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn memcmp(a: *const u8, b: *const u8, length: usize) -> i32 {
    let difference = |i| unsafe { i32::from(*a.add(i)) - i32::from(*b.add(i)) };
    (0..length).map(difference).find(|&each| each != 0).unwrap_or(0)
}
