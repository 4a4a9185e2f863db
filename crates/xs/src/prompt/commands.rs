//! The prompt, and the commands that start with a comma.

pub const PROMPT: &str = ">";

/// What is done at the prompt to the brick itself, or to the session, instead of being sent.
#[derive(Clone, Copy)]
pub enum PromptCommand {
    Status,
    Prgm,
    Home,
    Battery,
    Help,
}

impl PromptCommand {
    pub const ALL: [(&str, Self, &str); 5] = [
        (",status", Self::Status, "show the display, the motors and the link, as an empty line does"),
        (",prgm", Self::Prgm, "press the Prgm button, as Enter does while a program runs"),
        (",home", Self::Home, "carry the robot back to where it started"),
        (",battery", Self::Battery, "put in a fresh battery"),
        (",help", Self::Help, "list these commands and the built-in names"),
    ];

    /// The command of that name, given without its comma.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .find(|&&(known, ..)| known.strip_prefix(',') == Some(name))
            .map(|&(_, command, _)| command)
    }
}
