//! Carrying out what the user asks for, after a question wherever edits would be lost.

use std::path::{Path, PathBuf};

use rbsc_runtime::RobotId;

use super::actions::UserAction;
use super::app::Studio;
use super::dialogs::{Dialog, DialogAnswer, DiscardQuestion, FileChooser};
use super::driver::{DriverCommand, WorldFormat};
use super::errors::{SaveError, StudioError, StudioWarning, UnsavedWork};
use super::file_purpose::FilePurpose;
use super::theme;
use crate::source::Source;

/// What would be lost, and the action that would keep it.
type Loss = (UnsavedWork, Option<UserAction>);

impl Studio {
    pub(super) fn request(&mut self, action: UserAction) {
        match self.loss_by(&action) {
            Some((loss, save_action)) => {
                self.dialog = Some(Dialog::Question(Box::new(DiscardQuestion { loss, action, save_action })))
            }
            None => self.perform(action),
        }
    }

    pub(super) fn take_answer(&mut self, answer: DialogAnswer) {
        match answer {
            DialogAnswer::Cancel => self.after_saving = None,
            DialogAnswer::Request(action) => self.request(action),
            DialogAnswer::Insist(action) => self.perform(action),
            DialogAnswer::SaveFirst { save, then } => {
                self.after_saving = Some(then);
                self.perform(save);
            }
        }
    }

    pub(super) fn finish_saving(&mut self, path: &Path) {
        self.announce(&format!("Saved {}", path.file_name().unwrap_or_default().display()), theme::GOOD);
        if let Some(action) = self.after_saving.take() {
            self.request(action);
        }
    }

    pub(super) fn fail(&mut self, error: StudioError) {
        self.dialog = Some(Dialog::Error(Box::new(error)));
        self.after_saving = None;
    }

    /// The first thing that closing the window would lose.
    pub(super) fn unsaved_work(&self) -> Option<Loss> {
        self.unsaved_text()
            .or_else(|| self.unsaved_site())
            .or_else(|| self.unsaved_program())
            .or_else(|| self.edits_ahead())
    }

    fn unsaved_text(&self) -> Option<Loss> {
        if self.storage.holds(self.editor.text()) {
            return None;
        }
        Some((UnsavedWork::EditorText, Some(UserAction::SaveScript)))
    }

    fn unsaved_site(&self) -> Option<Loss> {
        if !self.snapshot.has_unsaved_site {
            return None;
        }
        let purpose =
            if self.snapshot.tick == 0 { FilePurpose::SaveScenario } else { FilePurpose::SaveSession };
        Some((UnsavedWork::Site, Some(UserAction::Choose(purpose))))
    }

    fn unsaved_program(&self) -> Option<Loss> {
        if self.snapshot.scripts.iter().all(|script| self.storage.holds(&script.program().source)) {
            return None;
        }
        Some((UnsavedWork::RobotProgram, Some(UserAction::Choose(FilePurpose::SaveSession))))
    }

    fn edits_ahead(&self) -> Option<Loss> {
        self.snapshot.has_edits_ahead.then_some((UnsavedWork::EditsAhead, None))
    }

    fn loss_by(&self, action: &UserAction) -> Option<Loss> {
        match action {
            UserAction::Quit | UserAction::File(FilePurpose::OpenScenario | FilePurpose::LoadSession, _) => {
                self.unsaved_work()
            }
            UserAction::Revert | UserAction::File(FilePurpose::ImportScript, _) => self.unsaved_text(),
            UserAction::Apply(_) | UserAction::Send(DriverCommand::Edit(_)) => self.edits_ahead(),
            UserAction::Send(DriverCommand::Reset) if self.snapshot.has_site_edits_after_start => {
                let (_, save_action) = self.unsaved_site()?;
                Some((UnsavedWork::SiteEditsAfterStart, save_action))
            }
            _ => None,
        }
    }

    fn perform(&mut self, action: UserAction) {
        match action {
            UserAction::Send(command) => {
                if let DriverCommand::Speed(speed) = command {
                    self.speed = speed;
                }
                self.driver.send(command);
            }
            UserAction::Apply(robot) => self.apply(robot),
            UserAction::Revert => self.editor.load(self.snapshot.script.program()),
            UserAction::SaveScript if self.storage.is_script_file(&self.editor.name) => {
                self.save_script(&PathBuf::from(&self.editor.name))
            }
            UserAction::SaveScript => self.perform(UserAction::Choose(FilePurpose::SaveScript)),
            UserAction::SaveScriptAsUtf8(path) => {
                let outcome = self.storage.save_script_as_utf8(&path, &self.editor.name, self.editor.text());
                self.report_script_saving(&path, outcome);
            }
            UserAction::Choose(purpose) => {
                let near = self.storage.suggestion(purpose, &self.editor.name);
                self.dialog = Some(Dialog::File(FileChooser::new(purpose, &near)));
            }
            UserAction::File(FilePurpose::OpenScenario | FilePurpose::LoadSession, path) => {
                self.driver.send(DriverCommand::Open(path))
            }
            UserAction::File(FilePurpose::ImportScript, path) => self.import(&path),
            UserAction::File(FilePurpose::SaveScript, path) => self.save_script(&path),
            UserAction::File(FilePurpose::SaveSession, path) => {
                self.driver.send(DriverCommand::Save(WorldFormat::Session, path))
            }
            UserAction::File(FilePurpose::SaveScenario, path) => {
                self.driver.send(DriverCommand::Save(WorldFormat::Scenario, path))
            }
            UserAction::Quit => self.is_closing = true,
        }
    }

    fn apply(&mut self, robot: Option<RobotId>) {
        let Some(program) = self.editor.compile() else {
            return self.announce(&StudioWarning::ScriptHasErrors.to_string(), theme::ERROR);
        };
        self.send_breakpoints();
        self.driver.send(DriverCommand::Apply(robot, program));
        let whom = robot.map_or("every robot".into(), |robot| format!("robot {robot}"));
        self.announce(&format!("Applied to {whom}"), theme::GOOD);
    }

    fn import(&mut self, path: &Path) {
        match self.storage.import_script(path) {
            Ok(source) => {
                self.editor.import(&source);
                self.announce("Imported: press Apply to run it", theme::GOOD);
            }
            Err(errors) => self.fail(StudioError::Reading(errors)),
        }
    }

    fn save_script(&mut self, path: &Path) {
        let outcome = self.storage.save_script(path, &self.editor.name, self.editor.text());
        self.report_script_saving(path, outcome);
    }

    fn report_script_saving(&mut self, path: &Path, outcome: Result<(), SaveError>) {
        match outcome {
            Ok(()) => {
                self.editor.name = path.display().to_string();
                self.storage.note_script(&Source::new(&self.editor.name, self.editor.text()));
                self.finish_saving(path);
            }
            Err(SaveError::Encoding(cause)) => self.dialog = Some(Dialog::Conversion(path.to_owned(), cause)),
            Err(SaveError::Writing(error)) => self.fail(StudioError::Writing(error)),
        }
    }
}
