//! A run at the command line. `rbsc` and the programs that it builds share this, and so their output.

use std::error::Error;
use std::io::{self, Write};

use rbsc_runtime::scene::Objective;
use rbsc_runtime::{Simulation, session};

use crate::display::{RunDisplay, headline};
use crate::ending::Ending;
use crate::expectations::CheckOutcome;
use crate::files::{OutputError, Stream, write_atomically};
use crate::inspect::{Recorder, explain, no_script_builds};
use crate::messages::{complain, fail};
use crate::options::RunOptions;
use crate::process::{Misuse, Status, catch_interrupt, is_interrupted, unless_closed};
use crate::report;
use crate::run::{Hook, RunLoop, RunPlan, conclude};

/// Runs a simulation to its end, and reports on it as the options ask.
///
/// An output that fails is reported, and costs no other.
pub fn run_to_end(
    simulation: &mut Simulation,
    goal: &Objective,
    options: &RunOptions,
    hooks: &mut [&mut dyn Hook],
) -> Status {
    catch_interrupt();
    let profile = options.inspect.profile.then(|| options.report_stream());
    let mut recorder = match Recorder::new(simulation, options.trace(), profile) {
        Ok(recorder) => recorder,
        Err(error) => {
            fail(error);
            return Status::BadOption;
        }
    };
    let plan = RunPlan::new(simulation, goal, options.limits.into());
    let may_show_bar = !recorder.uses_terminal() && !hooks.iter().any(|hook| hook.uses_terminal());
    let mut display =
        options.is_for_a_person().then(|| RunDisplay::new(simulation, plan, options, may_show_bar));
    let (mut run_loop, mut failures) = (RunLoop::new(simulation, plan), OutputFailures::default());

    let mut all_hooks: Vec<&mut dyn Hook> = display.iter_mut().map(|it| it as &mut dyn Hook).collect();
    all_hooks.push(&mut recorder);
    all_hooks.extend(hooks.iter_mut().map(|hook| &mut **hook as &mut dyn Hook));
    let ending = loop {
        match run_loop.run(simulation, &mut all_hooks) {
            Ok(ending) => break ending,
            Err(error) => failures.note(Err(error)),
        }
        all_hooks.iter_mut().for_each(|hook| hook.mute());
        let writes_file = all_hooks.iter().any(|hook| hook.writes_file());
        if goal.checks.is_empty() && !options.needs_the_end() && !writes_file {
            break Ending::Interrupted;
        }
    };

    // Files come first: a reader of the other output can keep it waiting until the process is killed.
    if let Some(path) = &options.save {
        failures.note(write_atomically(path, |file| file.write_all(&session::save(simulation))));
    }
    for hook in hooks {
        failures.note(hook.finish(simulation));
    }
    if options.json {
        let mut out = Stream::Stdout.buffered();
        failures.note(report::write_json(simulation, Some(ending), &mut out).and_then(|()| out.flush()));
    }
    let misses =
        conclude(simulation, ending, &goal.checks, display.as_mut().map(RunDisplay::last_words_listener));
    let has_lost_output = ending == Ending::Interrupted && !is_interrupted();
    if let Some(display) = &mut display {
        failures.note(display.sum_up(simulation, ending));
    } else if ending.is_premature() && !has_lost_output {
        complain(headline(simulation, ending));
    }
    if !has_lost_output {
        failures.note(recorder.finish(simulation));
        failures.note(write_diagnosis(simulation, ending, &run_loop, options));
    }

    let status = match misses {
        Err(unchecked) => {
            complain(unchecked);
            Status::Interrupted
        }
        Ok(misses) if misses.is_empty() => {
            if !goal.checks.is_empty() && options.is_for_a_person() {
                failures.note(Stream::Stdout.write_paragraph(&format!("{}\n", CheckOutcome::AllMet)));
            }
            Status::Fine
        }
        Ok(misses) => {
            misses.iter().for_each(|miss| complain(CheckOutcome::Missed(miss)));
            Status::Missed
        }
    };
    if failures.messages.is_empty() { status } else { Status::BadInput }
}

/// Reports the error that ends a command, and gives the status that it calls for.
pub fn fail_with(error: Box<dyn Error>) -> Status {
    let is_misuse = error.is::<Misuse>() || matches!(error.downcast_ref(), Some(OutputError::Conflict(..)));
    let status = fail(&error);
    if is_misuse { Status::BadOption } else { status }
}

fn write_diagnosis(
    simulation: &Simulation,
    ending: Ending,
    run_loop: &RunLoop,
    options: &RunOptions,
) -> io::Result<()> {
    // A run of fixed length with no reader is a measurement, and pays for nothing else.
    if options.limits.ticks.is_some() && !options.is_for_a_person() && ending != Ending::Stalled {
        return Ok(());
    }
    let is_remarkable = options.is_for_a_person() && matches!(ending, Ending::Asleep | Ending::Limit);
    let diagnosis = explain(simulation, ending, run_loop.recurrence())
        .or_else(|| no_script_builds(simulation).filter(|_| is_remarkable));
    diagnosis.map_or(Ok(()), |diagnosis| options.report_stream().write_paragraph(&format!("{diagnosis}\n")))
}

/// The outputs that have failed. A reader that has gone is no failure.
#[derive(Default)]
struct OutputFailures {
    messages: Vec<String>,
}

impl OutputFailures {
    /// Reports a failure, unless the same one has been.
    fn note(&mut self, written: io::Result<()>) {
        if let Err(error) = unless_closed(written)
            && !self.messages.contains(&error.to_string())
        {
            self.messages.push(error.to_string());
            fail(error);
        }
    }
}
