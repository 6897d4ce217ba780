"""Runs the Rust project's own library tests as kernels. See docs/library-tests.md."""
