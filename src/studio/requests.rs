//! Carrying out what the user asks for, after a question wherever edits would be lost.

use std::path::{Path, PathBuf};

use rbsc_runtime::RobotId;

use super::actions::Action;
use super::app::Studio;
use super::dialogs::{Answer, Chooser, Dialog, Errand, Question};
use super::driver::{Command, Format};
use super::storage::SaveError;
use super::theme;
use crate::source::Source;

/// What would be lost, and the action that would keep it.
type Loss = (&'static str, Option<Action>);

impl Studio {
    pub(super) fn request(&mut self, action: Action) {
        match self.loss_by(&action) {
            Some((loss, rescue)) => {
                self.dialog = Some(Dialog::Question(Box::new(Question { loss, action, rescue })))
            }
            None => self.perform(action),
        }
    }

    pub(super) fn take_answer(&mut self, answer: Answer) {
        match answer {
            Answer::Cancel => self.after_saving = None,
            Answer::Request(action) => self.request(action),
            Answer::Insist(action) => self.perform(action),
            Answer::SaveFirst { save, then } => {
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

    pub(super) fn fail(&mut self, message: String) {
        (self.dialog, self.after_saving) = (Some(Dialog::Error(message)), None);
    }

    /// The first thing that closing the window would lose.
    pub(super) fn unsaved_work(&self) -> Option<Loss> {
        let has_unsaved_program =
            self.snapshot.scripts.iter().any(|it| !self.storage.holds(&it.program().source));
        self.unsaved_text()
            .or_else(|| self.unsaved_site())
            .or_else(|| {
                has_unsaved_program.then_some((
                    "A robot runs a program that is not saved.",
                    Some(Action::Choose(Errand::SaveSession)),
                ))
            })
            .or_else(|| self.edits_ahead())
    }

    fn unsaved_text(&self) -> Option<Loss> {
        (!self.storage.holds(self.editor.text()))
            .then_some(("The program in the editor is not saved.", Some(Action::SaveScript)))
    }

    fn unsaved_site(&self) -> Option<Loss> {
        let rescue =
            Action::Choose(if self.snapshot.tick == 0 { Errand::SaveScenario } else { Errand::SaveSession });
        self.snapshot.has_unsaved_site.then_some(("Your changes to the site are not saved.", Some(rescue)))
    }

    fn edits_ahead(&self) -> Option<Loss> {
        self.snapshot
            .has_edits_ahead
            .then_some(("The changes that you made later on the timeline will be lost.", None))
    }

    fn loss_by(&self, action: &Action) -> Option<Loss> {
        match action {
            Action::Quit | Action::File(Errand::OpenScenario | Errand::LoadSession, _) => self.unsaved_work(),
            Action::Revert | Action::File(Errand::ImportScript, _) => self.unsaved_text(),
            Action::Apply(_) | Action::Send(Command::Edit(_)) => self.edits_ahead(),
            Action::Send(Command::Reset) if self.snapshot.has_site_edits_after_start => {
                let (_, rescue) = self.unsaved_site()?;
                Some(("Reset undoes the changes that you made to the site after the first tick.", rescue))
            }
            _ => None,
        }
    }

    fn perform(&mut self, action: Action) {
        match action {
            Action::Send(command) => {
                if let Command::Speed(speed) = command {
                    self.speed = speed;
                }
                self.driver.send(command);
            }
            Action::Apply(robot) => self.apply(robot),
            Action::Revert => self.editor.load(self.snapshot.script.program()),
            Action::SaveScript if self.storage.is_script_file(&self.editor.name) => {
                self.save_script(&PathBuf::from(&self.editor.name))
            }
            Action::SaveScript => self.perform(Action::Choose(Errand::SaveScript)),
            Action::SaveScriptAsUtf8(path) => {
                let outcome = self.storage.save_script_as_utf8(&path, &self.editor.name, self.editor.text());
                self.report_script_saving(&path, outcome);
            }
            Action::Choose(errand) => {
                let near = self.storage.suggestion(errand, &self.editor.name);
                self.dialog = Some(Dialog::File(Chooser::new(errand, &near)));
            }
            Action::File(Errand::OpenScenario | Errand::LoadSession, path) => {
                self.driver.send(Command::Open(path))
            }
            Action::File(Errand::ImportScript, path) => self.import(&path),
            Action::File(Errand::SaveScript, path) => self.save_script(&path),
            Action::File(Errand::SaveSession, path) => self.driver.send(Command::Save(Format::Session, path)),
            Action::File(Errand::SaveScenario, path) => {
                self.driver.send(Command::Save(Format::Scenario, path))
            }
            Action::Quit => self.is_closing = true,
        }
    }

    fn apply(&mut self, robot: Option<RobotId>) {
        let Some(program) = self.editor.compile() else {
            return self.announce("Fix the errors first", theme::ERROR);
        };
        self.arm_breakpoints();
        self.driver.send(Command::Apply(robot, program));
        let whom = robot.map_or("every robot".into(), |robot| format!("robot {robot}"));
        self.announce(&format!("Applied to {whom}"), theme::GOOD);
    }

    fn import(&mut self, path: &Path) {
        match self.storage.import_script(path) {
            Ok(source) => {
                self.editor.import(&source);
                self.announce("Imported: press Apply to run it", theme::GOOD);
            }
            Err(errors) => self.fail(errors.to_string()),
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
            Err(SaveError::Writing(error)) => self.fail(error.to_string()),
        }
    }
}
