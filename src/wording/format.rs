//! Why a script is not formatted.

use rbsc_source::reading::script_too_long;

use crate::diagnostic::Diagnostic;
use crate::format::FormatMistake;

impl From<FormatMistake<'_>> for Diagnostic {
    fn from(mistake: FormatMistake) -> Self {
        match mistake {
            FormatMistake::Syntax(mistake) => mistake.into(),
            FormatMistake::ResultTooLong => {
                let message = "formatting would take the script over its length limit".to_owned();
                Self { message, ..script_too_long() }
            }
        }
    }
}
