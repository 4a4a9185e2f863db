//! What the user asks for. Panels only collect these, so that one place can ask before edits are lost.

use std::path::PathBuf;

use eframe::egui::{Key, KeyboardShortcut, Modifiers};
use rbsc_runtime::RobotId;

use super::driver::DriverCommand;
use super::file_purpose::FilePurpose;

pub const RUN_KEY: KeyboardShortcut = KeyboardShortcut::new(Modifiers::NONE, Key::F5);
pub const BACK_KEY: KeyboardShortcut = KeyboardShortcut::new(Modifiers::NONE, Key::F6);
pub const TICK_KEY: KeyboardShortcut = KeyboardShortcut::new(Modifiers::NONE, Key::F7);
pub const APPLY_KEY: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Enter);
pub const SAVE_KEY: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::S);

#[derive(Clone, Debug)]
pub enum UserAction {
    Send(DriverCommand),
    /// Starts one robot, or all, on the editor's text.
    Apply(Option<RobotId>),
    /// Replaces the editor's text with the program that the robot runs.
    Revert,
    /// Saves the editor's text to its file, or asks for one.
    SaveScript,
    /// Saves the editor's text as UTF-8, whatever the encoding of the file.
    SaveScriptAsUtf8(PathBuf),
    /// Asks for a file.
    Choose(FilePurpose),
    /// Reads or writes a file.
    File(FilePurpose, PathBuf),
    Quit,
}

#[derive(Default)]
pub struct ActionQueue(pub Vec<UserAction>);

impl ActionQueue {
    pub fn push(&mut self, action: UserAction) {
        self.0.push(action);
    }

    pub fn send(&mut self, command: DriverCommand) {
        self.push(UserAction::Send(command));
    }
}
