//! Emits the ops of a script, and holds it to the limits on ops, variables and the data stack.

use std::collections::HashMap;

use rbsc_runtime::program::limits::{DATA_STACK, OPS, VARIABLES};
use rbsc_runtime::program::{Op, Pc, Type, UnverifiedProgram, text};

use super::labels::Labels;
use super::mistake::BytecodeMistake;
use crate::source::{Source, Span};
use crate::syntax::Located;
use crate::syntax::ast::{Content, Expression, NodeKind, Statement, StatementKind, SyntaxTree};

/// The ops of a script with their tables. It is fit to run only if the script has no mistakes.
#[derive(Default)]
pub(crate) struct Code {
    pub ops: Vec<Op>,
    pub lines: Vec<u32>,
    variables: Vec<String>,
    texts: Vec<String>,
}

impl Code {
    pub fn into_program(self, source: &Source) -> UnverifiedProgram {
        let Self { ops, lines, variables, texts } = self;
        UnverifiedProgram {
            name: source.name.clone(),
            source: source.unix_text().into_owned(),
            ops,
            lines,
            variables,
            texts,
        }
    }
}

/// The code of the lines that could be parsed, and the mistakes in them.
pub(crate) fn generate<'a>(script: &SyntaxTree<'a>) -> (Code, Vec<Located<'a, BytecodeMistake<'a>>>) {
    let mut generator = BytecodeGenerator {
        text: script.text,
        code: Code::default(),
        mistakes: Vec::new(),
        labels: Labels::new(script.text),
        variables: HashMap::new(),
        line: 0,
        depth: 0,
        is_too_deep: false,
    };
    for line in &script.lines {
        generator.line(&line.content);
    }
    let BytecodeGenerator { mut code, mut mistakes, labels, .. } = generator;
    mistakes.extend(labels.resolve(&mut code.ops));
    code.ops.push(Op::Jump(0));
    code.lines.push(code.lines.last().copied().unwrap_or(1));
    (code, mistakes)
}

struct BytecodeGenerator<'a> {
    text: &'a str,
    code: Code,
    mistakes: Vec<Located<'a, BytecodeMistake<'a>>>,
    labels: Labels<'a>,
    /// The index of each variable, by its name in lower case.
    variables: HashMap<String, usize>,
    line: u32,
    /// The numbers and texts on the data stack after the last op.
    depth: isize,
    /// Whether this line has overflowed the data stack already.
    is_too_deep: bool,
}

impl BytecodeGenerator<'_> {
    fn line(&mut self, content: &Content) {
        self.line += 1;
        self.is_too_deep = false;
        match content {
            Content::Nothing | Content::Faulty => {}
            Content::Label(name) => {
                if let Err(mistake) = self.labels.define(*name, self.line, self.pc()) {
                    self.mistakes.push(mistake);
                }
            }
            Content::Statement(statement) => self.statement(statement),
            Content::If { condition, then, otherwise } => {
                self.expression(condition);
                let branch = self.emit(Op::JumpIfZero(0), condition.root().span);
                self.statement(then);
                if let Some(otherwise) = otherwise {
                    let skip = self.emit(Op::Jump(0), otherwise.span);
                    self.code.ops[branch] = Op::JumpIfZero(self.pc());
                    self.statement(otherwise);
                    self.code.ops[skip] = Op::Jump(self.pc());
                } else {
                    self.code.ops[branch] = Op::JumpIfZero(self.pc());
                }
            }
        }
    }

    fn statement(&mut self, statement: &Statement) {
        // The op comes first, so that variables are numbered in reading order.
        let op = match &statement.kind {
            StatementKind::Assign(name, _) => Op::Store(self.variable(*name)),
            StatementKind::AssignMem(..) => Op::StoreMem,
            StatementKind::Print(value) => Op::Print(value.root().kind.result()),
            StatementKind::Turn(_) => Op::Turn,
            StatementKind::Goto(_) => Op::Jump(0),
            StatementKind::Gosub(_) => Op::Gosub(0),
            StatementKind::Return => Op::Return,
            StatementKind::End => Op::End,
            StatementKind::Wait => Op::Wait,
            StatementKind::Act(action) => Op::Act(*action),
        };
        for expression in statement.expressions() {
            self.expression(expression);
        }
        let index = self.emit(op, statement.span);
        if let StatementKind::Goto(label) | StatementKind::Gosub(label) = statement.kind {
            self.labels.refer(index, label);
        }
    }

    fn expression(&mut self, expression: &Expression) {
        for node in expression.nodes() {
            let op = match node.kind {
                NodeKind::Value(value) => Op::Push(value),
                NodeKind::Text(ref literal) => Op::PushText(self.literal(literal.clone())),
                NodeKind::Variable => Op::Load(self.variable(node.token)),
                NodeKind::State(state) => Op::State(state),
                NodeKind::Mem => Op::LoadMem,
                NodeKind::Unary(op) => Op::Unary(op),
                NodeKind::Binary(op) => Op::Binary(op),
                NodeKind::Concat(left, right) => Op::Concat(left, right),
                NodeKind::Sense(sensor) => Op::Sense(sensor),
                NodeKind::Search(search) => Op::Search(search),
            };
            self.emit(op, node.token);
        }
    }

    /// Adds an op, and gives its index.
    fn emit(&mut self, op: Op, span: Span) -> usize {
        let index = self.code.ops.len();
        if index == OPS {
            self.mistakes.push(Located::new(self.text, span, BytecodeMistake::TooManyOps));
        }
        self.depth += op.stack_effect(Type::Number) + op.stack_effect(Type::Text);
        if self.depth > DATA_STACK.cast_signed() && !self.is_too_deep {
            self.is_too_deep = true;
            self.mistakes.push(Located::new(self.text, span, BytecodeMistake::DataStackOverflow));
        }
        self.code.ops.push(op);
        self.code.lines.push(self.line);
        index
    }

    // The three casts below truncate only in a script that is over a limit, and so never runs.

    fn pc(&self) -> Pc {
        self.code.ops.len() as Pc
    }

    fn literal(&mut self, mut literal: String) -> u16 {
        text::shorten(&mut literal);
        self.code.texts.push(literal);
        (self.code.texts.len() - 1) as u16
    }

    fn variable(&mut self, name: Span) -> u8 {
        let entry = self.variables.entry(self.text[name].to_ascii_lowercase());
        *entry.or_insert_with_key(|key| {
            if self.code.variables.len() == VARIABLES {
                self.mistakes.push(Located::new(self.text, name, BytecodeMistake::TooManyVariables));
            }
            self.code.variables.push(key.clone());
            self.code.variables.len() - 1
        }) as u8
    }
}
