// Sizes, offsets and tags agree with rustc's const evaluator, on both targets.
// RUN: %{export} --set mir.source=%s
// RUN: %{python} %S/inputs/check_layouts.py %t.out/mir/layouts.mir.json | FileCheck %s
// RUN: %{export} --set mir.source=%s --set mir.target=host
// RUN: %{python} %S/inputs/check_layouts.py %t.out/mir/layouts.mir.json | FileCheck %s
// CHECK: {{^}}16 agree
#![feature(offset_of_enum)]
#![allow(dead_code)]

use core::cmp::Ordering;
use core::hint::black_box;
use core::mem::offset_of;
use core::num::NonZeroI32;

#[repr(C)]
struct Facts<T, const N: usize>(*const T, usize, usize, [usize; N]);
unsafe impl<T, const N: usize> Sync for Facts<T, N> {}

#[repr(C)]
struct Tagged<T>(usize, T);

macro_rules! facts {
    ($ty:ty, $count:literal: $([$($field:tt)*])*) => {{
        static FACTS: Facts<$ty, $count> =
            Facts(core::ptr::null(), size_of::<$ty>(), align_of::<$ty>(), [$(offset_of!($ty, $($field)*)),*]);
        black_box(&FACTS);
    }};
}

macro_rules! tagged {
    ($ty:ty, $variant:literal, $value:expr) => {{
        static TAGGED: Tagged<$ty> = Tagged($variant, $value);
        black_box(&TAGGED);
    }};
}

struct Reordered {
    a: u8,
    b: u64,
    c: u16,
    d: Shape,
}

#[repr(C, packed(2))]
struct Packed(u8, u64, u8);

#[repr(align(64))]
struct Aligned(u8, u128);

union Either {
    small: u8,
    large: [u32; 3],
}

enum Shape {
    Dot,
    Line(u8, u32),
    Plane { wide: u64, flag: bool },
}

enum Nested {
    Before(u8),
    Holder(u32, char),
    After,
}

#[repr(i16)]
enum Signed {
    Low = -300,
    High = 300,
}

pub fn cuda_oxide_kernel_layouts() {
    facts!(Reordered, 4: [a] [b] [c] [d]);
    facts!(Packed, 3: [0] [1] [2]);
    facts!(Aligned, 2: [0] [1]);
    facts!(Either, 2: [small] [large]);
    facts!((u8, u32, u8), 3: [0] [1] [2]);
    facts!(Shape, 4: [Line.0] [Line.1] [Plane.wide] [Plane.flag]);
    facts!(Nested, 3: [Before.0] [Holder.0] [Holder.1]);

    tagged!(Shape, 2, Shape::Plane { wide: 1, flag: true });
    tagged!(Nested, 0, Nested::Before(1));
    tagged!(Nested, 1, Nested::Holder(1, 'x'));
    tagged!(Nested, 2, Nested::After);
    tagged!(Signed, 0, Signed::Low);
    tagged!(Ordering, 0, Ordering::Less);
    tagged!(Option<NonZeroI32>, 0, None);
    tagged!(Option<NonZeroI32>, 1, NonZeroI32::new(-1));
    tagged!(Option<&u8>, 0, None);
}
