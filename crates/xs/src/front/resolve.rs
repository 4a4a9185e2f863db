//! The preprocessor's first pass: checks special forms, rewrites the derived ones, and finds what each
//! name refers to.

use super::encode::{Expression, Function, Reference, VariableId, encode};
use super::symbols::Reserved;
use super::{Datum, Mistake, Shape, Symbols};
use crate::link::{Form, Request, SymbolId, Word};

const MOST_PARAMETERS: usize = 16;

const NIL: Expression<'_> = Expression::Immediate(Word::NIL);

type Resolved<'a> = Result<Expression<'a>, Mistake>;

/// What an outermost form asks for.
pub enum Order<'a> {
    Send(Request),
    Load(&'a str),
    Bye,
}

pub fn preprocess<'a>(form: &'a Datum, symbols: &mut Symbols) -> Result<Order<'a>, Mistake> {
    let mut resolver = Resolver { symbols, scope: Vec::new(), captured: Vec::new(), carries: Vec::new() };
    let (head, operands) = match form.list() {
        Some([head, operands @ ..]) => (head.symbol().unwrap_or_default(), operands),
        _ => ("", &[][..]),
    };
    let expression = match (head, operands) {
        ("bye", []) => return Ok(Order::Bye),
        ("load", [Datum { shape: Shape::Text(path), .. }]) => return Ok(Order::Load(path)),
        ("last-value", []) => return Ok(Order::Send(Request::LastValue)),
        ("trace" | "untrace", [name]) => {
            let request = if head == "trace" { Request::Trace } else { Request::Untrace };
            return Ok(Order::Send(request(resolver.global(name, "cannot trace a built-in")?)));
        }
        ("define", [target, body @ ..]) => resolver.definition(form, target, body)?,
        _ if resolver.symbols.is_outermost_form(head) => return Err(malformed(form)),
        _ => resolver.expression(form)?,
    };
    Ok(Order::Send(Request::Evaluate(encode(&expression, &resolver.captured, resolver.symbols))))
}

fn malformed(form: &Datum) -> Mistake {
    form.mistake("bad special form")
}

struct Binding<'a> {
    /// `None` while the other values of its `let` are read.
    name: Option<&'a str>,
    variable: VariableId,
    /// How many functions surround it.
    depth: usize,
}

struct Resolver<'a, 's> {
    symbols: &'s mut Symbols,
    scope: Vec<Binding<'a>>,
    /// For each variable, whether an inner function uses it.
    captured: Vec<bool>,
    /// For each function being read, whether it uses a variable from outside itself.
    carries: Vec<bool>,
}

impl<'a> Resolver<'a, '_> {
    fn definition(&mut self, form: &Datum, target: &'a Datum, body: &'a [Datum]) -> Resolved<'a> {
        const RESERVED: &str = "cannot redefine a built-in";
        let (name, value) = match (&target.shape, body) {
            (Shape::List(head, rest), _) if let [name, required @ ..] = &head[..] => {
                (self.global(name, RESERVED)?, self.function(required, rest.as_deref(), body)?)
            }
            (_, [value]) => (self.global(target, RESERVED)?, self.expression(value)?),
            _ => return Err(malformed(form)),
        };
        Ok(Expression::Form(Form::Define, vec![Expression::Variable(Reference::Global(name)), value]))
    }

    /// The symbol of a user's global variable.
    fn global(&mut self, name: &Datum, if_reserved: &'static str) -> Result<SymbolId, Mistake> {
        let text = name.symbol().ok_or_else(|| name.mistake("not a symbol"))?;
        match self.symbols.reserved(text) {
            Some(_) => Err(name.mistake(if_reserved)),
            None => Ok(self.symbols.intern(text)),
        }
    }

    fn expression(&mut self, datum: &'a Datum) -> Resolved<'a> {
        match &datum.shape {
            Shape::Symbol(_) => self.variable(datum),
            Shape::List(_, Some(_)) => Err(datum.mistake("dotted list in code")),
            Shape::List(parts, None) if let [head, operands @ ..] = &parts[..] => match head.symbol() {
                Some(name) if self.symbols.reserved(name) == Some(Reserved::SpecialForm) => {
                    self.special_form(datum, name, operands)
                }
                _ => Ok(Expression::Call(self.all(parts)?)),
            },
            _ => Ok(Expression::Quote(datum)),
        }
    }

    fn all(&mut self, data: &'a [Datum]) -> Result<Vec<Expression<'a>>, Mistake> {
        data.iter().map(|datum| self.expression(datum)).collect()
    }

    fn special_form(&mut self, form: &Datum, name: &str, operands: &'a [Datum]) -> Resolved<'a> {
        let plain = match (name, operands) {
            ("quote", [datum]) => return Ok(Expression::Quote(datum)),
            ("set!", [name, value]) => return self.assignment(name, value),
            ("lambda", [parameters, body @ ..]) => {
                return match &parameters.shape {
                    Shape::List(required, rest) => self.function(required, rest.as_deref(), body),
                    _ => self.function(&[], Some(parameters), body),
                };
            }
            ("let", [name, bindings, body @ ..]) if name.symbol().is_some() => {
                return self.named_let(name, bindings, body);
            }
            ("let", [bindings, body @ ..]) => return self.binding(Form::Let, bindings, body),
            ("let*", [bindings, body @ ..]) => return self.binding(Form::LetStar, bindings, body),
            ("letrec", [bindings, body @ ..]) => return self.letrec(bindings, body),
            ("with-watcher", [clauses, body @ ..]) => return self.with_watcher(clauses, body),
            ("begin", body) => return Ok(sequence(self.all(body)?)),
            ("and" | "or", []) => return Ok(Expression::Immediate(Word::boolean(name == "and"))),
            ("and" | "or", [only]) => return self.expression(only),
            ("and", _) => Form::And,
            ("or", _) => Form::Or,
            ("if", [_, _] | [_, _, _]) => Form::If,
            ("catch", [_, ..]) => Form::Catch,
            ("wait-until", [_]) => Form::WaitUntil,
            _ => return Err(malformed(form)),
        };
        Ok(Expression::Form(plain, self.all(operands)?))
    }

    fn variable(&mut self, datum: &Datum) -> Resolved<'a> {
        let name = self.variable_name(datum)?;
        if let Some(binding) = self.scope.iter().rfind(|binding| binding.name == Some(name)) {
            self.captured[binding.variable] |= binding.depth < self.carries.len();
            self.carries[binding.depth..].fill(true);
            return Ok(Expression::Variable(Reference::Lexical(binding.variable)));
        }
        Ok(match self.symbols.reserved(name) {
            Some(Reserved::Function(builtin)) => Expression::Immediate(Word::builtin(builtin)),
            _ => Expression::Variable(Reference::Global(self.symbols.intern(name))),
        })
    }

    fn variable_name<'d>(&self, datum: &'d Datum) -> Result<&'d str, Mistake> {
        let name = datum.symbol().ok_or_else(|| datum.mistake("not a symbol"))?;
        if self.symbols.reserved(name) == Some(Reserved::SpecialForm) {
            return Err(datum.mistake("special form used as a variable"));
        }
        Ok(name)
    }

    fn assignment(&mut self, name: &Datum, value: &'a Datum) -> Resolved<'a> {
        match self.variable(name)? {
            Expression::Immediate(_) => Err(name.mistake("cannot assign to a built-in")),
            variable => Ok(Expression::Form(Form::Set, vec![variable, self.expression(value)?])),
        }
    }

    /// Makes a variable, which no name refers to until [`Self::reveal`].
    fn declare(&mut self, name: &Datum) -> Result<VariableId, Mistake> {
        if self.scope.len() == Word::VARIABLES {
            return Err(name.mistake("too many variables"));
        }
        self.scope.push(Binding { name: None, variable: self.captured.len(), depth: self.carries.len() });
        self.captured.push(false);
        Ok(self.captured.len() - 1)
    }

    /// Names the latest variables.
    fn reveal(&mut self, names: &[&'a Datum]) -> Result<(), Mistake> {
        let first = self.scope.len() - names.len();
        for (&datum, index) in names.iter().zip(first..) {
            let name = Some(self.variable_name(datum)?);
            if self.scope[first..index].iter().any(|binding| binding.name == name) {
                return Err(datum.mistake("duplicate variable"));
            }
            self.scope[index].name = name;
        }
        Ok(())
    }

    fn bind(&mut self, names: &[&'a Datum]) -> Result<Vec<VariableId>, Mistake> {
        let variables = names.iter().map(|name| self.declare(name)).collect::<Result<_, _>>()?;
        self.reveal(names)?;
        Ok(variables)
    }

    fn unbind(&mut self, count: usize) {
        self.scope.truncate(self.scope.len() - count);
    }

    fn function(
        &mut self,
        required: impl IntoIterator<Item = &'a Datum>,
        rest: Option<&'a Datum>,
        body: &'a [Datum],
    ) -> Resolved<'a> {
        let mut names: Vec<_> = required.into_iter().collect();
        if let Some(extra) = names.get(MOST_PARAMETERS) {
            return Err(extra.mistake("more than 16 parameters"));
        }
        names.extend(rest);
        self.carries.push(false);
        let parameters = self.bind(&names)?;
        let body = self.all(body)?;
        self.unbind(names.len());
        let carries = self.carries.pop() == Some(true);
        Ok(Expression::Function(Function { parameters, has_rest: rest.is_some(), carries, body }))
    }

    fn binding(&mut self, form: Form, bindings: &'a Datum, body: &'a [Datum]) -> Resolved<'a> {
        let (names, values) = split_bindings(bindings)?;
        let mut bindings = Vec::new();
        for (&name, value) in names.iter().zip(values) {
            let value = self.expression(value)?;
            bindings.push((self.declare(name)?, value));
            if form == Form::LetStar {
                self.reveal(&[name])?;
            }
        }
        if form == Form::Let {
            self.reveal(&names)?;
        }
        let body = self.all(body)?;
        self.unbind(names.len());
        Ok(block(form, bindings, body))
    }

    fn letrec(&mut self, bindings: &'a Datum, body: &'a [Datum]) -> Resolved<'a> {
        let (names, values) = split_bindings(bindings)?;
        let variables = self.bind(&names)?;
        let assignments = names.iter().zip(values).map(|(name, value)| self.assignment(name, value));
        let mut forms = assignments.collect::<Result<Vec<_>, _>>()?;
        forms.extend(if body.is_empty() { vec![NIL] } else { self.all(body)? });
        self.unbind(names.len());
        Ok(block(Form::Let, variables.into_iter().map(|variable| (variable, NIL)).collect(), forms))
    }

    /// `((let ((name ())) (set! name (lambda names . body))) . values)`
    fn named_let(&mut self, name: &'a Datum, bindings: &'a Datum, body: &'a [Datum]) -> Resolved<'a> {
        let (names, values) = split_bindings(bindings)?;
        let variable = self.bind(&[name])?[0];
        let assignment =
            Expression::Form(Form::Set, vec![self.variable(name)?, self.function(names, None, body)?]);
        self.unbind(1);
        let mut call = vec![block(Form::Let, vec![(variable, NIL)], vec![assignment])];
        for value in values {
            call.push(self.expression(value)?);
        }
        Ok(Expression::Call(call))
    }

    /// Each condition and handler becomes a function of no arguments.
    fn with_watcher(&mut self, clauses: &'a Datum, body: &'a [Datum]) -> Resolved<'a> {
        const BAD: &str = "bad watcher clause";
        let clauses = clauses.list().ok_or_else(|| clauses.mistake(BAD))?;
        let mut parts = vec![Expression::Immediate(Word::integer(clauses.len() as i32))];
        for clause in clauses {
            let forms = clause.list().and_then(|forms| forms.split_at_checked(1));
            let (condition, handler) = forms.ok_or_else(|| clause.mistake(BAD))?;
            parts.extend([self.function(&[], None, condition)?, self.function(&[], None, handler)?]);
        }
        parts.extend(self.all(body)?);
        Ok(Expression::Form(Form::WithWatcher, parts))
    }
}

/// The names and the values of `((name value) ...)`.
fn split_bindings(bindings: &Datum) -> Result<(Vec<&Datum>, Vec<&Datum>), Mistake> {
    let bindings = bindings.list().ok_or_else(|| bindings.mistake("bad bindings"))?;
    let split = bindings.iter().map(|binding| match binding.list() {
        Some([name, value]) => Ok((name, value)),
        _ => Err(binding.mistake("bad binding")),
    });
    split.collect()
}

fn block<'a>(
    form: Form,
    bindings: Vec<(VariableId, Expression<'a>)>,
    body: Vec<Expression<'a>>,
) -> Expression<'a> {
    if bindings.is_empty() { sequence(body) } else { Expression::Let(form, bindings, body) }
}

fn sequence(mut body: Vec<Expression<'_>>) -> Expression<'_> {
    if body.len() > 1 { Expression::Form(Form::Begin, body) } else { body.pop().unwrap_or(NIL) }
}
