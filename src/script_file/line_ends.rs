//! Giving an edited script the line ends of its file, since the studio's editor knows only `\n`.

use std::collections::BTreeMap;

use super::{ScriptFile, tokens};
use crate::source::lines;

impl ScriptFile {
    /// Gives each line of an edited text the end that it has in this file. A new line ends as the one before it.
    pub fn restore_line_ends(&self, edited: &str) -> String {
        let original = self.source.text.as_str();
        let origins: BTreeMap<_, _> = tokens::unedited(original, edited)
            .into_iter()
            .map(|token| (token.edited.start, token.original))
            .collect();
        let mut ending = lines(original).map(|line| line.ending).find(|it| !it.is_empty()).unwrap_or("\n");
        let mut restored = String::with_capacity(edited.len());
        for line in lines(edited) {
            restored += line.text;
            if line.ending.is_empty() {
                break;
            }
            let wanted = origins.get(&line.span.end).map_or(ending, |&span| &original[span]);
            // An LF directly after a CR would merge with it into one line end.
            if !(wanted == "\n" && restored.ends_with('\r')) {
                ending = wanted;
            }
            restored += ending;
        }
        restored
    }
}

#[cfg(test)]
mod tests {
    use super::ScriptFile;
    use crate::script_file::tests::{file, with_codes};

    /// What the studio saves after its text has become `text`.
    fn saved(file: &ScriptFile, text: &str) -> Vec<u8> {
        file.rewrite(&file.restore_line_ends(text)).unwrap()
    }

    #[test]
    fn an_edit_leaves_the_other_strings_comments_and_line_ends_alone() {
        let original = file(&with_codes("print \"AB\" + 1 ; CA\r\nwait\rprint \"BC\"\n"), None);
        for (text, bytes) in [
            ("print \"∵∵\" + 1 ; ∵∵\nwait\nprint \"∵∵\"\n", "print \"AB\" + 1 ; CA\r\nwait\rprint \"BC\"\n"),
            ("print \"∵∵\" + n ; ∵∵\nwait\nprint \"∵∵\"\n", "print \"AB\" + n ; CA\r\nwait\rprint \"BC\"\n"),
            ("wait\nprint \"∵∵\"\n", "wait\rprint \"BC\"\n"),
            (
                "go\nprint \"∵∵\" + 1\nwait\nprint \"∵∵\" ; ∵∵",
                "go\r\nprint \"AB\" + 1\r\nwait\rprint \"BC\" ; CA",
            ),
        ] {
            assert_eq!(saved(&original, text), with_codes(bytes), "{text}");
        }
    }
}
