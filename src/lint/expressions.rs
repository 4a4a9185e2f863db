//! Warnings about the values in an expression.

use std::collections::HashMap;

use rbsc_runtime::program::limits::MEM;
use rbsc_runtime::program::{BinaryOp, Search, Sensor, StateValue, UnaryOp};
use rbsc_runtime::value::{Category, CellKind, Direction};

use super::abstract_value::AbstractValue;
use super::warning::{ComparedValue, ComparisonAdvice, ScriptWarning};
use crate::source::Span;
use crate::syntax::Located;
use crate::syntax::ast::{
    Content, Expression, ExpressionNode, NodeKind, Statement, StatementKind, SyntaxTree,
};

const GROUND: i32 = Category::Material.tag(1);

pub(super) fn check<'a>(script: &SyntaxTree<'a>) -> Vec<Located<'a, ScriptWarning<'a>>> {
    let mut checker = ExpressionChecker { text: script.text, ..ExpressionChecker::default() };
    for line in &script.lines {
        checker.line(&line.content);
    }
    checker.warnings
}

#[derive(Default)]
struct ExpressionChecker<'a> {
    text: &'a str,
    warnings: Vec<Located<'a, ScriptWarning<'a>>>,
    /// The variables that were certainly given a constant of some category since the last label or call.
    categories: HashMap<String, Category>,
    /// Whether an `if` has looked at `dir` since the last label, and so may keep `dir + 1` within the compass.
    has_tested_dir: bool,
}

/// A part of an expression that has been checked.
#[derive(Clone, Copy)]
struct CheckedOperand<'e> {
    node: &'e ExpressionNode,
    known: AbstractValue,
    /// Whether its own operands are all 0 or 1.
    has_boolean_operands: bool,
    /// The name of a search that it calls.
    search: Option<Span>,
    /// The index of the warning that its own node caused.
    warning: Option<usize>,
}

impl<'a> ExpressionChecker<'a> {
    fn line(&mut self, content: &Content) {
        if matches!(content, Content::Label(_) | Content::Faulty) {
            self.categories.clear();
            self.has_tested_dir = false;
        }
        if let Some(condition) = content.condition() {
            let operand = self.expression(condition);
            self.warnings.extend(self.check_condition(operand));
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
            (StatementKind::AssignMem(..), Some(index)) => self.warnings.extend(self.check_index(index)),
            (StatementKind::Turn(_), Some(direction)) => {
                self.warnings.extend(self.check_direction(direction))
            }
            (StatementKind::Gosub(_), _) => self.categories.clear(),
            _ => {}
        }
    }

    fn expression<'e>(&mut self, expression: &'e Expression) -> CheckedOperand<'e> {
        let mut stack: Vec<CheckedOperand> = Vec::new();
        for node in expression.nodes() {
            let first = stack.len() - node.kind.arity();
            let operands = &stack[first..];
            let own_search = matches!(node.kind, NodeKind::Search(_)).then_some(node.token);
            let search = own_search.or_else(|| operands.iter().find_map(|operand| operand.search));
            let known = self.known(node, operands);
            let has_boolean_operands = operands.iter().all(|operand| operand.known == AbstractValue::Boolean);
            let count = self.warnings.len();
            self.node(node, operands);
            stack.truncate(first);
            stack.push(CheckedOperand {
                node,
                known,
                has_boolean_operands,
                search,
                warning: (self.warnings.len() > count).then_some(count),
            });
        }
        stack[0]
    }

    fn known(&self, node: &ExpressionNode, operands: &[CheckedOperand]) -> AbstractValue {
        match node.kind {
            NodeKind::Value(value) => AbstractValue::Exactly(value),
            NodeKind::Variable if !self.categories.is_empty() => {
                let category = self.categories.get(&self.text[node.token].to_ascii_lowercase());
                category.copied().map_or(AbstractValue::Unknown, AbstractValue::Tagged)
            }
            NodeKind::State(state) => AbstractValue::of_state(state),
            NodeKind::Unary(op) => operands[0].known.unary(op),
            NodeKind::Binary(op) => operands[0].known.binary(op, operands[1].known),
            NodeKind::Sense(sensor) => AbstractValue::Tagged(sensor.category()),
            NodeKind::Search(_) => AbstractValue::Boolean,
            NodeKind::Variable | NodeKind::Mem | NodeKind::Text(_) | NodeKind::Concat(..) => {
                AbstractValue::Unknown
            }
        }
    }

    fn node(&mut self, node: &ExpressionNode, operands: &[CheckedOperand]) {
        let warning = match (&node.kind, operands) {
            (NodeKind::Mem, &[index]) => self.check_index(index),
            (NodeKind::Sense(_), &[direction]) => self.check_direction(direction),
            (NodeKind::Search(Search::Find), &[target]) => self.check_find_target(target),
            (NodeKind::Unary(UnaryOp::Not), &[operand]) => self.check_condition(operand),
            (NodeKind::Binary(BinaryOp::And | BinaryOp::Or), &[left, right]) => {
                self.warnings
                    .extend([self.check_condition(left), self.check_condition(right)].into_iter().flatten());
                let operator = &self.text[node.token];
                right.search.map(|search| self.warning(search, ScriptWarning::SearchAlwaysRuns { operator }))
            }
            (NodeKind::Binary(op), &[_, divisor])
                if op.divides() && divisor.known == AbstractValue::Exactly(0) =>
            {
                Some(self.warning(node.span, ScriptWarning::DivisionByZero))
            }
            (&NodeKind::Binary(op), &[left, right]) if compares(op) => self.comparison(node, op, left, right),
            _ => None,
        };
        self.warnings.extend(warning);
    }

    fn comparison(
        &mut self,
        node: &ExpressionNode,
        op: BinaryOp,
        left: CheckedOperand,
        right: CheckedOperand,
    ) -> Option<Located<'a, ScriptWarning<'a>>> {
        // `!a != !b` and `a < b == (c < d)` compare truth values on purpose.
        let is_equality = matches!(op, BinaryOp::Eq | BinaryOp::Ne);
        match left.node.kind {
            _ if left.node.is_grouped || is_equality && right.known == AbstractValue::Boolean => {}
            NodeKind::Unary(UnaryOp::Not) => {
                let warning = self.not_before_comparison(left.node, right.node);
                // It explains any warning about the operand of the `NOT`, and so takes its place.
                if let Some(index) = left.warning {
                    self.warnings[index] = warning;
                    return None;
                }
                // `NOT a == 0` gives the same however it is grouped, and so does `NOT a == 1` if `a` is 0 or 1.
                let is_harmless = match right.known {
                    AbstractValue::Exactly(0) => is_equality,
                    AbstractValue::Exactly(1) => is_equality && left.has_boolean_operands,
                    _ => false,
                };
                return if is_harmless { None } else { Some(warning) };
            }
            NodeKind::Binary(inner) if compares(inner) => {
                return Some(self.warning(node.span, ScriptWarning::ChainedComparison));
            }
            _ => {}
        }
        if left.known.category() == right.known.category() {
            return None;
        }
        let outcome = op.apply(left.known.sample()?, right.known.sample()?)? != 0;
        let advice = if matches!(left.node.kind, NodeKind::Value(_)) {
            comparison_advice(right, left.node)
        } else {
            comparison_advice(left, right.node)
        };
        let [left, right] = [left, right]
            .map(|side| ComparedValue { text: &self.text[side.node.span], category: side.known.category() });
        Some(
            self.warning(
                node.span,
                ScriptWarning::ComparisonAcrossCategories { outcome, left, right, advice },
            ),
        )
    }

    fn not_before_comparison(
        &self,
        not: &ExpressionNode,
        right: &ExpressionNode,
    ) -> Located<'a, ScriptWarning<'a>> {
        let warning = ScriptWarning::NotBeforeComparison {
            not: &self.text[not.token],
            operand: self.text[not.token.end..not.span.end].trim(),
            comparison: self.text[not.token.end..right.span.end].trim(),
        };
        self.warning(not.span, warning)
    }

    fn check_condition(&self, operand: CheckedOperand) -> Option<Located<'a, ScriptWarning<'a>>> {
        let category = operand.known.category()?;
        let is_constant = matches!(operand.node.kind, NodeKind::Value(_));
        Some(self.warning(operand.node.span, ScriptWarning::AlwaysTrue { category, is_constant }))
    }

    fn check_direction(&self, operand: CheckedOperand) -> Option<Located<'a, ScriptWarning<'a>>> {
        match (operand.known, operand.known.category()) {
            (_, Some(Category::Relative | Category::Absolute)) | (AbstractValue::Unknown, _) => None,
            (AbstractValue::Heading(_), _) if self.has_tested_dir => None,
            (AbstractValue::Heading(turns), _) => {
                let facing = if turns > 0 { Direction::West } else { Direction::North };
                let replacement = Category::Relative.tag(turns.rem_euclid(4) as u8);
                Some(
                    self.warning(operand.node.span, ScriptWarning::DirectionOverflow { facing, replacement }),
                )
            }
            _ => Some(self.warning(operand.node.span, ScriptWarning::NotADirection)),
        }
    }

    fn check_find_target(&self, operand: CheckedOperand) -> Option<Located<'a, ScriptWarning<'a>>> {
        let can_be_found = match (operand.known, operand.known.category()) {
            (AbstractValue::Exactly(GROUND), _) => false,
            (AbstractValue::Exactly(value), Some(Category::CellKind)) => {
                [CellKind::Material, CellKind::Order, CellKind::Marker].map(CellKind::value).contains(&value)
            }
            (_, Some(category)) => !matches!(category, Category::Relative | Category::Absolute),
            (known, None) => known == AbstractValue::Unknown,
        };
        if can_be_found { None } else { Some(self.warning(operand.node.span, ScriptWarning::NotAFindTarget)) }
    }

    fn check_index(&self, index: CheckedOperand) -> Option<Located<'a, ScriptWarning<'a>>> {
        let is_in_range = (0..MEM as i32).contains(&index.known.sample()?);
        if is_in_range { None } else { Some(self.warning(index.node.span, ScriptWarning::IndexOutOfRange)) }
    }

    fn warning(&self, span: Span, warning: ScriptWarning<'a>) -> Located<'a, ScriptWarning<'a>> {
        Located::new(self.text, span, warning)
    }
}

/// What `subject` should be compared with in place of `other`, which is of another category.
fn comparison_advice(subject: CheckedOperand, other: &ExpressionNode) -> ComparisonAdvice {
    let Some(category) = subject.known.category() else { return ComparisonAdvice::ConstantsAreLarge };
    let NodeKind::Value(value) = other.kind else { return ComparisonAdvice::UseConstantOf(category) };
    let is_check = subject.node.kind == NodeKind::Sense(Sensor::Check);
    match Category::of(value) {
        _ if matches!(category, Category::Relative | Category::Absolute) => {
            ComparisonAdvice::UseConstantOf(category)
        }
        Some((_, 0)) => ComparisonAdvice::UseNone(category),
        None if value == 0 => ComparisonAdvice::UseNone(category),
        Some((Category::Part, _)) if is_check => ComparisonAdvice::UseBuiltPartOrOrder { part: value },
        _ if is_check && value == GROUND => ComparisonAdvice::UseCellSolid,
        Some((Category::Material, _)) if is_check => ComparisonAdvice::UseMaterialSensor,
        Some((Category::Marker, _)) if is_check => ComparisonAdvice::UseMarkerSensor,
        _ => ComparisonAdvice::UseConstantOf(category),
    }
}

const fn compares(op: BinaryOp) -> bool {
    use BinaryOp::{Eq, Ge, Gt, Le, Lt, Ne};
    matches!(op, Eq | Ne | Lt | Le | Gt | Ge)
}
