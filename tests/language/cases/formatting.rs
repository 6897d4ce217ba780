//@ panic: report
//! `core::fmt`, which runs on function pointers, trait objects and constant tables.

use core::fmt::{self, Write};

use crate::support::{mix, wide};

struct Sink(u64);
impl Write for Sink {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = text.bytes().fold(self.0, mix);
        Ok(())
    }
}

#[derive(Debug)]
struct Point {
    x: i16,
    label: Option<char>,
}

pub fn run(x: u64) -> u64 {
    let mut sink = Sink(0);
    let point = Point { x: x as i16, label: char::from_u32(x as u32 % 200) };
    let written = write!(
        sink,
        "{x} {:+08} {:#x} {:>width$} {point:?} {}",
        x as i32,
        wide(x),
        "ab",
        x as f32 / 8.0,
        width = x as usize % 7
    );
    digest!(sink.0, written.is_ok())
}
