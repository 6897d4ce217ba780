//! Pointers to foreign functions, made at run time and in a static.

use core::hint::black_box;

unsafe extern "C" {
    safe fn floor(x: f64) -> f64;
    safe fn sqrt(x: f64) -> f64;
    safe fn fmodf(x: f32, y: f32) -> f32;
    fn malloc(size: usize) -> *mut core::ffi::c_void;
    fn free(pointer: *mut core::ffi::c_void);
}

static UNARY: [extern "C" fn(f64) -> f64; 2] = [floor, sqrt];

pub fn run(x: u64) -> u64 {
    let remainder: extern "C" fn(f32, f32) -> f32 = black_box(fmodf);
    let allocate: unsafe extern "C" fn(_) -> _ = black_box(malloc);
    let release: unsafe extern "C" fn(_) = black_box(free);
    let stored = unsafe {
        let cell = allocate(8).cast::<u64>();
        cell.write_volatile(!x);
        let value = cell.read_volatile();
        release(cell.cast());
        value
    };
    digest!(UNARY[x as usize % 2](x as f64 / 3.0), remainder(x as f32, 7.5), stored)
}
