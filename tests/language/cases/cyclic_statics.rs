//! Statics that lead back to themselves: directly, through each other, through vtables and through functions.

use crate::support::{fold, mix};
use core::iter::successors;
use core::ptr;

struct Node {
    value: u32,
    next: &'static Node,
    previous: &'static Node,
}
static ALONE: Node = Node { value: 7, next: &ALONE, previous: &ALONE };
static A: Node = Node { value: 1, next: &B, previous: &C };
static B: Node = Node { value: 20, next: &C, previous: &A };
static C: Node = Node { value: 300, next: &A, previous: &B };
static OUTSIDE: Node = Node { value: 5, next: &B, previous: &ALONE };
static NESTED: Node = Node { value: 8, next: &Node { value: 9, next: &NESTED, previous: &A }, previous: &C };
static ARRAY: [Node; 2] = [
    Node { value: 11, next: &ARRAY[1], previous: &ARRAY[0] },
    Node { value: 12, next: &ARRAY[0], previous: &OUTSIDE },
];

struct Bare(&'static Bare);
static BARE: Bare = Bare(&BARE);

#[repr(C, packed)]
struct Misaligned(u8, &'static Misaligned);
static ODD: Misaligned = Misaligned(3, &EVEN);
static EVEN: Misaligned = Misaligned(4, &ODD);

trait State: Sync {
    fn step(&self, x: u64) -> (u64, &'static dyn State);
}
struct Branch([&'static dyn State; 2]);
struct Apply(fn(u64) -> u64, &'static dyn State);
impl State for Branch {
    fn step(&self, x: u64) -> (u64, &'static dyn State) {
        (x.rotate_right(1), self.0[x as usize % 2])
    }
}
impl State for Apply {
    fn step(&self, x: u64) -> (u64, &'static dyn State) {
        (self.0(x), self.1)
    }
}
static BRANCH: Branch = Branch([&BRANCH, &APPLY]);
static APPLY: Apply = Apply(|x| mix(x, ptr::addr_eq(BRANCH.0[x as usize % 2], &APPLY)), &BRANCH);

pub fn run(x: u64) -> u64 {
    let start = [&ALONE, &A, &OUTSIDE, &NESTED, &ARRAY[1]][(x % 5) as usize];
    let walk = (0..12).scan(start, |node, bit| {
        *node = if x >> bit & 1 == 0 { node.next } else { node.previous };
        Some((node.value, ptr::eq(*node, &A)))
    });
    let machine = successors(Some((x, &BRANCH as &dyn State)), |(x, state)| Some(state.step(*x)));
    let misaligned = (0..x % 4).fold(&ODD, |link, _| link.1);
    digest!(
        fold(walk),
        fold(machine.take(8).map(|(x, _)| x)),
        misaligned.0,
        ptr::eq(ALONE.next, &ALONE),
        ptr::eq(core::hint::black_box(&BARE).0.0, &BARE)
    )
}
