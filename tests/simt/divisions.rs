//! Divisions and square roots that share one test of their ranges, in each way that it can be made.

use cuda_device::{DisjointSlice, kernel, ptx_asm};

#[derive(Clone, Copy)]
enum Shape {
    Roots,
    Reciprocals,
    Quotients,
    OfConstants,
    ByConstants,
    InverseLength,
    Softened,
    Damped,
    Clamped,
}

#[inline(always)]
fn compute(
    shape: Shape,
    x: f32,
    y: f32,
    div: impl Fn(f32, f32) -> f32,
    sqrt: impl Fn(f32) -> f32,
) -> [u32; 2] {
    let results = match shape {
        Shape::Roots => [sqrt(x), sqrt(y)],
        Shape::Reciprocals => [div(1.0, x), div(1.0, y)],
        Shape::Quotients => [div(x, y), div(-x, y)],
        Shape::OfConstants => [div(3.0, x), div(1e-20, y)],
        Shape::ByConstants => [div(x, 3e30), div(y, 1e-3)],
        Shape::InverseLength => [div(1.0, sqrt(x)), y],
        Shape::Softened => {
            let square = y * y + 0.01;
            [div(x, square * sqrt(square)), square]
        }
        Shape::Damped => [div(1.0, 1.0 + x.abs()), div(1.0, 1.0 + y * y)],
        // `min` hides a NaN from the division's test.
        Shape::Clamped => [div(2.0, sqrt(x * x + 1.0).min(y)), y],
    };
    results.map(|result| if result.is_nan() { u32::MAX } else { result.to_bits() })
}

#[inline(never)]
fn grouped(shape: Shape, x: f32, y: f32) -> [u32; 2] {
    compute(shape, x, y, |a, b| a / b, f32::sqrt)
}

#[inline(never)]
fn one_by_one(shape: Shape, x: f32, y: f32) -> [u32; 2] {
    let div = |a: f32, b: f32| {
        let quotient;
        unsafe { ptx_asm!("div.rn.f32 %0, %1, %2;", out("=f") quotient, in("f") a, in("f") b) };
        quotient
    };
    let sqrt = |a: f32| {
        let root;
        unsafe { ptx_asm!("sqrt.rn.f32 %0, %1;", out("=f") root, in("f") a) };
        root
    };
    compute(shape, x, y, div, sqrt)
}

#[kernel]
fn edges(shape: Shape, operands: &[[f32; 2]], mut out: DisjointSlice<[u32; 2]>) {
    let Some((result, index)) = out.get_mut_indexed() else { return };
    let [x, y] = operands[index.get()];
    *result = grouped(shape, x, y);
}

/// With 2^32 turns in all threads together, every float meets an ordinary and a random one, on each side.
#[kernel]
fn sweep(shape: Shape, turns: u32, mut wrong: DisjointSlice<u32>) {
    let Some((wrong, index)) = wrong.get_mut_indexed() else { return };
    *wrong = 0;
    for turn in 0..turns {
        let count = index.get() as u32 * turns + turn;
        let x = f32::from_bits(count.wrapping_mul(0x9e37_79b1));
        let random = (u64::from(count ^ count >> 15).wrapping_mul(0xd134_2543_de82_ef95) >> 29) as u32;
        for y in [random >> 9 | 1f32.to_bits(), random].map(f32::from_bits) {
            *wrong += u32::from(grouped(shape, x, y) != one_by_one(shape, x, y));
            *wrong += u32::from(grouped(shape, y, x) != one_by_one(shape, y, x));
        }
    }
}
