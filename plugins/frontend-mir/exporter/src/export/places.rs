//! Places and operands.

use rustc_public::mir::{self, ProjectionElem};
use rustc_public::ty::Ty;

use super::body::BodyExporter;
use crate::compiler::Value;
use crate::format::{Constant, ConstantValue, Int, Operand, Place, Projection, ProjectionKind};

impl BodyExporter<'_, '_, '_> {
    pub fn place(&mut self, place: &mir::Place) -> Place {
        let mut ty = self.locals[place.local].ty;
        let project = |step: &ProjectionElem| {
            ty = step.ty(ty).expect("MIR is well typed");
            Projection { kind: self.projection_kind(step), ty: self.ty(ty) }
        };
        Place { local: place.local, projection: place.projection.iter().map(project).collect() }
    }

    pub fn place_type(&self, place: &mir::Place) -> Ty {
        place.ty(self.locals).expect("MIR is well typed")
    }

    pub fn operand(&mut self, operand: &mir::Operand) -> Operand {
        let compiler = self.module.compiler;
        match operand {
            mir::Operand::Copy(place) => Operand::Copy(self.place(place)),
            mir::Operand::Move(place) => Operand::Move(self.place(place)),
            mir::Operand::Constant(constant) => {
                let value = compiler.evaluate(&constant.const_, constant.span).unwrap_or_else(|| {
                    assert!(compiler.has_errors(), "a constant failed to evaluate with no error");
                    Value::ZeroSized
                });
                self.constant(value, constant.ty())
            }
            mir::Operand::RuntimeChecks(check) => {
                self.constant(Value::Int(compiler.runtime_check(check).into()), Ty::bool_ty())
            }
        }
    }

    pub fn operands(&mut self, operands: &[mir::Operand]) -> Vec<Operand> {
        operands.iter().map(|operand| self.operand(operand)).collect()
    }

    pub fn operand_type(&self, operand: &mir::Operand) -> Ty {
        operand.ty(self.locals).expect("MIR is well typed")
    }

    pub fn constant(&mut self, value: Value, ty: Ty) -> Operand {
        let value = match value {
            Value::ZeroSized => ConstantValue::ZeroSized {},
            Value::Int(bits) => ConstantValue::Int { int: Int(bits) },
            Value::Stored(global, offset) => {
                ConstantValue::Memory { allocation: self.module.allocations.index(global), offset }
            }
        };
        Operand::Constant(Constant { ty: self.ty(ty), value })
    }

    fn projection_kind(&self, step: &ProjectionElem) -> ProjectionKind {
        match *step {
            ProjectionElem::Deref => ProjectionKind::Deref,
            ProjectionElem::OpaqueCast(_) => ProjectionKind::Cast,
            ProjectionElem::Field(index, _) => ProjectionKind::Field { index },
            ProjectionElem::Downcast(variant) => {
                ProjectionKind::Downcast { index: self.module.compiler.variant_number(variant) }
            }
            ProjectionElem::Index(local) => ProjectionKind::Index { local },
            ProjectionElem::ConstantIndex { offset, from_end, .. } => {
                ProjectionKind::ConstantIndex { offset, from_end }
            }
            ProjectionElem::Subslice { from, to, from_end } => {
                ProjectionKind::Subslice { from, to, from_end }
            }
        }
    }
}
