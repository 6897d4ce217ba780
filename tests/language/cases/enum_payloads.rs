//! Floats, pointers and integers that share a variant's bytes survive copies, and `?` passes them on.

use crate::support::{fold, wide};

#[derive(Clone, Copy)]
enum Value<'a> {
    Flag(bool),
    Single(f32),
    Double(f64),
    Bytes([u8; 11]),
    Pointer(&'a u64),
    Wide(u128),
    Pair(u8, u32),
}

#[inline(never)]
fn make(x: &u64, kind: u64) -> Result<Value<'_>, u16> {
    Ok(match kind % 8 {
        0 => Value::Flag(*x > 99),
        1 => Value::Single(f32::from_bits(*x as u32)),
        2 => Value::Double(f64::from_bits(*x)),
        3 => Value::Bytes(core::array::from_fn(|i| (*x >> (5 * i)) as u8)),
        4 => Value::Pointer(x),
        5 => Value::Wide(wide(*x)),
        6 => Value::Pair(*x as u8, (*x >> 8) as u32),
        _ => return Err(*x as u16),
    })
}

fn read(x: u64, kind: u64) -> Result<u64, u64> {
    Ok(match make(&x, kind)? {
        Value::Flag(flag) => flag.into(),
        Value::Single(single) => single.to_bits().into(),
        Value::Double(double) => double.to_bits(),
        Value::Bytes(bytes) => fold(bytes),
        Value::Pointer(pointer) => *pointer,
        Value::Wide(wide) => digest!(wide),
        Value::Pair(a, b) => digest!(a, b),
    })
}

pub fn run(x: u64) -> u64 {
    fold((0..8).map(|kind| read(x, kind + x % 8).unwrap_or_else(|error| !error)))
}
