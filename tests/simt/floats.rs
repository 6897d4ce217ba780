//! Every float method that `std` has and `core` lacks.

use cuda_device::{DisjointSlice, kernel};

macro_rules! methods {
    ($($unary:ident)*; $($binary:ident)*) => {
        #[allow(non_camel_case_types)]
        #[derive(Clone, Copy)]
        enum Method { $($unary,)* $($binary,)* powi, mul_add, sin_cos_0, sin_cos_1 }

        methods!(method_float32, f32, $($unary)*; $($binary)*);
        methods!(method_float64, f64, $($unary)*; $($binary)*);
    };
    ($kernel:ident, $float:ty, $($unary:ident)*; $($binary:ident)*) => {
        #[kernel]
        #[allow(deprecated)]
        fn $kernel(method: Method, operands: &[[$float; 2]], mut out: DisjointSlice<$float>) {
            let Some((result, index)) = out.get_mut_indexed() else { return };
            let [x, y] = operands[index.get()];
            *result = match method {
                $(Method::$unary => x.$unary(),)*
                $(Method::$binary => x.$binary(y),)*
                Method::powi => x.powi(y as i32),
                Method::mul_add => x.mul_add(y, -(x * y)),
                Method::sin_cos_0 => x.sin_cos().0,
                Method::sin_cos_1 => x.sin_cos().1,
            };
        }
    };
}

methods! {
    floor ceil trunc round round_ties_even fract sqrt cbrt exp exp2 exp_m1 ln ln_1p log2 log10
    sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh;
    powf log hypot atan2 abs_sub div_euclid rem_euclid
}
