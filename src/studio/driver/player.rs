//! Carries out commands on a timeline, and runs it at the chosen speed.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rbsc_console::next_stride;
use rbsc_runtime::{EventKind, RobotId, Script, Stop, Until};

use super::breakpoints::Breakpoints;
use super::edit::WorldEdit;
use super::files::{self, Project, scripts};
use super::messages::{CommandOutcome, DriverCommand, DriverSnapshot, DriverUpdate, PlaybackState, Speed};
use super::timeline::Timeline;
use crate::codegen;
use crate::source::Encoding;
use crate::studio::errors::StudioError;
use crate::studio::instances::WorldInstances;

/// Commands wait for about this long at most.
const BATCH_TIME: Duration = Duration::from_millis(12);
/// The prints that one batch can pass on to be spoken, beyond one for each robot.
const SPARE_EVENTS: usize = 1 << 17;
/// A run that falls further behind its speed than this does not try to catch up.
const LONGEST_LAG: Duration = Duration::from_millis(250);

pub struct Player {
    /// The encoding that the user has named for the project's files.
    encoding: Option<&'static Encoding>,
    timeline: Timeline,
    breakpoints: Breakpoints,
    mode: PlaybackState,
    speed: Speed,
    next_tick_at: Instant,
    /// The ticks that fit in a batch.
    stride: u64,
    seeking: Option<u64>,
    selected: Option<RobotId>,
    storeys: u32,
    /// The newest script, for a world without robots.
    script: Script,
    world: Arc<WorldInstances>,
    are_instances_stale: bool,
    has_unsaved_site: bool,
    commands: u64,
    /// The speech and outcomes that go out with the next snapshot.
    pub update: DriverUpdate,
}

impl Player {
    pub fn new(Project { simulation, script, origin }: Project) -> Self {
        let encoding = origin.encoding;
        let mut update =
            DriverUpdate { outcomes: vec![CommandOutcome::Opened(origin)], ..DriverUpdate::default() };
        update.speech_update.clear_all();
        Self {
            encoding,
            breakpoints: Breakpoints::default(),
            mode: PlaybackState::Paused,
            speed: Speed::NORMAL,
            next_tick_at: Instant::now(),
            stride: 1,
            seeking: None,
            selected: (simulation.robot_count() > 0).then_some(0),
            storeys: u32::MAX,
            script,
            world: Arc::new(WorldInstances::new(&simulation, u32::MAX, None)),
            are_instances_stale: false,
            has_unsaved_site: false,
            commands: 0,
            update,
            timeline: Timeline::new(simulation),
        }
    }

    /// How long until there is work to do, if there will be any without a command.
    pub fn time_to_work(&self) -> Option<Duration> {
        match (self.seeking, self.mode) {
            (Some(_), _) => Some(Duration::ZERO),
            (None, PlaybackState::Running) => {
                Some(self.next_tick_at.saturating_duration_since(Instant::now()))
            }
            (None, _) => None,
        }
    }

    /// Runs one batch of the ticks that are due.
    pub fn work(&mut self) {
        if let Some(tick) = self.seeking {
            self.seek_towards(tick);
        } else if self.time_to_work() == Some(Duration::ZERO) {
            let now = Instant::now();
            let tick_length = self.speed.tick_length();
            let lag = (now - self.next_tick_at).min(LONGEST_LAG);
            let due =
                lag.as_nanos().checked_div(tick_length.as_nanos()).map_or(u64::MAX, |late| late as u64 + 1);
            let ticks = due.min(self.stride);
            self.next_tick_at = now - lag + tick_length.mul_f64(ticks as f64);
            self.play(ticks);
        }
    }

    pub fn execute(&mut self, command: DriverCommand) {
        self.commands += 1;
        if matches!(
            command,
            DriverCommand::Apply(..) | DriverCommand::Edit(_) | DriverCommand::Save(..) | DriverCommand::Tick
        ) {
            // These are meant for the tick that the user has asked for.
            while let Some(tick) = self.seeking {
                self.seek_towards(tick);
            }
        }
        match command {
            DriverCommand::Run => {
                self.mode = PlaybackState::Running;
                self.next_tick_at = Instant::now();
            }
            DriverCommand::Pause => self.mode = PlaybackState::Paused,
            DriverCommand::Tick => {
                self.mode = PlaybackState::Paused;
                self.play(1);
            }
            DriverCommand::TickBack => {
                self.seek(self.seeking.unwrap_or(self.timeline.now().tick()).saturating_sub(1))
            }
            DriverCommand::Seek(tick) => self.seek(tick),
            DriverCommand::Reset => {
                self.timeline.reset();
                self.seek(self.timeline.start());
            }
            DriverCommand::Speed(speed) => {
                self.speed = speed;
                self.next_tick_at = Instant::now();
            }
            DriverCommand::Select(robot) => self.selected = robot,
            DriverCommand::Storeys(storeys) => {
                self.storeys = storeys;
                self.are_instances_stale = true;
            }
            DriverCommand::Breakpoints(source, lines) => self.breakpoints.set(source, lines),
            DriverCommand::Apply(robot, program) => {
                match codegen::load(program, self.timeline.now().settings().engine) {
                    Ok(script) => self.edit(WorldEdit::Apply(robot, script)),
                    Err(error) => {
                        self.update.outcomes.push(CommandOutcome::Failed(StudioError::Codegen(error)))
                    }
                }
            }
            DriverCommand::Edit(edit) => self.edit(edit),
            DriverCommand::Open(path) => {
                match Project::open(Some(&path), &Default::default(), self.timeline.now().settings()) {
                    Ok(project) => {
                        *self = Self { speed: self.speed, commands: self.commands, ..Self::new(project) }
                    }
                    Err(error) => {
                        self.update.outcomes.push(CommandOutcome::Failed(StudioError::Reading(error)))
                    }
                }
            }
            DriverCommand::Save(format, path) => {
                match files::save(self.timeline.now(), format, &path, self.encoding) {
                    Ok(()) => {
                        self.has_unsaved_site = false;
                        self.update.outcomes.push(CommandOutcome::Saved(path, scripts(self.timeline.now())));
                    }
                    Err(error) => {
                        self.update.outcomes.push(CommandOutcome::Failed(StudioError::Writing(error)))
                    }
                }
            }
        }
    }

    pub fn snapshot(&mut self) -> DriverSnapshot {
        let simulation = self.timeline.now();
        // The ticks on the way to another are of no interest.
        if self.are_instances_stale && self.seeking.is_none() {
            self.world = Arc::new(WorldInstances::new(simulation, self.storeys, Some(&self.world)));
            self.are_instances_stale = false;
        }
        let robots = simulation.robot_count();
        let selected = self.selected.filter(|&robot| robot < robots);
        DriverSnapshot {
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
            world: Arc::clone(&self.world),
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
        self.are_instances_stale = true;
        for event in events {
            if let EventKind::Print(text) = event.kind {
                self.update.speech_update.say(event.robot, text);
            }
        }
        let simulation = self.timeline.now();
        if let Some(hit) = hit {
            self.mode = PlaybackState::Stopped(hit);
            self.selected = Some(hit.robot);
        } else if self.mode != PlaybackState::Running {
            // A single tick leaves the run paused, whatever it brings.
        } else if was_building && simulation.world().unfinished_parts() == 0 {
            self.mode = PlaybackState::Finished(Stop::Built);
        } else if simulation.awake_robots() == 0 {
            self.mode = PlaybackState::Finished(Stop::Asleep);
        }
    }

    fn seek(&mut self, tick: u64) {
        let tick = tick.clamp(self.timeline.start(), self.timeline.end());
        self.timeline.rewind(tick);
        self.update.speech_update.clear_all();
        self.seeking = Some(tick);
        self.mode = PlaybackState::Paused;
        self.stride = 1;
        self.are_instances_stale = true;
    }

    fn seek_towards(&mut self, tick: u64) {
        let ticks = self.stride.min(tick - self.timeline.now().tick());
        let started = Instant::now();
        self.timeline.advance(ticks, |simulation, ticks| simulation.run(ticks, Until::Asleep));
        self.stride = next_stride(ticks, started.elapsed(), BATCH_TIME);
        self.seeking = self.seeking.filter(|_| self.timeline.now().tick() < tick);
    }

    fn edit(&mut self, edit: WorldEdit) {
        // The window may have sent it before it saw the robot go.
        if edit.robot().is_some_and(|robot| robot >= self.timeline.now().robot_count()) {
            return;
        }
        if let Err(error) = self.timeline.edit(edit.clone()) {
            return self.update.outcomes.push(CommandOutcome::Refused(error));
        }
        self.has_unsaved_site |= edit.changes_site();
        self.are_instances_stale = true;
        self.stride = 1;
        if self.mode != PlaybackState::Running {
            self.mode = PlaybackState::Paused;
        }
        match edit {
            WorldEdit::Apply(Some(robot), _) => self.update.speech_update.say(robot, String::new()),
            WorldEdit::Apply(None, script) => {
                self.update.speech_update.clear_all();
                self.script = script;
            }
            WorldEdit::AddRobot(..) => self.selected = Some(self.timeline.now().robot_count() - 1),
            WorldEdit::RemoveRobot(removed) => {
                self.update.speech_update.clear_all();
                let kept = self.selected.filter(|&robot| robot != removed);
                self.selected = kept.map(|robot| robot - u32::from(robot > removed));
            }
            WorldEdit::Assign(..) | WorldEdit::Fill(..) => {}
        }
    }
}
