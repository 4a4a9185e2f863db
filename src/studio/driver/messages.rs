//! What the window and the simulation's thread tell each other.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use rbsc_runtime::program::{Op, Program};
use rbsc_runtime::{RobotId, RobotState, Script, Stop, Totals, WorldError};

use super::breakpoints::BreakpointHit;
use super::edit::WorldEdit;
use super::files::{ProjectOrigin, WorldFormat};
use crate::studio::errors::StudioError;
use crate::studio::instances::WorldInstances;
use crate::studio::speech::SpeechUpdate;

/// The ticks in a second at the multiplier 1.
const NORMAL_RATE: f64 = 8.0;

#[derive(Clone, Debug)]
pub enum DriverCommand {
    Run,
    Pause,
    Tick,
    TickBack,
    Seek(u64),
    Reset,
    Speed(Speed),
    Select(Option<RobotId>),
    /// Shows this many layers from the ground up.
    Storeys(u32),
    /// Marks lines in the program with this source.
    Breakpoints(String, BTreeSet<u32>),
    /// Compiles a program to native code, and starts one robot or all on it.
    Apply(Option<RobotId>, Program),
    Edit(WorldEdit),
    Open(PathBuf),
    Save(WorldFormat, PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    Times(f64),
    Full,
}

impl Speed {
    pub const NORMAL: Self = Self::Times(1.0);

    pub fn tick_length(self) -> Duration {
        match self {
            Self::Times(multiplier) => Duration::from_secs_f64(1.0 / (NORMAL_RATE * multiplier)),
            Self::Full => Duration::ZERO,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaybackState {
    Running,
    Paused,
    /// Paused by a breakpoint.
    Stopped(BreakpointHit),
    /// The run has come to an end by itself.
    Finished(Stop),
}

impl PlaybackState {
    pub fn is_paused(self) -> bool {
        matches!(self, Self::Paused | Self::Stopped(_))
    }
}

/// How a command has turned out.
#[derive(Debug)]
pub enum CommandOutcome {
    Opened(ProjectOrigin),
    Saved(PathBuf, Vec<Script>),
    Failed(StudioError),
    /// An edit is against the rules of the world.
    Refused(WorldError),
}

/// All that the window shows of one moment.
pub struct DriverSnapshot {
    /// The number of commands that it reflects.
    pub commands: u64,
    pub mode: PlaybackState,
    /// The tick that the timeline is on its way to.
    pub seeking: Option<u64>,
    pub tick: u64,
    pub first_tick: u64,
    pub last_tick: u64,
    pub funds: u64,
    pub built: u64,
    pub unfinished: u64,
    pub robots: u32,
    pub totals: Totals,
    pub world: Arc<WorldInstances>,
    pub selected: Option<(RobotId, RobotState)>,
    /// The script of the selected robot, or else of the first.
    pub script: Script,
    /// Every script that a robot runs.
    pub scripts: Vec<Script>,
    pub has_unsaved_site: bool,
    pub has_edits_ahead: bool,
    pub has_site_edits_after_start: bool,
}

impl DriverSnapshot {
    pub fn selected_id(&self) -> Option<RobotId> {
        self.selected.as_ref().map(|&(robot, _)| robot)
    }

    /// The line that the selected robot stopped at: that of its breakpoint, its action, or else its next op.
    pub fn current_line(&self) -> Option<u32> {
        let (robot, state) = self.selected.as_ref()?;
        if let PlaybackState::Stopped(hit) = self.mode
            && hit.robot == *robot
        {
            return Some(hit.line);
        }
        let (program, pc) = (self.script.program(), state.script_state.pc);
        let ended_tick =
            |&last: &_| matches!(program.ops[usize::from(last)], Op::Act(_) | Op::Turn | Op::Wait | Op::End);
        Some(program.line_of(pc.checked_sub(1).filter(ended_tick).unwrap_or(pc)))
    }
}

/// What has happened since the window last looked.
#[derive(Default)]
pub struct DriverUpdate {
    pub snapshot: Option<DriverSnapshot>,
    pub speech_update: SpeechUpdate,
    pub outcomes: Vec<CommandOutcome>,
}
