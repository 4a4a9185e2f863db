//! The preprocessor's second pass: numbers the variables, marks tail calls, and spells the result as
//! tokens for the link.

use super::datum::{Datum, DatumKind};
use super::symbols::Symbols;
use crate::link::{Form, LinkToken, SymbolId, TaggedWord};

/// A lexical variable, numbered within its outermost form.
pub type VariableId = usize;

pub enum ResolvedForm<'a> {
    Immediate(TaggedWord),
    Quote(&'a Datum),
    Variable(VariableReference),
    Function(ResolvedLambda<'a>),
    Let(Form, Vec<(VariableId, Self)>, Vec<Self>),
    /// Any other special form.
    Form(Form, Vec<Self>),
    Call(Vec<Self>),
}

#[derive(Clone, Copy)]
pub enum VariableReference {
    Global(SymbolId),
    Lexical(VariableId),
}

pub struct ResolvedLambda<'a> {
    pub parameters: Vec<VariableId>,
    pub has_rest: bool,
    /// Whether it uses a variable from outside itself.
    pub is_closure: bool,
    pub body: Vec<ResolvedForm<'a>>,
}

/// The tokens of an outermost form, given which of its variables are captured.
pub fn encode(expression: &ResolvedForm<'_>, captured: &[bool], symbols: &mut Symbols) -> Vec<LinkToken> {
    let mut encoder = Encoder::new(symbols, captured);
    encoder.expression(expression, true);
    encoder.tokens
}

/// The tokens of a datum, as data.
pub fn encode_datum(datum: &Datum, symbols: &mut Symbols) -> Vec<LinkToken> {
    let mut encoder = Encoder::new(symbols, &[]);
    encoder.datum(datum);
    encoder.tokens
}

struct Encoder<'a> {
    symbols: &'a mut Symbols,
    captured: &'a [bool],
    tokens: Vec<LinkToken>,
    /// The live variables of the function being encoded.
    locals: Vec<VariableId>,
    /// The variables that its closure carries, outermost first.
    carried: Vec<VariableId>,
}

impl<'a> Encoder<'a> {
    fn new(symbols: &'a mut Symbols, captured: &'a [bool]) -> Self {
        Self { symbols, captured, tokens: Vec::new(), locals: Vec::new(), carried: Vec::new() }
    }

    fn expression(&mut self, expression: &ResolvedForm<'_>, tail: bool) {
        match expression {
            ResolvedForm::Immediate(word) => self.word(*word),
            ResolvedForm::Quote(datum) if is_immediate(datum) => self.datum(datum),
            ResolvedForm::Quote(datum) => {
                self.word(TaggedWord::form(Form::Quote));
                self.datum(datum);
                self.end_list(2);
            }
            ResolvedForm::Variable(VariableReference::Global(id)) => self.tokens.push(LinkToken::Symbol(*id)),
            ResolvedForm::Variable(VariableReference::Lexical(variable)) => self.lexical(*variable),
            ResolvedForm::Function(function) => self.function(function),
            ResolvedForm::Let(form, bindings, body) => self.binding(*form, bindings, body, tail),
            ResolvedForm::Form(form, operands) => {
                let first_tail = match form {
                    Form::If if tail => 1,
                    Form::Begin | Form::And | Form::Or if tail => operands.len() - 1,
                    _ => operands.len(),
                };
                self.word(TaggedWord::form(*form));
                self.all(operands, first_tail);
                self.end_list(1 + operands.len());
            }
            ResolvedForm::Call(parts) => {
                if tail {
                    self.word(TaggedWord::form(Form::TailCall));
                }
                self.all(parts, parts.len());
                self.end_list(usize::from(tail) + parts.len());
            }
        }
    }

    /// Encodes expressions, of which those from `first_tail` on are in tail position.
    fn all(&mut self, expressions: &[ResolvedForm<'_>], first_tail: usize) {
        for (index, expression) in expressions.iter().enumerate() {
            self.expression(expression, index >= first_tail);
        }
    }

    fn body(&mut self, body: &[ResolvedForm<'_>], tail: bool) {
        self.all(body, body.len().saturating_sub(tail.into()));
    }

    fn lexical(&mut self, variable: VariableId) {
        let local = self.locals.iter().position(|&local| local == variable);
        let outer = || self.carried.iter().rev().position(|&carried| carried == variable);
        self.word(match local {
            Some(index) => TaggedWord::local(index as u16),
            None => TaggedWord::outer(outer().expect("a variable of another function is captured") as u16),
        });
    }

    fn function(&mut self, function: &ResolvedLambda<'_>) {
        let captured = self.captured;
        let (form, carried) = if function.is_closure {
            let own = self.locals.iter().filter(|&&local| captured[local]);
            (Form::Closure, self.carried.iter().chain(own).copied().collect())
        } else {
            (Form::Lambda, Vec::new())
        };
        let outer_carried = std::mem::replace(&mut self.carried, carried);
        let outer_locals = std::mem::replace(&mut self.locals, function.parameters.clone());

        self.word(TaggedWord::form(form));
        self.word(TaggedWord::integer(2 * function.parameters.len() as i32 - i32::from(function.has_rest)));
        let mut length = 2 + function.body.len();
        for &parameter in function.parameters.iter().filter(|&&parameter| captured[parameter]) {
            self.capture(|this| this.lexical(parameter));
            length += 1;
        }
        self.body(&function.body, true);
        self.end_list(length);
        self.carried = outer_carried;
        self.locals = outer_locals;
    }

    fn binding(
        &mut self,
        form: Form,
        bindings: &[(VariableId, ResolvedForm<'_>)],
        body: &[ResolvedForm<'_>],
        tail: bool,
    ) {
        self.word(TaggedWord::form(form));
        self.word(TaggedWord::integer(bindings.len() as i32));
        for (variable, value) in bindings {
            if self.captured[*variable] {
                self.capture(|this| this.expression(value, false));
            } else {
                self.expression(value, false);
            }
            self.locals.push(*variable);
        }
        self.body(body, tail);
        self.locals.truncate(self.locals.len() - bindings.len());
        self.end_list(2 + bindings.len() + body.len());
    }

    fn capture(&mut self, operand: impl FnOnce(&mut Self)) {
        self.word(TaggedWord::form(Form::Capture));
        operand(self);
        self.tokens.push(LinkToken::List(1));
    }

    fn datum(&mut self, datum: &Datum) {
        match &datum.kind {
            DatumKind::Integer(value) => self.word(TaggedWord::integer((*value).into())),
            DatumKind::Boolean(value) => self.word(TaggedWord::boolean(*value)),
            DatumKind::Symbol(name) => self.tokens.push(self.symbols.token(name)),
            DatumKind::Text(text) => {
                text.bytes().for_each(|byte| self.word(TaggedWord::integer(byte.into())));
                self.end_list(text.len());
            }
            DatumKind::List(elements, tail) => {
                elements.iter().for_each(|element| self.datum(element));
                match tail {
                    Some(tail) => self.datum(tail),
                    None => self.word(TaggedWord::NIL),
                }
                self.tokens.push(LinkToken::List(elements.len()));
            }
        }
    }

    fn word(&mut self, word: TaggedWord) {
        self.tokens.push(LinkToken::Immediate(word));
    }

    fn end_list(&mut self, length: usize) {
        self.tokens.extend([LinkToken::Immediate(TaggedWord::NIL), LinkToken::List(length)]);
    }
}

/// Whether a datum is one word that evaluates to itself.
fn is_immediate(datum: &Datum) -> bool {
    match &datum.kind {
        DatumKind::Integer(_) | DatumKind::Boolean(_) => true,
        DatumKind::Symbol(_) => false,
        DatumKind::Text(text) => text.is_empty(),
        DatumKind::List(elements, _) => elements.is_empty(),
    }
}
