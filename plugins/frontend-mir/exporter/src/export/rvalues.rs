//! Rvalues.

use rustc_public::CrateDef;
use rustc_public::mir::{self, AggregateKind, BinOp, CastKind, PointerCoercion, UnOp};
use rustc_public::ty::{AdtKind, Ty};

use super::body::BodyExporter;
use crate::compiler::{Unsizing, Value};
use crate::format::{Cast, Operand, Refusal, Rvalue, Unsize};

impl BodyExporter<'_, '_, '_> {
    /// `ty` is the type of the place assigned.
    pub fn rvalue(&mut self, rvalue: &mir::Rvalue, ty: Ty) -> Rvalue {
        match rvalue {
            mir::Rvalue::Use(operand) => Rvalue::Use { operand: self.operand(operand) },
            mir::Rvalue::CopyForDeref(place) => Rvalue::Use { operand: Operand::Copy(self.place(place)) },
            mir::Rvalue::Repeat(operand, _) => Rvalue::Repeat { operand: self.operand(operand) },
            mir::Rvalue::Ref(_, _, place) | mir::Rvalue::AddressOf(_, place) => {
                Rvalue::Address { place: self.place(place) }
            }
            mir::Rvalue::Discriminant(place) if self.module.compiler.has_variants(self.place_type(place)) => {
                Rvalue::Discriminant { place: self.place(place) }
            }
            mir::Rvalue::Discriminant(_) => Rvalue::Use { operand: self.constant(Value::Int(0), ty) },
            mir::Rvalue::UnaryOp(op, operand) => {
                Rvalue::Unary { op: unary_name(*op), operand: self.operand(operand) }
            }
            mir::Rvalue::BinaryOp(op, left, right) => self.binary(binary_name(*op).to_owned(), left, right),
            mir::Rvalue::CheckedBinaryOp(op, left, right) => {
                self.binary(format!("{}_with_overflow", binary_name(*op)), left, right)
            }
            mir::Rvalue::Aggregate(kind, operands) => self.aggregate(kind, operands),
            mir::Rvalue::Cast(kind, operand, to) => Rvalue::Cast {
                cast: self.cast(*kind, self.operand_type(operand), *to),
                operand: self.operand(operand),
            },
            mir::Rvalue::ThreadLocalRef(item) => {
                // `thread_local!` hides its static in a closure inside the user's constant.
                let path = item.name();
                let name = path.split_once("::{").map_or(path.as_str(), |(outer, _)| outer);
                let help = "use a local variable: each GPU thread has its own";
                Rvalue::Unsupported(Refusal::new(format!("the thread-local static `{name}`"), help))
            }
            mir::Rvalue::Len(_) => unreachable!("rustc reads a length with `PtrMetadata`"),
        }
    }

    fn binary(&mut self, op: String, left: &mir::Operand, right: &mir::Operand) -> Rvalue {
        Rvalue::Binary { op, left: self.operand(left), right: self.operand(right) }
    }

    fn aggregate(&mut self, kind: &AggregateKind, operands: &[mir::Operand]) -> Rvalue {
        let (variant, field) = match kind {
            AggregateKind::Adt(definition, variant, _, _, field) => {
                let is_enum = definition.kind() == AdtKind::Enum;
                (is_enum.then(|| self.module.compiler.variant_number(*variant)), *field)
            }
            _ => (None, None),
        };
        Rvalue::Aggregate { operands: self.operands(operands), variant, field }
    }

    fn cast(&mut self, kind: CastKind, from: Ty, to: Ty) -> Cast {
        use PointerCoercion::*;
        match kind {
            CastKind::IntToInt | CastKind::FloatToInt | CastKind::FloatToFloat | CastKind::IntToFloat => {
                Cast::Numeric
            }
            CastKind::PointerExposeAddress
            | CastKind::PointerWithExposedProvenance
            | CastKind::PtrToPtr
            | CastKind::FnPtrToPtr
            | CastKind::PointerCoercion(UnsafeFnPointer | MutToConstPointer | ArrayToPointer) => {
                Cast::Pointer
            }
            CastKind::Transmute | CastKind::Subtype => Cast::Transmute,
            CastKind::PointerCoercion(ReifyFnPointer(_) | ClosureFnPointer(_)) => Cast::Function {
                function: self.module.functions.index(self.module.compiler.function_pointer(from)),
            },
            CastKind::PointerCoercion(Unsize) => Cast::Unsize(self.unsize(from, to)),
        }
    }

    fn unsize(&mut self, from: Ty, to: Ty) -> Unsize {
        let compiler = self.module.compiler;
        match compiler.unsizing(from, to) {
            Unsizing::Length(length) => Unsize::Length { length },
            Unsizing::Vtable(id) => {
                Unsize::Vtable { vtable: self.module.allocations.index(compiler.global(id)) }
            }
            Unsizing::Upcast(upcast_slot) => Unsize::Upcast { upcast_slot },
            Unsizing::Unchanged => Unsize::Unchanged {},
        }
    }
}

fn unary_name(op: UnOp) -> &'static str {
    match op {
        UnOp::Not => "not",
        UnOp::Neg => "neg",
        UnOp::PtrMetadata => "ptr_metadata",
    }
}

fn binary_name(op: BinOp) -> &'static str {
    match op {
        BinOp::Add => "add",
        BinOp::AddUnchecked => "add_unchecked",
        BinOp::Sub => "sub",
        BinOp::SubUnchecked => "sub_unchecked",
        BinOp::Mul => "mul",
        BinOp::MulUnchecked => "mul_unchecked",
        BinOp::Div => "div",
        BinOp::Rem => "rem",
        BinOp::BitXor => "bit_xor",
        BinOp::BitAnd => "bit_and",
        BinOp::BitOr => "bit_or",
        BinOp::Shl => "shl",
        BinOp::ShlUnchecked => "shl_unchecked",
        BinOp::Shr => "shr",
        BinOp::ShrUnchecked => "shr_unchecked",
        BinOp::Eq => "eq",
        BinOp::Lt => "lt",
        BinOp::Le => "le",
        BinOp::Ne => "ne",
        BinOp::Ge => "ge",
        BinOp::Gt => "gt",
        BinOp::Cmp => "cmp",
        BinOp::Offset => "offset",
    }
}
