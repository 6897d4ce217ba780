//! The benchmark's kernels for stock rustc's `nvptx64-nvidia-cuda` target, with the part of `cuda-device`
//! that they use written over `core::arch`. Six are left out: that target has no statics in shared memory,
//! and no `exp` or `ln`.

#![no_std]
#![feature(abi_ptx, asm_experimental_arch, core_intrinsics, macro_attr, rustc_attrs, stdarch_nvptx)]
#![allow(internal_features)]

extern crate self as cuda_device;

mod device;
mod entry;

pub use device::*;

#[path = "../../kernels/src"]
mod kernels {
    mod fir;
    mod matmul_naive;
    mod nbody;
    #[allow(dead_code)] // Only the host makes a `Material`.
    mod path_tracer;
    mod reduce;
    mod saxpy;
    mod sha256;
    mod spmv;
    mod stencil;
    mod vecadd;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    core::intrinsics::abort()
}
