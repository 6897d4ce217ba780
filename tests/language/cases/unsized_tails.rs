//! The offset of a `dyn` tail, and the size of the whole, come from the vtable's alignment.

use crate::support::fold;

trait Value {
    fn value(&self) -> u64;
}
#[repr(align(32))]
struct Aligned(u64);
impl Value for u8 {
    fn value(&self) -> u64 {
        (*self).into()
    }
}
impl Value for u32 {
    fn value(&self) -> u64 {
        (*self).into()
    }
}
impl Value for Aligned {
    fn value(&self) -> u64 {
        self.0
    }
}

struct Tail<T: ?Sized> {
    head: u16,
    flag: u8,
    tail: T,
}

#[inline(never)]
fn object(t: &Tail<Tail<dyn Value>>) -> u64 {
    digest!(
        t.head,
        t.tail.head,
        t.tail.flag,
        t.tail.tail.value(),
        size_of_val(t),
        align_of_val(t),
        size_of_val(&t.tail)
    )
}

#[inline(never)]
fn slice(t: &mut Tail<[u8]>) -> u64 {
    t.tail.reverse();
    digest!(t.flag, fold(t.tail.iter().copied()), size_of_val(t), align_of_val(t))
}

fn wrap<T>(tail: T, x: u64) -> Tail<T> {
    Tail { head: x as u16, flag: 3, tail }
}

pub fn run(x: u64) -> u64 {
    let (byte, word, aligned) =
        (wrap(wrap(x as u8, x), 1), wrap(wrap(x as u32, x), 2), wrap(wrap(Aligned(x), x), 3));
    let objects: [&Tail<Tail<dyn Value>>; 3] = [&byte, &word, &aligned];
    let (mut empty, mut eight) = (wrap([], x), wrap(x.to_le_bytes(), x));
    digest!(object(objects[(x % 3) as usize]), slice(if x & 1 == 0 { &mut empty } else { &mut eight }))
}
