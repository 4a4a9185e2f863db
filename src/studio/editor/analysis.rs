//! What the compiler's front end makes of the text: its colours, its problems and its length.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Color32, FontId, Stroke, TextFormat};

use crate::diagnostic::{Diagnostic, Severity};
use crate::lint;
use crate::source::{LineIndex, Span};
use crate::studio::theme;
use crate::syntax::{self, Highlight};

pub const FONT: FontId = FontId::monospace(13.0);
const LINE_HEIGHT: f32 = 19.0;
const WRAP_INDENT: f32 = 32.0;

pub struct TextAnalysis {
    /// The text in its colours.
    pub job: LayoutJob,
    pub problems: Vec<EditorProblem>,
    pub length: usize,
}

pub struct EditorProblem {
    /// From 1.
    pub line: u32,
    pub diagnostic: Diagnostic,
}

impl EditorProblem {
    pub fn color(&self) -> Color32 {
        match self.diagnostic.severity {
            Severity::Error => theme::ERROR,
            Severity::Warning => theme::WARNING,
        }
    }

    pub fn span(&self) -> Span {
        self.diagnostic.span.unwrap_or_default()
    }
}

impl TextAnalysis {
    pub fn of(text: &str) -> Self {
        let lines = LineIndex::new(text);
        let place = |diagnostic: Diagnostic| EditorProblem {
            line: lines.locate(diagnostic.span.unwrap_or_default().start).0 as u32 + 1,
            diagnostic,
        };
        let problems: Vec<_> = lint::diagnose(text).into_iter().map(place).collect();
        Self { job: colored(text, &problems), problems, length: syntax::source_length(text) }
    }

    pub fn update(&mut self, text: &str) {
        if self.job.text != text {
            *self = Self::of(text);
        }
    }

    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(|problem| problem.diagnostic.severity == Severity::Error)
    }
}

fn colored(text: &str, problems: &[EditorProblem]) -> LayoutJob {
    let plain = TextFormat { line_height: Some(LINE_HEIGHT), ..TextFormat::simple(FONT, theme::TEXT) };
    let mut job = LayoutJob { keep_trailing_whitespace: true, ..LayoutJob::default() };
    let mut problems = problems.iter().peekable();
    for (span, class) in syntax::highlight(text) {
        while problems.next_if(|problem| problem.span().end <= span.start).is_some() {}
        let problem = problems.peek().filter(|problem| problem.span().start < span.end);
        let underline = problem.map_or(Stroke::NONE, |problem| Stroke::new(1.5, problem.color()));
        job.append(&text[job.text.len()..span.start], 0.0, plain.clone());
        job.append(&text[span], 0.0, TextFormat { color: color(class), underline, ..plain.clone() });
    }
    job.append(&text[job.text.len()..], 0.0, plain);
    job.sections.iter_mut().for_each(|section| section.wrap_indent = WRAP_INDENT);
    job
}

fn color(class: Highlight) -> Color32 {
    match class {
        Highlight::Comment => Color32::from_rgb(122, 134, 156),
        Highlight::Keyword => Color32::from_rgb(200, 156, 255),
        Highlight::Label => theme::WARNING,
        Highlight::Variable => theme::TEXT,
        Highlight::Constant | Highlight::Number => Color32::from_rgb(255, 168, 112),
        Highlight::State => Color32::from_rgb(104, 220, 216),
        Highlight::Function => Color32::from_rgb(116, 184, 255),
        Highlight::String => Color32::from_rgb(160, 218, 132),
        Highlight::Operator | Highlight::Punctuation => Color32::from_rgb(168, 178, 196),
        Highlight::Invalid => theme::ERROR,
    }
}
