//@ panic: report
//! The hidden location argument, passed directly, forwarded, and through a vtable or a function pointer.

use core::panic::Location;

#[track_caller]
#[inline(never)]
fn here(x: u64) -> u64 {
    let location = Location::caller();
    digest!(x, location.line(), location.column(), location.file().ends_with("track_caller.rs"))
}

#[track_caller]
fn forwarded(x: u64) -> u64 {
    here(!x)
}

fn not_forwarded(x: u64) -> u64 {
    here(x)
}

trait Locate {
    #[track_caller]
    fn locate(&self) -> u64;
}
impl Locate for u64 {
    fn locate(&self) -> u64 {
        here(*self)
    }
}
impl Locate for u8 {
    fn locate(&self) -> u64 {
        forwarded((*self).into())
    }
}

pub fn run(x: u64) -> u64 {
    let pointer = [here, forwarded, not_forwarded][(x % 3) as usize];
    let byte = x as u8;
    let object: &dyn Locate = if x & 1 == 0 { &x } else { &byte };
    digest!(here(x), forwarded(x), not_forwarded(x), pointer(x), object.locate(), Location::caller().line())
}
