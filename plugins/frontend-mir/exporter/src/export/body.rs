//! Locals, blocks and statements.

use rustc_public::mir::mono::Instance;
use rustc_public::mir::{self, AggregateKind, NonDivergingIntrinsic, StatementKind};
use rustc_public::ty::{Span, Ty};

use super::Exporter;
use crate::compiler::{MonoBody, Special};
use crate::format::{Block, Body, Local, Spanned, Statement, TypeIndex};

/// The state while one body is exported.
pub struct BodyExporter<'e, 'a, 'tcx> {
    pub(super) module: &'e mut Exporter<'a, 'tcx>,
    pub locals: &'e [mir::LocalDecl],
    /// Of the statement or terminator at hand.
    pub span: Span,
    statements: Vec<Spanned<Statement>>,
}

impl Exporter<'_, '_> {
    pub(super) fn body(&mut self, instance: Instance, mono: &MonoBody) -> Body {
        let body = &mono.body;
        let locals = (body.locals().iter().zip(local_names(body)))
            .map(|(local, name)| Local { ty: self.types.index(local.ty, local.span), name })
            .collect();
        let attributes = self.compiler.attributes(instance);
        let mut exporter =
            BodyExporter { module: self, locals: body.locals(), span: body.span, statements: Vec::new() };
        let blocks = (body.blocks.iter().enumerate())
            .map(|(index, block)| exporter.block(block, mono.special.get(&index)))
            .collect();
        Body { locals, arg_count: body.arg_locals().len(), blocks, spread_arg: body.spread_arg(), attributes }
    }
}

/// A variable that was merged into a parameter must not give it its name.
fn local_names(body: &mir::Body) -> Vec<Option<String>> {
    let mut names = vec![None; body.locals().len()];
    for variable in body.var_debug_info.iter().filter(|variable| variable.composite.is_none()) {
        // rustc turns a zero-sized parameter's variable into a constant.
        let Some(local) = variable.local().or(variable.argument_index.map(usize::from)) else { continue };
        let is_argument = (1..=body.arg_locals().len()).contains(&local);
        if !is_argument || variable.argument_index.map(usize::from) == Some(local) {
            names[local].get_or_insert_with(|| variable.name.clone());
        }
    }
    names
}

impl BodyExporter<'_, '_, '_> {
    pub fn ty(&mut self, ty: Ty) -> TypeIndex {
        self.module.types.index(ty, self.span)
    }

    pub fn emit(&mut self, node: Statement) {
        self.statements.push(Spanned { node, span: self.module.span(self.span) });
    }

    fn block(&mut self, block: &mir::BasicBlock, special: Option<&Special>) -> Block {
        for statement in &block.statements {
            self.span = statement.span;
            self.statement(&statement.kind);
        }
        self.span = block.terminator.span;
        let node = self.terminator(&block.terminator.kind, special);
        let terminator = Spanned { node, span: self.module.span(self.span) };
        Block { statements: std::mem::take(&mut self.statements), terminator }
    }

    fn statement(&mut self, kind: &StatementKind) {
        let statement = match kind {
            StatementKind::Assign(place, value) => return self.assign(place, value),
            StatementKind::SetDiscriminant { place, variant_index } => Statement::SetDiscriminant {
                place: self.place(place),
                variant: self.module.compiler.variant_number(*variant_index),
            },
            StatementKind::Intrinsic(NonDivergingIntrinsic::Assume(condition)) => {
                Statement::Assume { condition: self.operand(condition) }
            }
            StatementKind::Intrinsic(NonDivergingIntrinsic::CopyNonOverlapping(copy)) => {
                Statement::CopyNonoverlapping {
                    source: self.operand(&copy.src),
                    destination: self.operand(&copy.dst),
                    count: self.operand(&copy.count),
                }
            }
            StatementKind::FakeRead(..)
            | StatementKind::StorageLive(_)
            | StatementKind::StorageDead(_)
            | StatementKind::Retag(..)
            | StatementKind::PlaceMention(_)
            | StatementKind::AscribeUserType { .. }
            | StatementKind::Coverage(_)
            | StatementKind::ConstEvalCounter
            | StatementKind::Nop => return,
        };
        self.emit(statement);
    }

    fn assign(&mut self, place: &mir::Place, value: &mir::Rvalue) {
        let assign =
            Statement::Assign { place: self.place(place), value: self.rvalue(value, self.place_type(place)) };
        self.emit(assign);
        // A new coroutine is its captures, and the state that says it has not started.
        if let mir::Rvalue::Aggregate(AggregateKind::Coroutine(..), _) = value {
            let start = Statement::SetDiscriminant { place: self.place(place), variant: 0 };
            self.emit(start);
        }
    }
}
