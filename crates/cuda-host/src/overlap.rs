//! Warns of a `*mut T` that points into a slice of the same launch. That is no error: the result is right unless the
//! kernel reads through a `&[T]` what it wrote through the pointer.

use std::collections::BTreeSet;
use std::io::Write;
use std::sync::{Mutex, PoisonError};

use crate::KernelArguments;

/// Once for each kernel.
pub fn warn(kernel: &'static str, arguments: &KernelArguments) {
    static WARNED: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let Some(pointer) = pointer_into_slice(arguments) else { return };
    if WARNED.lock().unwrap_or_else(PoisonError::into_inner).insert(kernel) {
        let _ = writeln!(
            std::io::stderr(),
            "warning: a `{pointer}` argument of `{kernel}` points into one of its slices. A read through a `&[T]` may \
             miss a write through the pointer. Use raw pointers for both"
        );
    }
}

/// The first such argument's type.
fn pointer_into_slice(arguments: &KernelArguments) -> Option<&'static str> {
    let slots = || arguments.slots.iter().enumerate();
    // SAFETY: it is called only for pointers, whose first word is initialized.
    let address = |slot| unsafe { arguments.bytes(slot).as_ptr().cast::<usize>().read_unaligned() };
    let is_in_slice = |pointer: usize| {
        slots().any(|(i, it)| it.plain_bytes != 0 && pointer.wrapping_sub(address(i)) < it.plain_bytes)
    };
    let found = slots().find(|(i, it)| it.type_name.starts_with("*mut ") && is_in_slice(address(*i)));
    found.map(|(_, it)| it.type_name)
}
