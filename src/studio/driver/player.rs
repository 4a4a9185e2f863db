//! Carries out commands on a timeline, and runs it at the chosen speed.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rbsc_console::next_stride;
use rbsc_runtime::{EventKind, RobotId, Script, Stop, Until};

use super::breakpoints::Breakpoints;
use super::edit::Edit;
use super::files::{self, Project, scripts};
use super::messages::{Command, Mail, Mode, Report, Snapshot, Speed};
use super::timeline::Timeline;
use crate::codegen;
use crate::studio::view::Stage;

/// Commands wait for about this long at most.
const BATCH_TIME: Duration = Duration::from_millis(12);
/// The prints that one batch can pass on to be spoken, beyond one for each robot.
const SPARE_EVENTS: usize = 1 << 17;
/// A run that falls further behind its speed than this does not try to catch up.
const LONGEST_LAG: Duration = Duration::from_millis(250);

pub struct Player {
    timeline: Timeline,
    breakpoints: Breakpoints,
    mode: Mode,
    speed: Speed,
    next_tick_at: Instant,
    /// The ticks that fit in a batch.
    stride: u64,
    seeking: Option<u64>,
    selected: Option<RobotId>,
    storeys: u32,
    /// The newest script, for a world without robots.
    script: Script,
    stage: Arc<Stage>,
    is_stage_stale: bool,
    has_unsaved_site: bool,
    commands: u64,
    /// The remarks and reports that go out with the next snapshot.
    pub mail: Mail,
}

impl Player {
    pub fn new(Project { simulation, script, origin }: Project) -> Self {
        let mut mail = Mail { reports: vec![Report::Opened(origin)], ..Mail::default() };
        mail.remarks.hush_all();
        Self {
            breakpoints: Breakpoints::default(),
            mode: Mode::Paused,
            speed: Speed::NORMAL,
            next_tick_at: Instant::now(),
            stride: 1,
            seeking: None,
            selected: (simulation.robot_count() > 0).then_some(0),
            storeys: u32::MAX,
            script,
            stage: Arc::new(Stage::new(&simulation, u32::MAX, None)),
            is_stage_stale: false,
            has_unsaved_site: false,
            commands: 0,
            mail,
            timeline: Timeline::new(simulation),
        }
    }

    /// How long until there is work to do, if there will be any without a command.
    pub fn time_to_work(&self) -> Option<Duration> {
        match (self.seeking, self.mode) {
            (Some(_), _) => Some(Duration::ZERO),
            (None, Mode::Running) => Some(self.next_tick_at.saturating_duration_since(Instant::now())),
            (None, _) => None,
        }
    }

    /// Runs one batch of the ticks that are due.
    pub fn work(&mut self) {
        if let Some(tick) = self.seeking {
            self.seek_towards(tick);
        } else if self.time_to_work() == Some(Duration::ZERO) {
            let (now, tick_length) = (Instant::now(), self.speed.tick_length());
            let lag = (now - self.next_tick_at).min(LONGEST_LAG);
            let due =
                lag.as_nanos().checked_div(tick_length.as_nanos()).map_or(u64::MAX, |late| late as u64 + 1);
            let ticks = due.min(self.stride);
            self.next_tick_at = now - lag + tick_length.mul_f64(ticks as f64);
            self.play(ticks);
        }
    }

    pub fn obey(&mut self, command: Command) {
        self.commands += 1;
        if matches!(command, Command::Apply(..) | Command::Edit(_) | Command::Save(..) | Command::Tick) {
            // These are meant for the tick that the user has asked for.
            while let Some(tick) = self.seeking {
                self.seek_towards(tick);
            }
        }
        match command {
            Command::Run => (self.mode, self.next_tick_at) = (Mode::Running, Instant::now()),
            Command::Pause => self.mode = Mode::Paused,
            Command::Tick => {
                self.mode = Mode::Paused;
                self.play(1);
            }
            Command::TickBack => {
                self.seek(self.seeking.unwrap_or(self.timeline.now().tick()).saturating_sub(1))
            }
            Command::Seek(tick) => self.seek(tick),
            Command::Reset => {
                self.timeline.reset();
                self.seek(self.timeline.start());
            }
            Command::Speed(speed) => (self.speed, self.next_tick_at) = (speed, Instant::now()),
            Command::Select(robot) => self.selected = robot,
            Command::Storeys(storeys) => (self.storeys, self.is_stage_stale) = (storeys, true),
            Command::Breakpoints(source, lines) => self.breakpoints.set(source, lines),
            Command::Apply(robot, program) => {
                match codegen::load(program, self.timeline.now().settings().engine) {
                    Ok(script) => self.edit(Edit::Apply(robot, script)),
                    Err(error) => self.mail.reports.push(Report::Failed(error.to_string())),
                }
            }
            Command::Edit(edit) => self.edit(edit),
            Command::Open(path) => {
                match Project::open(Some(&path), &Default::default(), self.timeline.now().settings()) {
                    Ok(project) => {
                        *self = Self { speed: self.speed, commands: self.commands, ..Self::new(project) }
                    }
                    Err(error) => self.mail.reports.push(Report::Failed(error.to_string())),
                }
            }
            Command::Save(format, path) => match files::save(self.timeline.now(), format, &path) {
                Ok(()) => {
                    self.has_unsaved_site = false;
                    self.mail.reports.push(Report::Saved(path, scripts(self.timeline.now())));
                }
                Err(error) => self.mail.reports.push(Report::Failed(error.to_string())),
            },
        }
    }

    pub fn snapshot(&mut self) -> Snapshot {
        let simulation = self.timeline.now();
        // The ticks on the way to another are of no interest.
        if self.is_stage_stale && self.seeking.is_none() {
            self.stage = Arc::new(Stage::new(simulation, self.storeys, Some(&self.stage)));
            self.is_stage_stale = false;
        }
        let robots = simulation.robot_count();
        let selected = self.selected.filter(|&robot| robot < robots);
        Snapshot {
            commands: self.commands,
            mode: self.mode,
            seeking: self.seeking,
            tick: simulation.tick(),
            first_tick: self.timeline.start(),
            last_tick: self.timeline.end(),
            funds: simulation.world().funds(),
            built: simulation.world().achievement().parts,
            unfinished: simulation.world().unfinished_parts(),
            robots,
            totals: simulation.totals(),
            stage: Arc::clone(&self.stage),
            selected: selected.map(|robot| (robot, simulation.robot(robot))),
            script: if robots > 0 { simulation.script(selected.unwrap_or(0)) } else { &self.script }.clone(),
            scripts: scripts(simulation),
            has_unsaved_site: self.has_unsaved_site,
            has_edits_ahead: self.timeline.has_edits_ahead(),
            has_site_edits_after_start: self.timeline.has_site_edits_after_start(),
        }
    }

    fn play(&mut self, ticks: u64) {
        let was_building = self.timeline.now().world().unfinished_parts() > 0;
        let until = if was_building { Until::Built } else { Until::Asleep };
        let started = Instant::now();
        let (hit, events, is_crowded) = self.timeline.advance(ticks, |simulation, ticks| {
            let room = simulation.robot_count() as usize + SPARE_EVENTS;
            simulation.keep_events(room);
            let hit = self.breakpoints.run(simulation, ticks, until, self.selected);
            simulation.keep_events(0);
            let events = simulation.take_events();
            let is_crowded = events.len() > room / 16;
            (hit, events, is_crowded)
        });
        self.stride =
            if is_crowded { ticks.div_ceil(2) } else { next_stride(ticks, started.elapsed(), BATCH_TIME) };
        self.is_stage_stale = true;
        for event in events {
            if let EventKind::Print(text) = event.kind {
                self.mail.remarks.say(event.robot, text);
            }
        }
        let simulation = self.timeline.now();
        if let Some(hit) = hit {
            (self.mode, self.selected) = (Mode::Stopped(hit), Some(hit.robot));
        } else if self.mode != Mode::Running {
            // A single tick leaves the run paused, whatever it brings.
        } else if was_building && simulation.world().unfinished_parts() == 0 {
            self.mode = Mode::Finished(Stop::Built);
        } else if simulation.awake_robots() == 0 {
            self.mode = Mode::Finished(Stop::Asleep);
        }
    }

    fn seek(&mut self, tick: u64) {
        let tick = tick.clamp(self.timeline.start(), self.timeline.end());
        self.timeline.rewind(tick);
        self.mail.remarks.hush_all();
        (self.seeking, self.mode, self.stride, self.is_stage_stale) = (Some(tick), Mode::Paused, 1, true);
    }

    fn seek_towards(&mut self, tick: u64) {
        let (ticks, started) = (self.stride.min(tick - self.timeline.now().tick()), Instant::now());
        self.timeline.advance(ticks, |simulation, ticks| simulation.run(ticks, Until::Asleep));
        self.stride = next_stride(ticks, started.elapsed(), BATCH_TIME);
        self.seeking = self.seeking.filter(|_| self.timeline.now().tick() < tick);
    }

    fn edit(&mut self, edit: Edit) {
        // The window may have sent it before it saw the robot go.
        if edit.robot().is_some_and(|robot| robot >= self.timeline.now().robot_count()) {
            return;
        }
        if let Err(error) = self.timeline.edit(edit.clone()) {
            return self.mail.reports.push(Report::Refused(error.to_string()));
        }
        self.has_unsaved_site |= edit.changes_site();
        (self.is_stage_stale, self.stride) = (true, 1);
        if self.mode != Mode::Running {
            self.mode = Mode::Paused;
        }
        match edit {
            Edit::Apply(Some(robot), _) => self.mail.remarks.say(robot, String::new()),
            Edit::Apply(None, script) => {
                self.mail.remarks.hush_all();
                self.script = script;
            }
            Edit::AddRobot(..) => self.selected = Some(self.timeline.now().robot_count() - 1),
            Edit::RemoveRobot(removed) => {
                self.mail.remarks.hush_all();
                let kept = self.selected.filter(|&robot| robot != removed);
                self.selected = kept.map(|robot| robot - u32::from(robot > removed));
            }
            Edit::Assign(..) | Edit::Fill(..) => {}
        }
    }
}
