//! The mistakes that the generator finds. Their text is in `wording/bytecode.rs`.

/// Why lines that parse do not make a program.
///
/// "This" is the code that the mistake is [located](crate::syntax::Located) at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantNames)]
pub enum BytecodeMistake<'a> {
    /// This label is defined already.
    DuplicateLabel {
        /// The line of its first definition, counted from 1.
        first_line: u32,
    },
    /// This label is not defined.
    UndefinedLabel {
        /// The label that it may be a misspelling of.
        suggestion: Option<&'a str>,
    },
    /// This is the first label over the limit.
    TooManyLabels,
    /// This is the first variable over the limit.
    TooManyVariables,
    /// This gives the first op over the limit.
    TooManyOps,
    /// This is the first value of its line that the data stack has no room for.
    DataStackOverflow,
}
