//! The C functions that `core` expects of every platform, for crates that declare them too.

use core::ffi::{c_char, c_int, c_void};
use core::{ptr, slice};

#[unsafe(no_mangle)]
unsafe extern "C" fn memcpy(to: *mut c_void, from: *const c_void, size: usize) -> *mut c_void {
    unsafe { ptr::copy_nonoverlapping(from.cast::<u8>(), to.cast(), size) };
    to
}

#[unsafe(no_mangle)]
unsafe extern "C" fn memmove(to: *mut c_void, from: *const c_void, size: usize) -> *mut c_void {
    unsafe { ptr::copy(from.cast::<u8>(), to.cast(), size) };
    to
}

#[unsafe(no_mangle)]
unsafe extern "C" fn memset(to: *mut c_void, byte: c_int, size: usize) -> *mut c_void {
    unsafe { ptr::write_bytes(to.cast::<u8>(), byte as u8, size) };
    to
}

#[unsafe(no_mangle)]
unsafe extern "C" fn memcmp(left: *const u8, right: *const u8, size: usize) -> c_int {
    if size == 0 {
        return 0; // The pointers may then be null, which those of a slice may not.
    }
    unsafe { slice::from_raw_parts(left, size).cmp(slice::from_raw_parts(right, size)) as c_int }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bcmp(left: *const u8, right: *const u8, size: usize) -> c_int {
    unsafe { memcmp(left, right, size) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn strlen(text: *const c_char) -> usize {
    let mut length = 0;
    while unsafe { *text.wrapping_add(length) } != 0 {
        length += 1;
    }
    length
}
