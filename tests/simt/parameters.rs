//! Values that the host lays out and the kernel reads. A one-byte parameter before each exposes a wrong alignment.

use core::marker::PhantomData;
use core::num::NonZeroU32;

use cuda_device::{DisjointSlice, index_1d, kernel};

#[derive(Clone, Copy)]
enum Shape {
    Point,
    Circle(u8),
    Rect { w: u16, h: u64 },
}

#[derive(Clone, Copy)]
struct Reordered {
    a: u8,
    b: u64,
    shape: Shape,
    c: i16,
    flag: Option<bool>,
}

#[kernel]
fn reordered(before: u8, value: Reordered, after: i8, out: &mut [i64]) {
    let shape = match value.shape {
        Shape::Point => -1,
        Shape::Circle(radius) => radius.into(),
        Shape::Rect { w, h } => i64::from(w) * h as i64,
    };
    out.copy_from_slice(&[
        before.into(),
        value.a.into(),
        value.b as i64,
        shape,
        value.c.into(),
        value.flag.map_or(-1, i64::from),
        after.into(),
    ]);
}

#[repr(align(16))]
#[derive(Clone, Copy)]
struct Aligned {
    x: u32,
    y: u8,
}

#[derive(Clone, Copy)]
struct Rgb(u8, u8, u8);

#[kernel]
fn aligned(a: u8, value: Aligned, color: Rgb, wide: [u128; 4], b: u8, scalar: i128, out: &mut [u64]) {
    let picked = wide[usize::from(a)];
    let misalignment = core::hint::black_box(&raw const value) as u64 % 16;
    out.copy_from_slice(&[
        value.x.into(),
        value.y.into(),
        misalignment,
        color.0.into(),
        color.2.into(),
        picked as u64,
        (picked >> 64) as u64,
        b.into(),
        (scalar >> 64) as u64,
    ]);
}

#[derive(Clone, Copy)]
struct Nothing;

#[kernel]
fn zero_sized(
    _unit: (),
    a: u16,
    _nothing: Nothing,
    _empty: [u64; 0],
    b: u32,
    _marker: PhantomData<u8>,
    out: &mut [u32],
) {
    out.copy_from_slice(&[a.into(), b]);
}

#[kernel]
fn scalars(flag: bool, a: i8, single: f32, b: i16, double: f64, letter: char, c: isize, out: &mut [f64]) {
    out.copy_from_slice(&[
        u8::from(flag).into(),
        a.into(),
        single.into(),
        b.into(),
        double,
        u32::from(letter).into(),
        c as f64,
    ]);
}

/// Each thread changes its own copy of a parameter.
#[kernel]
fn private_copy(mut table: [u32; 8], mut out: DisjointSlice<u32>) {
    let i = index_1d().get();
    table[i % 8] = 0;
    *out.get_mut(index_1d()).unwrap() = table.iter().sum::<u32>() + table[(i + 1) % 8];
}

/// A parameter may be named like its kernel.
#[kernel]
fn niche(niche: &[Option<NonZeroU32>], mut out: DisjointSlice<Option<NonZeroU32>>) {
    *out.get_mut(index_1d()).unwrap() =
        niche[index_1d().get()].map_or(NonZeroU32::new(9), |n| NonZeroU32::new(n.get() - 1));
}
