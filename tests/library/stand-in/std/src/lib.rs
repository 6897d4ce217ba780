//! As much of `std` as the library's test suites name, for one GPU thread.
//!
//! What a GPU cannot do panics. Nothing here may let a test pass without its checks.

#![no_std]
#![allow(internal_features, hidden_glob_reexports)]
#![feature(allocator_api, allocator_internals, core_intrinsics, decl_macro, float_gamma)]
#![feature(hashmap_internals, rustc_attrs)]
#![default_lib_allocator]

extern crate alloc as heap;
extern crate floats;

pub use core::*;

pub use heap::{borrow, boxed, fmt, format, rc, slice, str, string, vec};

pub mod hash;
mod printing;
pub mod sync;
mod system;
pub mod thread;

pub use printing::*;
pub use system::{env, fs, path, time};

/// rustc wants one for a program. The pipeline puts its own in its place.
#[panic_handler]
fn panic_handler(_: &core::panic::PanicInfo<'_>) -> ! {
    core::intrinsics::abort()
}

pub mod prelude {
    pub mod rust_2024 {
        pub use core::prelude::rust_2024::*;

        pub use heap::borrow::ToOwned;
        pub use heap::boxed::Box;
        pub use heap::format;
        pub use heap::string::{String, ToString};
        pub use heap::vec::Vec;

        pub use self::macros::vec;
        pub use crate::thread::thread_local;
        pub use crate::{dbg, eprint, eprintln, print, println};

        // A private module shadows the module `vec`, which leaves only the macro of that name.
        mod macros {
            pub use heap::*;
            mod vec {}
        }
    }
}

pub mod alloc {
    pub use heap::alloc::{Global as System, *};
}

pub mod collections {
    pub use heap::collections::*;

    pub type HashMap<K, V> = hashbrown::HashMap<K, V>;
    pub type HashSet<T> = hashbrown::HashSet<T>;
}

pub mod ffi {
    pub use core::ffi::*;

    pub use heap::ffi::*;

    pub use crate::path::Path as OsStr;
}

pub mod os {
    pub use core::ffi as raw;
}

pub mod task {
    pub use core::task::*;

    pub use heap::task::*;
}

pub mod panic {
    use core::any::Any;
    pub use core::panic::*;

    use heap::boxed::Box;

    /// A panic ends the launch, so a test that needs to catch one fails.
    pub fn catch_unwind<R>(action: impl FnOnce() -> R + UnwindSafe) -> crate::thread::Result<R> {
        Ok(action())
    }

    pub fn resume_unwind(_payload: Box<dyn Any + Send>) -> ! {
        panic!("a panic was resumed")
    }

    type Hook = Box<dyn Fn(&PanicInfo<'_>) + Send + Sync>;

    pub fn take_hook() -> Hook {
        Box::new(|_| {})
    }

    pub fn set_hook(_hook: Hook) {}
}
