#![feature(asm_experimental_arch)]

#[cuda_device::kernel]
fn k(values: &mut [u32]) {
    let old = values[0];
    let (first, second): (u32, u32);
    // These read memory but have no side effects, so only their constraints keep them apart.
    unsafe {
        let place = values.as_mut_ptr();
        core::arch::asm!("ld.u32 {}, [{}];", out(reg32) first, in(reg64) place, options(pure, readonly));
        *place = 5;
        core::arch::asm!("ld.u32 {}, [{}];", out(reg32) second, in(reg64) place, options(pure, readonly));
    }
    values[0] = old + first + second + 1000;
}
