//! The table of allocations.

use super::Exporter;
use crate::compiler::{self, Contents, Global};
use crate::format::{Allocation, Memory, Relocation};

impl Exporter<'_, '_> {
    pub(super) fn define_allocations(&mut self) {
        while let Some((index, global)) = self.allocations.next_pending() {
            let allocation = match global {
                Global::Constant(memory) => Allocation::Memory(self.memory(memory)),
                Global::Unique(id) => self.contents(self.compiler.contents(id)),
                Global::Function(instance) => {
                    Allocation::Function { function: self.functions.index(instance) }
                }
                Global::Address => Allocation::Address,
            };
            self.allocations.define(index, allocation);
        }
    }

    fn contents(&mut self, contents: Contents) -> Allocation {
        match contents {
            Contents::Anonymous(memory) => Allocation::Memory(self.memory(memory)),
            Contents::Static { memory, name, ty, span, section, uninit } => Allocation::Static {
                name,
                ty: self.types.index(ty, span),
                span: self.span(span),
                section,
                uninit,
                memory: self.memory(memory),
            },
            Contents::Unsupported(refusal) => Allocation::Unsupported(refusal),
        }
    }

    fn memory(&mut self, memory: compiler::Memory) -> Memory {
        let relocation = |(offset, target)| Relocation {
            offset,
            allocation: self.allocations.index(self.compiler.global(target)),
        };
        Memory {
            bytes: hexadecimal(&memory.bytes),
            align: memory.align,
            relocations: memory.relocations.into_iter().map(relocation).collect(),
            mutable: memory.mutable,
        }
    }
}

fn hexadecimal(bytes: &[u8]) -> String {
    let digit = |value: u8| char::from(b"0123456789abcdef"[usize::from(value)]);
    bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]).collect()
}
