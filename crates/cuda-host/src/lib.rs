//! Loads the kernels of a single-source program, and launches them with typed arguments.
//!
//! ```no_run
//! use cuda_core::{CudaContext, DeviceBuffer, LaunchConfig};
//!
//! #[cuda_host::cuda_module]
//! mod kernels {
//!     use cuda_device::{DisjointSlice, kernel};
//!
//!     #[kernel]
//!     pub fn apply<F: Fn(f32) -> f32 + Copy>(f: F, mut data: DisjointSlice<f32>) {
//!         if let Some((x, _)) = data.get_mut_indexed() {
//!             *x = f(*x);
//!         }
//!     }
//! }
//!
//! fn main() -> Result<(), Box<dyn std::error::Error>> {
//!     let context = CudaContext::new(0)?;
//!     let (stream, module) = (context.default_stream(), kernels::load(&context)?);
//!     let (mut data, factor) = (DeviceBuffer::from_host(&stream, &[1.0, 2.0])?, 3.0);
//!     // SAFETY: the kernel is sound in any geometry.
//!     unsafe { module.apply(&stream, LaunchConfig::for_num_elems(2), move |x| x * factor, &mut data) }?;
//!     assert_eq!(data.to_host_vec(&stream)?, [3.0, 6.0]);
//!     Ok(())
//! }
//! ```

#![warn(missing_docs, clippy::undocumented_unsafe_blocks)]

#[doc(hidden)]
#[path = "support.rs"]
pub mod __private;
mod addresses;
mod arguments;
#[cfg(feature = "async")]
mod asynchronous;
mod launch;
pub mod ltoir;
mod overlap;
mod requirement;
mod shape;

pub use arguments::{KernelArguments, KernelValue};
#[cfg(feature = "async")]
#[doc(hidden)]
pub use asynchronous::support as __async;
pub use cuda_core::EmbeddedModuleError;
#[doc(hidden)]
pub use cuda_device::__host::Entry;
pub use cuda_device::__host::{CudaKernel, GenericCudaKernel};
pub use cuda_macros::{cuda_launch, cuda_module};
pub use launch::KernelLaunch;
pub use ltoir::{LtoirError, load_kernel_module};
pub use shape::{DisjointArgument, PlaneSize, RowWidth, ShapeOf, SliceShape};
#[cfg(feature = "async")]
pub use {
    asynchronous::{AsyncKernelLaunch, OwnedAsyncKernelLaunch, OwnedDisjoint, PlaneSizeOwned, RowWidthOwned},
    cuda_async::slices::{KernelSliceArg, KernelSliceArgMut},
    cuda_macros::cuda_launch_async,
};

/// Keeps the items of `#[cuda_module]` that need the feature `async`.
#[cfg(feature = "async")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_async {
    ($($item:tt)*) => { $($item)* };
}

#[cfg(not(feature = "async"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_async {
    ($($item:tt)*) => {};
}

/// The device code that `cargo oxide` put in this program.
pub mod embedded {
    pub use cuda_core::EmbeddedModuleError;
    pub use cuda_core::embedded::{OwnedArtifactBundle, artifact_bundles_from_current_exe};
}
