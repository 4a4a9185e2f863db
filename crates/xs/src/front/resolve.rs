//! The preprocessor's first pass: checks special forms, rewrites the derived ones, and finds what each
//! name refers to.

use super::datum::{Datum, DatumKind};
use super::encode::{ResolvedForm, ResolvedLambda, VariableId, VariableReference, encode};
use super::error::{FormError, FormErrorKind};
use super::symbols::{Reserved, Symbols};
use crate::link::{Form, LinkRequest, SymbolId, TaggedWord};

const MOST_PARAMETERS: usize = 16;

const NIL: ResolvedForm<'_> = ResolvedForm::Immediate(TaggedWord::NIL);

type ResolveResult<'a> = Result<ResolvedForm<'a>, FormError>;

/// What an outermost form asks for.
pub enum OutermostAction<'a> {
    Send(LinkRequest),
    Load(&'a str),
    Bye,
}

pub fn preprocess<'a>(form: &'a Datum, symbols: &mut Symbols) -> Result<OutermostAction<'a>, FormError> {
    let mut resolver = Resolver { symbols, scope: Vec::new(), captured: Vec::new(), is_closure: Vec::new() };
    let (head, operands) = match form.list() {
        Some([head, operands @ ..]) => (head.symbol().unwrap_or_default(), operands),
        _ => ("", &[][..]),
    };
    let expression = match (head, operands) {
        ("bye", []) => return Ok(OutermostAction::Bye),
        ("load", [Datum { kind: DatumKind::Text(path), .. }]) => return Ok(OutermostAction::Load(path)),
        ("last-value", []) => return Ok(OutermostAction::Send(LinkRequest::LastValue)),
        ("trace" | "untrace", [name]) => {
            let request = if head == "trace" { LinkRequest::Trace } else { LinkRequest::Untrace };
            return Ok(OutermostAction::Send(request(resolver.global(name, FormErrorKind::BuiltinTraced)?)));
        }
        ("define", [target, body @ ..]) => resolver.definition(form, target, body)?,
        _ if resolver.symbols.is_outermost_form(head) => return Err(malformed(form)),
        _ => resolver.expression(form)?,
    };
    Ok(OutermostAction::Send(LinkRequest::Evaluate(encode(
        &expression,
        &resolver.captured,
        resolver.symbols,
    ))))
}

fn malformed(form: &Datum) -> FormError {
    form.error(FormErrorKind::BadSpecialForm)
}

struct ScopeEntry<'a> {
    /// `None` while the other values of its `let` are read.
    name: Option<&'a str>,
    variable: VariableId,
    /// How many functions surround it.
    depth: usize,
}

struct Resolver<'a, 's> {
    symbols: &'s mut Symbols,
    scope: Vec<ScopeEntry<'a>>,
    /// For each variable, whether an inner function uses it.
    captured: Vec<bool>,
    /// For each function being read, whether it uses a variable from outside itself.
    is_closure: Vec<bool>,
}

impl<'a> Resolver<'a, '_> {
    fn definition(&mut self, form: &Datum, target: &'a Datum, body: &'a [Datum]) -> ResolveResult<'a> {
        let (name, value) = match (&target.kind, body) {
            (DatumKind::List(head, rest), _) if let [name, required @ ..] = &head[..] => (
                self.global(name, FormErrorKind::BuiltinRedefined)?,
                self.function(required, rest.as_deref(), body)?,
            ),
            (_, [value]) => (self.global(target, FormErrorKind::BuiltinRedefined)?, self.expression(value)?),
            _ => return Err(malformed(form)),
        };
        Ok(ResolvedForm::Form(
            Form::Define,
            vec![ResolvedForm::Variable(VariableReference::Global(name)), value],
        ))
    }

    /// The symbol of a user's global variable.
    fn global(
        &mut self,
        name: &Datum,
        if_reserved: fn(String) -> FormErrorKind,
    ) -> Result<SymbolId, FormError> {
        let text = name.symbol().ok_or_else(|| name.error(FormErrorKind::NotASymbol))?;
        match self.symbols.reserved(text) {
            Some(_) => Err(name.error(if_reserved)),
            None => Ok(self.symbols.intern(text)),
        }
    }

    fn expression(&mut self, datum: &'a Datum) -> ResolveResult<'a> {
        match &datum.kind {
            DatumKind::Symbol(_) => self.variable(datum),
            DatumKind::List(_, Some(_)) => Err(datum.error(FormErrorKind::DottedListInCode)),
            DatumKind::List(parts, None) if let [head, operands @ ..] = &parts[..] => match head.symbol() {
                Some(name) if self.symbols.reserved(name) == Some(Reserved::SpecialForm) => {
                    self.special_form(datum, name, operands)
                }
                _ => Ok(ResolvedForm::Call(self.all(parts)?)),
            },
            _ => Ok(ResolvedForm::Quote(datum)),
        }
    }

    fn all(&mut self, data: &'a [Datum]) -> Result<Vec<ResolvedForm<'a>>, FormError> {
        data.iter().map(|datum| self.expression(datum)).collect()
    }

    fn special_form(&mut self, form: &Datum, name: &str, operands: &'a [Datum]) -> ResolveResult<'a> {
        let plain = match (name, operands) {
            ("quote", [datum]) => return Ok(ResolvedForm::Quote(datum)),
            ("set!", [name, value]) => return self.assignment(name, value),
            ("lambda", [parameters, body @ ..]) => {
                return match &parameters.kind {
                    DatumKind::List(required, rest) => self.function(required, rest.as_deref(), body),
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
            ("and" | "or", []) => return Ok(ResolvedForm::Immediate(TaggedWord::boolean(name == "and"))),
            ("and" | "or", [only]) => return self.expression(only),
            ("and", _) => Form::And,
            ("or", _) => Form::Or,
            ("if", [_, _] | [_, _, _]) => Form::If,
            ("catch", [_, ..]) => Form::Catch,
            ("wait-until", [_]) => Form::WaitUntil,
            _ => return Err(malformed(form)),
        };
        Ok(ResolvedForm::Form(plain, self.all(operands)?))
    }

    fn variable(&mut self, datum: &Datum) -> ResolveResult<'a> {
        let name = self.variable_name(datum)?;
        if let Some(binding) = self.scope.iter().rfind(|binding| binding.name == Some(name)) {
            self.captured[binding.variable] |= binding.depth < self.is_closure.len();
            self.is_closure[binding.depth..].fill(true);
            return Ok(ResolvedForm::Variable(VariableReference::Lexical(binding.variable)));
        }
        Ok(match self.symbols.reserved(name) {
            Some(Reserved::Function(builtin)) => ResolvedForm::Immediate(TaggedWord::builtin(builtin)),
            _ => ResolvedForm::Variable(VariableReference::Global(self.symbols.intern(name))),
        })
    }

    fn variable_name<'d>(&self, datum: &'d Datum) -> Result<&'d str, FormError> {
        let name = datum.symbol().ok_or_else(|| datum.error(FormErrorKind::NotASymbol))?;
        if self.symbols.reserved(name) == Some(Reserved::SpecialForm) {
            return Err(datum.error(FormErrorKind::SpecialFormAsVariable));
        }
        Ok(name)
    }

    fn assignment(&mut self, name: &Datum, value: &'a Datum) -> ResolveResult<'a> {
        match self.variable(name)? {
            ResolvedForm::Immediate(_) => Err(name.error(FormErrorKind::BuiltinAssigned)),
            variable => Ok(ResolvedForm::Form(Form::Set, vec![variable, self.expression(value)?])),
        }
    }

    /// Makes a variable, which no name refers to until [`Self::name_variables`].
    fn declare(&mut self, name: &Datum) -> Result<VariableId, FormError> {
        if self.scope.len() == TaggedWord::VARIABLES {
            return Err(name.error(FormErrorKind::TooManyVariables));
        }
        self.scope.push(ScopeEntry {
            name: None,
            variable: self.captured.len(),
            depth: self.is_closure.len(),
        });
        self.captured.push(false);
        Ok(self.captured.len() - 1)
    }

    /// Names the latest variables.
    fn name_variables(&mut self, names: &[&'a Datum]) -> Result<(), FormError> {
        let first = self.scope.len() - names.len();
        for (&datum, index) in names.iter().zip(first..) {
            let name = Some(self.variable_name(datum)?);
            if self.scope[first..index].iter().any(|binding| binding.name == name) {
                return Err(datum.error(FormErrorKind::DuplicateVariable));
            }
            self.scope[index].name = name;
        }
        Ok(())
    }

    fn bind(&mut self, names: &[&'a Datum]) -> Result<Vec<VariableId>, FormError> {
        let variables = names.iter().map(|name| self.declare(name)).collect::<Result<_, _>>()?;
        self.name_variables(names)?;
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
    ) -> ResolveResult<'a> {
        let mut names: Vec<_> = required.into_iter().collect();
        if let Some(extra) = names.get(MOST_PARAMETERS) {
            return Err(extra.error(|first_extra| FormErrorKind::TooManyParameters {
                limit: MOST_PARAMETERS,
                first_extra,
            }));
        }
        names.extend(rest);
        self.is_closure.push(false);
        let parameters = self.bind(&names)?;
        let body = self.all(body)?;
        self.unbind(names.len());
        let is_closure = self.is_closure.pop() == Some(true);
        Ok(ResolvedForm::Function(ResolvedLambda { parameters, has_rest: rest.is_some(), is_closure, body }))
    }

    fn binding(&mut self, form: Form, bindings: &'a Datum, body: &'a [Datum]) -> ResolveResult<'a> {
        let (names, values) = split_bindings(bindings)?;
        let mut bindings = Vec::new();
        for (&name, value) in names.iter().zip(values) {
            let value = self.expression(value)?;
            bindings.push((self.declare(name)?, value));
            if form == Form::LetStar {
                self.name_variables(&[name])?;
            }
        }
        if form == Form::Let {
            self.name_variables(&names)?;
        }
        let body = self.all(body)?;
        self.unbind(names.len());
        Ok(block(form, bindings, body))
    }

    fn letrec(&mut self, bindings: &'a Datum, body: &'a [Datum]) -> ResolveResult<'a> {
        let (names, values) = split_bindings(bindings)?;
        let variables = self.bind(&names)?;
        let assignments = names.iter().zip(values).map(|(name, value)| self.assignment(name, value));
        let mut forms = assignments.collect::<Result<Vec<_>, _>>()?;
        forms.extend(if body.is_empty() { vec![NIL] } else { self.all(body)? });
        self.unbind(names.len());
        Ok(block(Form::Let, variables.into_iter().map(|variable| (variable, NIL)).collect(), forms))
    }

    /// `((let ((name ())) (set! name (lambda names . body))) . values)`
    fn named_let(&mut self, name: &'a Datum, bindings: &'a Datum, body: &'a [Datum]) -> ResolveResult<'a> {
        let (names, values) = split_bindings(bindings)?;
        let variable = self.bind(&[name])?[0];
        let assignment =
            ResolvedForm::Form(Form::Set, vec![self.variable(name)?, self.function(names, None, body)?]);
        self.unbind(1);
        let mut call = vec![block(Form::Let, vec![(variable, NIL)], vec![assignment])];
        for value in values {
            call.push(self.expression(value)?);
        }
        Ok(ResolvedForm::Call(call))
    }

    /// Each condition and handler becomes a function of no arguments.
    fn with_watcher(&mut self, clauses: &'a Datum, body: &'a [Datum]) -> ResolveResult<'a> {
        let clauses = clauses.list().ok_or_else(|| clauses.error(FormErrorKind::BadWatcherClause))?;
        let mut parts = vec![ResolvedForm::Immediate(TaggedWord::integer(clauses.len() as i32))];
        for clause in clauses {
            let forms = clause.list().and_then(|forms| forms.split_at_checked(1));
            let (condition, handler) = forms.ok_or_else(|| clause.error(FormErrorKind::BadWatcherClause))?;
            parts.extend([self.function(&[], None, condition)?, self.function(&[], None, handler)?]);
        }
        parts.extend(self.all(body)?);
        Ok(ResolvedForm::Form(Form::WithWatcher, parts))
    }
}

/// The names and the values of `((name value) ...)`.
fn split_bindings(bindings: &Datum) -> Result<(Vec<&Datum>, Vec<&Datum>), FormError> {
    let bindings = bindings.list().ok_or_else(|| bindings.error(FormErrorKind::BadBindings))?;
    let split = bindings.iter().map(|binding| match binding.list() {
        Some([name, value]) => Ok((name, value)),
        _ => Err(binding.error(FormErrorKind::BadBinding)),
    });
    split.collect()
}

fn block<'a>(
    form: Form,
    bindings: Vec<(VariableId, ResolvedForm<'a>)>,
    body: Vec<ResolvedForm<'a>>,
) -> ResolvedForm<'a> {
    if bindings.is_empty() { sequence(body) } else { ResolvedForm::Let(form, bindings, body) }
}

fn sequence(mut body: Vec<ResolvedForm<'_>>) -> ResolvedForm<'_> {
    if body.len() > 1 { ResolvedForm::Form(Form::Begin, body) } else { body.pop().unwrap_or(NIL) }
}
