//! Vectors, masks, matrices, quaternions and affine transforms.

use glam::{
    Affine2, Affine3A, EulerRot, Mat2, Mat3, Mat3A, Mat4, Quat, Vec2, Vec3, Vec3A, Vec4, Vec4Swizzles,
};

use crate::data::real;
use crate::support::fold;

pub fn run(x: u64) -> u64 {
    let r: [f32; 16] = core::array::from_fn(|i| real(x, i) as f32);
    let (a, b, v, p) =
        (Vec3::from_slice(&r), Vec3::from_slice(&r[3..]), Vec4::from_slice(&r[6..]), Vec2::new(r[10], r[11]));
    let (wide, normal) = (Vec3A::from(a), b.normalize());
    let q = Quat::from_axis_angle(normal, r[12]);
    let turn = q.slerp(Quat::from_euler(EulerRot::YXZ, r[13], r[14], r[15]), 0.3);
    let (yaw, pitch, roll) = turn.to_euler(EulerRot::ZYX);
    let general = Mat4::from_cols_array(&r);
    let model = Mat4::from_scale_rotation_translation(a.abs() + 0.5, turn, b);
    let (scale, rotation, translation) = model.to_scale_rotation_translation();
    let affine = Affine3A::from_mat4(model).inverse() * Affine3A::from_rotation_x(r[0]);
    let vectors = [
        a.cross(b),
        a.reflect(normal),
        a.normalize().refract(normal, 0.7),
        a.lerp(b, r[6]).clamp_length_max(2.0),
        a.mul_add(b, normal),
        (a * 3.0).round() + b.floor() + a.rem_euclid(b),
        a.exp().powf(r[7]),
        Vec3::select(a.cmplt(b), a, v.wzy()),
        q * a + scale + translation,
        general.project_point3(a),
        Mat3::from_quat(q).transpose() * b,
        (Mat3A::from_mat4(general).inverse() * wide).into(),
        affine.transform_point3a(wide).into(),
        Vec3::new(yaw, pitch, roll),
    ];
    digest!(
        fold(vectors.iter().flat_map(Vec3::to_array)),
        fold((general.inverse() * model).to_cols_array()),
        fold((rotation * q.inverse()).to_array()),
        fold((general * v.zxwy()).to_array()),
        fold(
            Affine2::from_scale_angle_translation(p, r[1], v.xy())
                .transform_point2(Mat2::from_angle(r[2]) * p)
                .to_array()
        ),
        fold([
            general.determinant(),
            a.angle_between(b),
            wide.length(),
            v.max_element(),
            p.perp_dot(v.zw()),
            p.to_angle()
        ]),
        v.cmpge(Vec4::ZERO).bitmask()
    )
}
