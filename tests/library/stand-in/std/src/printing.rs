//! Output is formatted and then dropped, as libtest does with that of a passing test.

use core::fmt::{self, Arguments, Write};
use core::hint::black_box;

struct Sink;

impl Write for Sink {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        black_box(text);
        Ok(())
    }
}

pub fn discard(arguments: Arguments<'_>) {
    Sink.write_fmt(arguments).expect("a formatting trait returned an error");
}

pub macro print($($argument:tt)+) {
    discard(format_args!($($argument)+))
}

pub macro println {
    () => { () },
    ($($argument:tt)+) => { print!($($argument)+) },
}

pub macro dbg($value:expr) {{
    let value = $value;
    print!("{:?}", &value);
    value
}}

pub use {print as eprint, println as eprintln};
