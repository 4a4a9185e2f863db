//! Actions on the world. Each is planned while robots think, and carried out afterwards in their order.

use std::fmt;

use crate::navigation::Searcher;
use crate::program::Action;
use crate::robot::{Body, Load, MAX_LOAD, Robot, RouteUse};
use crate::value::{Material, Part};
use crate::world::{Cell, CellIndex, Move, Point, Slope, World};

/// The most units in a stack that robots drop.
const MAX_DROPPED: u16 = 4;

/// What came of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// `step` or `go` made a move.
    Moved,
    /// `go` found the robot at its destination.
    Arrived,
    /// `get` took a unit.
    Took(Material),
    /// `put` added a unit to a part that needs more.
    Added(Part),
    /// `put` finished a part.
    Built(Part),
    /// `put` dropped a unit.
    Dropped(Material),
    /// Nothing changed in the world.
    Failed(Failure),
}

/// Why an action could not be done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Failure {
    /// `step` met an obstacle, a drop or the edge.
    #[error("there is no way ahead")]
    NoMove,
    /// `step`, `go` or a drop met the robot at this point.
    #[error("a robot is in the way at {0}")]
    RobotInTheWay(Point),
    /// `go` without a target.
    #[error("it has no target")]
    NoTarget,
    /// `go` found no walk.
    #[error("no walk leads to its destination")]
    NoWalk,
    /// `go` met something built or dropped since the route was taken.
    #[error("its route has been cut")]
    RouteCut,
    /// `get` faced no stack.
    #[error("there is no stack ahead")]
    NoStack,
    /// `get` with 8 units in hand.
    #[error("it carries {MAX_LOAD} units already")]
    HandsFull,
    /// `get` or a drop met another material than the one in hand.
    #[error("the stack ahead is of another material")]
    OtherMaterial,
    /// `put` with no unit in hand.
    #[error("it carries nothing")]
    HandsEmpty,
    /// An earlier robot emptied the stack or finished the part in the same tick.
    #[error("another robot got there first")]
    Overtaken,
    /// A drop onto 4 units or more.
    #[error("the stack ahead is full: a drop needs it under {MAX_DROPPED} units")]
    StackFull,
    /// A drop into a filled cell, or over something that bears no stack.
    #[error("there is no order ahead, and no room to drop a unit")]
    NoRoom,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moved => write!(f, "moved"),
            Self::Arrived => write!(f, "arrived"),
            Self::Took(material) => write!(f, "took a unit of {}", material.name()),
            Self::Added(part) => write!(f, "added a unit to a {}", part.name()),
            Self::Built(part) => write!(f, "finished a {}", part.name()),
            Self::Dropped(material) => write!(f, "dropped a unit of {}", material.name()),
            Self::Failed(failure) => write!(f, "failed: {failure}"),
        }
    }
}

impl Body {
    #[inline(always)]
    pub(crate) fn step(&mut self, world: &mut World) -> Outcome {
        // Most steps are level, and the entry that says so also says whether a robot is there.
        if world.views.has_footing(self.ahead(world)) {
            return self.make_move(world, Move::new(self.direction, Slope::Level));
        }
        std::hint::cold_path();
        let step = world.views.move_from(self.spot, self.direction);
        if step.is_blocked() { Outcome::Failed(Failure::NoMove) } else { self.make_move(world, step) }
    }

    #[inline(always)]
    fn make_move(&mut self, world: &mut World, step: Move) -> Outcome {
        if !world.move_robot(&mut self.spot, step) {
            return Outcome::Failed(Failure::RobotInTheWay(
                world.grid().point(world.grid().after(self.spot, step)),
            ));
        }
        self.route = RouteUse::Stale;
        Outcome::Moved
    }

    #[inline]
    fn ahead(&self, world: &World) -> CellIndex {
        world.grid().beside(self.spot, self.direction)
    }

    fn get(&mut self, world: &mut World, chosen: Option<CellIndex>) -> Result<Outcome, Failure> {
        let spot = chosen.ok_or(Failure::NoStack)?;
        let Cell::Stack(material, units) = world.terrain.at(spot) else { return Err(Failure::Overtaken) };
        match self.load() {
            Some(load) if load.material != material => return Err(Failure::OtherMaterial),
            Some(load) if load.units == MAX_LOAD => return Err(Failure::HandsFull),
            _ => self.set_load(Some(Load { material, units: self.units + 1 })),
        }
        world.set(spot, if units > 1 { Cell::Stack(material, units - 1) } else { Cell::Empty });
        Ok(Outcome::Took(material))
    }

    fn put(&mut self, world: &mut World, chosen: Option<CellIndex>) -> Result<Outcome, Failure> {
        let Load { material, units } = self.load().ok_or(Failure::HandsEmpty)?;
        let outcome = match chosen {
            Some(spot) => add_unit(world, spot, material)?,
            None => drop_unit(world, self.ahead(world), material)?,
        };
        self.set_load((units > 1).then_some(Load { material, units: units - 1 }));
        Ok(outcome)
    }
}

impl Robot<'_> {
    /// Does the thinking half of an action, and gives the cell that `get` or `put` chooses.
    #[inline(always)]
    pub fn plan(&mut self, searcher: &mut Searcher, action: Action) -> Option<CellIndex> {
        let world = searcher.world;
        match action {
            Action::Step => None,
            Action::Get => world.terrain.facing_stack(self.body.ahead(world)),
            Action::Put => world.terrain.facing_part(self.body.ahead(world)),
            Action::Go => {
                self.plan_go(searcher);
                None
            }
        }
    }

    /// Carries out a planned action.
    #[inline(always)]
    pub fn act(
        &mut self,
        world: &mut World,
        action: Action,
        chosen: Option<CellIndex>,
        tick: u64,
    ) -> Outcome {
        match action {
            Action::Step => self.body.step(world),
            Action::Go => self.go(world, tick),
            Action::Get => self.body.get(world, chosen).unwrap_or_else(Outcome::Failed),
            Action::Put => self.body.put(world, chosen).unwrap_or_else(Outcome::Failed),
        }
    }
}

fn add_unit(world: &mut World, spot: CellIndex, unit: Material) -> Result<Outcome, Failure> {
    let (part, material, units) = match world.terrain.at(spot) {
        Cell::Order(part) => (part, unit, 1),
        Cell::Construction(part, material, units) => (part, material, units + 1),
        _ => return Err(Failure::Overtaken),
    };
    if units < part.units() {
        world.set(spot, Cell::Construction(part, material, units));
        return Ok(Outcome::Added(part));
    }
    world.set(spot, Cell::Built(part, material));
    world.achievement.add(part, material);
    Ok(Outcome::Built(part))
}

fn drop_unit(world: &mut World, spot: CellIndex, unit: Material) -> Result<Outcome, Failure> {
    if !world.terrain.at(world.grid().above(spot, -1)).bears_stacks() {
        return Err(Failure::NoRoom);
    }
    let units = match world.terrain.at(spot) {
        _ if world.views.is_occupied(spot) => return Err(Failure::RobotInTheWay(world.grid().point(spot))),
        Cell::Empty => 0,
        Cell::Stack(material, _) if material != unit => return Err(Failure::OtherMaterial),
        Cell::Stack(_, units) if units >= MAX_DROPPED => return Err(Failure::StackFull),
        Cell::Stack(_, units) => units,
        _ => return Err(Failure::NoRoom),
    };
    world.set(spot, Cell::Stack(unit, units + 1));
    Ok(Outcome::Dropped(unit))
}
