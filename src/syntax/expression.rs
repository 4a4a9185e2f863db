//! Parses expressions by the shunting-yard algorithm, whose operator stack the language puts a limit on.

use rbsc_runtime::program::limits::OPERATOR_STACK;
use rbsc_runtime::program::{BinaryOp, Type, UnaryOp};

use super::ast::{Expression, Node, NodeKind};
use super::cursor::{Cursor, Parsed};
use super::token::{Token, TokenKind};
use super::{literal, mistakes};
use crate::source::Span;

/// An expression outside `print`, where a string stands for a constant.
pub(super) fn number(cursor: &mut Cursor) -> Parsed<Expression> {
    Yard::new(cursor, false).expression()
}

/// The expression of a `print`, where a string is text.
pub(super) fn printed(cursor: &mut Cursor) -> Parsed<Expression> {
    Yard::new(cursor, true).expression()
}

/// The index after the `mem` that an assignment starts with.
pub(super) fn mem_index(cursor: &mut Cursor, mem: Token) -> Parsed<Expression> {
    let mut yard = Yard::new(cursor, false);
    yard.open_call(mem, NodeKind::Mem)?;
    yard.run(|yard| yard.pending.is_empty())?;
    // What is left without the read of `mem` is its index.
    yard.nodes.pop();
    Ok(Expression { nodes: yard.nodes })
}

/// An entry of the operator stack.
enum Pending {
    Operator { kind: NodeKind, token: Span, precedence: u8 },
    Group { opener: Token },
    Call { kind: NodeKind, name: Token, opener: Token, operands_before: usize },
}

impl Pending {
    const fn places(&self) -> usize {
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

struct Yard<'a, 'b> {
    cursor: &'b mut Cursor<'a>,
    is_in_print: bool,
    nodes: Vec<Node>,
    /// The indices of the nodes that are not yet operands of another.
    operands: Vec<usize>,
    pending: Vec<Pending>,
    /// The places that `pending` takes.
    places: usize,
}

impl<'a, 'b> Yard<'a, 'b> {
    fn new(cursor: &'b mut Cursor<'a>, is_in_print: bool) -> Self {
        Self { cursor, is_in_print, nodes: Vec::new(), operands: Vec::new(), pending: Vec::new(), places: 0 }
    }

    fn expression(mut self) -> Parsed<Expression> {
        self.run(|_| false)?;
        Ok(Expression { nodes: self.nodes })
    }

    /// Parses up to a token that cannot continue the expression, or a closing bracket that `is_complete`.
    fn run(&mut self, is_complete: impl Fn(&Self) -> bool) -> Parsed<()> {
        self.operand()?;
        loop {
            match self.cursor.peek_kind() {
                Some(TokenKind::Operator(op)) => self.binary(op)?,
                Some(TokenKind::Equals) => self.binary(BinaryOp::Eq)?,
                next => {
                    self.reduce(0)?;
                    match self.pending.last() {
                        None => return Ok(()),
                        Some(Pending::Call { .. }) if next == Some(TokenKind::Comma) => {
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
    fn operand(&mut self) -> Parsed<()> {
        loop {
            let before = *self.cursor;
            let token = self.cursor.advance().ok_or_else(|| mistakes::missing_value(&before))?;
            match token.kind {
                TokenKind::Operator(BinaryOp::Sub) => self.unary(UnaryOp::Neg, token)?,
                TokenKind::Not => self.unary(UnaryOp::Not, token)?,
                TokenKind::OpenParen => self.push(Pending::Group { opener: token })?,
                TokenKind::Mem => self.open_call(token, NodeKind::Mem)?,
                TokenKind::Sensor(sensor) => self.open_call(token, NodeKind::Sense(sensor))?,
                TokenKind::Search(search) => self.open_call(token, NodeKind::Search(search))?,
                _ => {
                    let kind = self.value(token)?.ok_or_else(|| mistakes::missing_value(&before))?;
                    return self.emit(kind, token.span, token.span.to(self.cursor.previous().span));
                }
            }
        }
    }

    /// The value that a token stands for, if it stands for one.
    fn value(&mut self, token: Token) -> Parsed<Option<NodeKind>> {
        let text = self.cursor.text;
        let is_called = self.cursor.peek_kind() == Some(TokenKind::OpenParen);
        Ok(Some(match token.kind {
            TokenKind::Number => {
                let is_negated = matches!(
                    self.pending.last(),
                    Some(Pending::Operator { kind: NodeKind::Unary(UnaryOp::Neg), .. })
                );
                NodeKind::Value(literal::number(text, token.span, is_negated)?)
            }
            TokenKind::String if self.is_in_print => NodeKind::Text(literal::text(text, token.span)?),
            TokenKind::String => NodeKind::Value(literal::constant(text, token.span)?),
            TokenKind::Variable | TokenKind::Constant(_) if is_called => {
                return Err(mistakes::not_a_function(self.cursor, token));
            }
            TokenKind::Variable => NodeKind::Variable,
            TokenKind::Constant(value) => NodeKind::Value(value),
            TokenKind::State(state) => {
                if self.cursor.eat(TokenKind::OpenParen).is_some()
                    && self.cursor.eat(TokenKind::CloseParen).is_none()
                {
                    return Err(mistakes::state_with_argument(self.cursor, token));
                }
                NodeKind::State(state)
            }
            _ => return Ok(None),
        }))
    }

    fn unary(&mut self, op: UnaryOp, token: Token) -> Parsed<()> {
        self.push(Pending::Operator {
            kind: NodeKind::Unary(op),
            token: token.span,
            precedence: UNARY_PRECEDENCE,
        })
    }

    fn binary(&mut self, op: BinaryOp) -> Parsed<()> {
        let (token, precedence) = (self.cursor.here(), precedence(op));
        self.cursor.advance();
        self.reduce(precedence)?;
        self.push(Pending::Operator { kind: NodeKind::Binary(op), token, precedence })?;
        self.operand()
    }

    fn open_call(&mut self, name: Token, kind: NodeKind) -> Parsed<()> {
        let bracket = if kind == NodeKind::Mem { self.cursor.eat(TokenKind::OpenBracket) } else { None };
        let opener = bracket
            .or_else(|| self.cursor.eat(TokenKind::OpenParen))
            .ok_or_else(|| mistakes::missing_arguments(self.cursor, name))?;
        if self.cursor.eat(closer_of(opener)).is_some() {
            return Err(mistakes::argument_count(self.cursor, name, kind.arity(), 0));
        }
        self.push(Pending::Call { kind, name, opener, operands_before: self.operands.len() })
    }

    /// Closes the group or call on top of the operator stack.
    fn close(&mut self) -> Parsed<()> {
        let Some(open @ (Pending::Group { opener } | Pending::Call { opener, .. })) = self.pending.pop()
        else {
            unreachable!("operators were reduced, and something is still open");
        };
        self.places -= open.places();
        let closer =
            self.cursor.eat(closer_of(opener)).ok_or_else(|| mistakes::unclosed(self.cursor, opener))?;
        let Pending::Call { kind, name, operands_before, .. } = open else {
            let inner = self.nodes.len() - 1;
            self.nodes[inner].span = opener.span.to(closer.span);
            self.nodes[inner].is_grouped = true;
            return Ok(());
        };
        let given = self.operands.len() - operands_before;
        if given != kind.arity() {
            return Err(mistakes::argument_count(self.cursor, name, kind.arity(), given));
        }
        self.emit(kind, name.span, name.span.to(closer.span))
    }

    fn push(&mut self, pending: Pending) -> Parsed<()> {
        self.places += pending.places();
        self.pending.push(pending);
        if self.places > OPERATOR_STACK { Err(mistakes::nested_too_deeply(self.cursor)) } else { Ok(()) }
    }

    /// Applies the pending operators that bind at least as tightly as `floor`.
    fn reduce(&mut self, floor: u8) -> Parsed<()> {
        let binds =
            |top: &mut Pending| matches!(top, Pending::Operator { precedence, .. } if *precedence >= floor);
        while let Some(Pending::Operator { kind, token, .. }) = self.pending.pop_if(binds) {
            self.places -= 1;
            let first = self.nodes[self.operands[self.operands.len() - kind.arity()]].span;
            let last = self.nodes[self.nodes.len() - 1].span;
            self.emit(kind, token, first.min(token).to(last))?;
        }
        Ok(())
    }

    /// Adds a node that takes its operands from those that are waiting.
    fn emit(&mut self, mut kind: NodeKind, token: Span, span: Span) -> Parsed<()> {
        let first = self.operands.len() - kind.arity();
        let mut operands = self.operands[first..].iter().map(|&index| &self.nodes[index]);
        if let Some(text) = operands.find(|operand| operand.kind.result() == Type::Text) {
            if kind != NodeKind::Binary(BinaryOp::Add) {
                return Err(mistakes::text_as_number(self.cursor, text.span, token));
            }
            let type_of = |operand: usize| self.nodes[self.operands[operand]].kind.result();
            kind = NodeKind::Concat(type_of(first), type_of(first + 1));
        }
        self.operands.truncate(first);
        self.operands.push(self.nodes.len());
        self.nodes.push(Node { kind, token, span, is_grouped: false });
        Ok(())
    }
}

fn closer_of(opener: Token) -> TokenKind {
    if opener.kind == TokenKind::OpenBracket { TokenKind::CloseBracket } else { TokenKind::CloseParen }
}
