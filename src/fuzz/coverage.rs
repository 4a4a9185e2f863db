//! What cases have exercised, so that a weak generator shows.

use std::collections::BTreeMap;

use rbsc_runtime::program::{Action, BinaryOp, Op, Pc, Search, Sensor, StateValue, Type, UnaryOp};
use rbsc_runtime::{
    Event, EventKind, Failure, Outcome, RobotId, RobotState, RuntimeError, Script, Simulation, Watcher,
};
use serde::{Deserialize, Serialize};

/// How much has been run, and how often each thing has happened. Every count adds up over cases.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coverage {
    /// The cases checked.
    pub cases: u64,
    /// The programs compiled.
    pub programs: u64,
    /// The ticks of awake robots in the reference run, each of which was compared.
    pub robot_ticks: u64,
    /// The counts, by group and name. Something that could have happened and has not counts 0.
    #[serde(rename = "coverage")]
    pub groups: BTreeMap<String, BTreeMap<String, u64>>,
}

const ERRORS: [&str; 6] = [
    "division_by_zero",
    "memory_index",
    "invalid_direction",
    "invalid_find_target",
    "call_stack_overflow",
    "return_without_gosub",
];

/// The group and name of each outcome that is counted, in the order of [`outcome_index`].
const OUTCOMES: [(&str, &str); 13] = [
    ("go", "moved"),
    ("go", "arrived"),
    ("go", "no_target"),
    ("go", "no_walk"),
    ("go", "route_cut"),
    ("go", "robot_in_the_way"),
    ("conflicts", "cell_taken"),
    ("conflicts", "overtaken"),
    ("actions", "stepped"),
    ("actions", "took"),
    ("actions", "built"),
    ("actions", "added_or_dropped"),
    ("actions", "failed"),
];

impl Coverage {
    /// What could have happened and has not, each as `group.name`.
    pub fn missing(&self) -> Vec<String> {
        self.counts()
            .filter(|&(.., count)| count == 0)
            .map(|(group, name, _)| format!("{group}.{name}"))
            .collect()
    }

    /// Adds the counts of other cases.
    pub fn merge(&mut self, other: &Self) {
        self.cases += other.cases;
        self.programs += other.programs;
        self.robot_ticks += other.robot_ticks;
        other.counts().for_each(|(group, name, count)| self.add(group, name, count));
    }

    fn counts(&self) -> impl Iterator<Item = (&str, &str, u64)> {
        self.groups
            .iter()
            .flat_map(|(group, counts)| counts.iter().map(move |(name, &count)| (&**group, &**name, count)))
    }

    pub(super) fn add(&mut self, group: &str, name: &str, count: u64) {
        *self.groups.entry(group.into()).or_default().entry(name.into()).or_default() += count;
    }
}

/// Watches the reference run of one case.
pub(super) struct Tally<'a> {
    scripts: &'a [Script],
    /// For each script, how often each of its ops has run.
    runs: Vec<Vec<u64>>,
    script_of: Vec<usize>,
    /// What a search may cost, in ops.
    search_cost: u64,
    /// An estimate of the time taken, in ops.
    pub work: u64,
    robot_ticks: u64,
    outcomes: [u64; OUTCOMES.len()],
    errors: [u64; ERRORS.len()],
    overruns: u64,
    cut_expressions: u64,
    cut_texts: u64,
    giving_way: u64,
}

impl<'a> Tally<'a> {
    pub fn new(scripts: &'a [Script], [width, depth, _]: [u32; 3]) -> Self {
        Self {
            scripts,
            runs: scripts.iter().map(|script| vec![0; script.program().ops.len()]).collect(),
            script_of: Vec::new(),
            search_cost: u64::from(width) * u64::from(depth) / 2,
            work: 0,
            robot_ticks: 0,
            outcomes: [0; _],
            errors: [0; _],
            overruns: 0,
            cut_expressions: 0,
            cut_texts: 0,
            giving_way: 0,
        }
    }

    /// Looks up who runs which script.
    pub fn before_run(&mut self, simulation: &Simulation) {
        self.script_of.clear();
        for (robots, script) in simulation.crews() {
            let index = self.scripts.iter().position(|other| other.is_same(script)).unwrap_or_default();
            self.script_of.resize(robots.end as usize, index);
        }
    }

    pub fn before_tick(&mut self, simulation: &Simulation) {
        self.robot_ticks += simulation.awake_robots() as u64;
    }

    pub fn note_robot(&mut self, robot: &RobotState) {
        self.cut_expressions += u64::from(!robot.machine.numbers.is_empty());
        self.cut_texts += u64::from(!robot.machine.texts.is_empty());
        self.giving_way += u64::from(robot.navigation.sidesteps > 0);
        self.work += 8 * robot.log.len() as u64;
    }

    pub fn note_event(&mut self, event: &Event) {
        self.work += 16;
        match &event.kind {
            EventKind::Error(error) => self.errors[error_index(*error)] += u64::from(event.count),
            EventKind::Print(line) => self.work += line.len() as u64 * u64::from(event.count),
            EventKind::Overrun => {}
        }
    }

    pub fn add_to(self, coverage: &mut Coverage) {
        coverage.cases += 1;
        coverage.programs += self.scripts.len() as u64;
        coverage.robot_ticks += self.robot_ticks;
        every_op().for_each(|op| coverage.add("ops", op_name(op), 0));
        for (script, runs) in self.scripts.iter().zip(self.runs) {
            for (&op, count) in script.program().ops.iter().zip(runs).filter(|&(_, count)| count > 0) {
                coverage.add("ops", op_name(op), count);
            }
        }
        for (name, count) in ERRORS.into_iter().zip(self.errors) {
            coverage.add("errors", name, count);
        }
        let others = [
            (("cuts", "all"), self.overruns),
            (("cuts", "mid_expression"), self.cut_expressions),
            (("cuts", "mid_print"), self.cut_texts),
            (("conflicts", "giving_way"), self.giving_way),
        ];
        for ((group, name), count) in OUTCOMES.into_iter().zip(self.outcomes).chain(others) {
            coverage.add(group, name, count);
        }
    }
}

impl Watcher for Tally<'_> {
    fn op(&mut self, robot: RobotId, pc: Pc, _numbers: &[i32]) {
        let (script, pc) = (self.script_of[robot as usize], usize::from(pc));
        self.runs[script][pc] += 1;
        let searches = matches!(self.scripts[script].program().ops[pc], Op::Search(_));
        self.work += if searches { self.search_cost } else { 1 };
    }

    fn overran(&mut self, _robot: RobotId, _pc: Pc) {
        self.overruns += 1;
    }

    fn acted(&mut self, _robot: RobotId, action: Action, outcome: Outcome) {
        self.outcomes[outcome_index(action, outcome)] += 1;
    }
}

fn outcome_index(action: Action, outcome: Outcome) -> usize {
    match (action, outcome) {
        (Action::Go, Outcome::Moved) => 0,
        (_, Outcome::Arrived) => 1,
        (_, Outcome::Failed(Failure::NoTarget)) => 2,
        (_, Outcome::Failed(Failure::NoWalk)) => 3,
        (_, Outcome::Failed(Failure::RouteCut)) => 4,
        (Action::Go, Outcome::Failed(Failure::RobotInTheWay(_))) => 5,
        (_, Outcome::Failed(Failure::RobotInTheWay(_))) => 6,
        (_, Outcome::Failed(Failure::Overtaken)) => 7,
        (_, Outcome::Moved) => 8,
        (_, Outcome::Took(_)) => 9,
        (_, Outcome::Built(_)) => 10,
        (_, Outcome::Added(_) | Outcome::Dropped(_)) => 11,
        (_, Outcome::Failed(_)) => 12,
    }
}

fn error_index(error: RuntimeError) -> usize {
    match error {
        RuntimeError::DivisionByZero => 0,
        RuntimeError::MemoryIndex(_) => 1,
        RuntimeError::InvalidDirection(_) => 2,
        RuntimeError::InvalidFindTarget(_) => 3,
        RuntimeError::CallStackOverflow => 4,
        RuntimeError::ReturnWithoutGosub => 5,
    }
}

fn op_name(op: Op) -> &'static str {
    match op {
        Op::State(value) => value.name(),
        Op::Unary(operator) => operator.name(),
        Op::Binary(operator) => operator.name(),
        Op::Sense(sensor) => sensor.name(),
        Op::Search(search) => search.name(),
        Op::Act(action) => action.name(),
        _ => op.into(),
    }
}

/// One op for each name.
fn every_op() -> impl Iterator<Item = Op> {
    let data = [Op::Push(0), Op::PushText(0), Op::Load(0), Op::Store(0), Op::LoadMem, Op::StoreMem];
    let text = [Op::Concat(Type::Text, Type::Text), Op::Print(Type::Text)];
    let flow = [Op::Jump(0), Op::JumpIfZero(0), Op::Gosub(0), Op::Return, Op::Turn, Op::Wait, Op::End];
    (data.into_iter().chain(text).chain(flow))
        .chain(StateValue::ALL.iter().copied().map(Op::State))
        .chain(UnaryOp::ALL.iter().copied().map(Op::Unary))
        .chain(BinaryOp::ALL.iter().copied().map(Op::Binary))
        .chain(Sensor::ALL.iter().copied().map(Op::Sense))
        .chain(Search::ALL.iter().copied().map(Op::Search))
        .chain(Action::ALL.iter().copied().map(Op::Act))
}
