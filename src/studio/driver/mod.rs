//! The simulation's own thread. The window sends it commands and draws its snapshots, and never waits for it.

mod breakpoints;
mod edit;
mod files;
mod messages;
mod player;
mod timeline;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use eframe::egui::{self, mutex::Mutex};

pub use edit::Edit;
pub use files::{Format, Origin, Project};
pub use messages::{Command, Mail, Mode, Report, Snapshot, Speed};

use player::Player;

/// No screen needs snapshots more often than this.
const SHORTEST_FRAME: Duration = Duration::from_millis(12);
/// A run spends this many times as long on ticks as on snapshots, at least.
const WORK_PER_SNAPSHOT: u32 = 3;

pub struct Driver {
    commands: Sender<Option<Command>>,
    sent: u64,
    mailbox: Arc<Mailbox>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct Mailbox {
    mail: Mutex<Mail>,
    window: OnceLock<egui::Context>,
}

impl Driver {
    /// Starts the thread, and gives the first snapshot.
    pub fn start(project: Project) -> (Self, Snapshot) {
        let mut player = Player::new(project);
        let snapshot = player.snapshot();
        let mailbox =
            Arc::new(Mailbox { mail: Mutex::new(std::mem::take(&mut player.mail)), ..Mailbox::default() });
        let (commands, inbox) = mpsc::channel();
        let outbox = Arc::clone(&mailbox);
        let thread = std::thread::spawn(move || serve(player, &inbox, &outbox));
        (Self { commands, sent: 0, mailbox, thread: Some(thread) }, snapshot)
    }

    pub fn send(&mut self, command: Command) {
        self.sent += 1;
        // If the thread has died, the window stays open so that the program can be saved.
        _ = self.commands.send(Some(command));
    }

    /// Whether a snapshot reflects every command sent.
    pub fn has_answered(&self, snapshot: &Snapshot) -> bool {
        snapshot.commands == self.sent && snapshot.seeking.is_none()
    }

    /// Takes the mail, and has the window woken when there is more.
    pub fn take_mail(&self, window: &egui::Context) -> Mail {
        self.mailbox.window.get_or_init(|| window.clone());
        std::mem::take(&mut self.mailbox.mail.lock())
    }
}

impl Drop for Driver {
    /// Waits for the thread, which may be saving.
    fn drop(&mut self) {
        _ = self.commands.send(None);
        _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Works until the command `None` comes.
fn serve(mut player: Player, inbox: &Receiver<Option<Command>>, mailbox: &Mailbox) {
    let mut next_snapshot = Instant::now();
    loop {
        let first = match inbox.recv_timeout(player.time_to_work().unwrap_or(Duration::MAX)) {
            Ok(command) => Some(command),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        let is_answer_due = first.is_some();
        for command in first.into_iter().chain(inbox.try_iter()) {
            let Some(command) = command else { return };
            player.obey(command);
        }
        player.work();
        let started = Instant::now();
        let is_wanted = started >= next_snapshot && mailbox.mail.lock().snapshot.is_none();
        if is_wanted || is_answer_due || player.time_to_work().is_none() {
            mailbox.post(player.snapshot(), std::mem::take(&mut player.mail));
            next_snapshot = Instant::now() + SHORTEST_FRAME.max(started.elapsed() * WORK_PER_SNAPSHOT);
        }
    }
}

impl Mailbox {
    fn post(&self, snapshot: Snapshot, news: Mail) {
        let mut mail = self.mail.lock();
        mail.snapshot = Some(snapshot);
        mail.remarks.append(news.remarks);
        mail.reports.extend(news.reports);
        drop(mail);
        if let Some(window) = self.window.get() {
            window.request_repaint();
        }
    }
}
