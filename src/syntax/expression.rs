//! Parses expressions by the shunting-yard algorithm, whose operator stack the language puts a limit on.

use rbsc_runtime::program::limits::OPERATOR_STACK;
use rbsc_runtime::program::{BinaryOp, Type, UnaryOp};

use super::ast::{Expression, ExpressionNode, NodeKind};
use super::cursor::{Cursor, Parsed};
use super::mistake::SyntaxMistake;
use super::token::{Token, TokenKind};
use super::{diagnosis, literal};
use crate::source::Span;

/// An expression outside `print`, where a string stands for a constant.
pub(super) fn number<'a>(cursor: &mut Cursor<'a, '_>) -> Parsed<'a, Expression> {
    ExpressionParser::new(cursor, false).expression()
}

/// The expression of a `print`, where a string is text.
pub(super) fn printed<'a>(cursor: &mut Cursor<'a, '_>) -> Parsed<'a, Expression> {
    ExpressionParser::new(cursor, true).expression()
}

/// The index after the `mem` that an assignment starts with.
pub(super) fn mem_index<'a>(cursor: &mut Cursor<'a, '_>, mem: Token) -> Parsed<'a, Expression> {
    let mut parser = ExpressionParser::new(cursor, false);
    parser.open_call(mem, NodeKind::Mem)?;
    parser.run(|parser| parser.stack.is_empty())?;
    // The last node reads `mem`, and those before it are the index.
    parser.nodes.pop();
    Ok(Expression { nodes: parser.nodes })
}

/// An entry of the operator stack.
enum StackEntry {
    Operator { kind: NodeKind, token: Span, precedence: u8 },
    Group { opener: Token },
    Call { kind: NodeKind, name: Token, opener: Token, operands_before: usize },
}

impl StackEntry {
    /// What it counts towards the limit. A call is a name and a bracket.
    const fn slots(&self) -> usize {
        if matches!(self, Self::Call { .. }) { 2 } else { 1 }
    }
}

const UNARY_PRECEDENCE: u8 = 6;

const fn precedence(op: BinaryOp) -> u8 {
    match op {
        BinaryOp::Mul | BinaryOp::Div | BinaryOp::Rem => 5,
        BinaryOp::Add | BinaryOp::Sub => 4,
        BinaryOp::Eq | BinaryOp::Ne | BinaryOp::Lt | BinaryOp::Le | BinaryOp::Gt | BinaryOp::Ge => 3,
        BinaryOp::And => 2,
        BinaryOp::Or => 1,
    }
}

struct ExpressionParser<'a, 't, 'c> {
    cursor: &'c mut Cursor<'a, 't>,
    is_in_print: bool,
    nodes: Vec<ExpressionNode>,
    /// The indices of the nodes that are not yet operands of another.
    operands: Vec<usize>,
    /// The operator stack.
    stack: Vec<StackEntry>,
    /// How much of the limit on the operator stack is in use.
    slots: usize,
}

impl<'a, 't, 'c> ExpressionParser<'a, 't, 'c> {
    fn new(cursor: &'c mut Cursor<'a, 't>, is_in_print: bool) -> Self {
        Self { cursor, is_in_print, nodes: Vec::new(), operands: Vec::new(), stack: Vec::new(), slots: 0 }
    }

    fn expression(mut self) -> Parsed<'a, Expression> {
        self.run(|_| false)?;
        Ok(Expression { nodes: self.nodes })
    }

    /// Parses up to a token that cannot continue the expression, or a closing bracket that `is_complete`.
    fn run(&mut self, is_complete: impl Fn(&Self) -> bool) -> Parsed<'a, ()> {
        self.operand()?;
        loop {
            match self.cursor.peek_kind() {
                Some(TokenKind::Operator(op)) => self.binary(op)?,
                Some(TokenKind::Equals) => self.binary(BinaryOp::Eq)?,
                next => {
                    self.reduce(0)?;
                    match self.stack.last() {
                        None => return Ok(()),
                        Some(StackEntry::Call { .. }) if next == Some(TokenKind::Comma) => {
                            self.cursor.advance();
                            self.operand()?;
                        }
                        Some(_) => self.close()?,
                    }
                    if is_complete(self) {
                        return Ok(());
                    }
                }
            }
        }
    }

    /// Parses any prefix operators and opening brackets, and then a value.
    fn operand(&mut self) -> Parsed<'a, ()> {
        loop {
            let before = *self.cursor;
            let token = self.cursor.advance().ok_or_else(|| diagnosis::missing_value(&before))?;
            match token.kind {
                TokenKind::Operator(BinaryOp::Sub) => self.unary(UnaryOp::Neg, token)?,
                TokenKind::Not => self.unary(UnaryOp::Not, token)?,
                TokenKind::OpenParen => self.push(StackEntry::Group { opener: token })?,
                TokenKind::Mem => self.open_call(token, NodeKind::Mem)?,
                TokenKind::Sensor(sensor) => self.open_call(token, NodeKind::Sense(sensor))?,
                TokenKind::Search(search) => self.open_call(token, NodeKind::Search(search))?,
                _ => {
                    let kind = self.value(token)?.ok_or_else(|| diagnosis::missing_value(&before))?;
                    return self.emit(kind, token.span, token.span.to(self.cursor.previous().span));
                }
            }
        }
    }

    /// The value that a token stands for, if it stands for one.
    fn value(&mut self, token: Token) -> Parsed<'a, Option<NodeKind>> {
        let text = self.cursor.text;
        let is_called = self.cursor.peek_kind() == Some(TokenKind::OpenParen);
        Ok(Some(match token.kind {
            TokenKind::Number => {
                let is_negated = matches!(
                    self.stack.last(),
                    Some(StackEntry::Operator { kind: NodeKind::Unary(UnaryOp::Neg), .. })
                );
                NodeKind::Value(literal::number(text, token.span, is_negated)?)
            }
            TokenKind::String if self.is_in_print => NodeKind::Text(literal::text(text, token.span)?),
            TokenKind::String => NodeKind::Value(literal::constant(text, token.span)?),
            TokenKind::Variable | TokenKind::Constant(_) if is_called => {
                return Err(diagnosis::not_a_function(self.cursor, token));
            }
            TokenKind::Variable => NodeKind::Variable,
            TokenKind::Constant(value) => NodeKind::Value(value),
            TokenKind::State(state) => {
                if self.cursor.eat(TokenKind::OpenParen).is_some()
                    && self.cursor.eat(TokenKind::CloseParen).is_none()
                {
                    let name = self.cursor.spelling(token);
                    return Err(self.cursor.mistake_here(SyntaxMistake::StateWithArgument { name }));
                }
                NodeKind::State(state)
            }
            _ => return Ok(None),
        }))
    }

    fn unary(&mut self, op: UnaryOp, token: Token) -> Parsed<'a, ()> {
        self.push(StackEntry::Operator {
            kind: NodeKind::Unary(op),
            token: token.span,
            precedence: UNARY_PRECEDENCE,
        })
    }

    fn binary(&mut self, op: BinaryOp) -> Parsed<'a, ()> {
        let token = self.cursor.here();
        let precedence = precedence(op);
        self.cursor.advance();
        self.reduce(precedence)?;
        self.push(StackEntry::Operator { kind: NodeKind::Binary(op), token, precedence })?;
        self.operand()
    }

    fn open_call(&mut self, name: Token, kind: NodeKind) -> Parsed<'a, ()> {
        let bracket = if kind == NodeKind::Mem { self.cursor.eat(TokenKind::OpenBracket) } else { None };
        let opener = bracket
            .or_else(|| self.cursor.eat(TokenKind::OpenParen))
            .ok_or_else(|| diagnosis::missing_arguments(self.cursor, name))?;
        if self.cursor.eat(closer_of(opener)).is_some() {
            return Err(diagnosis::argument_count(self.cursor, name, kind.arity(), 0));
        }
        self.push(StackEntry::Call { kind, name, opener, operands_before: self.operands.len() })
    }

    /// Closes the group or call on top of the operator stack.
    fn close(&mut self) -> Parsed<'a, ()> {
        let Some(open @ (StackEntry::Group { opener } | StackEntry::Call { opener, .. })) = self.stack.pop()
        else {
            unreachable!("operators were reduced, and something is still open");
        };
        self.slots -= open.slots();
        let closer = self
            .cursor
            .eat(closer_of(opener))
            .ok_or_else(|| diagnosis::unclosed_bracket(self.cursor, opener))?;
        let StackEntry::Call { kind, name, operands_before, .. } = open else {
            let inner = self.nodes.len() - 1;
            self.nodes[inner].span = opener.span.to(closer.span);
            self.nodes[inner].is_grouped = true;
            return Ok(());
        };
        let given = self.operands.len() - operands_before;
        if given != kind.arity() {
            return Err(diagnosis::argument_count(self.cursor, name, kind.arity(), given));
        }
        self.emit(kind, name.span, name.span.to(closer.span))
    }

    fn push(&mut self, entry: StackEntry) -> Parsed<'a, ()> {
        self.slots += entry.slots();
        self.stack.push(entry);
        if self.slots > OPERATOR_STACK {
            return Err(self.cursor.mistake_at(self.cursor.previous().span, SyntaxMistake::NestedTooDeeply));
        }
        Ok(())
    }

    /// Applies the stacked operators that bind at least as tightly as `floor`.
    fn reduce(&mut self, floor: u8) -> Parsed<'a, ()> {
        let binds = |top: &mut StackEntry| match top {
            StackEntry::Operator { precedence, .. } => *precedence >= floor,
            _ => false,
        };
        while let Some(StackEntry::Operator { kind, token, .. }) = self.stack.pop_if(binds) {
            self.slots -= 1;
            let first = self.nodes[self.operands[self.operands.len() - kind.arity()]].span;
            let last = self.nodes[self.nodes.len() - 1].span;
            self.emit(kind, token, first.min(token).to(last))?;
        }
        Ok(())
    }

    /// Adds a node that takes its operands from those that are waiting.
    fn emit(&mut self, mut kind: NodeKind, token: Span, span: Span) -> Parsed<'a, ()> {
        let first = self.operands.len() - kind.arity();
        let mut operands = self.operands[first..].iter().map(|&index| &self.nodes[index]);
        if let Some(text) = operands.find(|operand| operand.kind.result() == Type::Text) {
            if kind != NodeKind::Binary(BinaryOp::Add) {
                let operation = &self.cursor.text[token];
                return Err(self.cursor.mistake_at(text.span, SyntaxMistake::TextAsNumber { operation }));
            }
            let type_of = |operand: usize| self.nodes[self.operands[operand]].kind.result();
            kind = NodeKind::Concat(type_of(first), type_of(first + 1));
        }
        self.operands.truncate(first);
        self.operands.push(self.nodes.len());
        self.nodes.push(ExpressionNode { kind, token, span, is_grouped: false });
        Ok(())
    }
}

fn closer_of(opener: Token) -> TokenKind {
    if opener.kind == TokenKind::OpenBracket { TokenKind::CloseBracket } else { TokenKind::CloseParen }
}
