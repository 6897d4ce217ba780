//! The CUDA Driver API, under the names that bindgen gives `cuda.h`. `cuda_core::sys` is this crate.
//!
//! A C enum is a `u32`, with a constant `<enum>_<VARIANT>` for each value. A function has the name of its symbol,
//! such as [`cuMemAlloc_v2`], and also the one that C code uses, [`cuMemAlloc`].
//!
//! Building needs no CUDA. The first call loads NVIDIA's driver or the CPU emulator: see [`library`]. If that fails,
//! or the library lacks the function, the call returns an error code, and [`failures`] has the reason.

#![warn(missing_docs, clippy::undocumented_unsafe_blocks)]

mod api;
pub mod failures;
mod home;
mod library;

pub use api::*;
pub use library::{Library, LoadError, home, homes, library, loaded_library};

include!("generated/errors.rs");

/// The name of a result, such as `"CUDA_ERROR_INVALID_VALUE"`. Needs no driver.
pub fn error_name(code: CUresult) -> Option<&'static str> {
    ERROR_NAMES.iter().find(|(known, _)| *known == code).map(|(_, name)| *name)
}
