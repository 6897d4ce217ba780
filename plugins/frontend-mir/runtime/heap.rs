//! The global allocator, on the driver's `malloc`.

use core::ptr;

unsafe extern "C" {
    safe fn malloc(size: usize) -> *mut u8;
    fn free(block: *mut u8);
}

/// The alignment that `malloc` gives. Blocks are whole chunks, so that they are copied in wide steps.
#[repr(align(16))]
struct Chunk(#[expect(dead_code)] [u64; 2]);

const CHUNK: usize = size_of::<Chunk>();

#[unsafe(no_mangle)]
unsafe fn __rust_alloc(size: usize, align: usize) -> *mut u8 {
    // A `Layout` is at most `isize::MAX` bytes, so nothing here wraps.
    let size = size.wrapping_add(CHUNK - 1) & !(CHUNK - 1);
    if align <= CHUNK {
        return malloc(size);
    }
    let block = malloc(size.saturating_add(align));
    if block.is_null() {
        return block;
    }
    // The gap before the aligned address is at least a chunk, and ends with the block's own address.
    let aligned = block.map_addr(|address| (address | align.wrapping_sub(1)).wrapping_add(1));
    unsafe { *block_address(aligned) = block };
    aligned
}

fn block_address(aligned: *mut u8) -> *mut *mut u8 {
    aligned.cast::<*mut u8>().wrapping_sub(1)
}

#[unsafe(no_mangle)]
unsafe fn __rust_dealloc(start: *mut u8, _size: usize, align: usize) {
    unsafe { free(if align <= CHUNK { start } else { *block_address(start) }) }
}

#[unsafe(no_mangle)]
unsafe fn __rust_realloc(old: *mut u8, old_size: usize, align: usize, size: usize) -> *mut u8 {
    let (old_chunks, chunks) = (old_size.div_ceil(CHUNK), size.div_ceil(CHUNK));
    if chunks == old_chunks {
        return old;
    }
    unsafe {
        let new = __rust_alloc(size, align);
        if !new.is_null() {
            ptr::copy_nonoverlapping(old.cast::<Chunk>(), new.cast(), chunks.min(old_chunks));
            __rust_dealloc(old, old_size, align);
        }
        new
    }
}

#[unsafe(no_mangle)]
unsafe fn __rust_alloc_zeroed(size: usize, align: usize) -> *mut u8 {
    unsafe {
        let start = __rust_alloc(size, align);
        if !start.is_null() {
            ptr::write_bytes(start.cast::<Chunk>(), 0, size.div_ceil(CHUNK));
        }
        start
    }
}

#[unsafe(no_mangle)]
fn __rust_alloc_error_handler(size: usize, _align: usize) -> ! {
    panic!("memory allocation of {size} bytes failed")
}

/// `alloc` calls this only to make sure that rustc chose an allocator.
#[unsafe(no_mangle)]
fn __rust_no_alloc_shim_is_unstable_v2() {}
