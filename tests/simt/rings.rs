//! Mutable statics that point to each other keep, from one launch to the next, what kernels wrote.

use core::sync::atomic::{AtomicPtr, AtomicU32, Ordering::Relaxed};
use cuda_device::kernel;

struct Link {
    value: u32,
    next: *mut Link,
}
static mut FIRST: Link = Link { value: 1, next: &raw mut SECOND };
static mut SECOND: Link = Link { value: 20, next: &raw mut THIRD };
static mut THIRD: Link = Link { value: 300, next: &raw mut FIRST };

/// Adds one to the first link's value, then takes the link after it out of the ring.
#[kernel]
fn shrink_ring(out: &mut [u32]) {
    unsafe {
        let mut link = &raw mut FIRST;
        for cell in out {
            *cell = (*link).value;
            link = (*link).next;
        }
        FIRST.value += 1;
        FIRST.next = (*FIRST.next).next;
    }
}

/// One cycle, through an immutable static and a mutable one.
struct Owner(&'static Counter, u32);
struct Counter(AtomicPtr<Owner>, AtomicU32);
static OWNER: Owner = Owner(&COUNTER, 5);
static COUNTER: Counter = Counter(AtomicPtr::new((&raw const OWNER).cast_mut()), AtomicU32::new(0));

#[kernel]
fn count_through_owner(out: &mut [u32]) {
    let owner = unsafe { &*COUNTER.0.load(Relaxed) };
    owner.0.1.fetch_add(owner.1, Relaxed);
    out[0] = COUNTER.1.load(Relaxed);
}
