//! A run at the command line. `rbsc` and the programs that it builds share this, and so their output.

mod narrator;

mod summary;

use std::io::{self, BufWriter, Write};

use crate::inspect::{Recorder, Sentry};
use crate::printable::printable;
use crate::report;
use crate::run::{
    Course, Ending, Hook, RunOptions, Status, catch_interrupt, complain, fail, is_interrupted, unless_closed,
    write_atomically,
};
use crate::scene::Goal;
use crate::session;
use crate::simulation::Simulation;
use narrator::Narrator;

/// Runs a simulation to its end, and reports on it as the options ask.
pub fn run(
    simulation: &mut Simulation,
    goal: &Goal,
    options: &RunOptions,
    hooks: &mut [&mut dyn Hook],
) -> io::Result<Status> {
    catch_interrupt();
    let mut recorder = match Recorder::new(simulation, options) {
        Ok(recorder) => recorder,
        Err(error) => {
            fail(error);
            return Ok(Status::BadOption);
        }
    };
    let mut sentry = Sentry::new(simulation, goal, options);
    let mut all_hooks: Vec<&mut dyn Hook> = vec![&mut recorder, &mut sentry];
    all_hooks.extend(hooks.iter_mut().map(|hook| &mut **hook as &mut dyn Hook));
    let course = Course::new(simulation, goal, options.ticks);
    let may_show_bar = !all_hooks.iter().any(|hook| hook.uses_terminal());
    let mut narrator =
        options.is_for_a_person().then(|| Narrator::new(simulation, course, options, may_show_bar));
    if let Some(narrator) = &mut narrator {
        all_hooks.insert(0, narrator);
    }
    let hooks = &mut all_hooks[..];
    let mut ending = course.run(simulation, hooks)?;
    let has_lost_reader = ending == Ending::Interrupted && !is_interrupted();
    if has_lost_reader && is_outcome_needed(goal, options, hooks) {
        hooks.iter_mut().for_each(|hook| hook.mute());
        ending = course.run(simulation, hooks)?;
    }
    if let Some(path) = &options.save {
        write_atomically(path, |file| file.write_all(&session::save(simulation)))?;
    }
    // Every hook gets its turn, so that a closed pipe does not cost another one its file.
    let finished: Vec<_> = hooks.iter_mut().map(|hook| hook.finish(simulation, ending)).collect();
    finished.into_iter().try_for_each(unless_closed)?;
    if options.json {
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        unless_closed(report::write_json(simulation, &mut out).and_then(|()| out.flush()))?;
    }
    if ending == Ending::Interrupted && !goal.checks.is_empty() {
        complain("The run was cut short, so what the scenario expects is not checked.");
        return Ok(Status::Interrupted);
    }
    let misses = report::misses(simulation, &goal.checks);
    for miss in &misses {
        complain(format_args!("missed: {}", printable(miss)));
    }
    if misses.is_empty() && !goal.checks.is_empty() && options.is_for_a_person() {
        unless_closed(writeln!(io::stdout(), "\nThe outcome is as the scenario expects."))?;
    }
    Ok(if misses.is_empty() { Status::Fine } else { Status::Missed })
}

/// Whether more than a commentary depends on how the run ends.
fn is_outcome_needed(goal: &Goal, options: &RunOptions, hooks: &[&mut dyn Hook]) -> bool {
    !goal.checks.is_empty()
        || options.json
        || options.save.is_some()
        || hooks.iter().any(|hook| hook.writes_file())
}
