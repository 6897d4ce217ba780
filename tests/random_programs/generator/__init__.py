"""Writes the Rust program of a seed. It needs only Python's standard library.

A program is `pub fn run(x: u64) -> u64`, and these rules make it valid and its result defined:

- It has no `unsafe`, and uses only operations that cannot panic. An index is reduced modulo the length.
- Loops have small bounds, and a function calls only those written before it.
- Expressions change nothing. Only statements do, so the borrows in an expression never conflict.
- A borrow lasts for one block, in which its owner is read-only or out of scope.
- Each variable is folded into the running hash `h` on every way out of its block.
"""

from .program import generate

__all__ = ["generate"]
