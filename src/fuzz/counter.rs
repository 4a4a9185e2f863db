//! Counting what one case exercises, cheaply enough to do it at every op.

use rbsc_runtime::program::{Action, BinaryOp, Op, Pc, Search, Sensor, StateValue, Type, UnaryOp};
use rbsc_runtime::{
    Event, EventKind, Failure, Outcome, RobotId, RobotState, RuntimeError, Script, SearchCounts, SearchEvent,
    Settings, Simulation, Watcher,
};

use crate::fuzz::Coverage;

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

/// Watches the reference run of one case.
pub(super) struct CoverageCounter<'a> {
    scripts: &'a [Script],
    /// The ops of all scripts, one script after another.
    ops: Vec<OpCount>,
    /// For each robot, where its script starts in `ops`.
    first_op: Vec<usize>,
    /// An estimate of the time taken, in ops.
    pub work: u64,
    robot_ticks: u64,
    outcomes: [u64; OUTCOMES.len()],
    errors: [u64; ERRORS.len()],
    overruns: u64,
    cut_expressions: u64,
    cut_texts: u64,
    giving_way: u64,
    searches: SearchCounts,
    long_runs: u64,
    threaded_runs: u64,
    field_seams: u64,
    pub edits: u64,
    pub added_robots: u64,
    pub pilot_commands: u64,
    pub piloted_sleepers: u64,
    pub table_checks: u64,
}

struct OpCount {
    op: Op,
    /// What one run of it adds to the work.
    cost: u64,
    runs: u64,
}

impl<'a> CoverageCounter<'a> {
    pub fn new(scripts: &'a [Script], [width, depth, _]: [u32; 3]) -> Self {
        let search_cost = 1 + u64::from(width) * u64::from(depth) / 2;
        let uncounted =
            |&op| OpCount { op, cost: if matches!(op, Op::Search(_)) { search_cost } else { 1 }, runs: 0 };
        Self {
            scripts,
            ops: scripts.iter().flat_map(|script| &script.program().ops).map(uncounted).collect(),
            first_op: Vec::new(),
            work: 0,
            robot_ticks: 0,
            outcomes: [0; _],
            errors: [0; _],
            overruns: 0,
            cut_expressions: 0,
            cut_texts: 0,
            giving_way: 0,
            searches: SearchCounts::default(),
            long_runs: 0,
            threaded_runs: 0,
            field_seams: 0,
            edits: 0,
            added_robots: 0,
            pilot_commands: 0,
            piloted_sleepers: 0,
            table_checks: 0,
        }
    }

    /// Looks up who runs which script.
    pub fn before_run(&mut self, simulation: &Simulation) {
        self.first_op.clear();
        for (robots, script) in simulation.script_groups() {
            let earlier = self.scripts.iter().take_while(|other| !other.is_same(script));
            self.first_op.resize(robots.end as usize, earlier.map(|it| it.program().ops.len()).sum());
        }
    }

    pub fn before_tick(&mut self, simulation: &Simulation) {
        self.robot_ticks += simulation.awake_robots() as u64;
    }

    pub fn note_robot(&mut self, robot: &RobotState) {
        self.cut_expressions += u64::from(!robot.script_state.numbers.is_empty());
        self.cut_texts += u64::from(!robot.script_state.texts.is_empty());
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

    pub fn note_unobserved_run(&mut self, ticks: u64, settings: Settings) {
        self.long_runs += u64::from(ticks >= 100);
        self.threaded_runs += u64::from(settings.threads.get() > 1);
    }

    /// Notes the searches of a native run that is about to be dropped. Most counts of several threads depend on
    /// their timing, and are left out so that a seed always gives the same ones.
    pub fn note_searches(&mut self, simulation: &Simulation) {
        let Settings { threads, eager, .. } = simulation.settings();
        if threads.get() == 1 {
            self.searches += simulation.search_counts();
        } else if eager {
            self.field_seams += simulation.search_counts()[SearchEvent::FieldSeam];
        }
    }

    pub fn add_to(self, coverage: &mut Coverage) {
        coverage.cases += 1;
        coverage.programs += self.scripts.len() as u64;
        coverage.robot_ticks += self.robot_ticks;
        every_op().for_each(|op| coverage.add("ops", op_name(op), 0));
        self.ops.iter().for_each(|count| coverage.add("ops", op_name(count.op), count.runs));
        self.searches.iter().for_each(|(event, count)| coverage.add("searches", event.name(), count));
        for (name, count) in ERRORS.into_iter().zip(self.errors) {
            coverage.add("errors", name, count);
        }
        let others = [
            (("runs", "unobserved_100_ticks"), self.long_runs),
            (("searches", SearchEvent::FieldSeam.name()), self.field_seams),
            (("runs", "on_threads"), self.threaded_runs),
            (("runs", "edits_between"), self.edits),
            (("runs", "added_robots"), self.added_robots),
            (("runs", "pilot_commands"), self.pilot_commands),
            (("runs", "piloted_sleepers"), self.piloted_sleepers),
            (("runs", "table_checks"), self.table_checks),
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

impl Watcher for CoverageCounter<'_> {
    fn op(&mut self, robot: RobotId, pc: Pc, _numbers: &[i32]) {
        let count = &mut self.ops[self.first_op[robot as usize] + usize::from(pc)];
        count.runs += 1;
        self.work += count.cost;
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
