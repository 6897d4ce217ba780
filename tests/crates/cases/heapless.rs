//! Each container, driven past its capacity by a sequence of random steps.

use core::fmt::Write;

use heapless::binary_heap::{BinaryHeap, Max};
use heapless::index_map::FnvIndexMap;
use heapless::sorted_linked_list::{Min, SortedLinkedList};
use heapless::{Deque, HistoryBuf, LinearMap, String, Vec, VecView, spsc};

use crate::support::{fold, mix};

#[inline(never)]
fn edit(list: &mut VecView<u16>, r: u64) -> Option<u16> {
    match r % 5 {
        0 if !list.is_empty() => Some(list.remove((r >> 8) as usize % list.len())),
        1 => list.insert(list.len() / 2, r as u16).err(),
        _ => list.push(r as u16).err(),
    }
}

pub fn run(x: u64) -> u64 {
    let mut list = Vec::<u16, 12>::new();
    let mut deque = Deque::<(u8, u64), 5>::new();
    let mut heap = BinaryHeap::<i16, Max, 9>::new();
    let mut map = FnvIndexMap::<u8, u32, 16>::new();
    let mut linear = LinearMap::<u8, u8, 4>::new();
    let mut sorted = SortedLinkedList::<u32, Min, 6, u8>::new_u8();
    let mut history = HistoryBuf::<u8, 7>::new();
    let mut queue = spsc::Queue::<u32, 4>::new();
    let (mut producer, mut consumer) = queue.split();
    let mut text = String::<40>::new();
    let steps = fold((0..24).map(|i| {
        let r = mix(mix(x, i), i);
        let key = (r >> 20) as u8 % 24;
        history.write(key);
        if r >> 62 == 0 {
            digest!(
                deque.pop_back(),
                heap.pop(),
                map.swap_remove(&key),
                linear.remove(&(key % 6)),
                sorted.pop(),
                consumer.dequeue(),
                text.pop()
            )
        } else {
            digest!(
                edit(&mut list, r),
                if r & 1 == 0 { deque.push_front((key, r)) } else { deque.push_back((key, r)) }.err(),
                heap.push(r as i16).err(),
                map.insert(key, r as u32).ok(),
                linear.insert(key % 6, key).ok(),
                sorted.push(r as u32).err(),
                producer.enqueue(r as u32).err(),
                write!(text, "é{key}").is_ok()
            )
        }
    }));
    list.retain(|n| n % 3 != 0);
    digest!(
        steps,
        fold(list),
        fold(deque.make_contiguous().iter().copied()),
        fold(heap.into_vec()),
        fold(map),
        fold(sorted.iter().copied()),
        fold(history.oldest_ordered().copied()),
        fold(text.chars())
    )
}
