//! What a word means, and what its line costs.

use lsp_types::{Contents, Hover, MarkupContent, MarkupKind};
use rbsc_runtime::program::limits::BUDGET;

use super::open_script::OpenScript;
use super::{glossary, names};
use crate::bytecode::{self, Code};
use crate::syntax::ast::{Content, Expression, SyntaxTree};
use crate::syntax::{self, Token, TokenKind};

pub(super) fn hover(document: &OpenScript, offset: usize) -> Option<Hover> {
    let script = syntax::parse(&document.text);
    let (code, _) = bytecode::generate(&script);
    let (index, _) = document.lines.locate(offset);
    // Of two tokens that meet at the cursor, it is on the second.
    let token = *script.lines.get(index)?.tokens.code.iter().rfind(|token| token.span.touches(offset))?;

    let paragraphs: Vec<_> =
        meaning(document, &script, token).into_iter().chain(cost(&script, &code, index)).collect();
    if paragraphs.is_empty() {
        return None;
    }
    let contents = MarkupContent { kind: MarkupKind::Markdown, value: paragraphs.join("\n\n") };
    Some(Hover { contents: Contents::MarkupContent(contents), range: Some(document.range(token.span)) })
}

fn meaning(document: &OpenScript, script: &SyntaxTree, token: Token) -> Option<String> {
    let word = &script.text[token.span];
    let line = || names::defined_at(script, token).map(|span| document.lines.locate(span.start).0 + 1);
    Some(match token.kind {
        TokenKind::Label => match line() {
            Some(line) => format!("`*{word}`: a label, defined on line {line}. A label costs no ops."),
            None => format!("`*{word}`: a label that is not defined."),
        },
        TokenKind::Variable => match line() {
            Some(line) => {
                format!("`{word}`: a variable, first assigned on line {line}. Reading it costs 1 op.")
            }
            None => format!("`{word}`: a variable that is never assigned. Reading it costs 1 op."),
        },
        kind => glossary::explain(word, kind)?,
    })
}

/// The ops of a line, as the compiler emits them.
fn cost(script: &SyntaxTree, code: &Code, index: usize) -> Option<String> {
    let total = code.lines[..code.lines.len() - 1].iter().filter(|&&line| line as usize == index + 1).count();
    let paths = match &script.lines[index].content {
        Content::Statement(_) => String::new(),
        Content::If { condition, otherwise, .. } => {
            let otherwise = otherwise.as_ref().map_or(0, |branch| ops_through(branch.expressions()));
            let if_true = total - otherwise;
            let if_false = ops_through([condition]) + otherwise;
            format!(": {if_true} run if the condition holds, and {if_false} if not")
        }
        Content::Nothing | Content::Label(_) | Content::Faulty => return None,
    };
    let noun = if total == 1 { "op" } else { "ops" };
    Some(format!("This line is **{total} {noun}**{paths}. A tick has room for {BUDGET}."))
}

/// The ops of some expressions, and the one that uses their values.
fn ops_through<'a>(expressions: impl IntoIterator<Item = &'a Expression>) -> usize {
    expressions.into_iter().map(|expression| expression.nodes().len()).sum::<usize>() + 1
}
