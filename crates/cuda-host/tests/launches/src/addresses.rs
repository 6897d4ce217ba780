//! An address that the device cannot use is refused before the launch.

use cuda_core::{LaunchConfig1D, PinnedHostBuffer, sys};
use cuda_device::{DisjointSlice, kernel, launch_contract};

use crate::*;

type Words<'a> = &'a [u32];

#[derive(Clone, Copy)]
enum Source<'a> {
    Value(u64),
    Borrowed(&'a u32),
}

#[cuda_host::cuda_module]
mod kernels {
    use super::*;

    #[kernel]
    pub fn evaluate<F: Fn() -> u32>(f: F, out: &mut [u32]) {
        out[0] = f();
    }

    #[kernel]
    pub fn sum_alias(words: Words, out: &mut [u32]) {
        out[0] = words.iter().sum();
    }

    #[kernel]
    pub unsafe fn copy_apart(from: &[u32], to: *mut u32) {
        unsafe { *to = from[0] };
    }

    #[kernel]
    pub unsafe fn copy_within(from: &[u32], to: *mut u32) {
        unsafe { *to = from[0] };
    }

    #[kernel]
    pub fn sum_any<T: AsRef<[u32]>>(words: T, out: &mut [u32]) {
        out[0] = words.as_ref().iter().sum();
    }

    #[kernel]
    pub fn sum_enums(source: Source, more: [Option<(&u32, &u32)>; 2], out: &mut [u32]) {
        let first = match source {
            Source::Value(value) => value as u32,
            Source::Borrowed(value) => *value,
        };
        out[0] = first + more.iter().flatten().map(|(a, b)| **a + **b).sum::<u32>();
    }

    #[kernel]
    #[launch_contract(domain = 1, block = (1, 1, 1))]
    pub fn evaluate_safely<F: Fn() -> u32>(f: F, mut out: DisjointSlice<u32>) {
        if let Some((element, _)) = out.get_mut_indexed() {
            *element = f();
        }
    }
}

pub fn check(context: &Arc<CudaContext>, stream: &Arc<CudaStream>) -> Outcome {
    // SAFETY: it is the embedded code.
    let module = unsafe { kernels::load(context) }?;
    let (mut out, local) = (DeviceBuffer::zeroed(stream, 1)?, std::hint::black_box([1, 2, 3]));
    let pinned = PinnedHostBuffer::from_slice(context, &[10, 20])?;
    let (pinned, none): (&[u32], &[u32]) = (&pinned, &local[..0]);
    let is_shared =
        context.attribute(sys::CUdevice_attribute_enum_CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS)? != 0;
    let from_host = |result: Result<(), _>, out: &DeviceBuffer<u32>, expected, reason| match is_shared {
        true => holds(stream, out, &[result.map(|()| expected).unwrap()]),
        false => refused(result, reason),
    };
    // SAFETY: there is one thread, and `holds` waits for it while the references are valid.
    unsafe {
        from_host(module.evaluate(stream, ONE, || local[1], &mut out), &out, 2, "by value with `move`");
        from_host(module.sum_alias(stream, ONE, &local, &mut out), &out, 6, "out as `&[T]`");
        from_host(
            module.sum_any(stream, ONE, &local[1..], &mut out),
            &out,
            5,
            "a `&[u32]`, holds a reference",
        );
        from_host(module.sum_any::<&_>(stream, ONE, &local, &mut out), &out, 6, "`words`, a `&[u32; 3]`");
        let borrowed = module.sum_enums(stream, ONE, Source::Borrowed(&local[2]), [None; 2], &mut out);
        from_host(borrowed, &out, 3, "the argument `source`");
        let second =
            module.sum_enums(stream, ONE, Source::Value(1), [None, Some((&pinned[0], &local[2]))], &mut out);
        from_host(second, &out, 14, "the argument `more`");

        module.sum_enums(stream, ONE, Source::Value(4), [Some((&pinned[0], &pinned[1])), None], &mut out)?;
        holds(stream, &out, &[34]);
        module.sum_alias(stream, ONE, pinned, &mut out)?;
        holds(stream, &out, &[30]);
        module.sum_any(stream, ONE, none, &mut out)?;
        holds(stream, &out, &[0]);
        module.evaluate(stream, ONE, move || pinned[1] + none.len() as u32, &mut out)?;
        holds(stream, &out, &[20]);

        refused(
            module.evaluate::<fn() -> u32>(stream, ONE, || 1, &mut out),
            "a `fn() -> u32`, holds a function pointer",
        );
        refused(
            module.evaluate::<&dyn Fn() -> u32>(stream, ONE, &|| 1, &mut out),
            "-> u32`, holds a function pointer",
        );
    }
    let borrows = move || pinned[0];
    let prepared = module.prepare_evaluate_safely_for(&borrows, LaunchConfig1D::new(1, 1, 0))?;
    refused(module.evaluate_safely(stream, &prepared, borrows, &mut out), "might end before the kernel does");
    holds(stream, &out, &[20]);

    // Only `copy_within` is warned of, once.
    let pair = DeviceBuffer::from_host(stream, &[5, 6])?;
    // SAFETY: there is one thread, and it reads nothing that it wrote.
    unsafe {
        module.copy_apart(stream, ONE, &pair, out.cu_deviceptr() as *mut u32)?;
        for _ in 0..2 {
            module.copy_within(stream, ONE, &pair, (pair.cu_deviceptr() + 4) as *mut u32)?;
        }
    }
    holds(stream, &pair, &[5, 5]);
    Ok(())
}
