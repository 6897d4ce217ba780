//! What `rustc --test` expects of the crate `test`, and the kernel that runs one test.

#![no_std]

extern crate alloc;

use alloc::format;
use alloc::string::String;
use core::fmt::Debug;
use core::hint::black_box;

pub use TestFn::*;
pub use TestName::*;

pub type TestResult = Result<(), String>;

// listing.py reads these from the exported constants.
pub struct TestDescAndFn {
    pub desc: TestDesc,
    pub testfn: TestFn,
}

pub struct TestDesc {
    pub name: TestName,
    pub ignore: bool,
    pub ignore_message: Option<&'static str>,
    pub source_file: &'static str,
    pub start_line: usize,
    pub start_col: usize,
    pub end_line: usize,
    pub end_col: usize,
    pub should_panic: ShouldPanic,
    pub compile_fail: bool,
    pub no_run: bool,
    pub test_type: TestType,
}

pub enum TestName {
    StaticTestName(&'static str),
}

pub enum TestFn {
    StaticTestFn(fn() -> TestResult),
    StaticBenchFn(fn(&mut Bencher) -> TestResult),
}

/// Runs a benchmark once, as `cargo test` does.
pub struct Bencher;

impl Bencher {
    pub fn iter<T>(&mut self, mut action: impl FnMut() -> T) {
        black_box(action());
    }
}

// With this the tag comes first.
#[repr(u8)]
pub enum ShouldPanic {
    No,
    Yes,
    YesWithMessage(&'static str),
}

pub enum TestType {
    UnitTest,
    IntegrationTest,
    Unknown,
}

pub trait Termination {
    fn into_result(self) -> TestResult;
}

impl Termination for () {
    fn into_result(self) -> TestResult {
        Ok(())
    }
}

impl<E: Debug> Termination for Result<(), E> {
    fn into_result(self) -> TestResult {
        self.map_err(|error| format!("{error:?}"))
    }
}

pub fn assert_test_result(result: impl Termination) -> TestResult {
    result.into_result()
}

/// The generated `main` calls this. It is never launched: it only makes the exporter reach every test.
pub fn test_main_static_abort(tests: &[&TestDescAndFn]) {
    black_box(tests);
}

/// shards.py fills this in for each module.
static SHARD: &[&TestDescAndFn] = &[];

/// Only a test that has returned sets `finished`. An index past the end runs nothing.
pub fn cuda_oxide_kernel_run_test(index: usize, finished: &mut u32) {
    if let Some(test) = black_box(SHARD).get(index) {
        let result = match test.testfn {
            StaticTestFn(run) => run(),
            StaticBenchFn(run) => run(&mut Bencher),
        };
        match result {
            Ok(()) => *finished = 1,
            Err(error) => panic!("the test returned the error {}", error.as_str()),
        }
    }
}
