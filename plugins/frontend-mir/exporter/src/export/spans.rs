//! The tables of files and spans.

use std::collections::HashMap;

use rustc_public::ty::Span;

use super::Exporter;
use crate::format::{File, SpanIndex};
use crate::table::Table;

type Position = (usize, usize, usize);

#[derive(Default)]
pub struct Spans {
    files: Table<File, ()>,
    positions: Table<Position, ()>,
    known: HashMap<Span, SpanIndex>,
}

impl Spans {
    pub fn finish(self) -> (Vec<File>, Vec<Position>) {
        let files = self.files.into_entries().map(|(file, _)| file).collect();
        (files, self.positions.into_entries().map(|(position, _)| position).collect())
    }
}

impl Exporter<'_, '_> {
    pub(super) fn span(&mut self, span: Span) -> SpanIndex {
        let Spans { files, positions, known } = &mut self.spans;
        *known.entry(span).or_insert_with(|| {
            let (file, line, column) = self.compiler.position(span);
            positions.index((files.index(file), line, column))
        })
    }
}
