//! Statics that point into other statics, at functions and at vtables, and that have one address each.

use crate::support::{fold, mix};

struct Node {
    value: u32,
    next: Option<&'static Node>,
}
#[repr(C, packed)]
struct Misaligned(u8, &'static u16);

trait Speak: Sync {
    fn speak(&self, x: u64) -> u64;
}
impl Speak for u16 {
    fn speak(&self, x: u64) -> u64 {
        mix(x, *self)
    }
}
impl Speak for Node {
    fn speak(&self, x: u64) -> u64 {
        x ^ u64::from(self.value)
    }
}

static HEAD: Node = Node { value: 1, next: Some(&MIDDLE) };
static MIDDLE: Node = Node { value: 20, next: Some(&Node { value: 300, next: None }) };
static TABLE: [u16; 6] = [2, 3, 5, 7, 11, 13];
static INSIDE: [&u16; 2] = [&TABLE[4], &TABLE[1]];
static PAST_THE_END: &[u16] = TABLE.split_at(6).1;
static SPEAKERS: [&dyn Speak; 2] = [&TABLE[2], &MIDDLE];
static STEPS: [fn(u64) -> u64; 2] = [u64::reverse_bits, |x| x / 3];
static MISALIGNED: [Misaligned; 2] = [Misaligned(1, &TABLE[3]), Misaligned(2, &TABLE[5])];
static ZEROS: [u64; 64] = [0; 64];

pub fn run(x: u64) -> u64 {
    let i = x as usize % 2;
    let list = core::iter::successors(Some(&HEAD), |node| node.next).take(x as usize % 5);
    let misaligned = MISALIGNED[i].1;
    digest!(
        fold(list.map(|node| node.value)),
        *INSIDE[i],
        core::ptr::eq(INSIDE[i], &TABLE[(x % 6) as usize]),
        PAST_THE_END.as_ptr() as usize - TABLE.as_ptr() as usize,
        SPEAKERS[i].speak(x),
        STEPS[i](x),
        *misaligned,
        ZEROS[x as usize % 64]
    )
}
