//! Kernels that meet in every way that two parts of one module can.
#![no_std]
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use cuda_device::{ConstantMemory, DynamicSharedArray, SharedArray, constant, kernel};

static VISITS: AtomicU32 = AtomicU32::new(100);
#[constant]
static SCALE: ConstantMemory<u32> = ConstantMemory::new(1);
static PRIMES: [u32; 8] = [2, 3, 5, 7, 11, 13, 17, 19];
static mut SEEN: *const [u32; 8] = core::ptr::null();
static mut SHAPE: &dyn Shape = &Square(1);
static mut TILE: SharedArray<u32, 1> = SharedArray::UNINIT;

trait Shape: Sync {
    fn area(&self, more: u8, twice: bool) -> (u64, u32);
    fn is_square(&self) -> bool;
}

struct Square(u32);
struct Strip(u32);

impl Shape for Square {
    fn area(&self, more: u8, twice: bool) -> (u64, u32) {
        (u64::from(self.0 * self.0) << u32::from(twice), u32::from(more))
    }
    fn is_square(&self) -> bool {
        true
    }
}

impl Shape for Strip {
    // It reads the shared memory of the kernel that calls it.
    fn area(&self, more: u8, twice: bool) -> (u64, u32) {
        let width =
            unsafe { (&raw const TILE).cast::<u32>().read() + DynamicSharedArray::<u32>::get().read() };
        (u64::from(self.0 * width) << u32::from(twice), u32::from(more) + VISITS.fetch_add(1000, Relaxed))
    }
    fn is_square(&self) -> bool {
        false
    }
}

#[inline(never)]
fn prime(n: u32) -> u32 {
    PRIMES[n as usize % 8] * *SCALE.get_ref()
}

#[inline(never)]
fn fibonacci(n: u32) -> u32 {
    if n < 2 { n } else { fibonacci(n - 1) + fibonacci(n - 2) }
}

#[kernel]
unsafe fn store(n: u32, out: *mut u32) {
    unsafe {
        SHAPE = &Strip(6);
        SEEN = &PRIMES;
        *out = VISITS.fetch_add(prime(n), Relaxed) + fibonacci(n);
    }
}

#[kernel]
unsafe fn call(n: u32, out: *mut [u32; 5]) {
    unsafe {
        (&raw mut TILE).cast::<u32>().write(n);
        DynamicSharedArray::<u32>::get().write(3);
        let shape = SHAPE;
        let (area, more) = shape.area(n as u8, n > 3);
        let same_table = core::ptr::eq(SEEN, &PRIMES);
        *out = [area as u32, more, shape.is_square().into(), same_table.into(), prime(n) + fibonacci(n)];
    }
}

#[kernel]
unsafe fn scale(x: f32, out: *mut f32) {
    unsafe { *out = x * x + 1.0 }
}
