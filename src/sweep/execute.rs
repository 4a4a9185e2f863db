//! Doing the runs of a plan on all cores.

use std::any::Any;
use std::num::NonZeroUsize;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{OnceLock, mpsc};
use std::{io, thread};

use rbsc_console::{BatchLimit, Ending, Hook, RunLoop, RunPlan, conclude};
use rbsc_runtime::{Script, Settings, Simulation};

use super::plan::Combination;
use super::{FailureText, RunFailure, RunMetrics, SweepPlan, SweepRow};
use crate::scenario::{Job, Scenario};
use crate::{bytecode, codegen};

/// Does some runs of a plan, and hands over each row as its run ends.
///
/// The runs share the threads of `settings`. After Ctrl-C, or an error from `keep`, the rest are dropped.
pub fn execute(
    plan: &SweepPlan,
    runs: &[u32],
    settings: Settings,
    mut keep: impl FnMut(u32, SweepRow) -> io::Result<()>,
) -> io::Result<()> {
    // Whole runs in parallel scale best. Only threads that are left over go to the robots within a run.
    let workers = settings.threads.get().min(runs.len());
    let threads = NonZeroUsize::new(settings.threads.get() / workers.max(1)).unwrap_or(NonZeroUsize::MIN);
    let executor = &RunExecutor::new(plan, Settings { threads, ..settings });
    let next = &AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, rows) = mpsc::sync_channel(workers * BACKLOG);
        let start = |sender: mpsc::SyncSender<_>| {
            thread::Builder::new().spawn_scoped(scope, move || {
                while let Some(&run) = runs.get(next.fetch_add(1, Ordering::Relaxed))
                    && let Some(row) = executor.row(run)
                    && sender.send((run, row)).is_ok()
                {}
            })
        };
        std::iter::repeat_n(sender, workers)
            .try_for_each(|sender| start(sender).map(drop))
            .and_then(|()| rows.into_iter().try_for_each(|(run, row)| keep(run, row)))
            .inspect_err(|_| executor.is_cancelled.store(true, Ordering::Relaxed))
    })
}

/// How many rows a worker may be ahead of their writing.
const BACKLOG: usize = 64;

/// Each scenario is parsed and each script compiled once, by the first run that needs it.
struct RunExecutor<'a> {
    plan: &'a SweepPlan,
    settings: Settings,
    scenarios: Vec<OnceLock<Result<Scenario, FailureText>>>,
    scripts: Vec<OnceLock<Result<Script, FailureText>>>,
    is_cancelled: AtomicBool,
}

impl<'a> RunExecutor<'a> {
    fn new(plan: &'a SweepPlan, settings: Settings) -> Self {
        Self {
            plan,
            settings,
            scenarios: vec![OnceLock::new(); plan.worlds.len()],
            scripts: vec![OnceLock::new(); plan.scripts.len()],
            is_cancelled: AtomicBool::new(false),
        }
    }

    /// The row of a run, unless it is interrupted.
    fn row(&self, run: u32) -> Option<SweepRow> {
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| self.run(self.plan.combination(run))));
        outcome.unwrap_or_else(|panic| Err(RunFailure::Panic(panic_message(&*panic)).into())).transpose()
    }

    fn run(&self, combination: Combination) -> Result<Option<RunMetrics>, FailureText> {
        let Combination { world, script, robots, presets } = combination;
        let mut scenario = self.scenario(world)?;
        let scripts = match script {
            Some(script) => {
                scenario.use_one_script();
                vec![self.script(script)?]
            }
            None => {
                self.plan.worlds[world].scripts.iter().map(|&it| self.script(it)).collect::<Result<_, _>>()?
            }
        };
        let programs = scripts.iter().map(|script| script.program().clone()).collect();

        let Job { scenario, .. } =
            Job::new(scenario, programs).adjusted(robots, &presets).map_err(RunFailure::Input)?;
        let mut simulation =
            scenario.start(&scripts, self.settings).map_err(|error| RunFailure::Input(error.into()))?;

        let goal = &scenario.scene.goal;
        let ending = RunLoop::new(&simulation, RunPlan::new(&simulation, goal, self.plan.limits))
            .run(&mut simulation, &mut [&mut CancelHook(&self.is_cancelled)])
            .map_err(RunFailure::Hook)?;
        match conclude(&simulation, ending, &goal.checks, None) {
            Ok(misses) if ending != Ending::Interrupted => {
                Ok(Some(RunMetrics::new(&simulation, ending, misses.len() as u64)))
            }
            _ => Ok(None),
        }
    }

    fn scenario(&self, index: usize) -> Result<Scenario, FailureText> {
        let parse = || {
            let source = self.plan.worlds[index].scenario.source()?;
            Ok(Scenario::parse(source).map_err(|error| RunFailure::Input(error.into()))?)
        };
        self.scenarios[index].get_or_init(parse).clone()
    }

    fn script(&self, index: usize) -> Result<Script, FailureText> {
        let compile = || {
            let source = self.plan.scripts[index].source()?;
            let program = bytecode::compile(&source).map_err(|error| RunFailure::Input(error.into()))?;
            codegen::load(program, self.settings.engine)
                .map_err(|cause| RunFailure::Codegen { script: source.name, cause }.into())
        };
        self.scripts[index].get_or_init(compile).clone()
    }
}

fn panic_message(panic: &(dyn Any + Send)) -> Option<String> {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or_else(|| panic.downcast_ref().copied()).map(String::from)
}

/// Ends a run whose row is no longer wanted.
struct CancelHook<'a>(&'a AtomicBool);

impl Hook for CancelHook<'_> {
    fn between(&mut self, _simulation: &Simulation) -> io::Result<BatchLimit> {
        Ok(if self.0.load(Ordering::Relaxed) {
            BatchLimit::End(Ending::Interrupted)
        } else {
            BatchLimit::Any
        })
    }
}
