//! Tables and parameters that must not be copied to local memory, and pointers whose space must be known.

use cuda_device::{SharedArray, kernel, thread};

const fn squares<const N: usize>() -> [u32; N] {
    let (mut table, mut i) = ([0; N], 0);
    while i < N {
        table[i] = (i * i) as u32;
        i += 1;
    }
    table
}

const SMALL: [u32; 4] = [0, 1, 4, 9];
const LARGE: [u32; 256] = squares();
const NESTED: [[u32; 16]; 4] = [squares(); 4];

#[derive(Clone, Copy)]
pub struct Curve {
    gain: u32,
    points: [u32; 16],
}

const CURVE: Curve = Curve { gain: 2, points: squares() };

impl Curve {
    #[inline(never)]
    fn at(&self, i: usize) -> u32 {
        self.gain * self.points[i]
    }

    fn by_value(self, i: usize) -> u32 {
        self.gain * self.points[i]
    }
}

fn me() -> usize {
    thread::threadIdx_x() as usize
}

#[kernel]
fn tables(out: &mut [u32]) {
    let copy = LARGE;
    let row = NESTED[me() % 4];
    out[me()] = SMALL[me() % 4]
        + LARGE[me()]
        + copy[me() + 1]
        + row[me()]
        + CURVE.points[me()]
        + CURVE.by_value(me());
}

#[kernel]
fn literal_table(out: &mut [u32]) {
    let primes = [2, 3, 5, 7, 11, 13, 17, 19];
    out[me()] = primes[me()];
}

#[kernel]
fn table_by_value(count: usize, out: &mut [u32]) {
    out[me()] = LARGE.into_iter().take(count).fold(me() as u32, |sum, x| sum.rotate_left(1) ^ x);
}

#[kernel]
fn parameter(curve: Curve, out: &mut [u32]) {
    out[me()] = curve.points[me()] + curve.by_value(me() + 1);
}

#[kernel]
fn parameter_in_loop(count: usize, points: [u32; 16], out: &mut [u32]) {
    out[me()] = points[me()..count].iter().sum();
}

#[kernel]
fn parameter_in_call(curve: Curve, out: &mut [u32]) {
    out[me()] = curve.at(me());
}

#[kernel]
fn changed_parameter(mut points: [u32; 16], out: &mut [u32]) {
    let before = points;
    points[me()] = 1000;
    out[me()] = points[me() / 2] + before[me()];
}

#[kernel]
fn parameter_in_closure(curve: Curve, out: &mut [u32]) {
    let at = move |i: usize| curve.points[i];
    out[me()] = at(me()) + at(me() + 1);
}

#[derive(Clone, Copy)]
pub struct Pointers {
    from: [*const u32; 2],
    to: *mut u32,
}

#[kernel]
unsafe fn pointers_in_parameter(pointers: Pointers) {
    unsafe { *pointers.to.add(me()) = *pointers.from[0].add(me()) + *pointers.from[me() % 2].add(me()) };
}

#[derive(Clone, Copy)]
pub enum Source {
    Constant(u64),
    Buffer(*const u32),
}

#[kernel]
unsafe fn pointer_in_enum_parameter(source: Source, to: Option<*mut u32>) {
    let value = match source {
        Source::Constant(value) => value as u32,
        Source::Buffer(from) => unsafe { *from.add(me()) },
    };
    if let Some(to) = to {
        unsafe { to.add(me()).write(value) };
    }
}

enum Place<'a> {
    Nowhere(u64),
    One(&'a u32),
    Many(&'a [u32], usize),
}

fn choose(values: &[u32], i: usize) -> Place<'_> {
    match values[i] % 3 {
        0 => Place::Nowhere(values[i].into()),
        1 => Place::One(&values[i + 1]),
        _ => Place::Many(&values[i..], 2),
    }
}

fn read(places: &[Place; 1], turns: usize) -> u32 {
    (0..turns).fold(0, |sum, _| {
        thread::sync_threads();
        sum + match places[0] {
            Place::Nowhere(value) => value as u32,
            Place::One(value) => *value,
            Place::Many(values, i) => values[i],
        }
    })
}

#[kernel]
fn pointer_in_enum(turns: usize, values: &[u32], out: &mut [u32]) {
    out[me()] = read(&[choose(values, me())], turns);
}

#[kernel]
fn shared_pointer_in_enum(turns: usize, out: &mut [u32]) {
    static mut VALUES: SharedArray<[u32; 16], 1> = SharedArray::UNINIT;
    unsafe { (VALUES[0][me()], VALUES[0][me() + 8]) = (me() as u32, me() as u32 + 8) };
    thread::sync_threads();
    out[me()] = read(&[choose(unsafe { &VALUES[0] }, me())], turns);
}

#[kernel]
fn pointer_in_option(values: &[[u32; 2]], out: &mut [u32]) {
    let best = values.iter().filter(|pair| pair[0] as usize <= me()).max_by_key(|pair| pair[0]);
    out[me()] = best.map_or(0, |pair| pair[1]);
}

#[inline(never)]
fn sum(values: &[u32]) -> u32 {
    values.iter().sum()
}

#[kernel]
fn pointer_in_call(values: &[u32], out: &mut [u32]) {
    out[me()] = sum(&values[me()..]);
}
