//! Inline assembly.

use rustc_public::mir;

use super::body::BodyExporter;
use crate::compiler::{self, AssemblyRole};
use crate::format::{Assembly, AssemblyLine, AssemblyOperand};

impl BodyExporter<'_, '_, '_> {
    pub fn assembly(&mut self, assembly: &compiler::Assembly, values: &[mir::InlineAsmOperand]) -> Assembly {
        Assembly {
            lines: (assembly.lines.iter())
                .map(|(span, pieces)| AssemblyLine { span: self.module.span(*span), pieces: pieces.clone() })
                .collect(),
            operands: (assembly.operands.iter().zip(values))
                .map(|(role, values)| self.assembly_operand(role, values))
                .collect(),
            target: assembly.target,
            pure: assembly.pure,
            nomem: assembly.nomem,
        }
    }

    fn assembly_operand(&mut self, role: &AssemblyRole, values: &mir::InlineAsmOperand) -> AssemblyOperand {
        match *role {
            AssemblyRole::Register { bits, written, late } => AssemblyOperand::Register {
                bits,
                written,
                late,
                input: values.in_value.as_ref().map(|value| self.operand(value)),
                output: values.out_place.as_ref().map(|place| self.place(place)),
            },
            AssemblyRole::Constant => AssemblyOperand::Constant,
            AssemblyRole::Symbol(ref global) => {
                AssemblyOperand::Symbol { allocation: self.module.allocations.index(global.clone()) }
            }
            AssemblyRole::Label(target) => AssemblyOperand::Label { target },
        }
    }
}
