//! `asm!`: each kind of operand, register and option. Thread `i` writes row `i` of `out`.
#![feature(asm_experimental_arch, asm_goto_with_outputs)]

use core::arch::asm;
use cuda_device::{SharedArray, kernel, thread};

fn lane() -> u32 {
    thread::threadIdx_x()
}

fn give<const N: usize>(out: &mut [u64], row: [u64; N]) {
    out[lane() as usize * N..][..N].copy_from_slice(&row);
}

#[kernel]
fn asm_registers(out: &mut [u64]) {
    let i = lane();
    let (byte, short, widened, long): (u8, i16, u8, u64);
    let (single, double, pointer): (f32, f64, *const u16);
    let items = [10u16, 20, 30];
    unsafe {
        asm!("add.u16 {}, {}, 250;", out(reg16) byte, in(reg16) i as u8);
        asm!("mul.lo.s16 {}, {}, -3;", lateout(reg16) short, in(reg16) i as i16);
        asm!("add.u64 {}, {}, 240;", out(reg64) widened, in(reg64) i as u8);
        asm!("mul.wide.u32 {}, {}, {};", out(reg64) long, in(reg32) i, in(reg32) u32::MAX);
        asm!("mul.rn.f32 {}, {}, {};", out(reg32) single, in(reg32) i as f32, in(reg32) 1.5f32);
        asm!("sub.rn.f64 {0}, {0}, {1};", inout(reg64) 0.25f64 => double, in(reg64) f64::from(i));
        asm!("mad.wide.u32 {}, {}, 2, {};", out(reg64) pointer, in(reg32) i % 3, in(reg64) items.as_ptr());
        let floats = [single.to_bits().into(), double.to_bits()];
        give(out, [byte.into(), short as u64, widened.into(), long, floats[0], floats[1], (*pointer).into()]);
    }
}

/// In a loop, an output that is written early would otherwise share the register of its input.
#[kernel]
fn asm_outputs(rounds: u32, out: &mut [u64]) {
    let (mut early, mut both, mut late) = (lane(), lane(), lane());
    let (quotient, remainder): (u32, u32);
    unsafe {
        for _ in 0..rounds {
            asm!("mov.u32 {0}, 3;", "mad.lo.u32 {0}, {0}, {1}, 1;", out(reg32) early, in(reg32) early);
            asm!("add.u32 {0}, {0}, 1;", "add.u32 {0}, {0}, {1};", inout(reg32) both, in(reg32) both);
            asm!("xor.b32 {0}, {0}, {1};", inlateout(reg32) late, in(reg32) early);
        }
        asm!(
            "div.u32 {quotient}, {x}, 5;
             mul.lo.u32 {scratch}, {quotient}, 5;
             sub.u32 {remainder}, {x}, {scratch};
             mov.u32 {x}, 0;",
            x = inout(reg32) late => _,
            scratch = out(reg32) _,
            quotient = out(reg32) quotient,
            remainder = lateout(reg32) remainder,
        );
    }
    give(out, [early, both, late, quotient, remainder].map(u64::from));
}

static TABLE: [u32; 4] = [2, 3, 5, 7];
static mut CELLS: SharedArray<u32, 32> = SharedArray::UNINIT;

extern "C" fn scaled<const BY: u32>(x: u32) -> u32 {
    x * BY
}

fn plus<const N: i64>(x: i64) -> i64 {
    let sum;
    unsafe {
        asm!("add.s64 {}, {}, {};", out(reg64) sum, in(reg64) x, const N, options(pure, nomem, nostack))
    };
    sum
}

#[kernel]
fn asm_symbols(out: &mut [u64]) {
    let (element, neighbour, called): (u32, u32, u32);
    unsafe {
        asm!("ld.global.u32 {}, [{}+{}];", out(reg32) element, sym TABLE, const 3 * size_of::<u32>());
        CELLS[lane() as usize] = lane() + 100;
        asm!("bar.sync 0;", "ld.shared.u32 {}, [{}+8];", out(reg32) neighbour, sym CELLS);
        asm!(
            ".param .b32 argument; .param .b32 result;",
            "st.param.b32 [argument], {x};",
            "call (result), {function}, (argument);",
            "ld.param.b32 {x}, [result];",
            x = inout(reg32) lane() => called,
            function = sym scaled::<9>,
        );
    }
    let sum = plus::<{ -1 << 40 }>(plus::<7>(lane().into()));
    give(out, [element.into(), neighbour.into(), called.into(), sum as u64]);
}

/// Its names must not clash when it is inlined twice.
#[inline(always)]
#[allow(named_asm_labels)]
fn triangle(n: u32) -> u32 {
    let sum;
    unsafe {
        asm!(
            ".reg .pred %more;",
            "$again: add.u32 {sum}, {sum}, {n};",
            "setp.ne.u32 %more, {n}, 0;",
            "sub.u32 {n}, {n}, 1;",
            "@%more bra $again; // costs $1 | 100%",
            sum = inout(reg32) 0 => sum,
            n = inout(reg32) n => _,
        );
    }
    sum
}

#[kernel]
fn asm_syntax(out: &mut [u64]) {
    let (id, packed): (u32, u64);
    unsafe {
        asm!("mov.u32 {}, %laneid;", out(reg32) id, options(nomem, preserves_flags));
        asm!("mov.b64 {}, {{{}, {}}};", out(reg64) packed, in(reg32) id, in(reg32) 1);
        asm!("{ .reg .b32 t; mov.b32 t, 0; }", options(raw));
        asm!("");
    }
    give(out, [packed, triangle(id).into(), triangle(id + 1).into()]);
}

#[kernel]
fn asm_memory(out: &mut [u64]) {
    let mut cell = lane();
    let pointer = &raw mut cell;
    let read = move || {
        let value: u32;
        unsafe { asm!("ld.u32 {}, [{}];", out(reg32) value, in(reg64) pointer, options(pure, readonly)) };
        value
    };
    unsafe {
        let first = read();
        *pointer += 10;
        let second = read();
        asm!("st.u32 [{}], {};", in(reg64) pointer, in(reg32) second * 2);
        give(out, [first, second, *pointer, read()].map(u64::from));
    }
}

/// Cloned into the arms of the branches around it, `activemask` would see half a warp.
#[kernel]
fn asm_convergence(out: &mut [u64]) {
    let odd = lane() % 2 == 1;
    let row = out[lane() as usize * 2..].as_mut_ptr();
    unsafe {
        if odd {
            row.write_volatile(1);
        }
        let mask: u32;
        asm!("bar.warp.sync -1;", "activemask.b32 {};", out(reg32) mask, options(nomem));
        if odd {
            row.write_volatile(2);
        }
        *row.add(1) = mask.into();
    }
}

#[kernel]
fn asm_exits(out: &mut [u64]) {
    let cell = &mut out[lane() as usize];
    let doubled: u32;
    unsafe {
        asm!(
            ".reg .pred p;",
            "add.u32 {doubled}, {x}, {x};",
            "setp.eq.u32 p, {x}, 1; @p bra {one};",
            "setp.eq.u32 p, {x}, 2; @p bra {two};",
            doubled = out(reg32) doubled,
            x = in(reg32) lane() % 4,
            one = label { *cell += 100 + u64::from(doubled) },
            two = label {
                *cell = 200;
                unsafe { asm!("exit;", options(noreturn)) }
            },
        );
    }
    *cell += 1000;
}
