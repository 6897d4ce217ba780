//! The smallest kernel crate: `vecadd` alone.

#![no_std]

#[path = "../../kernels/src/vecadd.rs"]
pub mod vecadd;
