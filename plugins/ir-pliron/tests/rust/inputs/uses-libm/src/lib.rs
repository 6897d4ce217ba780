#![no_std]

#[cuda_device::kernel]
fn logarithms(single: &mut [f32], double: &mut [f64]) {
    single[0] = libm::log2f(single[0]);
    double[0] = libm::log1p(double[0]);
}
