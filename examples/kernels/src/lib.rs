//! The kernels that `configs/release-sm90.yaml` compiles and launches.

#![no_std]

pub mod matmul;
pub mod reduce;
pub mod summarize;
pub mod vecadd;
