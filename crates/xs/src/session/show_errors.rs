//! Showing errors: XS's own two lines, and after them the place and advice.

use rbsc_console::printable;
use rbsc_source::diagnostic::{Diagnostic, Diagnostics, nearest};
use rbsc_source::source::Source;

use super::messages::{Backtrace, ErrorHeading, EvalAdvice, SessionNotice};
use super::{FormLocation, FormOutcome, XsSession};
use crate::front::{FormError, Printer};
use crate::link::{EvalErrorKind, EvalErrorReport, Object, ObjectNode};

/// A load that fails more often than this shows the later errors without their source.
const MOST_EXCERPTS: usize = 20;

impl XsSession {
    pub(super) fn refuse(&mut self, error: &FormError, source: Option<&Source>) -> FormOutcome {
        let lines = [ErrorHeading::Refused(&error.kind).to_string(), Backtrace(Vec::new()).to_string()];
        self.show(&lines, FormLocation { source, span: error.span }, None);
        FormOutcome::Refused
    }

    pub(super) fn fail(&mut self, report: &EvalErrorReport, location: FormLocation<'_>) -> FormOutcome {
        let printer = Printer(&self.host.symbols);
        let heading = match (report.kind, &self.host.unreadable) {
            (EvalErrorKind::Unreadable, Some(error)) => ErrorHeading::Unreadable(&error.kind),
            (kind, _) => ErrorHeading::Failed {
                kind,
                object: report.object.as_ref().map(|object| printer.object(object)),
            },
        };
        let mut lines = vec![heading.to_string()];
        if report.kind != EvalErrorKind::HeapFull {
            let names = report.backtrace.iter().map(|&entry| printer.backtrace_entry(entry));
            lines.push(Backtrace(names.collect()).to_string());
        }
        self.show(&lines, location, self.advice(report));
        if matches!(report.kind, EvalErrorKind::Interrupt | EvalErrorKind::NoLink) {
            FormOutcome::Abandoned
        } else {
            FormOutcome::Failed
        }
    }

    fn show(&mut self, lines: &[String], location: FormLocation<'_>, advice: Option<EvalAdvice>) {
        let is_prompt = self.host.is_prompt;
        let is_interactive = self.host.input.source.is_interactive();
        let screen = self.host.screen();
        if is_interactive {
            screen.finish_line();
        }
        for line in lines {
            if is_prompt { screen.say(line) } else { screen.complain(printable(line)) }
        }
        match (location.source, advice) {
            (Some(source), advice) if self.excerpts < MOST_EXCERPTS => {
                self.excerpts += 1;
                let diagnostic = Diagnostic::error(location.span, "here")
                    .with_optional_hint(advice.map(|advice| advice.to_string()));
                let shown = format!("{:#}", Diagnostics::one(source.clone(), diagnostic));
                // XS's lines stand in for the diagnostic's title.
                screen.complain(shown.split_once('\n').map_or("", |(_, excerpt)| excerpt));
            }
            (None, Some(advice)) if is_interactive => {
                screen.complain(printable(&SessionNotice::Help(advice).to_string()))
            }
            _ => {}
        }
    }

    fn advice(&self, report: &EvalErrorReport) -> Option<EvalAdvice> {
        let symbols = &self.host.symbols;
        let link_failure = self.evaluator.hardware.brick.link_failure();
        Some(match (report.kind, &report.object) {
            (EvalErrorKind::UndefinedVariable, Some(Object { root: ObjectNode::Symbol(id), .. })) => {
                let name = symbols.name(*id);
                if symbols.is_outermost_form(name) {
                    return Some(EvalAdvice::OnlyOutermost { name: name.to_owned() });
                }
                let defined =
                    symbols.ids().filter(|&id| self.evaluator.is_defined(id)).map(|id| symbols.name(id));
                let built_in = symbols.built_in_names().iter().map(String::as_str);
                EvalAdvice::NearName(nearest(name, built_in.chain(defined))?.to_owned())
            }
            (EvalErrorKind::HeapFull, _) => EvalAdvice::FreeHeap,
            (EvalErrorKind::StackOverflow(_), _) => EvalAdvice::ShrinkStack,
            (EvalErrorKind::NoLink, _) if self.host.is_prompt => EvalAdvice::RestoreLink(link_failure?),
            (EvalErrorKind::NoLink, _) => EvalAdvice::MakeTripOneForm(link_failure?),
            _ => return None,
        })
    }
}
