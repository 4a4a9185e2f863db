//! The simulation's own thread. The window sends it commands and draws its snapshots, and never waits for it.

mod breakpoints;
mod edit;
pub(super) mod files;
mod messages;
mod player;
mod timeline;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use eframe::egui::mutex::Mutex;
use eframe::egui::{self};

pub use self::edit::WorldEdit;
pub use self::files::{Project, ProjectOrigin, WorldFormat};
pub use self::messages::{CommandOutcome, DriverCommand, DriverSnapshot, DriverUpdate, PlaybackState, Speed};
use self::player::Player;

/// No screen needs snapshots more often than this.
const SHORTEST_FRAME: Duration = Duration::from_millis(12);
/// A run spends this many times as long on ticks as on snapshots, at least.
const WORK_PER_SNAPSHOT: u32 = 3;

pub struct Driver {
    commands: Sender<Option<DriverCommand>>,
    sent: u64,
    slot: Arc<UpdateSlot>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct UpdateSlot {
    update: Mutex<DriverUpdate>,
    window: OnceLock<egui::Context>,
}

impl Driver {
    /// Starts the thread, and gives the first snapshot.
    pub fn start(project: Project) -> (Self, DriverSnapshot) {
        let mut player = Player::new(project);
        let snapshot = player.snapshot();
        let slot = Arc::new(UpdateSlot {
            update: Mutex::new(std::mem::take(&mut player.update)),
            ..UpdateSlot::default()
        });
        let (commands, inbox) = mpsc::channel();
        let outbox = Arc::clone(&slot);
        let thread = std::thread::spawn(move || serve(player, &inbox, &outbox));
        (Self { commands, sent: 0, slot, thread: Some(thread) }, snapshot)
    }

    pub fn send(&mut self, command: DriverCommand) {
        self.sent += 1;
        // If the thread has died, the window stays open so that the program can be saved.
        _ = self.commands.send(Some(command));
    }

    /// Whether a snapshot reflects every command sent.
    pub fn has_answered(&self, snapshot: &DriverSnapshot) -> bool {
        snapshot.commands == self.sent && snapshot.seeking.is_none()
    }

    /// Takes the pending update, and has the window woken at the next one.
    pub fn take_update(&self, window: &egui::Context) -> DriverUpdate {
        self.slot.window.get_or_init(|| window.clone());
        std::mem::take(&mut self.slot.update.lock())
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
fn serve(mut player: Player, inbox: &Receiver<Option<DriverCommand>>, slot: &UpdateSlot) {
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
            player.execute(command);
        }
        player.work();
        let started = Instant::now();
        let is_wanted = started >= next_snapshot && slot.update.lock().snapshot.is_none();
        if is_wanted || is_answer_due || player.time_to_work().is_none() {
            slot.post(player.snapshot(), std::mem::take(&mut player.update));
            next_snapshot = Instant::now() + SHORTEST_FRAME.max(started.elapsed() * WORK_PER_SNAPSHOT);
        }
    }
}

impl UpdateSlot {
    fn post(&self, snapshot: DriverSnapshot, news: DriverUpdate) {
        let mut update = self.update.lock();
        update.snapshot = Some(snapshot);
        update.speech_update.append(news.speech_update);
        update.outcomes.extend(news.outcomes);
        drop(update);
        if let Some(window) = self.window.get() {
            window.request_repaint();
        }
    }
}
