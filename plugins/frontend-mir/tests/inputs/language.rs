// One kernel for each corner of the language that the exporter must survive.
#![feature(core_intrinsics, coroutines, coroutine_trait, stmt_expr_attributes, explicit_tail_calls)]
#![feature(thread_local, f16, f128, extern_types, asm_experimental_arch, never_type, unsafe_binders)]
#![allow(warnings, enum_intrinsics_non_enums)]

use alloc::{boxed::Box, rc::Rc, vec::Vec};
use core::{any::TypeId, hint::black_box, num::NonZeroI32, ops::Coroutine, pin::pin};
use core::{sync::atomic::*, task::*};

pub fn cuda_oxide_kernel_library(values: &mut [u32], text: &[u8], out: &mut f64, counter: &AtomicU64) {
    values.sort_unstable();
    *out = core::str::from_utf8(text).unwrap().parse().unwrap_or(0.0);
    let doubled: Vec<_> = values.iter().map(|value| value * 2).map(Some).collect();
    black_box(alloc::format!("{doubled:?}"));
    black_box(NonZeroI32::new(values[0] as i32));
    black_box((TypeId::of::<u8>(), core::any::type_name::<u8>()));
    counter.fetch_add(1, Ordering::AcqRel);
}

trait Left {
    fn left(&self) -> u32 {
        1
    }
}
trait Right {
    #[track_caller]
    fn right(&self) -> u32 {
        2
    }
}
trait Both: Left + Right {}
impl Left for u8 {}
impl Right for u8 {}
impl Both for u8 {}

pub fn cuda_oxide_kernel_objects(out: &mut u32) {
    let both: &dyn Both = &7u8;
    let right: &dyn Right = both;
    let once: Box<dyn FnOnce(u32) -> u32> = Box::new(move |x| x + right.right());
    let shared: Rc<[u16]> = Rc::new([1, 2, 3]);
    *out = once(shared.len() as u32);
}

struct Wrapper(u32);
#[track_caller]
fn tracked() -> u32 {
    core::panic::Location::caller().line()
}
fn cuda_oxide_intrinsic_lane<const N: u32>() -> u32 {
    loop {}
}

pub fn cuda_oxide_kernel_pointers(out: &mut u32) {
    let functions: [fn() -> u32; 3] = [tracked, || 5, cuda_oxide_intrinsic_lane::<9>];
    let construct: fn(u32) -> Wrapper = Wrapper;
    let count: fn(u32) -> u32 = u32::count_ones;
    let method: fn(&(dyn Left + 'static)) -> u32 = <dyn Left>::left;
    *out = count(construct(functions[*out as usize]()).0) + method(&1u8) + tracked();
    black_box(unsafe { core::intrinsics::disjoint_bitor(*out, 0) });
}

pub fn cuda_oxide_kernel_coroutines(out: &mut u32) {
    let seed = *out;
    let mut counter = pin!(
        #[coroutine]
        move || {
            let kept = seed as u64;
            yield 1u32;
            black_box(kept);
        }
    );
    black_box(counter.as_mut().resume(()));
    let add = async |x: u32| x + seed;
    black_box(pin!(add(1)).poll(&mut Context::from_waker(Waker::noop())));
}

struct Node(&'static Node, u8);
static RING: Node = Node(&RING, 1);
static mut NESTED: &mut [u8] = &mut [1, 2];
struct Growing<T>(*const Growing<Box<T>>, *const Growing<Option<T>>, T);
enum Absent {
    Never(!),
    Partly(u64, !),
    Real(u8),
}
unsafe extern "C" {
    type Handle;
    static errno: i32;
    fn defined_here(x: u32) -> u32;
    fn defined_nowhere(x: u32, ...) -> u32;
}
mod elsewhere {
    #[unsafe(no_mangle)]
    extern "C" fn defined_here(x: u32) -> u32 {
        x
    }
}

pub unsafe fn cuda_oxide_kernel_data(
    growing: Growing<u8>,
    absent: Absent,
    handle: &Handle,
    wide: (f16, f128),
) {
    black_box((&RING, NESTED[0], errno, defined_here(1), defined_nowhere(1, 2), None::<!>));
    black_box(core::mem::discriminant(&5u32));
    black_box(core::mem::zeroed::<&u8>());
}

#[thread_local]
static PER_THREAD: u32 = 0;
fn tail(x: u32) -> u32 {
    become tail(x)
}
fn binder(x: &u8) {
    let bound: unsafe<'a> &'a u8 = unsafe { core::unsafe_binder::wrap_binder!(x) };
    black_box(unsafe { core::unsafe_binder::unwrap_binder!(bound) });
}

pub fn cuda_oxide_kernel_unsupported() {
    tail(PER_THREAD);
    binder(&1);
    unsafe { core::arch::asm!("") };
}
