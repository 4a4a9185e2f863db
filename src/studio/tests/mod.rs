//! The studio, used through its widgets as a person would, on a clock that the test sets.

mod controls;
mod editor;
mod files;
mod site;
mod speech;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use eframe::egui::{self, Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::kittest::{NodeT as _, Queryable as _};
use egui_kittest::{Harness, Node};
use rbsc_runtime::{Engine, Point, Settings, Simulation, Until};
use tempfile::TempDir;

use super::app::Studio;
use super::driver::{PlaybackState, Project};
use super::theme;
use crate::scenario::{Input, Job};
use crate::session;

/// Two robots that face north, one of them on a block of ground, and a wall to build.
const YARD: &str = r#"
size = [12, 10, 4]
cells = [
    { stack = "heavy", at = [2, 3, 0], units = 8 },
    { order = "wall", at = [5, 7, 0] },
    { terrain = "ground", at = [8, 2, 0] },
]
robots = [{ at = [2, 2, 0], script = "robot.bas" }, { at = [8, 2, 1], script = "robot.bas" }]
"#;

/// Counts the ticks in `n`.
const COUNTER: &str = "n = n + 1\nwait\n";

struct TestWindow {
    harness: Harness<'static, Studio>,
    folder: TempDir,
    /// The real time in seconds, as the studio is told it.
    now: f64,
}

impl TestWindow {
    /// The yard, with this script on both robots.
    fn with_script(script: &str) -> Self {
        Self::with_files(&[("yard.toml", YARD), ("robot.bas", script)])
    }

    /// Opens the first of some files, or the example if there are none.
    fn with_files(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        let file = files.first().map(|(name, _)| folder.path().join(name));
        let project = Project::open(file.as_deref(), &Input::default(), Settings::new(Engine::Jit)).unwrap();
        let harness = Harness::builder()
            .with_size([1360.0, 1000.0])
            .allow_missing_glyphs()
            .with_context_setup(|context| {
                theme::install(context);
                context.all_styles_mut(|style| style.animation_time = 0.0);
            })
            .build_ui_state(|ui, studio: &mut Studio| studio.show(ui), Studio::new(project));
        let mut window = Self { harness, folder, now: 100.0 };
        window.settle();
        window
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn frame(&mut self) {
        self.harness.input_mut().time = Some(self.now);
        self.harness.step();
    }

    /// Shows frames until something holds, while the studio's clock stands still.
    fn wait_for(&mut self, holds: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        self.frame();
        while !holds(self) {
            assert!(started.elapsed() < Duration::from_secs(60), "it never happens");
            std::thread::sleep(Duration::from_millis(2));
            self.frame();
        }
    }

    fn settle(&mut self) {
        // A menu or dialog takes a frame to measure itself.
        for _ in 0..2 {
            self.wait_for(|window| window.harness.state().is_up_to_date());
        }
    }

    fn input(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.frame();
    }

    /// Gives the studio some input, an event a frame.
    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        events.into_iter().for_each(|event| self.input([event]));
        self.settle();
    }

    fn pass_seconds(&mut self, seconds: f64) {
        self.now += seconds;
        self.frame();
    }

    fn click_at(&mut self, pos: Pos2, modifiers: Modifiers) {
        let button =
            |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers };
        self.input([Event::ModifiersChanged(modifiers), Event::PointerMoved(pos)]);
        self.input([button(true), button(false)]);
        self.harness.input_mut().events.push(Event::ModifiersChanged(Modifiers::NONE));
        self.settle();
    }

    fn drag(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        let event = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        let [start, halfway, end] = [from, from.lerp(to, 0.5), to].map(Event::PointerMoved);
        self.send([start, event(from, true), halfway, end, event(to, false)]);
    }

    /// Clicks the last control of this name: the one in front, if a menu is open.
    fn click(&mut self, label: &str) {
        let is_control = |node: &Node| node.accesskit_node().role() != Role::Label;
        let centre = self.harness.get_all_by_label(label).rfind(is_control).unwrap().rect().center();
        self.click_at(centre, Modifiers::NONE);
    }

    fn click_cell(&mut self, cell: [i32; 3]) {
        self.click_at(self.locate(cell), Modifiers::NONE);
    }

    fn locate(&self, cell: [i32; 3]) -> Pos2 {
        self.harness.state().view.locate(Point::from(cell)).expect("the cell is in view")
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.input(keystroke(modifiers, key));
        self.settle();
    }

    fn ticks(&mut self, count: usize) {
        (0..count).for_each(|_| self.input(keystroke(Modifiers::NONE, Key::F7)));
        self.settle();
    }

    fn run_to_the_end(&mut self) {
        self.click("Max");
        self.click("Run");
        self.wait_for(|window| window.harness.state().snapshot.mode != PlaybackState::Running);
    }

    fn shows(&self, label: &str) -> bool {
        self.labels().iter().any(|shown| shown == label)
    }

    fn shows_part(&self, label: &str) -> bool {
        self.labels().iter().any(|shown| shown.contains(label))
    }

    #[track_caller]
    fn expect(&self, labels: &[&str]) {
        for label in labels {
            assert!(self.shows(label), "no {label:?} among {:?}", self.labels());
        }
    }

    fn labels(&self) -> Vec<String> {
        let nodes = self.harness.root().children_recursive().map(|node| node.accesskit_node());
        nodes
            .filter_map(|node| node.label().or(node.value()))
            .filter(|label| !label.starts_with("Breakpoint on"))
            .collect()
    }

    fn widget(&self, role: Role, label: &'static str) -> Node<'_> {
        self.harness.get_by_role_and_label(role, label)
    }

    fn program(&self) -> String {
        self.harness.get_by_label("Program").value().unwrap_or_default()
    }

    fn type_program(&mut self, text: &str) {
        self.harness.get_by_label("Program").focus();
        self.frame();
        self.input(keystroke(Modifiers::COMMAND, Key::A));
        self.send([Event::Paste(text.into())]);
    }

    /// Picks an item of the File menu, and gives its dialog a file name.
    fn choose_file(&mut self, item: &str, name: &str) {
        self.click("File");
        self.click(item);
        self.name_file(name);
    }

    fn name_file(&mut self, name: &str) {
        self.send([Event::Paste(self.path(name).display().to_string())]);
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// Asks the window to close as its close button does, and gives whether it lets that happen.
    fn close(&mut self) -> bool {
        let root = self.harness.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
        root.events.push(egui::ViewportEvent::Close);
        self.frame();
        let is_refused = self.has_sent(&egui::ViewportCommand::CancelClose);
        self.settle();
        !is_refused
    }

    fn has_sent(&self, command: &egui::ViewportCommand) -> bool {
        self.harness.output().viewport_output[&egui::ViewportId::ROOT].commands.contains(command)
    }
}

fn keystroke(modifiers: Modifiers, key: Key) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
}

/// Opens a file as `rbsc FILE` does, without any of the studio's code.
fn open_simulation(file: &Path, input: &Input) -> Simulation {
    let settings = Settings::new(Engine::Jit);
    if session::is_session(file) {
        session::read(file, settings).unwrap()
    } else {
        Job::open(file, input).unwrap().start(settings).unwrap()
    }
}

/// The state of a simulation, as `--json` prints it.
fn state_of(simulation: &Simulation) -> serde_json::Value {
    let mut json = Vec::new();
    rbsc_console::write_json(simulation, None, &mut json).unwrap();
    serde_json::from_slice(&json).unwrap()
}

/// The state of a saved session or scenario after some more ticks.
fn state_after(file: &Path, ticks: u64) -> serde_json::Value {
    let mut simulation = open_simulation(file, &Input::default());
    simulation.run(ticks, Until::Asleep);
    state_of(&simulation)
}
