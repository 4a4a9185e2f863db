//! A run that ends as stuck would never have done anything new.

use std::collections::HashSet;

use fastrand::Rng;
use rbsc::scenario::Scenario;
use rbsc::source::Source;
use rbsc::{bytecode, codegen};
use rbsc_console::{Ending, RunLimits, RunLoop, RunPlan};
use rbsc_runtime::scene::Objective;
use rbsc_runtime::{Engine, EventKind, Settings, Simulation, Until};

const LIMIT: u64 = 1200;

/// Three robots, each with a script of its own, close to one another and to a stack and an order.
const WORLD: &str = "size = [4, 3, 1]
cells = [{ stack = 'heavy', units = 3, at = [0, 2, 0] }, { order = 'pillar', at = [3, 2, 0] }]
robots = [
    { at = [0, 1, 0], script = 'a' },
    { at = [2, 1, 0], script = 'b', dir = 'west' },
    { at = [3, 0, 0], script = 'c' },
]";

/// Counts that stay out of sight, and each way in which one can come to matter after the first look.
const STATEMENTS: &[&str] = &[
    "wait",
    "wait",
    "step",
    "get",
    "put",
    "go",
    "turn RIGHT",
    "turn BACK",
    "ok = find(MATERIAL)",
    "ok = find(ORDER)",
    "ok = move_to(1, 1, 0)",
    "print check(FRONT)",
    "if check(FRONT) == CELL_ROBOT then n = n + 1",
    "n = n + 1",
    "n = n + 1",
    "n = (n + 1) % 7",
    "mem[3] = mem[3] + 1",
    "m = n / 400",
    "m = mem[3] / 400",
    "mem[3] = n / 400",
    "mem[m * 64] = 1",
    "mem[0 + n / 400 * 64] = 1",
    "k = mem[m * 64]",
    "k = 1 / (m - 1)",
    "k = check(FRONT + m * 9)",
    "k = move_to(m, 0, 0)",
    "turn NORTH + m % 4",
    "print m",
    "if m then end",
    "if units == 2 then print n",
];

fn start(sources: &[String], settings: Settings) -> Simulation {
    let load = |text: &String| {
        codegen::load(bytecode::compile(&Source::new("a.bas", text.clone())).unwrap(), settings.engine)
            .unwrap()
    };
    let scripts: Vec<_> = sources.iter().map(load).collect();
    let mut simulation =
        Scenario::parse(Source::new("a.toml", WORLD)).unwrap().start(&scripts, settings).unwrap();
    simulation.keep_events(usize::MAX);
    simulation
}

fn run_to_end(simulation: &mut Simulation) -> Ending {
    let plan = RunPlan::new(
        simulation,
        &Objective::default(),
        RunLimits { max_ticks: Some(LIMIT), ..RunLimits::default() },
    );
    RunLoop::new(simulation, plan).run(simulation, &mut []).unwrap()
}

fn prints_and_errors(simulation: &mut Simulation) -> HashSet<(u32, EventKind)> {
    let events = simulation.take_events().into_iter().filter(|event| event.kind != EventKind::Overrun);
    events.map(|event| (event.robot, event.kind)).collect()
}

/// The robots that are awake, and the unfinished parts.
fn milestones(simulation: &Simulation) -> impl PartialEq + std::fmt::Debug + use<> {
    let parts = simulation.world().terrain().contents().filter(|(_, cell)| cell.unfinished().is_some());
    (simulation.awake_robots(), parts.collect::<Vec<_>>())
}

/// Runs to the end, and if that is `stuck`, far beyond it.
fn checked_ending(sources: &[String]) -> (Ending, u64) {
    let mut simulation = start(sources, Settings::new(Engine::Interp));
    let (ending, tick) = (run_to_end(&mut simulation), simulation.tick());
    if ending == Ending::Stuck {
        let (seen, before) = (prints_and_errors(&mut simulation), milestones(&simulation));
        simulation.run(2 * LIMIT, Until::Asleep);
        assert_eq!(milestones(&simulation), before, "{sources:#?}");
        assert!(prints_and_errors(&mut simulation).is_subset(&seen), "{sources:#?}");
    }
    (ending, tick)
}

#[test]
fn random_runs_that_end_as_stuck_do_nothing_new() {
    let (mut random, mut stuck) = (Rng::with_seed(12), 0);
    for case in 0..300 {
        let mut script = || {
            let lines = (0..random.usize(1..6)).map(|_| STATEMENTS[random.usize(..STATEMENTS.len())]);
            lines.chain(["wait"]).collect::<Vec<_>>().join("\n")
        };
        let sources = [script(), script(), script()];
        let ending = checked_ending(&sources);
        stuck += usize::from(ending.0 == Ending::Stuck);
        if case % 10 == 0 {
            let settings = Settings { threads: 2.try_into().unwrap(), eager: true, engine: Engine::Jit };
            let mut native = start(&sources, settings);
            assert_eq!((run_to_end(&mut native), native.tick()), ending, "{sources:#?}");
        }
    }
    assert!((100..280).contains(&stuck), "{stuck} were stuck");
}

#[test]
fn a_count_is_followed_wherever_it_can_come_to_matter() {
    for effect in STATEMENTS.iter().skip_while(|statement| !statement.starts_with("mem[m")) {
        for count in ["n = n + 1\nm = n / 400", "mem[3] = mem[3] + 1\nn = mem[3]\nm = n / 400"] {
            let sources = [format!("{count}\n{effect}\ngo"), "put".into(), "end".into()];
            let can_matter = !effect.contains("units == 2");
            assert_eq!(checked_ending(&sources).1 > 400, can_matter, "{effect}");
        }
    }
}

#[test]
fn plain_mistakes_are_proved_at_the_first_look() {
    for script in [
        "go",
        "step\ntries = tries + 1",
        "*on\nstep\nn = n + 1\nif check(FRONT) != ORDER then goto *on\nprint n",
        "if check(FRONT) == ORDER then put\nmem[0] = mem[0] + 1",
        "print \"hello\"",
        "get\nput",
        "turn LEFT",
    ] {
        let (ending, tick) = checked_ending(&[script.into(), "end".into(), "end".into()]);
        assert!(ending == Ending::Stuck && tick < 300, "{script}: {ending:?} at {tick}");
    }
}

#[test]
fn robots_need_no_common_period() {
    let sources = [101, 103, 107].map(|period| format!("n = (n + 1) % {period}\nif n then wait else go"));
    assert_eq!(checked_ending(&sources), (Ending::Stuck, 256 + 107));
}

#[test]
fn a_patrol_or_a_computation_is_not_stuck() {
    for script in ["step\nturn BACK", "x = x * 3 + 1", "n = n + 1\nturn LEFT"] {
        assert_eq!(checked_ending(&["end".into(), script.into(), "wait".into()]), (Ending::Limit, LIMIT));
    }
}
