//! As much of `cuda_device` as indexing programs use, for the host. Each thread is a future that waits at
//! barriers and shuffles.

#![allow(static_mut_refs)]

use std::fmt::Write;
use std::panic::{self, AssertUnwindSafe};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

#[derive(Clone, Copy, PartialEq)]
enum State {
    Ready,
    AtBarrier,
    AtShuffle,
    Ended,
}

/// Threads along x and y, then blocks.
static mut SHAPE: [u32; 4] = [0; 4];
static mut BLOCK: u32 = 0;
static mut THREAD: usize = 0;
static mut STATES: [State; 1024] = [State::Ended; 1024];
static mut OFFERED: [u32; 1024] = [0; 1024];
static mut EXCHANGED: [u32; 1024] = [0; 1024];
static mut TURNS_LEFT: u32 = 0;
static mut PANICS: String = String::new();

/// Starts each turn of a loop.
pub fn tick() {
    unsafe {
        if TURNS_LEFT == 0 {
            panic::resume_unwind(Box::new(()));
        }
        TURNS_LEFT -= 1;
    }
}

async fn wait(state: State, offer: u32) {
    unsafe { (STATES[THREAD], OFFERED[THREAD]) = (state, offer) };
    std::future::poll_fn(|_| {
        if unsafe { STATES[THREAD] } == State::Ready { Poll::Ready(()) } else { Poll::Pending }
    })
    .await
}

pub mod thread {
    use super::*;

    macro_rules! registers {
        ($($name:ident: $type:ty = $value:expr;)*) => {$(pub fn $name() -> $type { unsafe { $value } })*};
    }

    registers! {
        threadIdx_x: u32 = THREAD as u32 % SHAPE[0];
        threadIdx_y: u32 = THREAD as u32 / SHAPE[0];
        blockIdx_x: u32 = BLOCK % SHAPE[2];
        blockIdx_y: u32 = BLOCK / SHAPE[2];
        blockDim_x: u32 = SHAPE[0];
        blockDim_y: u32 = SHAPE[1];
        gridDim_x: u32 = SHAPE[2];
        gridDim_y: u32 = SHAPE[3];
        index_2d_col: usize = (blockIdx_x() * blockDim_x() + threadIdx_x()) as usize;
        index_2d_row: usize = (blockIdx_y() * blockDim_y() + threadIdx_y()) as usize;
        index_1d: Index = Index(if SHAPE[1] * SHAPE[3] == 1 { index_2d_col() } else { usize::MAX });
    }

    pub struct Index(usize);

    impl Index {
        pub fn get(&self) -> usize {
            self.0
        }
    }

    pub async fn sync_threads() {
        wait(State::AtBarrier, 0).await
    }
}

pub mod warp {
    use super::*;

    /// `source` maps the caller's lane to another, which may be out of range.
    async fn exchange(value: u32, source: impl Fn(u32) -> u32) -> u32 {
        wait(State::AtShuffle, value).await;
        unsafe {
            let lane = source(THREAD as u32 % 32) as usize;
            if lane < 32 { EXCHANGED[THREAD / 32 * 32 + lane] } else { value }
        }
    }

    pub async fn shuffle(value: u32, source: u32) -> u32 {
        exchange(value, |_| source % 32).await
    }

    pub async fn shuffle_xor(value: u32, flip: u32) -> u32 {
        exchange(value, |lane| lane ^ (flip % 32)).await
    }

    pub async fn shuffle_down(value: u32, delta: u32) -> u32 {
        exchange(value, |lane| lane + delta % 32).await
    }

    pub async fn shuffle_up(value: u32, delta: u32) -> u32 {
        exchange(value, |lane| lane.wrapping_sub(delta % 32)).await
    }

    pub async fn ballot(vote: bool) -> u32 {
        wait(State::AtShuffle, vote as u32).await;
        (0..32).map(|lane| unsafe { EXCHANGED[THREAD / 32 * 32 + lane] << lane }).sum()
    }
}

pub mod atomic {
    pub use std::sync::atomic::{AtomicU32 as DeviceAtomicU32, Ordering as AtomicOrdering};
}

pub struct DisjointSlice<T: 'static>(&'static mut [T]);

impl<T> DisjointSlice<T> {
    pub fn get_mut(&mut self, index: thread::Index) -> Option<&mut T> {
        self.0.get_mut(index.get())
    }
}

#[repr(C, align(16))]
pub struct SharedArray<T, const N: usize>([T; N]);

impl<T, const N: usize> SharedArray<T, N> {
    pub const UNINIT: Self = unsafe { std::mem::zeroed() };
}

impl<T, const N: usize> std::ops::Index<usize> for SharedArray<T, N> {
    type Output = T;
    fn index(&self, index: usize) -> &T {
        &self.0[index]
    }
}

impl<T, const N: usize> std::ops::IndexMut<usize> for SharedArray<T, N> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.0[index]
    }
}

/// A pointer to each slot's value, as `cuLaunchKernel` takes them.
pub type Slots = *const *const u8;
pub type Thread = Pin<Box<dyn Future<Output = ()>>>;

pub trait Parameter: Sized {
    unsafe fn take(slots: &mut Slots) -> Self {
        unsafe {
            *slots = slots.add(1);
            slots.sub(1).read().cast::<Self>().read_unaligned()
        }
    }
}

impl Parameter for u32 {}
impl Parameter for i32 {}
impl Parameter for usize {}
impl Parameter for i64 {}
impl<const N: usize> Parameter for [u32; N] {}

impl<T> Parameter for &'static mut [T] {
    unsafe fn take(slots: &mut Slots) -> Self {
        unsafe { std::slice::from_raw_parts_mut(usize::take(slots) as *mut T, usize::take(slots)) }
    }
}

impl<T> Parameter for &'static [T] {
    unsafe fn take(slots: &mut Slots) -> Self {
        unsafe { <&mut [T]>::take(slots) }
    }
}

impl<T> Parameter for DisjointSlice<T> {
    unsafe fn take(slots: &mut Slots) -> Self {
        Self(unsafe { Parameter::take(slots) })
    }
}

fn note_panic(panic: &panic::PanicHookInfo) {
    use thread::*;
    let (at, text) = (panic.location().unwrap(), panic.payload_as_str().unwrap());
    let (file, line) = (at.file().rsplit('/').next().unwrap(), at.line());
    let (x, y, column, row) = (threadIdx_x(), threadIdx_y(), blockIdx_x(), blockIdx_y());
    _ = writeln!(unsafe { &mut PANICS }, "{file}:{line} [{column},{row},0] [{x},{y},0] {text}");
}

/// Lets a group go on if all of it has arrived. A thread that has panicked never does.
unsafe fn release(group: std::ops::Range<usize>, at: State) -> bool {
    unsafe {
        let arrived = STATES[group.clone()].iter().all(|state| *state == at);
        if arrived {
            STATES[group.clone()].fill(State::Ready);
            EXCHANGED[group.clone()].copy_from_slice(&OFFERED[group]);
        }
        arrived
    }
}

/// Returns a line for each thread that can panic, or only the first's; null if the turns ran out.
#[unsafe(no_mangle)]
unsafe extern "C" fn launch(
    start: unsafe fn(Slots) -> Thread,
    shape: &[u32; 4],
    slots: Slots,
    turns: u32,
    only_first: bool,
) -> *const u8 {
    unsafe {
        panic::set_hook(Box::new(note_panic));
        (SHAPE, TURNS_LEFT) = (*shape, turns);
        PANICS.clear();
        let (count, mut context) = ((shape[0] * shape[1]) as usize, Context::from_waker(Waker::noop()));
        'grid: for block in 0..shape[2] * shape[3] {
            BLOCK = block;
            STATES[..count].fill(State::Ready);
            let mut threads: Vec<_> = (0..count).map(|_| start(slots)).collect();
            let mut goes_on = true;
            while goes_on {
                for (index, thread) in threads.iter_mut().enumerate() {
                    if STATES[index] != State::Ready {
                        continue;
                    }
                    THREAD = index;
                    match panic::catch_unwind(AssertUnwindSafe(|| thread.as_mut().poll(&mut context))) {
                        Ok(Poll::Pending) => {}
                        Err(payload) if payload.is::<()>() => return std::ptr::null(),
                        Err(_) if only_first => break 'grid,
                        _ => STATES[index] = State::Ended,
                    }
                }
                goes_on = release(0..count, State::AtBarrier);
                for warp in 0..count / 32 {
                    goes_on |= release(warp * 32..warp * 32 + 32, State::AtShuffle);
                }
            }
            let ended = STATES[..count].iter().all(|state| *state == State::Ended);
            assert!(ended || !PANICS.is_empty(), "the threads of a block wait for different things");
        }
        PANICS.push('\0');
        PANICS.as_ptr()
    }
}
