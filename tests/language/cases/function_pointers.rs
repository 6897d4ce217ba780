//! Functions, closures, constructors and methods as pointers, with narrow and aggregate signatures.

struct Pair(i8, u64);

fn negate(a: i8, b: u64) -> Pair {
    Pair(a.wrapping_neg(), !b)
}
extern "C" fn widen(a: i8, b: f32, c: bool) -> i64 {
    i64::from(a) + b as i64 + i64::from(c)
}
extern "C" fn narrow(a: i8, _: f32, c: bool) -> i64 {
    i64::from(a as u8) << u8::from(c)
}

#[inline(never)]
fn choose(x: u64) -> fn(i8, u64) -> Pair {
    match x % 3 {
        0 => Pair,
        1 => negate,
        _ => |a, b| Pair(b as i8, a as u64),
    }
}

#[inline(never)]
fn through_trait(f: impl Fn(u64) -> Option<u64>, x: u64) -> Option<u64> {
    f(x)
}

pub fn run(x: u64) -> u64 {
    let chooser: fn(u64) -> fn(i8, u64) -> Pair = choose;
    let Pair(a, b) = chooser(x)(x as i8, x);
    let options: [fn(u64) -> Option<u64>; 3] = [Some, u64::checked_next_power_of_two, Into::into];
    let foreign = [widen, narrow][x as usize % 2];
    let erased = choose(!x) as *const ();
    let restored = unsafe { core::mem::transmute::<*const (), fn(i8, u64) -> Pair>(erased) };
    digest!(
        a,
        b,
        through_trait(options[(x >> 2) as usize % 3], x),
        foreign(x as i8, f32::from(x as u16), x > 9),
        restored(-3, x).1
    )
}
