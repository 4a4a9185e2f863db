//! Telling differences, and shrinking the cases that show them.

use rbsc_runtime::value::{Material, Part};
use rbsc_runtime::{Cell, Engine, Point, RuntimeError, Script, Settings, Simulation, Until};

use crate::bytecode;
use crate::fuzz::difference::{Difference, first_difference};
use crate::fuzz::lockstep::check;
use crate::fuzz::{CaseFault, Coverage, FuzzCase, FuzzFinding, Step, generate, shrink};
use crate::source::Source;

fn start(case: &FuzzCase) -> Option<Simulation> {
    let compile = |text| bytecode::compile(&Source::new("test.bas", text)).ok().map(Script::interpreted);
    let scripts: Vec<_> = case.scripts.iter().map(compile).collect::<Option<_>>()?;
    case.scene.start(&scripts, Settings::new(Engine::Interp)).ok()
}

/// Stands in for a fault of the engines.
fn divides_by_zero(case: &FuzzCase) -> bool {
    start(case).is_some_and(|mut simulation| {
        simulation.run(case.plan.ticks(), Until::Asleep);
        let error_of = |robot| simulation.robot(robot).script_state.last_error;
        (0..simulation.robot_count()).any(|robot| error_of(robot) == Some(RuntimeError::DivisionByZero))
    })
}

#[test]
fn a_case_shrinks_to_what_its_fault_needs() {
    let is_small = |case: &FuzzCase| case.scene.robots.len() < 12 && case.scene.size[0] < 20;
    for case in
        (0..).map(|seed| generate(seed, None)).filter(|it| is_small(it) && divides_by_zero(it)).take(4)
    {
        let shrunk = shrink(case, divides_by_zero);
        assert!(divides_by_zero(&shrunk));
        assert_eq!((shrunk.scene.robots.len(), shrunk.plan.steps.as_slice()), (1, &[Step::Run(1)][..]));
        assert!(matches!(&shrunk.scripts[..], [script] if script.len() < 24), "{:?}", shrunk.scripts);
        assert!(shrunk.scene.cells.len() <= 1);
    }
}

/// Whether a case adds a robot and pilots one. Stands in for a fault that needs both.
fn adds_and_pilots(case: &FuzzCase) -> bool {
    let mut coverage = Coverage::default();
    check(case, &mut coverage).is_ok()
        && ["added_robots", "pilot_commands"].iter().all(|&name| coverage.groups["runs"][name] > 0)
}

#[test]
fn a_case_that_adds_and_pilots_robots_shrinks_and_replays() {
    let cases = (0..).map(|seed| generate(seed, None));
    let is_small = |case: &FuzzCase| case.scene.robots.len() < 4 && case.scripts.len() > 1;
    let case = cases.filter(is_small).find(adds_and_pilots).unwrap();
    let shrunk = shrink(case, adds_and_pilots);
    let steps = &shrunk.plan.steps[..];
    assert!(
        matches!(steps, [Step::Add(_, 0), Step::Pilot(0, _)] | [Step::Pilot(0, _), Step::Add(_, 0)]),
        "{steps:?}"
    );

    let parent = tempfile::tempdir().unwrap();
    let folder = FuzzFinding { case: shrunk, fault: CaseFault::Hang }.write(parent.path(), "name").unwrap();
    let mut coverage = Coverage::default();
    assert_eq!(check(&FuzzCase::read(&folder.join("case.json")).unwrap(), &mut coverage), Ok(()));
    let runs = &coverage.groups["runs"];
    assert_eq!([runs["added_robots"], runs["pilot_commands"]], [1, 1]);
}

#[test]
fn a_difference_names_its_robot_and_field() {
    let mut case = generate(0, Some("count = mem[0]\nwait"));
    case.scene = crate::scenario::Scenario::site().scene;
    case.scene.populate(2.try_into().unwrap());
    let reference = start(&case).unwrap();
    let named = |edit: &dyn Fn(&mut Simulation)| {
        let mut other = reference.clone();
        edit(&mut other);
        first_difference(&reference, &other).map(|Difference { robot, field, .. }| (robot, field))
    };
    let with_machine = |edit: fn(&mut rbsc_runtime::ScriptState)| {
        named(&|other| {
            let mut script_state = other.robot(1).script_state;
            edit(&mut script_state);
            other.set_script_state(1, script_state).unwrap();
        })
    };
    assert_eq!(named(&|_| {}), None);
    assert_eq!(with_machine(|it| it.variables[0] = 1), Some((Some(1), "variable count".into())));
    assert_eq!(with_machine(|it| it.mem[63] = 1), Some((Some(1), "mem[63]".into())));
    assert_eq!(with_machine(|it| it.overruns = 1), Some((Some(1), "overruns".into())));
    assert_eq!(named(&|it| it.set_log(0, vec![String::new()]).unwrap()), Some((Some(0), "log".into())));
    assert_eq!(named(&|it| it.assign(0, Some(Material::Tensile), None)), Some((Some(0), "material".into())));
    assert_eq!(
        named(&|it| it.set_progress(0, rbsc_runtime::Achievement { funds: 50, ..Default::default() })),
        Some((None, "funds".into()))
    );
    let build = |it: &mut Simulation| it.set_cell(Point::new(0, 0, 3), Cell::Order(Part::Wall)).unwrap();
    assert_eq!(named(&build), Some((None, "cell (0, 0, 3)".into())));
}
