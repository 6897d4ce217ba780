//! A constant union whose one scalar holds pointers, which only the loader knows.

#[derive(Clone, Copy)]
union Wide {
    _number: u128,
    text: core::mem::MaybeUninit<u128>,
}

const TEXT: Wide =
    Wide { text: unsafe { core::mem::transmute::<&[u8], _>(b"the bytes of a pointer, in a number") } };

pub fn run(x: u64) -> u64 {
    let text: &[u8] = unsafe { core::mem::transmute(core::hint::black_box(TEXT).text) };
    digest!(text[x as usize % text.len()], text.len())
}
