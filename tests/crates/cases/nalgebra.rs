//! Products, views, each dense decomposition, and rigid motions, on matrices of fixed size.

use nalgebra::{Isometry3, Matrix3, Matrix4, Point3, SMatrix, SVector, UnitQuaternion, Vector3};

use crate::data::real;
use crate::support::{Word, fold};

fn all<T: Word + Copy, const R: usize, const C: usize>(matrix: SMatrix<T, R, C>) -> u64 {
    fold(matrix.data.0.as_flattened().iter().copied())
}

pub fn run(x: u64) -> u64 {
    let big = SMatrix::<f64, 5, 5>::from_fn(|i, j| real(x, 5 * i + j));
    let a: Matrix3<f64> = big.fixed_view::<3, 3>(1, 2).into_owned();
    let (v, w) = (Vector3::from_fn(|i, _| real(x, 30 + i)), a.column(x as usize % 3).into_owned());
    let single = Matrix4::from_fn(|i, j| big[(j, i)] as f32);
    let symmetric = a.transpose() * a;
    let (qr, eigen, svd) = (a.qr(), symmetric.symmetric_eigen(), a.svd(true, true));
    let turn = UnitQuaternion::from_euler_angles(v.x, v.y, v.z).slerp(&UnitQuaternion::new(w), 0.25);
    let motion = Isometry3::from_parts(v.cross(&w).into(), turn);
    digest!(
        single.try_inverse().map(|inverse| all(inverse * single)),
        (single.determinant(), big.norm()),
        big.lu().solve(&SVector::<f64, 5>::repeat(1.0)).map(all),
        symmetric.cholesky().map(|factor| all(factor.solve(&v))),
        (all(qr.q()), all(qr.r())),
        (all(eigen.eigenvalues), all(eigen.eigenvectors)),
        (all(svd.singular_values), (svd.u.map(all), svd.v_t.map(all))),
        all((motion.inverse() * Point3::from(w.normalize())).coords),
        all(motion.to_homogeneous())
    )
}
