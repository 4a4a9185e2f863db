//! Running ticks under watch, for `--trace` and `--profile`.

use std::io;

use rbsc_runtime::program::{Action, Op, Pc};
use rbsc_runtime::{Outcome, Query, RobotId, RuntimeError, Simulation, Target, Until, Watcher};

use crate::files::Stream;
use crate::inspect::profile::Profile;
use crate::inspect::trace::{Trace, TraceSettings};
use crate::run::Hook;

/// `--trace` names a robot that the world lacks.
#[derive(Debug, thiserror::Error)]
pub(crate) struct NoSuchRobot {
    pub robot: RobotId,
    pub count: u32,
}

/// Takes over the ticks of a run, if a trace or a profile is wanted.
pub(crate) struct Recorder {
    trace: Option<Trace>,
    profile: Option<(Profile, Stream)>,
}

impl Recorder {
    /// `profile` is where the profile goes, if one is wanted.
    pub fn new(
        simulation: &Simulation,
        trace: Option<TraceSettings>,
        profile: Option<Stream>,
    ) -> Result<Self, NoSuchRobot> {
        let count = simulation.robot_count();
        if let Some(robot) = trace.and_then(|trace| trace.robot).filter(|&robot| robot >= count) {
            return Err(NoSuchRobot { robot, count });
        }
        Ok(Self {
            trace: trace.map(|settings| Trace::new(simulation, settings)),
            profile: profile.map(|stream| (Profile::new(simulation), stream)),
        })
    }
}

impl Hook for Recorder {
    fn run_batch(&mut self, simulation: &mut Simulation, ticks: u64, until: Until) -> io::Result<bool> {
        for _ in 0..ticks {
            match (&mut self.trace, &mut self.profile) {
                (None, None) => return Ok(false),
                (None, Some((profile, _))) => simulation.tick_watched(profile),
                (Some(trace), Some((profile, _))) => {
                    simulation.tick_watched(&mut TraceAndProfile(trace, profile))
                }
                (Some(trace), None) => match trace.only_robot() {
                    Some(robot) => simulation.tick_watching(robot, trace),
                    None => simulation.tick_watched(trace),
                },
            }
            self.trace.as_mut().map_or(Ok(()), |trace| trace.write_tick(simulation))?;
            // What the tick printed is shown between batches, and belongs under the tick's trace.
            let has_news = self.trace.is_some() && simulation.has_events();
            if has_news || simulation.stop(until).is_some() {
                break;
            }
        }
        self.trace.as_mut().map_or(Ok(()), Trace::flush)?;
        Ok(true)
    }

    fn finish(&mut self, _simulation: &Simulation) -> io::Result<()> {
        self.profile.as_ref().map_or(Ok(()), |(profile, stream)| stream.write_paragraph(&profile.to_string()))
    }

    fn mute(&mut self) {
        self.trace = None;
    }

    fn uses_terminal(&self) -> bool {
        self.trace.is_some()
    }
}

struct TraceAndProfile<'a>(&'a mut Trace, &'a mut Profile);

macro_rules! tell_both {
    ($($method:ident($($argument:ident: $type:ty),*);)*) => {$(
        #[inline]
        fn $method(&mut self, $($argument: $type),*) {
            self.0.$method($($argument),*);
            self.1.$method($($argument),*);
        }
    )*};
}

impl Watcher for TraceAndProfile<'_> {
    tell_both! {
        op(robot: RobotId, pc: Pc, numbers: &[i32]);
        searched(robot: RobotId, pc: Pc, query: Query, found: Option<Target>);
        printed(robot: RobotId, pc: Pc, line: &str);
        erred(robot: RobotId, pc: Pc, error: RuntimeError);
        yielded(robot: RobotId, pc: Pc, op: Op);
        overran(robot: RobotId, pc: Pc);
        acted(robot: RobotId, action: Action, outcome: Outcome);
    }
}
