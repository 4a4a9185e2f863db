//! A run that can go back: a simulation is deterministic, so a few copies and the user's edits restore any tick.

use std::time::{Duration, Instant};

use rbsc_runtime::{RobotId, Simulation, WorldError};

use super::edit::WorldEdit;

/// The memory for checkpoints, and a generous guess at what a cell and a robot take of it.
const CHECKPOINT_BYTES: u64 = 512 << 20;
const CELL_BYTES: u64 = 16;
const ROBOT_BYTES: u64 = 1024;
const MOST_CHECKPOINTS: u64 = 64;
/// A checkpoint is taken after this much running, unless copying would then take over a tenth of the time.
const WORK_BETWEEN_CHECKPOINTS: Duration = Duration::from_millis(20);

pub struct Timeline {
    now: TimelineState,
    /// By tick. The first is the beginning.
    checkpoints: Vec<TimelineState>,
    /// Each edit with its tick, in order.
    edits: Vec<(u64, WorldEdit)>,
    end: u64,
    work_until_checkpoint: Duration,
}

#[derive(Clone)]
struct TimelineState {
    simulation: Simulation,
    edits_made: usize,
}

impl Timeline {
    pub fn new(simulation: Simulation) -> Self {
        let now = TimelineState { simulation, edits_made: 0 };
        Self {
            checkpoints: vec![now.clone()],
            edits: Vec::new(),
            end: now.simulation.tick(),
            work_until_checkpoint: WORK_BETWEEN_CHECKPOINTS,
            now,
        }
    }

    pub fn now(&self) -> &Simulation {
        &self.now.simulation
    }

    pub fn start(&self) -> u64 {
        self.checkpoints[0].simulation.tick()
    }

    /// The latest tick that has been reached.
    pub fn end(&self) -> u64 {
        self.end
    }

    /// Whether an edit now would cut off others.
    pub fn has_edits_ahead(&self) -> bool {
        self.now.edits_made < self.edits.len()
    }

    /// Whether a reset would undo changes to the site.
    pub fn has_site_edits_after_start(&self) -> bool {
        self.edits.iter().any(|(tick, edit)| *tick > self.start() && edit.changes_site())
    }

    /// Lets `run` run up to `ticks` ticks, or fewer if an edit lies ahead, which is then made again.
    pub fn advance<T>(&mut self, ticks: u64, run: impl FnOnce(&mut Simulation, u64) -> T) -> T {
        let next_edit = self.edits.get(self.now.edits_made).map_or(u64::MAX, |&(tick, _)| tick);
        let ticks = ticks.min(next_edit - self.now().tick());
        let started = Instant::now();
        let result = run(&mut self.now.simulation, ticks);
        self.repeat_edits();
        self.end = self.end.max(self.now().tick());
        self.work_until_checkpoint = self.work_until_checkpoint.saturating_sub(started.elapsed());
        if self.work_until_checkpoint.is_zero() {
            self.add_checkpoint();
        }
        result
    }

    /// Goes to the nearest known moment that is not after `tick`.
    pub fn rewind(&mut self, tick: u64) {
        let after = self.checkpoints.partition_point(|state| state.simulation.tick() <= tick);
        let checkpoint = &self.checkpoints[after.saturating_sub(1)];
        if !(checkpoint.simulation.tick()..=tick).contains(&self.now().tick()) {
            self.now = checkpoint.clone();
            self.repeat_edits();
        }
    }

    /// Makes an edit, and forgets what used to come after this tick.
    pub fn edit(&mut self, edit: WorldEdit) -> Result<(), WorldError> {
        edit.make(&mut self.now.simulation)?;
        self.end = self.now().tick();
        self.checkpoints.retain(|state| state.simulation.tick() <= self.end);
        self.edits.truncate(self.now.edits_made);
        self.edits.push((self.end, edit));
        self.now.edits_made += 1;
        Ok(())
    }

    /// Starts again from the world as it was set up before the first tick, with the programs applied since.
    pub fn reset(&mut self) {
        self.rewind(self.start());
        let mut simulation = self.now().clone();
        // Robots that came later are at the end, so these are the first ids at any time.
        let mut originals: Vec<RobotId> = (0..simulation.robot_count()).collect();
        for (_, edit) in &self.edits[self.now.edits_made..] {
            match *edit {
                WorldEdit::Apply(None, ref script) => simulation.apply(0..simulation.robot_count(), script),
                WorldEdit::Apply(Some(robot), ref script) => {
                    if let Some(&original) = originals.get(robot as usize) {
                        simulation.apply(original..original + 1, script);
                    }
                }
                WorldEdit::RemoveRobot(robot) if (robot as usize) < originals.len() => {
                    originals.remove(robot as usize);
                }
                _ => {}
            }
        }
        *self = Self::new(simulation);
    }

    fn repeat_edits(&mut self) {
        let tick = self.now().tick();
        for (_, edit) in self.edits[self.now.edits_made..].iter().take_while(|(at, _)| *at == tick) {
            edit.make(&mut self.now.simulation).expect("the edit has succeeded on the same state before");
            self.now.edits_made += 1;
        }
    }

    fn add_checkpoint(&mut self) {
        let tick = self.now().tick();
        let started = Instant::now();
        if let Err(place) = self.checkpoints.binary_search_by_key(&tick, |state| state.simulation.tick()) {
            self.checkpoints.insert(place, self.now.clone());
        }
        if self.checkpoints.len() > self.room_for_checkpoints() {
            // Drop the one that leaves the smallest gap relative to its distance, so they stay dense near now.
            let tick_of = |index: usize| self.checkpoints[index].simulation.tick();
            let loss = |&index: &usize| {
                (tick_of(index + 1) - tick_of(index - 1)) as f64 / (tick_of(index).abs_diff(tick) + 1) as f64
            };
            let least_missed = (1..self.checkpoints.len() - 1).min_by(|a, b| loss(a).total_cmp(&loss(b)));
            self.checkpoints.remove(least_missed.unwrap_or(1));
        }
        self.work_until_checkpoint = WORK_BETWEEN_CHECKPOINTS.max(started.elapsed() * 10);
    }

    fn room_for_checkpoints(&self) -> usize {
        let cells: u64 = self.now().world().terrain().size().map(u64::from).iter().product();
        let bytes = cells * CELL_BYTES + u64::from(self.now().robot_count()) * ROBOT_BYTES;
        (CHECKPOINT_BYTES / bytes).clamp(2, MOST_CHECKPOINTS) as usize
    }
}
