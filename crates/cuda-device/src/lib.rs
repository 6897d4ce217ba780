//! What a CUDA kernel written in Rust imports.
//!
//! ```
//! use cuda_device::{DisjointSlice, kernel, thread};
//!
//! #[kernel]
//! fn scale(factor: f32, input: &[f32], mut output: DisjointSlice<f32>) {
//!     let index = thread::index_1d();
//!     let i = index.get();
//!     if let Some(element) = output.get_mut(index) {
//!         *element = factor * input[i];
//!     }
//! }
//! ```
//!
//! Everything here also compiles for the host, where a device operation panics.
//!
//! On the GPU, `f32` and `f64` have all of `std`'s stable methods, such as `sqrt` and `sin`, with no import.
//! So has `f16`.

#![no_std]
#![warn(missing_docs)]
#![cfg_attr(target_arch = "nvptx64", feature(core_intrinsics, rustc_attrs), allow(internal_features))]
#![cfg_attr(has_f16, feature(f16))]

// Outside the GPU the float methods are std's, and a `no_std` kernel crate sees them once std is loaded.
#[cfg(not(target_arch = "nvptx64"))]
extern crate std;

#[cfg(not(target_arch = "nvptx64"))]
#[doc(hidden)]
#[path = "host.rs"]
pub mod __host;
#[doc(hidden)]
#[path = "kernel_support.rs"]
pub mod __kernel;
pub mod access;
pub mod async_copy;
pub mod atomic;
pub mod barrier;
pub mod bf16;
pub mod bf16x2;
pub mod cluster;
pub mod config;
pub mod constant;
pub mod convert;
pub mod cooperative_groups;
pub mod cusimd;
pub mod debug;
pub mod disjoint;
pub mod dotprod;
pub mod f16;
pub mod f16x2;
pub mod fence;
pub mod float;
#[cfg(target_arch = "nvptx64")]
mod float_methods;
pub mod grid;
mod index;
mod inline_ptx;
mod instructions;
mod intrinsics;
mod launch_context;
#[doc(hidden)]
pub mod print;
pub mod prmt;
pub mod shared;
pub mod swizzle;
pub mod tcgen05;
pub mod thread;
pub mod tma;
pub mod uniform;
#[doc(hidden)]
pub mod unroll;
pub mod vector;
pub mod view;
pub mod warp;
pub mod wgmma;
pub mod wmma;

pub use barrier::{
    Barrier, BarrierKind, BarrierToken, GeneralBarrier, Invalidated, ManagedBarrier, Ready, TmaBarrier,
    Uninit,
};
pub use constant::ConstantMemory;
pub use cuda_macros::{
    cluster_launch, constant, cooperative_launch, cuda_module, device, kernel, launch_bounds, launch_contract,
};
pub use cusimd::CuSimd;
pub use disjoint::DisjointSlice;
pub use shared::{DynamicSharedArray, SharedArray};
pub use thread::*;
pub use tma::TmaDescriptor;
pub use uniform::Uniform;
pub use view::*;

/// The engine refuses any other number than its own. Raise both when the crates and the engine change together:
/// an intrinsic, the runtime's records, or what the macros tell the exporter.
#[doc(hidden)]
pub fn cuda_oxide_interface_1() {}

/// What `ptx_asm!` expands to.
#[doc(hidden)]
pub mod __ptx {
    pub use crate::inline_ptx::{Code, Effects, cuda_oxide_intrinsic_ptx};
    pub use cuda_macros::ptx_asm as expand;
}
