//! Showing errors: XS's own two lines, and after them the place and advice.

use rbsc_console::printable;

use super::{Flow, Session};
use crate::front::{Mistake, Printer};
use crate::link::{Fault, Node, Object, Report};
use rbsc_source::diagnostic::{Diagnostic, Diagnostics, nearest};
use rbsc_source::source::{Source, Span};

/// A load that fails more often than this shows the later errors without their source.
const MOST_EXCERPTS: usize = 20;

/// Where a form is written. One typed at the prompt has no source.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub source: Option<&'a Source>,
    pub span: Span,
}

impl Session {
    pub(super) fn refuse(&mut self, mistake: &Mistake, source: Option<&Source>) -> Flow {
        self.show(&Printer::mistake(mistake), Place { source, span: mistake.span }, None);
        Flow::Refused
    }

    pub(super) fn fail(&mut self, report: &Report, place: Place<'_>) -> Flow {
        let lines = Printer(&self.desk.symbols).report(report, self.desk.unreadable.as_ref());
        self.show(&lines, place, self.advice(report));
        if matches!(report.fault, Fault::Interrupt | Fault::NoLink) { Flow::Abandoned } else { Flow::Failed }
    }

    fn show(&mut self, lines: &[String], place: Place<'_>, advice: Option<String>) {
        let (is_prompt, is_interactive) = (self.desk.is_prompt, self.desk.input.feed.is_interactive());
        let screen = self.desk.screen();
        if is_interactive {
            screen.finish_line();
        }
        for line in lines {
            if is_prompt { screen.say(line) } else { screen.complain(printable(line)) }
        }
        match (place.source, advice) {
            (Some(source), advice) if self.excerpts < MOST_EXCERPTS => {
                self.excerpts += 1;
                let diagnostic = Diagnostic::error(place.span, "here").with_optional_hint(advice);
                let shown = format!("{:#}", Diagnostics::one(source.clone(), diagnostic));
                // XS's lines stand in for the diagnostic's title.
                screen.complain(shown.split_once('\n').map_or("", |(_, excerpt)| excerpt));
            }
            (None, Some(advice)) if is_interactive => {
                screen.complain(format_args!("help: {}", printable(&advice)))
            }
            _ => {}
        }
    }

    fn advice(&self, report: &Report) -> Option<String> {
        let symbols = &self.desk.symbols;
        let link_failure = self.evaluator.hardware.brick.link_failure();
        Some(match (report.fault, &report.object) {
            (Fault::UndefinedVariable, Some(Object { root: Node::Symbol(id), .. })) => {
                let name = symbols.name(*id);
                if symbols.is_outermost_form(name) {
                    return Some(format!("`{name}` works only as the outermost form"));
                }
                let defined =
                    symbols.ids().filter(|&id| self.evaluator.is_defined(id)).map(|id| symbols.name(id));
                let built_in = symbols.built_in_names().iter().map(String::as_str);
                format!("did you mean `{}`?", nearest(name, built_in.chain(defined))?)
            }
            (Fault::HeapFull, _) => "drop some data, or raise `--heap`".to_owned(),
            (Fault::StackOverflow(_), _) => "use tail calls or shorter forms, or raise `--stack`".to_owned(),
            (Fault::NoLink, _) if self.desk.is_prompt => {
                format!("{}: see `,home` and `,battery`", link_failure?)
            }
            (Fault::NoLink, _) => {
                format!("{}, so a trip and the way back must be one form", link_failure?)
            }
            _ => return None,
        })
    }
}
