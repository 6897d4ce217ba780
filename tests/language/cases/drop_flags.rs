//! Whether a value still needs dropping is known only at run time.

use core::cell::Cell;

use crate::support::mix;

struct Noisy<'a>(&'a Cell<u64>, u64);
impl Drop for Noisy<'_> {
    fn drop(&mut self) {
        self.0.set(mix(self.0.get(), self.1));
    }
}

#[inline(never)]
fn exercise(log: &Cell<u64>, x: u64) -> Option<()> {
    let bit = |n: u32| x >> n & 1 == 1;
    let (moved, late);
    moved = Noisy(log, 1);
    if bit(0) {
        drop(moved);
    }
    if bit(1) {
        late = Noisy(log, 2);
        log.set(log.get() ^ late.1);
    }
    let pair = (Noisy(log, 3), Noisy(log, 4));
    if bit(2) {
        core::mem::forget(pair.0);
    } else if bit(3) {
        drop(pair.1);
    }
    let mut slot = Noisy(log, 5);
    for round in 0..3 {
        let inner = Noisy(log, 10 + round);
        if bit(4 + round as u32) {
            slot = inner;
            continue;
        }
        (!bit(7)).then_some(())?;
    }
    let row = [Noisy(log, 6), Noisy(log, 7), slot];
    if bit(8) {
        let [_, _middle, _] = row;
    }
    Some(())
}

pub fn run(x: u64) -> u64 {
    let log = Cell::new(0);
    let finished = exercise(&log, mix(0, x)).is_some();
    digest!(finished, log.get())
}
