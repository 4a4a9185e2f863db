//! The choice between plain search and the tuned methods.

/// When the tuned methods are used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tuning {
    Never,
    WhenItPays,
    Always,
}
