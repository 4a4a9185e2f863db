//! The syntax tree. It is flat: a script is a list of lines, and an expression a list of nodes in postfix order.

use rbsc_runtime::program::{Action, BinaryOp, Search, Sensor, StateValue, Type, UnaryOp};

use super::located::Located;
use super::mistake::SyntaxMistake;
use super::token::{Keyword, Token, TokenKind};
use crate::source::Span;

/// A parsed script.
#[derive(Clone, Debug)]
pub struct SyntaxTree<'a> {
    /// The text that all spans point into.
    pub text: &'a str,
    /// Every line, blank ones included.
    pub lines: Vec<ParsedLine>,
    /// Its mistakes, at most one a line.
    pub mistakes: Vec<Located<'a, SyntaxMistake<'a>>>,
}

impl SyntaxTree<'_> {
    /// Every token outside comments, in order.
    pub fn tokens(&self) -> impl Iterator<Item = &Token> {
        self.lines.iter().flat_map(|line| &line.tokens.code)
    }

    /// The name in each definition of a label.
    pub fn labels(&self) -> impl Iterator<Item = Span> {
        self.lines.iter().filter_map(|line| line.content.label())
    }

    /// The target of each assignment to a name.
    pub fn assignment_targets(&self) -> impl Iterator<Item = &Token> {
        self.lines.iter().flat_map(|line| line.tokens.assignment_targets())
    }
}

/// One line of a script.
#[derive(Clone, Debug)]
pub struct ParsedLine {
    /// How it is written.
    pub tokens: LineTokens,
    /// What it says.
    pub content: Content,
}

/// The tokens of a line, whether or not they make sense.
#[derive(Clone, Debug)]
pub struct LineTokens {
    /// The whole line, without its line end.
    pub span: Span,
    /// The tokens before the comment.
    pub code: Vec<Token>,
    /// The comment, from its opening `;`, `//` or `REM`.
    pub comment: Option<Span>,
}

impl LineTokens {
    /// From the first token to the last, if there are any.
    pub fn code_span(&self) -> Option<Span> {
        Some(self.code.first()?.span.to(self.code.last()?.span))
    }

    /// The tokens that start a statement and have `=` after them.
    pub fn assignment_targets(&self) -> impl Iterator<Item = &Token> {
        self.code.windows(2).enumerate().filter_map(|(index, pair)| {
            let starts_statement = index == 0
                || matches!(self.code[index - 1].kind, TokenKind::Keyword(Keyword::Then | Keyword::Else));
            (starts_statement && pair[1].kind == TokenKind::Equals).then_some(&pair[0])
        })
    }
}

/// What a line says.
#[derive(Clone, Debug)]
pub enum Content {
    /// Nothing: it is blank, or holds a comment or a brace.
    Nothing,
    /// It defines the label with this name.
    Label(Span),
    /// It holds one statement.
    Statement(Statement),
    /// It holds an `if`.
    If {
        /// What is tested.
        condition: Expression,
        /// What runs if that is not 0.
        then: Box<Statement>,
        /// What runs otherwise.
        otherwise: Option<Box<Statement>>,
    },
    /// It has a syntax error.
    Faulty,
}

impl Content {
    /// The line's statement, or the branches of its `if`.
    pub fn statements(&self) -> impl Iterator<Item = &Statement> {
        let (first, second) = match self {
            Self::Statement(statement) => (Some(statement), None),
            Self::If { then, otherwise, .. } => (Some(&**then), otherwise.as_deref()),
            Self::Nothing | Self::Label(_) | Self::Faulty => (None, None),
        };
        first.into_iter().chain(second)
    }

    /// The name of the label that the line defines.
    pub fn label(&self) -> Option<Span> {
        if let Self::Label(name) = self { Some(*name) } else { None }
    }

    /// The condition of the line's `if`.
    pub fn condition(&self) -> Option<&Expression> {
        match self {
            Self::If { condition, .. } => Some(condition),
            _ => None,
        }
    }
}

/// A statement other than `if`.
#[derive(Clone, Debug)]
pub struct Statement {
    /// What it does.
    pub kind: StatementKind,
    /// Where it is.
    pub span: Span,
}

impl Statement {
    /// Its expressions, in the order of evaluation.
    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        let (first, second) = match &self.kind {
            StatementKind::AssignMem(index, value) => (Some(index), Some(value)),
            StatementKind::Assign(_, value) | StatementKind::Print(value) | StatementKind::Turn(value) => {
                (Some(value), None)
            }
            _ => (None, None),
        };
        first.into_iter().chain(second)
    }
}

/// What a statement does. Names are spans of the script's text.
#[derive(Clone, Debug)]
pub enum StatementKind {
    /// `name = value`
    Assign(Span, Expression),
    /// `mem[index] = value`
    AssignMem(Expression, Expression),
    /// `print value`
    Print(Expression),
    /// `turn direction`
    Turn(Expression),
    /// `goto label`
    Goto(Span),
    /// `gosub label`
    Gosub(Span),
    /// `return`
    Return,
    /// `end`
    End,
    /// `wait`
    Wait,
    /// `step`, `move`, `go`, `get` or `put`
    Act(Action),
}

/// An expression in postfix order. It is never empty, and each node becomes one op.
#[derive(Clone, Debug)]
pub struct Expression {
    pub(super) nodes: Vec<ExpressionNode>,
}

impl Expression {
    /// The nodes, each after its operands.
    pub fn nodes(&self) -> &[ExpressionNode] {
        &self.nodes
    }

    /// The node that gives the whole expression's value.
    pub fn root(&self) -> &ExpressionNode {
        &self.nodes[self.nodes.len() - 1]
    }
}

/// An operand, or an operation on the nodes before it.
#[derive(Clone, Debug)]
pub struct ExpressionNode {
    /// What it computes.
    pub kind: NodeKind,
    /// Its own token.
    pub token: Span,
    /// The node together with its operands, and any parentheses around them.
    pub span: Span,
    /// Whether there are parentheses around it.
    pub is_grouped: bool,
}

/// What a node computes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NodeKind {
    /// A number, a constant, or a string that names a constant.
    Value(i32),
    /// A string inside `print`, with its escapes resolved.
    Text(String),
    /// The variable that the node's token names.
    Variable,
    /// A state value.
    State(StateValue),
    /// `mem[index]`
    Mem,
    /// An operator with one operand.
    Unary(UnaryOp),
    /// An operator with two numbers as operands.
    Binary(BinaryOp),
    /// `+` with text on at least one side.
    Concat(Type, Type),
    /// A call of a sensor.
    Sense(Sensor),
    /// A call of a search.
    Search(Search),
}

impl NodeKind {
    /// The number of its operands.
    pub const fn arity(&self) -> usize {
        match self {
            Self::Value(_) | Self::Text(_) | Self::Variable | Self::State(_) => 0,
            Self::Mem | Self::Unary(_) | Self::Sense(_) => 1,
            Self::Binary(_) | Self::Concat(..) => 2,
            Self::Search(search) => search.arity(),
        }
    }

    /// The type of its result.
    pub const fn result(&self) -> Type {
        if matches!(self, Self::Text(_) | Self::Concat(..)) { Type::Text } else { Type::Number }
    }
}
