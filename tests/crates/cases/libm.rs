//! Every function for `f32` and `f64`, one result at a time. ../libm.py chooses operands and bounds.

use crate::support::mix;

trait Operand {
    fn of(bits: u64) -> Self;
}
impl Operand for f64 {
    fn of(bits: u64) -> Self {
        f64::from_bits(bits)
    }
}
impl Operand for f32 {
    fn of(bits: u64) -> Self {
        f32::from_bits(bits as u32)
    }
}
impl Operand for i32 {
    fn of(bits: u64) -> Self {
        bits as i32
    }
}

/// An `f64` holds each kind of result exactly. Rust does not say which NaN an operation gives.
fn one(result: impl Into<f64>) -> u64 {
    let result = result.into();
    if result.is_nan() { 0x7ff8 << 48 } else { result.to_bits() }
}

fn two((first, second): (impl Into<f64>, impl Into<f64>)) -> u64 {
    mix(mix(0, one(first)), one(second))
}

macro_rules! functions {
    (@call $name:ident $bits:ident [$($i:literal)*]) => { libm::$name($(Operand::of($bits[$i])),*) };
    ($($operands:tt -> $result:ident: $($name:ident)*;)*) => {
        #[allow(non_camel_case_types)]
        #[derive(Clone, Copy)]
        pub enum Function { $($($name,)*)* }

        pub const FUNCTIONS: &[(&str, Function)] = &[$($((stringify!($name), Function::$name),)*)*];

        /// Each call is direct, since `override_libm` leaves function pointers alone. It has a function of its
        /// own, since ptxas takes minutes over one that holds them all.
        pub fn evaluate(function: Function, bits: [u64; 3]) -> u64 {
            match function { $($(Function::$name => {
                #[inline(never)]
                fn $name(bits: [u64; 3]) -> u64 {
                    $result(functions!(@call $name bits $operands))
                }
                $name(bits)
            })*)* }
        }
    };
}

functions! {
    [0] -> one: acos acosf acosh acoshf asin asinf asinh asinhf atan atanf atanh atanhf cbrt cbrtf ceil ceilf
        cos cosf cosh coshf erf erff erfc erfcf exp expf exp10 exp10f exp2 exp2f expm1 expm1f fabs fabsf
        floor floorf ilogb ilogbf j0 j0f j1 j1f lgamma lgammaf log logf log10 log10f log1p log1pf log2 log2f
        rint rintf round roundf roundeven roundevenf sin sinf sinh sinhf sqrt sqrtf tan tanf tanh tanhf
        tgamma tgammaf trunc truncf y0 y0f y1 y1f;
    [0] -> two: frexp frexpf lgamma_r lgammaf_r modf modff sincos sincosf;
    [0 1] -> one: atan2 atan2f copysign copysignf fdim fdimf fmax fmaxf fmaximum fmaximumf
        fmaximum_num fmaximum_numf fmin fminf fminimum fminimumf fminimum_num fminimum_numf fmod fmodf
        hypot hypotf jn jnf ldexp ldexpf nextafter nextafterf pow powf remainder remainderf scalbn scalbnf yn ynf;
    [0 1] -> two: remquo remquof;
    [0 1 2] -> one: fma fmaf;
}

/// Where a range is `accepted`, any result in it is written as its start. -0 is below 0, and NaN above all.
#[cfg(target_os = "cuda")]
#[cuda_device::kernel]
fn call(
    function: Function,
    operands: &[[u64; 3]],
    accepted: &[[f64; 2]],
    mut results: cuda_device::DisjointSlice<u64>,
) {
    let Some((out, index)) = results.get_mut_indexed() else { return };
    let result = f64::from_bits(evaluate(function, operands[index.get()]));
    *out = match accepted.get(index.get()) {
        Some([low, high]) if low.total_cmp(&result).is_le() && result.total_cmp(high).is_le() => {
            low.to_bits()
        }
        _ => result.to_bits(),
    };
}
