//! The table of types: those that code and statics use, their parts, and what they point to.

use std::collections::VecDeque;

use rustc_public::ty::{Span, Ty};

use crate::compiler::{Compiler, TypeNumbering};
use crate::format::{Type, TypeIndex, TypeKind};
use crate::table::Table;

/// How many pointers away from a used type a pointee is still described. Without a limit,
/// `struct A<T>(*const A<Box<T>>)` would never end.
const POINTER_DEPTH: usize = 3;

#[derive(Default)]
pub struct Types {
    table: Table<Ty, Type>,
    /// Where each used type is first used.
    uses: Vec<Span>,
    parts: VecDeque<TypeIndex>,
    pointees: VecDeque<TypeIndex>,
}

impl Types {
    pub fn index(&mut self, ty: Ty, used_at: Span) -> TypeIndex {
        let index = self.table.index(ty);
        self.uses.resize(self.table.len(), used_at);
        index
    }

    pub fn is_used(&self, ty: Ty) -> bool {
        (0..self.table.len()).any(|index| *self.table.key(index) == ty)
    }

    /// None if a used type has no layout, which is reported.
    pub fn finish(mut self, compiler: &Compiler<'_>) -> Option<Vec<Type>> {
        self.parts.extend(0..self.table.len());
        for _ in 0..=POINTER_DEPTH {
            while let Some(index) = self.parts.pop_front() {
                if let Err(reason) = self.describe(compiler, index)
                    && let Some(&span) = self.uses.get(index)
                {
                    compiler.error_at(span, reason);
                    return None;
                }
            }
            std::mem::swap(&mut self.parts, &mut self.pointees);
        }
        let entries = self.table.into_entries();
        Some(entries.map(|(ty, described)| described.unwrap_or_else(|| opaque(compiler, ty))).collect())
    }

    fn describe(&mut self, compiler: &Compiler<'_>, index: TypeIndex) -> Result<(), String> {
        if !self.table.is_defined(index) {
            let described = compiler.describe_type(*self.table.key(index), self)?;
            self.table.define(index, described);
        }
        Ok(())
    }
}

impl TypeNumbering for Types {
    fn part(&mut self, ty: Ty) -> TypeIndex {
        let index = self.table.index(ty);
        self.parts.push_back(index);
        index
    }

    fn pointee(&mut self, ty: Ty) -> TypeIndex {
        let index = self.table.index(ty);
        self.pointees.push_back(index);
        index
    }
}

fn opaque(compiler: &Compiler<'_>, ty: Ty) -> Type {
    Type {
        name: compiler.type_name(ty),
        kind: TypeKind::Foreign { opaque: true },
        size: 0,
        align: 1,
        is_unsized: true,
        uninhabited: false,
        scalars: Vec::new(),
    }
}
