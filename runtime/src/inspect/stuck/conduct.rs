//! What one robot has been seen to do, and whether that is getting it anywhere.

use crate::engine::Query;
use crate::inspect::stuck::traits::Traits;
use crate::program::{Action, Pc};
use crate::robot::{Body, Failure, Outcome, RobotId, RuntimeError};
use crate::simulation::Glance;
use crate::world::{Grid, Point};

/// A failure is no accident once it has happened this often.
const HABIT: u32 = 3;

/// The most troubles that are kept for a robot. A rare one makes way for a new one.
const MAX_TROUBLES: usize = 8;

/// Giving way takes a jammed robot about half as far from where it is stopped.
const JAM_RADIUS: u32 = 16;

/// Something that goes wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mishap {
    Search(Query),
    /// An action fails, and no robot is to blame.
    Action(Action, Failure),
    Blocked(Action, RobotId, Point),
    Error(RuntimeError),
}

/// A mishap at one op.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trouble {
    pub pc: Pc,
    pub mishap: Mishap,
    pub count: u32,
    /// The robot, just after the first time.
    pub body: Body,
}

/// How a robot is getting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    /// It does something new: it computes, hauls or gets somewhere.
    Busy,
    /// It walks the same round again and again, as it may be meant to.
    Patrolling,
    Stuck,
}

/// Hashes of a robot's state.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Fingerprint {
    /// The variables that can affect what it does.
    steering: u64,
    /// The other variables.
    bookkeeping: u64,
    /// The rest.
    situation: u64,
}

/// What holds of the rounds that a robot's state has gone through.
#[derive(Clone, Copy, Default)]
struct Rounds {
    exist: bool,
    include_bookkeeping: bool,
    include_hauling: bool,
}

pub(super) struct Conduct {
    pub robot: RobotId,
    pub troubles: Vec<Trouble>,
    pub has_moved: bool,
    pub has_hauled: bool,
    pub has_arrived: bool,
    /// Whether a variable that can affect what it does has changed.
    pub has_steered: bool,
    has_counted: bool,
    failed_goes: u32,
    /// The lowest and the highest op that it has run.
    pub span: (Pc, Pc),
    /// The lowest action, `turn` or `wait` that it has run.
    pub first_command: Option<Pc>,
    /// Where its last search led.
    pub destination: Option<Point>,
    start: Point,
    distance: u32,
    /// A hash of the units that it has moved, which is 0 again once all are back.
    haulage: u64,
    /// The state that later ones are compared with. Moving it on at each power of two finds any round.
    landmark: Fingerprint,
    has_hauled_since_landmark: bool,
    /// Since the landmark, and between the two before.
    rounds: [Rounds; 2],
}

impl Conduct {
    pub fn new(robot: RobotId, glance: &Glance, traits: &Traits, grid: &Grid) -> Self {
        Self {
            robot,
            troubles: Vec::new(),
            has_moved: false,
            has_hauled: false,
            has_arrived: false,
            has_steered: false,
            has_counted: false,
            failed_goes: 0,
            span: (Pc::MAX, 0),
            first_command: None,
            destination: None,
            start: grid.point(glance.body.spot),
            distance: 0,
            haulage: 0,
            landmark: Fingerprint::of(glance, traits, 0),
            has_hauled_since_landmark: false,
            rounds: Default::default(),
        }
    }

    pub fn note_mishap(&mut self, pc: Pc, mishap: Mishap, count: u32, body: &Body) {
        if let Some(known) = self.troubles.iter_mut().find(|it| it.pc == pc && it.mishap == mishap) {
            known.count += count;
            return;
        }
        let trouble = Trouble { pc, mishap, count, body: *body };
        if self.troubles.len() < MAX_TROUBLES {
            // Most robots have one trouble, and there may be a million robots.
            self.troubles.reserve_exact(1);
            self.troubles.push(trouble);
        } else if let Some(rarest) = self.troubles.iter_mut().min_by_key(|it| it.count) {
            *rarest = trouble;
        }
    }

    pub fn note_outcome(&mut self, action: Action, outcome: Outcome, glance: &Glance, grid: &Grid) {
        let body = glance.body;
        match outcome {
            Outcome::Moved => {
                self.has_moved = true;
                self.has_arrived |= body.spot == glance.course.destination;
                self.distance = self.start.distance(grid.point(body.spot));
            }
            Outcome::Arrived => self.has_arrived = true,
            Outcome::Took(material) | Outcome::Dropped(material) => {
                let column = grid.beside(body.spot, body.direction).0 % grid.layer;
                let unit = [column.cast_signed(), material.value()].into_iter().fold(1, mix);
                self.haulage =
                    self.haulage.wrapping_add(if action == Action::Get { unit } else { unit.wrapping_neg() });
                (self.has_hauled, self.has_hauled_since_landmark) = (true, true);
            }
            Outcome::Failed(_) => self.failed_goes += u32::from(action == Action::Go),
            Outcome::Added(_) | Outcome::Built(_) => {}
        }
    }

    /// Takes note of the robot's state once it has been watched for `ticks` ticks.
    pub fn note_state(&mut self, glance: &Glance, traits: &Traits, ticks: u64) {
        let (now, then) = (Fingerprint::of(glance, traits, self.haulage), self.landmark);
        self.has_steered |= now.steering != then.steering;
        self.has_counted |= now.bookkeeping != then.bookkeeping;
        if (now.steering, now.situation) == (then.steering, then.situation) {
            let rounds = &mut self.rounds[0];
            rounds.exist = true;
            rounds.include_bookkeeping |= now == then;
            rounds.include_hauling |= self.has_hauled_since_landmark;
        }
        if ticks.is_power_of_two() {
            (self.landmark, self.has_hauled_since_landmark) = (now, false);
            self.rounds = [Rounds::default(), self.rounds[0]];
        }
    }

    fn rounds(&self) -> Rounds {
        if self.rounds[0].exist { self.rounds[0] } else { self.rounds[1] }
    }

    /// Whether the same thing keeps going wrong. One that bumps into things as it walks is only exploring.
    fn is_thwarted(&self) -> bool {
        let counts = |trouble: &&Trouble| match trouble.mishap {
            Mishap::Error(_) => false,
            Mishap::Action(Action::Step, _) | Mishap::Blocked(Action::Step, ..) => !self.has_moved,
            _ => true,
        };
        self.is_jammed() || self.troubles.iter().filter(counts).any(|trouble| trouble.count >= HABIT)
    }

    /// Whether a trouble is no mere accident. In a crowd, each robot in the way may be met only once.
    pub fn is_habit(&self, trouble: &Trouble) -> bool {
        trouble.count >= HABIT
            || self.is_frozen()
            || self.is_jammed() && matches!(trouble.mishap, Mishap::Blocked(..))
    }

    fn is_jammed(&self) -> bool {
        self.failed_goes >= HABIT && !self.has_arrived && self.distance <= JAM_RADIUS
    }

    pub fn roams(&self) -> bool {
        self.has_moved && self.failed_goes == 0
    }

    /// Whether watching it for longer would tell nothing new.
    pub fn is_settled(&self) -> bool {
        self.rounds().exist || !self.has_hauled && self.is_thwarted()
    }

    /// Whether it is certain to go on like this while no other robot moves. Giving way depends on the tick.
    pub fn is_frozen(&self) -> bool {
        let may_give_way =
            self.troubles.iter().any(|it| matches!(it.mishap, Mishap::Blocked(Action::Go, ..)));
        self.rounds().exist && !self.has_moved && !self.has_hauled && !may_give_way
    }

    /// `is_hopeless` tells whether the orders lack material or are all out of reach.
    pub fn standing(
        &self,
        traits: &Traits,
        has_orders: bool,
        is_hopeless: impl FnOnce() -> bool,
    ) -> Standing {
        let (rounds, is_worker) = (self.rounds(), traits.handles_material);
        let is_stuck = if self.has_hauled {
            if !rounds.include_hauling {
                return Standing::Busy;
            }
            has_orders || !self.has_moved
        } else if !self.has_moved {
            // A builder that only counts is stuck. For any other script, counting may be the whole job.
            let is_computing = if is_worker && has_orders {
                self.has_steered && !rounds.exist
            } else {
                (self.has_steered || self.has_counted) && !rounds.include_bookkeeping
            };
            return if is_computing && !self.is_thwarted() { Standing::Busy } else { Standing::Stuck };
        } else if is_worker {
            self.is_thwarted() || has_orders && (rounds.exist || is_hopeless())
        } else {
            self.is_jammed()
        };
        match (is_stuck, rounds.exist) {
            (true, _) => Standing::Stuck,
            (false, true) => Standing::Patrolling,
            (false, false) => Standing::Busy,
        }
    }
}

impl Fingerprint {
    fn of(glance: &Glance, traits: &Traits, haulage: u64) -> Self {
        let mut hashes = [0; 2];
        for (variable, &value) in glance.variables.iter().enumerate() {
            let hash = &mut hashes[usize::from(traits.variable_steers(variable))];
            *hash = mix(*hash, value);
        }
        let hash = &mut hashes[usize::from(traits.mem_steers())];
        *hash = glance.mem.iter().copied().fold(*hash, mix);
        let (body, course) = (glance.body, glance.course);
        let spots = [body.spot, course.target, course.destination].map(|spot| spot.0.cast_signed());
        let small =
            i32::from_le_bytes([body.direction as u8, body.carrying, body.units, body.go_result as u8]);
        let stacks = glance.calls.iter().chain(glance.numbers).copied();
        let situation = spots.into_iter().chain([small, glance.pc.into()]).chain(stacks).fold(haulage, mix);
        Self { bookkeeping: hashes[0], steering: hashes[1], situation }
    }
}

/// One round of a multiplicative hash. The library's hasher would take most of a probe's time.
#[inline]
fn mix(hash: u64, word: i32) -> u64 {
    (hash.rotate_left(26) ^ u64::from(word.cast_unsigned()))
        .wrapping_add(1)
        .wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
