//! `panic: report`. The first thread to panic formats its message and fails the launch with the driver's
//! `__assertfail`, which any host shows. Every debug kernel holds this code, so it calls little of `core`.

use core::any::Any;
use core::ffi::c_char;
use core::fmt::{self, Write};
use core::panic::{Location, PanicInfo};
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};

unsafe extern "C" {
    fn __assertfail(
        message: *const u8,
        file: *const c_char,
        line: u32,
        function: *const u8,
        char_size: usize,
    );
}

macro_rules! device_operations {
    ($($name:ident),* => $result:ty) => {$(
        fn $name() -> $result {
            unreachable!("the compiler replaces each call")
        }
    )*};
}

device_operations!(cuda_oxide_intrinsic_tid_x, cuda_oxide_intrinsic_tid_y, cuda_oxide_intrinsic_tid_z => u32);
device_operations!(cuda_oxide_intrinsic_ctaid_x, cuda_oxide_intrinsic_ctaid_y, cuda_oxide_intrinsic_ctaid_z => u32);
device_operations!(cuda_oxide_intrinsic_gridid => u64);
device_operations!(cuda_oxide_intrinsic_trap => !);

const LONGEST: usize = 2000;
const CUT_MARK: &str = " [cut]";
/// Reads of `REPORTER`: seconds' worth on a GPU.
const PATIENCE: u32 = 1 << 22;

/// The `identity` of the thread that owns `TEXT` and `LENGTH`. A failed launch takes its module with it, so
/// none of the three is ever reset.
static REPORTER: AtomicU64 = AtomicU64::new(0);
static mut TEXT: [u8; LONGEST + CUT_MARK.len() + 1] = [0; _];
static mut LENGTH: usize = 0;

/// Stands for the `#[panic_handler]`.
#[cold]
#[inline(never)]
pub fn report_panic(panic: &PanicInfo<'_>) -> ! {
    report(format_args!("{}", panic.message()), panic.message().as_str(), panic.location())
}

/// Stands for `std`'s panic with a value that is not formatted: `panic_any`, and `panic!("..")` before 2021.
#[cold]
#[inline(never)]
#[track_caller]
pub fn report_payload<M: Any>(payload: M) -> ! {
    let text = (&payload as &dyn Any).downcast_ref().copied().unwrap_or("Box<dyn Any>");
    report(format_args!("{text}"), Some(text), Some(Location::caller()))
}

/// `plain` is the message, if it needs no formatting.
fn report(message: fmt::Arguments<'_>, plain: Option<&str>, location: Option<&Location<'_>>) -> ! {
    let own = identity();
    match REPORTER.compare_exchange(0, own, Relaxed, Relaxed) {
        Ok(_) => _ = fmt::write(&mut Message, message),
        // Formatting this one too might never end.
        Err(reporter) if reporter == own => {
            _ = Message.write_str(" [panicked again while formatting] ");
            _ = Message.write_str(plain.unwrap_or(""));
        }
        Err(_) => wait_for_reporter(),
    }
    let Some(location) = location else { cuda_oxide_intrinsic_trap() };
    let (file, function) = (location.file_as_c_str().as_ptr(), c"Rust panic".as_ptr());
    unsafe { __assertfail((&raw const TEXT).cast(), file, location.line(), function.cast(), 1) };
    cuda_oxide_intrinsic_trap()
}

/// A trap would end the launch before the report, and an exit would let others pass a barrier too early. The
/// wait is bounded because formatting is the user's code, which may hang.
fn wait_for_reporter() -> ! {
    let mut left = PATIENCE;
    while left > 0 && REPORTER.load(Relaxed) != 0 {
        left -= 1;
    }
    cuda_oxide_intrinsic_trap()
}

/// Never 0, and all but certainly this thread's alone.
fn identity() -> u64 {
    let thread = cuda_oxide_intrinsic_tid_x()
        | cuda_oxide_intrinsic_tid_y() << 10
        | cuda_oxide_intrinsic_tid_z() << 20;
    let row = cuda_oxide_intrinsic_ctaid_y() | cuda_oxide_intrinsic_ctaid_z() << 16;
    let scatter = |value: u64| value.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let others = scatter(scatter(cuda_oxide_intrinsic_gridid()) ^ row as u64);
    (others ^ (cuda_oxide_intrinsic_ctaid_x() as u64) << 27 ^ (thread as u64) << 1) | 1
}

/// Appends to `TEXT`, which stays a C string. Only the reporter may use one.
struct Message;

impl Message {
    /// `write_str` leaves room.
    fn push(&mut self, byte: u8) {
        unsafe {
            *(&raw mut TEXT).cast::<u8>().wrapping_add(LENGTH) = byte;
            LENGTH += 1;
        }
    }

    fn append(&mut self, mut bytes: &[u8]) {
        while let [byte, rest @ ..] = bytes {
            self.push(*byte);
            bytes = rest;
        }
    }
}

impl Write for Message {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let mut bytes = text.as_bytes();
        while let [byte, rest @ ..] = bytes {
            let starts_character = *byte & 0xC0 != 0x80;
            if unsafe { LENGTH } > LONGEST {
                return Err(fmt::Error);
            } else if starts_character && unsafe { LENGTH } + size_of::<char>() > LONGEST {
                self.append(CUT_MARK.as_bytes());
                return Err(fmt::Error);
            } else if *byte == 0 {
                self.append(b"\\0");
            } else {
                self.push(*byte);
            }
            bytes = rest;
        }
        Ok(())
    }
}
