//! What every indexing program may use, on the device and on the host.

pub use cuda_device::atomic::{AtomicOrdering::Relaxed, DeviceAtomicU32};
pub use cuda_device::{DisjointSlice, SharedArray, thread, warp};

pub trait Element: Copy {
    fn word(self) -> u64;
    fn make(word: u64) -> Self;
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Pair(pub u32, pub u32);

#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub struct Quad(pub [u32; 4]);

/// Only read, since a store leaves its padding undefined.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Padded(pub u8, pub u32, pub u16);

macro_rules! elements {
    ($($type:ty: |$v:ident| $word:expr, |$w:ident| $make:expr;)*) => {$(
        impl Element for $type {
            fn word(self) -> u64 {
                let $v = self;
                $word
            }
            fn make($w: u64) -> Self {
                $make
            }
        }
    )*};
}

elements! {
    (): |_v| 1, |_w| ();
    u8: |v| v as u64, |w| w as u8;
    i8: |v| v as u64, |w| w as i8;
    u16: |v| v as u64, |w| w as u16;
    i16: |v| v as u64, |w| w as i16;
    u32: |v| v as u64, |w| w as u32;
    i32: |v| v as u64, |w| w as i32;
    u64: |v| v, |w| w;
    f32: |v| v.to_bits() as u64, |w| w as i16 as f32 * 0.25;
    [u8; 3]: |v| v[0] as u64 + v[1] as u64 * 259 + v[2] as u64 * 65599, |w| [w as u8, (w >> 8) as u8, (w >> 16) as u8];
    [u32; 3]: |v| v[0] as u64 + v[1] as u64 * 3 + v[2] as u64 * 5, |w| [w as u32, (w >> 8) as u32, (w >> 16) as u32];
    Pair: |v| v.0 as u64 + v.1 as u64 * 3, |w| Pair(w as u32, (w >> 7) as u32);
    Quad: |v| v.0[0] as u64 + v.0[1] as u64 * 3 + v.0[2] as u64 * 5 + v.0[3] as u64 * 7,
        |w| Quad([w as u32, (w >> 3) as u32, (w >> 6) as u32, (w >> 9) as u32]);
    Padded: |v| v.0 as u64 + v.1 as u64 * 3 + v.2 as u64 * 5, |w| Padded(w as u8, w as u32, w as u16);
}

pub fn make<T: Element>(word: u64) -> T {
    T::make(word)
}

pub static TABLE: [u16; 48] = {
    let (mut table, mut i) = ([0; 48], 0);
    while i < table.len() {
        table[i] = (i * i * 29 + 3) as u16;
        i += 1;
    }
    table
};

#[inline(never)]
pub fn fetch<T: Copy>(slice: &[T], index: usize) -> T {
    slice[index]
}

#[inline(never)]
pub fn put<T>(slice: &mut [T], index: usize, value: T) {
    slice[index] = value;
}
