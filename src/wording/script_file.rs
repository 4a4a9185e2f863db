//! Why a script cannot be written in the encoding of its file.

use std::fmt::{self, Display, Formatter};

use rbsc_console::printable;
use rbsc_source::look_alikes::CodePoint;

use crate::script_file::UnwritableCharacter;
use crate::source::encoding::name_of;

impl Display for UnwritableCharacter {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { file, line, column, character, encoding } = self;
        write!(
            f,
            "{}:{line}:{column}: {} has no code for `{}` ({})",
            printable(file),
            name_of(encoding),
            printable(&character.to_string()),
            CodePoint(*character)
        )
    }
}
