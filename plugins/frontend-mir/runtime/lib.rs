//! What `std` and the C library supply to a program on a CPU. Every export links it, and a kernel pays only for
//! what it reaches. A definition of the same symbol in the user's crates wins over the one here.

#![no_std]

mod heap;
mod panic;
mod string;

pub use panic::{report_panic, report_payload};
