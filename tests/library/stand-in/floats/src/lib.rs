//! `std`'s unstable float methods. `cuda-device` has the stable ones.
//!
//! `coretests` turns on the feature `float_gamma`, so some crate must declare it.

#![no_std]
#![allow(internal_features)]
#![feature(f16, rustc_attrs, staged_api)]
#![unstable(feature = "float_gamma", issue = "none")]

extern crate cuda_device;

unsafe extern "C" {
    safe fn tgammaf(x: f32) -> f32;
    safe fn tgamma(x: f64) -> f64;
    safe fn lgammaf(x: f32) -> f32;
    safe fn lgamma(x: f64) -> f64;
}

macro_rules! gamma {
    ($($float:ty: $gamma:ident, $ln_gamma:ident;)*) => {$(
        impl $float {
            #[rustc_allow_incoherent_impl]
            pub fn gamma(self) -> Self {
                $gamma(self as _) as Self
            }

            #[rustc_allow_incoherent_impl]
            pub fn ln_gamma(self) -> (Self, i32) {
                ($ln_gamma(self as _) as Self, if $gamma(self as _).is_sign_negative() { -1 } else { 1 })
            }
        }
    )*};
}

gamma! {
    f16: tgammaf, lgammaf;
    f32: tgammaf, lgammaf;
    f64: tgamma, lgamma;
}
