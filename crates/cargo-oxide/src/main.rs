//! `cargo oxide`: builds Rust programs that hold both host and device code.
//!
//! Cargo calls this same program back as its rustc wrapper, its rustdoc and its runner.

mod cargo;
mod cli;
mod commands;
mod device;
mod engine;
mod error;
mod files;
mod follow;
mod gpu;
#[path = "../../cuda-bindings/src/home.rs"]
mod home;
mod pipeline;
mod publish;
mod runner;
mod session;
mod toolchain;
mod unit;
mod wrapper;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use error::Result;

fn dispatch(arguments: &[OsString]) -> Result<ExitCode> {
    let stem = |index: usize| Path::new(arguments.get(index)?).file_stem()?.to_str();
    let rest = arguments.get(1..).unwrap_or_default();
    match (stem(0), stem(1)) {
        (Some("rustdoc"), _) => wrapper::rustdoc(rest),
        (_, Some("rustc" | "clippy-driver")) => wrapper::rustc(rest),
        (_, Some(runner::REPORT)) => runner::report(&rest[1..]),
        _ => commands::dispatch(cli::parse(rest)?),
    }
}

fn main() -> ExitCode {
    dispatch(&std::env::args_os().collect::<Vec<_>>()).unwrap_or_else(|error| error.report())
}
