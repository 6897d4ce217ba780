// A `#[global_allocator]` takes the place of the device heap, unless it was compiled for the host.
// RUN: %{launch} --set kernel=counted
// RUN: %{launch} --set kernel=not_counted --set target=host

use core::alloc::{GlobalAlloc, Layout};
use core::hint::black_box;

static mut ARENA: [u64; 8] = [0; 8];
static mut ASKED_FOR: usize = 0;

struct Arena;

unsafe impl GlobalAlloc for Arena {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { ASKED_FOR += layout.size() };
        (&raw mut ARENA).cast()
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

#[global_allocator]
static ALLOCATOR: Arena = Arena;

fn first_plus_count(first: u8) -> usize {
    usize::from(black_box(alloc::vec![first, 0, 0])[0]) + unsafe { ASKED_FOR }
}

#[cuda_device::kernel]
fn counted(out: &mut [usize]) {
    out[0] = first_plus_count(4);
}

#[cuda_device::kernel]
fn not_counted(out: &mut [usize]) {
    out[0] = first_plus_count(7);
}
