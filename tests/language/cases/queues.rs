//! A `VecDeque` that grows while it is wrapped around, and a `BinaryHeap`.

use alloc::collections::{BinaryHeap, VecDeque};
use core::cmp::Reverse;

use crate::support::{fold, mix};

pub fn run(x: u64) -> u64 {
    let (mut deque, mut heap) = (VecDeque::new(), BinaryHeap::new());
    let popped = fold((0..30).map(|i| {
        let r = mix(x, i) as u32;
        if r & 1 == 0 {
            deque.push_front(r)
        } else {
            deque.push_back(r)
        }
        heap.push(Reverse(r as i16));
        (r % 3 == 0).then(|| (deque.pop_front(), heap.pop().map(|lowest| lowest.0)))
    }));
    let removed = deque.remove(x as usize % 16);
    digest!(popped, removed, fold(deque), fold(heap.into_sorted_vec().iter().map(|element| element.0)))
}
