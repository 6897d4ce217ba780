//! Answers each line of its input, `CASE X` or `LIBM_FUNCTION A B C`, with the host's result.

use std::io::{BufWriter, Write};

use crate_tests::{CASES, libm};

fn find<T: Copy>(table: &[(&str, T)], name: &str) -> T {
    table.iter().find(|entry| entry.0 == name).unwrap_or_else(|| panic!("nothing is named {name}")).1
}

fn main() -> std::io::Result<()> {
    let mut out = BufWriter::new(std::io::stdout().lock());
    for line in std::io::stdin().lines() {
        let line = line?;
        let (name, numbers) = line.split_once(' ').unwrap();
        let result = match numbers.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<u64>>()[..] {
            [x] => find(CASES, name)(x),
            [a, b, c] => libm::evaluate(find(libm::FUNCTIONS, name), [a, b, c]),
            _ => panic!("cannot read `{line}`"),
        };
        writeln!(out, "{result}")?;
    }
    out.flush()
}
