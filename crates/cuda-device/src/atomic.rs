//! Atomics with a scope, in global or shared memory.
//!
//! An operation is atomic among the threads of its scope: one block for `Block*`, the GPU for `Device*`, and also
//! the host and other GPUs for `System*`. A kernel can take a slice of atomics where the host passes plain numbers.
//!
//! ```
//! use cuda_device::atomic::{AtomicOrdering, DeviceAtomicU32};
//! use cuda_device::{kernel, thread};
//!
//! #[kernel]
//! fn histogram(bytes: &[u8], counts: &[DeviceAtomicU32]) {
//!     if let Some(&byte) = bytes.get(thread::index_1d().get()) {
//!         counts[usize::from(byte)].fetch_add(1, AtomicOrdering::Relaxed);
//!     }
//! }
//! ```

use core::cell::UnsafeCell;

use crate::intrinsics::ordering::{ACQ_REL, ACQUIRE, RELAXED, RELEASE, SEQ_CST};
use crate::intrinsics::scope::{BLOCK, DEVICE, SYSTEM};
use crate::intrinsics::*;
use AtomicOrdering::{AcqRel, Acquire, Relaxed, Release, SeqCst};

/// How an atomic operation orders the memory accesses around it. The meanings are those of `core`'s `Ordering`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AtomicOrdering {
    /// Orders nothing else.
    Relaxed,
    /// Later accesses stay after the operation's load.
    Acquire,
    /// Earlier accesses stay before the operation's store.
    Release,
    /// Both `Acquire` and `Release`.
    AcqRel,
    /// `AcqRel`, and all threads in scope see `SeqCst` operations in one order.
    SeqCst,
}

/// Evaluates `$call` with the constant `$name` set to `$order`. Only the listed orderings are instantiated.
macro_rules! with_ordering {
    ($name:ident = $order:expr, any => $call:expr) => {
        with_ordering!($name = $order, [Acquire ACQUIRE, Release RELEASE, AcqRel ACQ_REL] => $call)
    };
    ($name:ident = $order:expr, load => $call:expr) => {
        with_ordering!($name = $order, [Acquire ACQUIRE] => $call, "an atomic load cannot be Release or AcqRel")
    };
    ($name:ident = $order:expr, store => $call:expr) => {
        with_ordering!($name = $order, [Release RELEASE] => $call, "an atomic store cannot be Acquire or AcqRel")
    };
    ($name:ident = $order:expr, [$($variant:ident $value:ident),*] => $call:expr $(, $otherwise:literal)?) => {
        match $order {
            Relaxed => { const $name: u32 = RELAXED; $call }
            $($variant => { const $name: u32 = $value; $call })*
            SeqCst => { const $name: u32 = SEQ_CST; $call }
            $(_ => panic!($otherwise),)?
        }
    };
}

macro_rules! updates {
    ($value:ty, $scope:ident: $(#[$doc:meta] $name:ident = $intrinsic:ident;)*) => {$(
        #[$doc]
        #[inline(always)]
        pub fn $name(&self, v: $value, order: AtomicOrdering) -> $value {
            // SAFETY: the cell is valid, and every access to it is atomic.
            unsafe { with_ordering!(ORDER = order, any => $intrinsic::<$value, ORDER, $scope>(self.0.get(), v)) }
        }
    )*};
}

macro_rules! atomics {
    ($value:ty: $($name:ident in $scope:ident),*) => {$(
        #[doc = concat!("An atomic `", stringify!($value), "` with `", stringify!($scope), "` scope.")]
        #[repr(transparent)]
        pub struct $name(UnsafeCell<$value>);

        // SAFETY: every access through a shared reference is atomic.
        unsafe impl Sync for $name {}

        impl $name {
            /// An atomic that holds `v`.
            #[inline(always)]
            pub const fn new(v: $value) -> Self {
                Self(UnsafeCell::new(v))
            }

            /// Views the number at `ptr` as an atomic.
            ///
            /// # Safety
            /// `ptr` must be aligned, and valid for reads and writes during `'a`. An access that is not atomic, or
            /// that comes from outside the scope, must not race with these.
            #[inline(always)]
            pub const unsafe fn from_ptr<'a>(ptr: *mut $value) -> &'a Self {
                // SAFETY: the layouts are the same, and the caller promises the rest.
                unsafe { &*ptr.cast() }
            }

            /// Reads the value. Panics if `order` is `Release` or `AcqRel`.
            #[inline(always)]
            pub fn load(&self, order: AtomicOrdering) -> $value {
                use cuda_oxide_intrinsic_atomic_load as load;
                // SAFETY: the cell is valid, and every access to it is atomic.
                unsafe { with_ordering!(ORDER = order, load => load::<$value, ORDER, $scope>(self.0.get())) }
            }

            /// Writes `v`. Panics if `order` is `Acquire` or `AcqRel`.
            #[inline(always)]
            pub fn store(&self, v: $value, order: AtomicOrdering) {
                use cuda_oxide_intrinsic_atomic_store as store;
                // SAFETY: the cell is valid, and every access to it is atomic.
                unsafe { with_ordering!(ORDER = order, store => store::<$value, ORDER, $scope>(self.0.get(), v)) }
            }

            updates! { $value, $scope:
                /// Adds `v` and returns the old value. An integer wraps.
                fetch_add = cuda_oxide_intrinsic_atomic_add;
                /// Subtracts `v` and returns the old value. An integer wraps.
                fetch_sub = cuda_oxide_intrinsic_atomic_sub;
                /// Writes `v` and returns the old value.
                swap = cuda_oxide_intrinsic_atomic_swap;
            }
        }
    )*};
}

macro_rules! integer_atomics {
    ($value:ty: $($name:ident in $scope:ident),*) => {$(
        atomics!($value: $name in $scope);

        impl $name {
            updates! { $value, $scope:
                /// Applies `& v` and returns the old value.
                fetch_and = cuda_oxide_intrinsic_atomic_and;
                /// Applies `| v` and returns the old value.
                fetch_or = cuda_oxide_intrinsic_atomic_or;
                /// Applies `^ v` and returns the old value.
                fetch_xor = cuda_oxide_intrinsic_atomic_xor;
                /// Keeps the smaller of the value and `v`, and returns the old value.
                fetch_min = cuda_oxide_intrinsic_atomic_min;
                /// Keeps the larger of the value and `v`, and returns the old value.
                fetch_max = cuda_oxide_intrinsic_atomic_max;
            }

            /// Writes `new` if the value is `current`. Returns the old value, as `Ok` if it wrote.
            ///
            /// Panics if `failure_order` is `Release` or `AcqRel`.
            #[inline(always)]
            pub fn compare_exchange(
                &self,
                current: $value,
                new: $value,
                success_order: AtomicOrdering,
                failure_order: AtomicOrdering,
            ) -> Result<$value, $value> {
                use cuda_oxide_intrinsic_atomic_compare_exchange as exchange;
                // SAFETY: the cell is valid, and every access to it is atomic.
                let (old, wrote) = unsafe {
                    with_ordering!(SUCCESS = success_order, any => with_ordering!(FAILURE = failure_order, load =>
                        exchange::<$value, SUCCESS, FAILURE, $scope>(self.0.get(), current, new)))
                };
                if wrote { Ok(old) } else { Err(old) }
            }
        }
    )*};
}

integer_atomics!(u32: BlockAtomicU32 in BLOCK, DeviceAtomicU32 in DEVICE, SystemAtomicU32 in SYSTEM);
integer_atomics!(i32: BlockAtomicI32 in BLOCK, DeviceAtomicI32 in DEVICE, SystemAtomicI32 in SYSTEM);
integer_atomics!(u64: BlockAtomicU64 in BLOCK, DeviceAtomicU64 in DEVICE, SystemAtomicU64 in SYSTEM);
integer_atomics!(i64: BlockAtomicI64 in BLOCK, DeviceAtomicI64 in DEVICE, SystemAtomicI64 in SYSTEM);
atomics!(f32: BlockAtomicF32 in BLOCK, DeviceAtomicF32 in DEVICE, SystemAtomicF32 in SYSTEM);
atomics!(f64: BlockAtomicF64 in BLOCK, DeviceAtomicF64 in DEVICE, SystemAtomicF64 in SYSTEM);
