//! The preprocessor's second pass: numbers the variables, marks tail calls, and spells the result as
//! tokens for the link.

use super::{Datum, Shape, Symbols};
use crate::link::{Form, SymbolId, Token, Word};

/// A lexical variable, numbered within its outermost form.
pub type VariableId = usize;

pub enum Expression<'a> {
    Immediate(Word),
    Quote(&'a Datum),
    Variable(Reference),
    Function(Function<'a>),
    Let(Form, Vec<(VariableId, Self)>, Vec<Self>),
    /// Any other special form.
    Form(Form, Vec<Self>),
    Call(Vec<Self>),
}

#[derive(Clone, Copy)]
pub enum Reference {
    Global(SymbolId),
    Lexical(VariableId),
}

pub struct Function<'a> {
    pub parameters: Vec<VariableId>,
    pub has_rest: bool,
    /// Whether it uses a variable from outside itself.
    pub carries: bool,
    pub body: Vec<Expression<'a>>,
}

/// The tokens of an outermost form, given which of its variables are captured.
pub fn encode(expression: &Expression<'_>, captured: &[bool], symbols: &mut Symbols) -> Vec<Token> {
    let mut encoder = Encoder::new(symbols, captured);
    encoder.expression(expression, true);
    encoder.tokens
}

/// The tokens of a datum, as data.
pub fn encode_datum(datum: &Datum, symbols: &mut Symbols) -> Vec<Token> {
    let mut encoder = Encoder::new(symbols, &[]);
    encoder.datum(datum);
    encoder.tokens
}

struct Encoder<'a> {
    symbols: &'a mut Symbols,
    captured: &'a [bool],
    tokens: Vec<Token>,
    /// The live variables of the function being encoded.
    locals: Vec<VariableId>,
    /// The variables that its closure carries, outermost first.
    carried: Vec<VariableId>,
}

impl<'a> Encoder<'a> {
    fn new(symbols: &'a mut Symbols, captured: &'a [bool]) -> Self {
        Self { symbols, captured, tokens: Vec::new(), locals: Vec::new(), carried: Vec::new() }
    }

    fn expression(&mut self, expression: &Expression<'_>, tail: bool) {
        match expression {
            Expression::Immediate(word) => self.word(*word),
            Expression::Quote(datum) if is_immediate(datum) => self.datum(datum),
            Expression::Quote(datum) => {
                self.word(Word::form(Form::Quote));
                self.datum(datum);
                self.end_list(2);
            }
            Expression::Variable(Reference::Global(id)) => self.tokens.push(Token::Symbol(*id)),
            Expression::Variable(Reference::Lexical(variable)) => self.lexical(*variable),
            Expression::Function(function) => self.function(function),
            Expression::Let(form, bindings, body) => self.binding(*form, bindings, body, tail),
            Expression::Form(form, operands) => {
                let first_tail = match form {
                    Form::If if tail => 1,
                    Form::Begin | Form::And | Form::Or if tail => operands.len() - 1,
                    _ => operands.len(),
                };
                self.word(Word::form(*form));
                self.all(operands, first_tail);
                self.end_list(1 + operands.len());
            }
            Expression::Call(parts) => {
                if tail {
                    self.word(Word::form(Form::TailCall));
                }
                self.all(parts, parts.len());
                self.end_list(usize::from(tail) + parts.len());
            }
        }
    }

    /// Encodes expressions, of which those from `first_tail` on are in tail position.
    fn all(&mut self, expressions: &[Expression<'_>], first_tail: usize) {
        for (index, expression) in expressions.iter().enumerate() {
            self.expression(expression, index >= first_tail);
        }
    }

    fn body(&mut self, body: &[Expression<'_>], tail: bool) {
        self.all(body, body.len().saturating_sub(tail.into()));
    }

    fn lexical(&mut self, variable: VariableId) {
        let local = self.locals.iter().position(|&local| local == variable);
        let outer = || self.carried.iter().rev().position(|&carried| carried == variable);
        self.word(match local {
            Some(index) => Word::local(index as u16),
            None => Word::outer(outer().expect("a variable of another function is captured") as u16),
        });
    }

    fn function(&mut self, function: &Function<'_>) {
        let captured = self.captured;
        let (form, carried) = if function.carries {
            let own = self.locals.iter().filter(|&&local| captured[local]);
            (Form::Closure, self.carried.iter().chain(own).copied().collect())
        } else {
            (Form::Lambda, Vec::new())
        };
        let outer_carried = std::mem::replace(&mut self.carried, carried);
        let outer_locals = std::mem::replace(&mut self.locals, function.parameters.clone());

        self.word(Word::form(form));
        self.word(Word::integer(2 * function.parameters.len() as i32 - i32::from(function.has_rest)));
        let mut length = 2 + function.body.len();
        for &parameter in function.parameters.iter().filter(|&&parameter| captured[parameter]) {
            self.capture(|this| this.lexical(parameter));
            length += 1;
        }
        self.body(&function.body, true);
        self.end_list(length);
        (self.carried, self.locals) = (outer_carried, outer_locals);
    }

    fn binding(
        &mut self,
        form: Form,
        bindings: &[(VariableId, Expression<'_>)],
        body: &[Expression<'_>],
        tail: bool,
    ) {
        self.word(Word::form(form));
        self.word(Word::integer(bindings.len() as i32));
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
        self.word(Word::form(Form::Capture));
        operand(self);
        self.tokens.push(Token::List(1));
    }

    fn datum(&mut self, datum: &Datum) {
        match &datum.shape {
            Shape::Integer(value) => self.word(Word::integer((*value).into())),
            Shape::Boolean(value) => self.word(Word::boolean(*value)),
            Shape::Symbol(name) => self.tokens.push(self.symbols.token(name)),
            Shape::Text(text) => {
                text.bytes().for_each(|byte| self.word(Word::integer(byte.into())));
                self.end_list(text.len());
            }
            Shape::List(elements, tail) => {
                elements.iter().for_each(|element| self.datum(element));
                match tail {
                    Some(tail) => self.datum(tail),
                    None => self.word(Word::NIL),
                }
                self.tokens.push(Token::List(elements.len()));
            }
        }
    }

    fn word(&mut self, word: Word) {
        self.tokens.push(Token::Immediate(word));
    }

    fn end_list(&mut self, length: usize) {
        self.tokens.extend([Token::Immediate(Word::NIL), Token::List(length)]);
    }
}

/// Whether a datum is one word that evaluates to itself.
fn is_immediate(datum: &Datum) -> bool {
    match &datum.shape {
        Shape::Integer(_) | Shape::Boolean(_) => true,
        Shape::Symbol(_) => false,
        Shape::Text(text) => text.is_empty(),
        Shape::List(elements, _) => elements.is_empty(),
    }
}
