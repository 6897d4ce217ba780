//! Loops whose checks are tested ahead of them. Each reads `values[..length]`, so a lost check would not fault.

use cuda_device::{SharedArray, kernel, thread};

fn mix(state: u32, value: u32) -> u32 {
    state.wrapping_mul(31).wrapping_add(value)
}

macro_rules! kernels {
    ($($name:ident($me:ident, $values:ident, $n:ident, $step:ident) $body:block)*) => {$(
        #[kernel]
        fn $name($n: usize, $step: usize, length: usize, $values: &[u32], out: &mut [u32]) {
            let ($me, $values) = (thread::threadIdx_x() as usize, &$values[..length]);
            out[$me] = $body;
        }
    )*};
}

kernels! {
    strided(me, values, n, step) {
        (0..n).fold(0, |state, i| mix(state, values[i.wrapping_mul(step).wrapping_add(me)]))
    }
    falling(me, values, n, step) {
        (0..n).fold(0, |state, i| mix(state, values[(me + step).wrapping_sub(i)]))
    }
    narrow(me, values, n, step) {
        let index = |i: u32| i.wrapping_mul(step as u32).wrapping_add(me as u32) as usize;
        (0..n as u32).fold(0, |state, i| mix(state, values[index(i)]))
    }
    grid_stride(me, values, n, step) {
        let (mut state, mut i) = (0, me);
        while i < n {
            state = mix(state, values[i]);
            i += step;
        }
        state
    }
    nested(me, values, n, step) {
        let mut state = 0;
        for row in 0..n {
            for column in 0..step {
                state = mix(state, values[row * step + column + me]);
            }
        }
        state
    }
    guarded(me, values, n, step) {
        let mut state = 0;
        for i in 0..n {
            let at = (me + i).wrapping_sub(2);
            if at < step {
                state = mix(state, values[at]);
            }
        }
        state
    }
    sliced(me, values, n, step) {
        (0..n).fold(0, |state, i| {
            let four = &values[me + i * step..][..4];
            mix(mix(state, four[0]), four[3])
        })
    }
    leaves_early(me, values, n, step) {
        (me..n).find(|&i| values[i] as usize == step).unwrap_or(n) as u32
    }
    gathered(me, values, n, step) {
        (0..n).fold(0, |state, i| mix(state, values[step..][values[me + i] as usize]))
    }
    with_barriers(me, values, n, step) {
        static mut TILE: SharedArray<u32, 32> = SharedArray::UNINIT;
        let mut state = 0;
        for start in (0..n).step_by(32) {
            let value = if start + me < n { values[start + me + step] } else { 0 };
            unsafe { TILE[me] = value };
            thread::sync_threads();
            state = mix(state, unsafe { TILE[31 - me] });
            thread::sync_threads();
        }
        state
    }
}

/// Its slice is a whole parameter, so the gathered indices are tested after the loop.
#[kernel]
fn gathered_whole(n: usize, step: usize, length: usize, values: &[u32], out: &mut [u32]) {
    let me = thread::threadIdx_x() as usize;
    let _ = length;
    out[me] = (0..n).fold(0, |state, i| mix(state, values[step..][values[me + i] as usize]));
}

/// Only the panic stops it before the end of `values`.
#[kernel]
fn gathered_unchecked(n: usize, step: usize, length: usize, values: &[u32], out: &mut [u32]) {
    let me = thread::threadIdx_x() as usize;
    let index = |i: usize| unsafe { *values.get_unchecked(me + 1 + i * step) } as usize;
    out[me] = (0..n).fold(0, |state, i| mix(state, values[..length][index(i)]));
}
