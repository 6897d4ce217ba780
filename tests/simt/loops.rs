//! Loops whose length differs from thread to thread, so that every mix of batches and single turns runs.

use cuda_device::{kernel, thread};

fn mix(state: u32, value: u32) -> u32 {
    state.wrapping_mul(31).wrapping_add(value)
}

fn me() -> usize {
    thread::threadIdx_x() as usize
}

#[kernel]
fn inclusive(values: &[u32], out: &mut [u32]) {
    let mut state = 0;
    for i in 1..=me() {
        state = mix(state, values[i]);
    }
    out[me()] = state;
}

/// Each range ends at a limit of its type. The last may be left early, and its counter is used afterwards.
#[kernel]
fn to_the_limits(top: u8, stop: u8, values: &[u32], out: &mut [u32]) {
    let (mut state, mut last) = (0, 0);
    for i in top - me() as u8..=top {
        state = mix(state, values[usize::from(i % 64)]);
    }
    for i in (!top as i8 ^ i8::MIN..=i8::MIN + me() as i8).rev() {
        state = mix(state, values[i as usize % 64]);
    }
    for i in (top - me() as u8..=top).step_by(3) {
        last = i;
        if i > stop {
            break;
        }
        state = mix(state, values[usize::from(i % 64)]);
    }
    out[me()] = mix(state, last.into());
}

#[kernel]
fn stepped(end: usize, step: usize, values: &[u32], out: &mut [u32]) {
    let mut state = 0;
    for i in (me()..end).step_by(step) {
        state = mix(state, values[i]);
    }
    out[me()] = state;
}

/// The step after the last turn wraps.
#[kernel]
fn near_the_top(end: u32, step: u32, values: &[u32], out: &mut [u32]) {
    let mut state = 0;
    for i in (end - me() as u32..end).step_by(step as usize) {
        state = mix(state, values[..32][i as usize % 32]);
    }
    out[me()] = state;
}

#[kernel]
fn skipped(step: usize, values: &[u32], out: &mut [u32]) {
    let mut state = 0;
    for value in values.iter().skip(me()).step_by(step) {
        state = mix(state, *value);
    }
    out[me()] = state;
}

/// Unlike `skipped`, its step in bytes is known not to wrap.
#[kernel]
fn skipped_narrow(step: u32, values: &[u32], out: &mut [u32]) {
    let mut state = 0;
    for value in values.iter().skip(me()).step_by(step as usize) {
        state = mix(state, *value);
    }
    out[me()] = state;
}

#[kernel]
fn taken(values: &[u32], out: &mut [u32]) {
    out[me()] = values[..20].iter().take(me()).fold(0, |state, value| mix(state, *value));
}

#[kernel]
fn recurrence(values: &[u32], out: &mut [u32]) {
    let mut held = [0; 64];
    held[..8].copy_from_slice(&values[me()..][..8]);
    for i in 8..64 {
        held[i] = mix(held[i - 8].rotate_left(3), held[i - 3] ^ values[i]);
    }
    out[me()] = held.into_iter().rev().fold(0, mix);
}

#[kernel]
fn meeting(end: u32, values: &[u32], out: &mut [u32]) {
    let mut state = 0;
    for start in (0..end as usize).step_by(8) {
        for offset in [0, 3] {
            state = mix(state, values[start + offset + me() % 4]);
        }
        thread::sync_threads();
    }
    out[me()] = state;
}
