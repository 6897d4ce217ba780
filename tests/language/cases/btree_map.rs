//! Enough keys that nodes split and merge.

use alloc::collections::BTreeMap;

use crate::support::{fold, mix};

pub fn run(x: u64) -> u64 {
    let key = |i: u64| (mix(x, i) % 60) as u8;
    let mut map = BTreeMap::new();
    let replaced = fold((0..40).map(|i| map.insert(key(i), i)));
    let removed = fold((20..50).map(|i| map.remove(&key(i))));
    digest!(replaced, removed, map.get(&key(0)).copied(), fold(map))
}
