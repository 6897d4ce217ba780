//! Compiles a kernel crate to PTX from a build script, with rust-cuda's names and defaults.
//!
//! ```no_run
//! use std::path::PathBuf;
//!
//! use cuda_builder::{CudaBuilder, NvvmArch};
//!
//! let out = PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
//! CudaBuilder::new("kernels").arch(NvvmArch::Compute80).copy_to(out.join("kernels.ptx")).build().unwrap();
//! ```
//!
//! The work is done by the program `oxide-pipeline`: the one under `OXIDE_HOME`, or else on `PATH`. It has its
//! own Rust toolchain and target folder, so the calling cargo may be any stable one.
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod build;
mod builder;
mod choices;
mod engine;
mod environment;
mod error;
mod hints;
#[path = "../../cuda-bindings/src/home.rs"]
mod home;
mod watch;

pub use builder::CudaBuilder;
pub use choices::{Backend, DebugInfo, EmitOption};
pub use error::CudaBuilderError;
pub use hints::LoadHints;
pub use nvvm::{self, NvvmArch};
