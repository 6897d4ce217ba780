//! Gravity between all pairs of bodies, in many systems of equal size.

use cuda_device::{DisjointSlice, kernel};

#[repr(C, align(16))]
#[derive(Clone, Copy)]
pub struct Body {
    x: f32,
    y: f32,
    z: f32,
    mass: f32,
}

const SOFTENING: f32 = 0.01;

#[kernel]
pub fn nbody(system_size: u32, bodies: &[Body], mut accelerations: DisjointSlice<[f32; 3]>) {
    let Some((acceleration, index)) = accelerations.get_mut_indexed() else { return };
    let size = system_size as usize;
    let me = bodies[index.get()];
    let first = index.get() / size * size;

    let mut sum = [0.0; 3];
    for other in &bodies[first..first + size] {
        let (dx, dy, dz) = (other.x - me.x, other.y - me.y, other.z - me.z);
        let square = dx * dx + dy * dy + dz * dz + SOFTENING;
        let pull = other.mass / (square * square.sqrt());
        sum = [sum[0] + dx * pull, sum[1] + dy * pull, sum[2] + dz * pull];
    }
    *acceleration = sum;
}
