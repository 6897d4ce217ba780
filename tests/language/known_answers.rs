//! Small inputs that other Rust-to-GPU compilers have got wrong. Each is a parameter, so that nothing folds.

use core::cmp::Ordering;
use core::hint::black_box;
use core::panic::Location;

use cuda_device::kernel;

#[kernel]
fn three_bytes(a: u8, out: &mut [u8]) {
    struct Rgb(u8, u8, u8);
    #[inline(never)]
    fn make(a: u8) -> Rgb {
        Rgb(a, a + 1, a + 2)
    }
    for color in [make(a), black_box(make as fn(u8) -> Rgb)(a)] {
        out[0] += color.0;
        out[1] += color.1;
        out[2] += color.2;
    }
}

struct Table {
    before: u8,
    rows: [[u16; 3]; 4],
}

#[kernel]
fn row_address(p: *const Table, i: usize, out: &mut [u16]) {
    out.copy_from_slice(unsafe { black_box(&(*p).rows[i]) });
}

#[kernel]
fn ordering(a: &[u32], b: u32, tags: &mut [Ordering], numbers: &mut [i8], arms: &mut [u8]) {
    for (i, a) in a.iter().enumerate() {
        tags[i] = a.cmp(&b);
        numbers[i] = a.cmp(&b) as i8;
        arms[i] = match black_box(a.cmp(&b)) {
            Ordering::Less => 10,
            Ordering::Equal => 20,
            Ordering::Greater => 30,
        };
    }
}

/// The host writes and reads these as plain addresses. None is followed, except the kernel's own.
#[kernel]
fn optional_references(value: &[u32], given: &[Option<&()>], slots: &mut [Option<&u32>], out: &mut [u64]) {
    for (out, reference) in out.iter_mut().zip(given) {
        *out = reference.map_or(1, |unit| core::ptr::from_ref(unit) as u64);
    }
    let (value, slots) = (&value[0], slots.as_mut_ptr());
    unsafe {
        slots.cast::<Option<&u32>>().write(Some(value));
        out[2] = black_box(slots).cast::<u64>().read() - core::ptr::from_ref(value) as u64;
        out[3] = black_box(slots).read().map_or(0, |value| (*value).into());
        slots.write(None);
    }
}

#[kernel]
fn promoted(none: Option<u32>, out: &mut [u64]) {
    const P: (u8, u64) = (200, 1);
    let in_memory = black_box(&P);
    out.copy_from_slice(&[
        P.0.into(),
        P.1,
        in_memory.0.into(),
        in_memory.1,
        (*none.as_ref().unwrap_or(&77)).into(),
    ]);
}

#[kernel]
fn bit_counts(max: u64, one: u8, out: &mut [u32]) {
    out.copy_from_slice(&[max.count_ones(), one.leading_zeros()]);
}

#[kernel]
fn overflowing(a: u8, b: u8, out: &mut [(u8, bool)]) {
    out[0] = a.overflowing_add(b);
}

#[kernel]
fn wide_match(values: &[u128], out: &mut [u8]) {
    for (out, value) in out.iter_mut().zip(values) {
        *out = match value {
            5 => 1,
            0x1_0000_0000_0000_0005 => 2,
            0x1_0000_0000_0000_0000 => 3,
            _ => 4,
        };
    }
}

#[kernel]
fn intrinsics(mut values: [u32; 5], sorted: [u32; 5], max: u64, out: &mut [u64]) {
    let was_sorted = values == sorted;
    values.sort_unstable();
    let (low, high) = max.carrying_mul_add(max, max, max - 1);
    out.copy_from_slice(&[was_sorted.into(), (values == sorted).into(), low, high]);
}

#[kernel]
fn float_edges(nan: f32, negative: f32, out: &mut [i64]) {
    out.copy_from_slice(&[(nan != nan).into(), (negative as u32).into(), (nan as i32).into()]);
}

#[kernel]
fn two_roundings(a: f32, b: f64, single: &mut [f32], double: &mut [f64]) {
    single[0] += a * a;
    double[0] += b * b;
}

#[kernel]
fn hidden_arguments(a: u8, b: u64, out: &mut [u64]) {
    #[inline(never)]
    fn apply(f: &dyn Fn(u8, (u8, u64)) -> u64, a: u8, b: u64) -> u64 {
        f(a, (a + 1, b))
    }
    #[track_caller]
    #[inline(never)]
    fn caller_line() -> u32 {
        Location::caller().line()
    }
    out[0] = apply(black_box(&|p, (q, r)| u64::from(p) * 100 + u64::from(q) * 10 + r + b), a, b);
    out[1] = (caller_line() == line!()).into();
    let mut plain = b;
    unsafe {
        black_box(&raw mut plain).drop_in_place();
        // This vtable has no function to call.
        black_box(&raw mut plain as *mut dyn Send).drop_in_place();
    }
    out[2] = plain;
}
