"""Compares random Rust programs, as kernels, with native rustc. See docs/random-programs.md."""
