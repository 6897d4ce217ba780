//! Rust leaves these functions' last bit open, so each must be within one step of the `f32` function's result.
#![feature(f16)]

use crate::support::mix;

fn is_close(half: f16, single: f32) -> bool {
    let rounded = single as f16;
    (rounded.next_down()..=rounded.next_up()).contains(&half) || (half.is_nan() && single.is_nan())
}

macro_rules! compare {
    ($a:ident: $($function:ident($($b:ident)?)),*) => {
        digest!($(is_close($a.$function($($b)?), ($a as f32).$function($($b as _)?))),*)
    };
}

pub fn run(x: u64) -> u64 {
    let a = f16::from_bits(x as u16 ^ (mix(0, x) as u16 & 0x3c00));
    let (b, n) = ((x % 9) as f16 - 3.5, (x % 7) as i32 - 3);
    digest!(
        x,
        compare!(a: exp(), exp2(), exp_m1(), ln(), ln_1p(), log2(), log10(), cbrt(), powf(b), powi(n), hypot(b)),
        compare!(a: sin(), cos(), tan(), asin(), acos(), atan(), atan2(b), sinh(), cosh(), tanh()),
    )
}
