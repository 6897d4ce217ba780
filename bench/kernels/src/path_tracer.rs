//! A path tracer over a few spheres.

use core::ops::{Add, Mul, Sub};

use cuda_device::{kernel, thread};

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Vec3(f32, f32, f32);

impl Add for Vec3 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1, self.2 + other.2)
    }
}

impl Sub for Vec3 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1, self.2 - other.2)
    }
}

impl Mul for Vec3 {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0, self.1 * other.1, self.2 * other.2)
    }
}

impl Mul<f32> for Vec3 {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self(self.0 * factor, self.1 * factor, self.2 * factor)
    }
}

impl Vec3 {
    fn dot(self, other: Self) -> f32 {
        self.0 * other.0 + self.1 * other.1 + self.2 * other.2
    }

    fn unit(self) -> Self {
        self * (1.0 / self.dot(self).sqrt())
    }
}

#[repr(u32)]
#[derive(Clone, Copy)]
pub enum Material {
    Matte,
    Metal { fuzz: f32 },
    Light,
}

#[repr(C)]
pub struct Sphere {
    center: Vec3,
    radius: f32,
    color: Vec3,
    material: Material,
}

struct Random(u32);

impl Random {
    /// From -1 to 1.
    fn next(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.0 >> 8) as f32 * (1.0 / 8_388_608.0) - 1.0
    }

    fn direction(&mut self) -> Vec3 {
        Vec3(self.next(), self.next(), self.next()).unit()
    }
}

/// The nearest sphere along the ray, and the distance to it.
fn hit(spheres: &[Sphere], origin: Vec3, direction: Vec3) -> Option<(&Sphere, f32)> {
    let mut nearest = None;
    for sphere in spheres {
        let offset = origin - sphere.center;
        let b = offset.dot(direction);
        let discriminant = b * b - offset.dot(offset) + sphere.radius * sphere.radius;
        if discriminant > 0.0 {
            let distance = -b - discriminant.sqrt();
            if distance > 0.01 && nearest.is_none_or(|(_, least)| distance < least) {
                nearest = Some((sphere, distance));
            }
        }
    }
    nearest
}

fn trace(spheres: &[Sphere], mut direction: Vec3, bounces: u32, random: &mut Random) -> Vec3 {
    let mut origin = Vec3(0.0, 0.0, 0.0);
    let mut tint = Vec3(1.0, 1.0, 1.0);
    for _ in 0..bounces {
        let Some((sphere, distance)) = hit(spheres, origin, direction) else {
            return tint * Vec3(0.6, 0.7, 0.9);
        };
        origin = origin + direction * distance;
        tint = tint * sphere.color;
        let normal = (origin - sphere.center).unit();
        direction = match sphere.material {
            Material::Matte => normal * 1.01 + random.direction(),
            Material::Metal { fuzz } => {
                direction - normal * (2.0 * direction.dot(normal)) + random.direction() * fuzz
            }
            Material::Light => return tint,
        }
        .unit();
    }
    Vec3(0.0, 0.0, 0.0)
}

/// The image is `size` × `size`.
#[kernel]
pub fn path_tracer(size: u32, paths: u32, bounces: u32, spheres: &[Sphere], image: &mut [Vec3]) {
    let (row, col, side) = (thread::index_2d_row(), thread::index_2d_col(), size as usize);
    if row >= side || col >= side {
        return;
    }
    let pixel = row * side + col;
    let mut random = Random((pixel as u32).wrapping_mul(2_654_435_761));
    let step = 2.0 / size as f32;
    let mut sum = Vec3(0.0, 0.0, 0.0);
    for _ in 0..paths {
        let x = (col as f32 + 0.5 * random.next()) * step - 1.0;
        let y = 1.0 - (row as f32 + 0.5 * random.next()) * step;
        sum = sum + trace(spheres, Vec3(x, y, -1.5).unit(), bounces, &mut random);
    }
    image[pixel] = sum * (1.0 / paths as f32);
}
