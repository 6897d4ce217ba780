//! The cases that the features choose: kernels on the device, and functions for the oracle on the host.

#![no_std]
#![allow(dead_code, unused_macros)]

#[macro_use]
#[path = "../../language/support.rs"]
mod support;

mod data;

#[cfg(feature = "libm")]
#[path = "../cases/libm.rs"]
pub mod libm;

macro_rules! cases {
    ($($feature:literal $name:ident $path:literal,)*) => {
        $(#[cfg(feature = $feature)] #[path = $path] mod $name;)*

        pub const CASES: &[(&str, fn(u64) -> u64)] = &[$(#[cfg(feature = $feature)] ($feature, $name::run)),*];

        $(
            #[cfg(all(target_os = "cuda", feature = $feature))]
            #[cuda_device::kernel]
            fn case(inputs: &[u64], mut results: cuda_device::DisjointSlice<u64>) {
                if let Some((result, index)) = results.get_mut_indexed() {
                    *result = $name::run(inputs[index.get()]);
                }
            }
        )*
    };
}

cases! {
    "blake3" blake3 "../cases/blake3.rs",
    "curve25519-dalek" curve25519_dalek "../cases/curve25519-dalek.rs",
    "glam" glam "../cases/glam.rs",
    "half" half "../cases/half.rs",
    "heapless" heapless "../cases/heapless.rs",
    "nalgebra" nalgebra "../cases/nalgebra.rs",
    "num-complex" num_complex "../cases/num-complex.rs",
    "rand_chacha" rand_chacha "../cases/rand_chacha.rs",
    "sha2" sha2 "../cases/sha2.rs",
}
