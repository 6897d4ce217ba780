//! The benchmark's kernels. Each file also compiles alone, and has a twin in `../twins`.

#![no_std]

pub mod black_scholes;
pub mod fir;
pub mod histogram;
pub mod matmul_naive;
pub mod matmul_tiled;
pub mod nbody;
pub mod path_tracer;
pub mod reduce;
pub mod saxpy;
pub mod scan;
pub mod sha256;
pub mod softmax;
pub mod spmv;
pub mod stencil;
pub mod transpose;
pub mod vecadd;
