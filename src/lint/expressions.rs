//! Warnings about the values in an expression.

use std::collections::HashMap;

use rbsc_runtime::program::limits::MEM;
use rbsc_runtime::program::{BinaryOp, Search, StateValue, UnaryOp};
use rbsc_runtime::value::{Category, CellKind};

use super::knowledge::Known;
use super::wording;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::{Content, Expression, Node, NodeKind, Script, Statement, StatementKind};

pub(super) fn check(script: &Script) -> Vec<Diagnostic> {
    let mut checker = Checker { text: script.text, ..Checker::default() };
    for line in &script.lines {
        checker.line(&line.content);
    }
    checker.warnings
}

#[derive(Default)]
struct Checker<'a> {
    text: &'a str,
    warnings: Vec<Diagnostic>,
    /// The variables that were certainly given a constant of some category since the last label or call.
    categories: HashMap<String, Category>,
    /// Whether an `if` has looked at `dir` since the last label, and so may guard against its ends.
    has_tested_dir: bool,
}

/// A part of an expression that has been checked.
#[derive(Clone, Copy)]
struct Operand<'e> {
    node: &'e Node,
    known: Known,
    /// Whether its own operands are all 0 or 1.
    is_of_truth: bool,
    /// The name of a search that it calls.
    search: Option<Span>,
    /// The index of the warning that its own node caused.
    warning: Option<usize>,
}

impl Checker<'_> {
    fn line(&mut self, content: &Content) {
        if matches!(content, Content::Label(_) | Content::Faulty) {
            self.categories.clear();
            self.has_tested_dir = false;
        }
        if let Some(condition) = content.condition() {
            let operand = self.expression(condition);
            self.warnings.extend(self.as_truth(operand));
            self.has_tested_dir |=
                condition.nodes().iter().any(|node| node.kind == NodeKind::State(StateValue::Dir));
        }
        for statement in content.statements() {
            self.statement(statement, content.condition().is_none());
        }
    }

    fn statement(&mut self, statement: &Statement, always_runs: bool) {
        let operands: Vec<_> =
            statement.expressions().map(|expression| self.expression(expression)).collect();
        match (&statement.kind, operands.first().copied()) {
            (StatementKind::Assign(name, _), Some(value)) => {
                let name = self.text[*name].to_ascii_lowercase();
                match value.known.category().filter(|_| always_runs) {
                    Some(category) => self.categories.insert(name, category),
                    None => self.categories.remove(&name),
                };
            }
            (StatementKind::AssignMem(..), Some(index)) => self.warnings.extend(as_index(index)),
            (StatementKind::Turn(_), Some(direction)) => self.warnings.extend(self.as_direction(direction)),
            (StatementKind::Gosub(_), _) => self.categories.clear(),
            _ => {}
        }
    }

    fn expression<'e>(&mut self, expression: &'e Expression) -> Operand<'e> {
        let mut stack: Vec<Operand> = Vec::new();
        for node in expression.nodes() {
            let first = stack.len() - node.kind.arity();
            let operands = &stack[first..];
            let own_search = matches!(node.kind, NodeKind::Search(_)).then_some(node.token);
            let search = own_search.or_else(|| operands.iter().find_map(|operand| operand.search));
            let known = self.known(node, operands);
            let is_of_truth = operands.iter().all(|operand| operand.known == Known::Truth);
            let count = self.warnings.len();
            self.node(node, operands);
            stack.truncate(first);
            stack.push(Operand {
                node,
                known,
                is_of_truth,
                search,
                warning: (self.warnings.len() > count).then_some(count),
            });
        }
        stack[0]
    }

    fn known(&self, node: &Node, operands: &[Operand]) -> Known {
        match node.kind {
            NodeKind::Value(value) => Known::Exactly(value),
            NodeKind::Variable if !self.categories.is_empty() => {
                let category = self.categories.get(&self.text[node.token].to_ascii_lowercase());
                category.copied().map_or(Known::Nothing, Known::Tagged)
            }
            NodeKind::State(state) => Known::of_state(state),
            NodeKind::Unary(op) => operands[0].known.unary(op),
            NodeKind::Binary(op) => operands[0].known.binary(op, operands[1].known),
            NodeKind::Sense(sensor) => Known::Tagged(sensor.category()),
            NodeKind::Search(_) => Known::Truth,
            NodeKind::Variable | NodeKind::Mem | NodeKind::Text(_) | NodeKind::Concat(..) => Known::Nothing,
        }
    }

    fn node(&mut self, node: &Node, operands: &[Operand]) {
        let warning = match (&node.kind, operands) {
            (NodeKind::Mem, &[index]) => as_index(index),
            (NodeKind::Sense(_), &[direction]) => self.as_direction(direction),
            (NodeKind::Search(Search::Find), &[target]) => self.as_find_target(target),
            (NodeKind::Unary(UnaryOp::Not), &[operand]) => self.as_truth(operand),
            (NodeKind::Binary(BinaryOp::And | BinaryOp::Or), &[left, right]) => {
                self.warnings.extend([self.as_truth(left), self.as_truth(right)].into_iter().flatten());
                right.search.map(|search| wording::search_always_runs(self.text, search, node.token))
            }
            (NodeKind::Binary(op), &[_, divisor]) if op.divides() => {
                (divisor.known == Known::Exactly(0)).then(|| wording::division_by_zero(node.span))
            }
            (&NodeKind::Binary(op), &[left, right]) if compares(op) => self.comparison(node, op, left, right),
            _ => None,
        };
        self.warnings.extend(warning);
    }

    fn comparison(&mut self, node: &Node, op: BinaryOp, left: Operand, right: Operand) -> Option<Diagnostic> {
        // `!a != !b` and `a < b == (c < d)` compare truth values on purpose.
        let is_equality = matches!(op, BinaryOp::Eq | BinaryOp::Ne);
        match left.node.kind {
            _ if left.node.is_grouped || is_equality && right.known == Known::Truth => {}
            NodeKind::Unary(UnaryOp::Not) => {
                let warning = wording::not_binds_tightly(self.text, left.node, right.node);
                // It explains any warning about the operand of the `NOT`, and so takes its place.
                if let Some(index) = left.warning {
                    self.warnings[index] = warning;
                    return None;
                }
                let grouping_matters = !is_equality
                    || !(right.known == Known::Exactly(0)
                        || right.known == Known::Exactly(1) && left.is_of_truth);
                return grouping_matters.then_some(warning);
            }
            NodeKind::Binary(inner) if compares(inner) => {
                return Some(wording::chained_comparison(node.span));
            }
            _ => {}
        }
        if left.known.category() == right.known.category() {
            return None;
        }
        let outcome = op.apply(left.known.sample()?, right.known.sample()?)? != 0;
        let sides = [left, right].map(|side| (side.node, side.known.category()));
        Some(wording::across_categories(self.text, node.span, outcome, sides))
    }

    fn as_truth(&self, operand: Operand) -> Option<Diagnostic> {
        operand.known.category().map(|category| wording::always_true(self.text, operand.node, category))
    }

    fn as_direction(&self, operand: Operand) -> Option<Diagnostic> {
        match (operand.known, operand.known.category()) {
            (_, Some(Category::Relative | Category::Absolute)) | (Known::Nothing, _) => None,
            (Known::Heading(_), _) if self.has_tested_dir => None,
            (Known::Heading(turns), _) => {
                Some(wording::past_the_compass(self.text, operand.node.span, turns))
            }
            _ => Some(wording::not_a_direction(self.text, operand.node.span)),
        }
    }

    fn as_find_target(&self, operand: Operand) -> Option<Diagnostic> {
        const GROUND: i32 = Category::Material.tag(1);
        let can_be_found = match (operand.known, operand.known.category()) {
            (Known::Exactly(GROUND), _) => false,
            (Known::Exactly(value), Some(Category::CellKind)) => {
                [CellKind::Material, CellKind::Order, CellKind::Marker].map(CellKind::value).contains(&value)
            }
            (_, Some(category)) => !matches!(category, Category::Relative | Category::Absolute),
            (known, None) => known == Known::Nothing,
        };
        (!can_be_found).then(|| wording::not_a_find_target(self.text, operand.node.span))
    }
}

fn as_index(index: Operand) -> Option<Diagnostic> {
    let sample = index.known.sample()?;
    (!(0..MEM as i32).contains(&sample)).then(|| wording::index_out_of_range(index.node.span))
}

const fn compares(op: BinaryOp) -> bool {
    use BinaryOp::{Eq, Ge, Gt, Le, Lt, Ne};
    matches!(op, Eq | Ne | Lt | Le | Gt | Ge)
}
