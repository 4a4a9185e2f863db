//! What an action asks of the world, and the world's rules for it.
//!
//! A request holds all that those rules need to know of its robot. So it can be carried out by whichever thread
//! has the robot's part of the world.

use std::hint::select_unpredictable;

use crate::program::Action;
use crate::robot::{Failure, Load, MAX_DROPPED, MAX_LOAD, Outcome, RobotId};
use crate::value::Material;
use crate::world::{Cell, CellIndex, Grid, Move, Sight, WorldPart};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub robot: RobotId,
    /// The robot's cell, and its material and units as in its body. They become those after the action.
    pub cell: CellIndex,
    pub load: [u8; 2],
    pub kind: RequestKind,
    /// The move to try. For `get` and `put` it only tells the way, and for a `go` with none it is blocked.
    pub step: Move,
    /// The cell that `get` or `put` has chosen, in layers above the one ahead.
    pub chosen: Option<i8>,
    pub reply: Reply,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RequestKind {
    Get,
    Put,
    Step,
    /// A `go` along the robot's walk, and one that gives way.
    Walk,
    Sidestep,
    /// A `go` with no move to try.
    Arrival,
    NoTarget,
    NoWalk,
}

/// What a robot needs to know of the outcome, besides its cell and its load.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    Moved,
    RobotInTheWay,
    Other,
}

impl RequestKind {
    /// The kind that an action has until it is planned.
    #[inline(always)]
    pub fn of(action: Action) -> Self {
        match action {
            Action::Get => Self::Get,
            Action::Put => Self::Put,
            Action::Step => Self::Step,
            Action::Go => Self::Walk,
        }
    }

    pub fn action(self) -> Action {
        match self {
            Self::Get => Action::Get,
            Self::Put => Action::Put,
            Self::Step => Action::Step,
            Self::Walk | Self::Sidestep | Self::Arrival | Self::NoTarget | Self::NoWalk => Action::Go,
        }
    }

    /// Whether it can change a cell.
    #[inline(always)]
    pub fn handles_material(self) -> bool {
        matches!(self, Self::Get | Self::Put)
    }
}

impl Request {
    /// The neighbouring cell that the robot faces. The action depends only on its column and on the robot's.
    #[inline(always)]
    pub fn ahead(&self, grid: &Grid) -> CellIndex {
        grid.beside(self.cell, self.step.direction())
    }

    /// Starts to fetch what carrying it out will read first.
    #[inline(always)]
    pub fn prefetch(&self, world: &WorldPart) {
        let ahead = self.ahead(world.grid);
        world.tables.prefetch_sight(self.cell);
        world.tables.prefetch_sight(ahead);
        world.prefetch_cell_if(self.kind.handles_material(), ahead);
    }

    /// Carries out a `step` or a `go`.
    #[inline(always)]
    pub fn try_move(&mut self, world: &WorldPart) {
        // Most moves are level, and the entry that says so also says whether a robot is there.
        let next = world.grid.after(self.cell, self.step);
        let sight = world.tables.sight(next);
        if self.step.is_level() && sight.has_footing() {
            self.move_unless_occupied(world, next, sight);
        } else {
            std::hint::cold_path();
            self.try_other_move(world);
        }
    }

    #[inline(always)]
    fn try_other_move(&mut self, world: &WorldPart) {
        let possible = world.tables.move_from(self.cell, self.step.direction());
        if self.kind == RequestKind::Step {
            self.step = possible;
        }
        let next = world.grid.after(self.cell, self.step);
        let sight = world.tables.sight(next);
        if !self.step.is_blocked() && (self.step == possible || sight.is_occupied()) {
            self.move_unless_occupied(world, next, sight);
        }
    }

    #[inline(always)]
    fn move_unless_occupied(&mut self, world: &WorldPart, next: CellIndex, sight: Sight) {
        let has_moved = !sight.is_occupied();
        // Scripts look before they `step`, so there a branch is guessed right. A `go` in a crowd is a toss-up.
        if self.kind == RequestKind::Step && !has_moved {
            self.reply = Reply::RobotInTheWay;
            return;
        }
        world.tables.move_occupant(self.cell, next, sight);
        self.cell = select_unpredictable(has_moved, next, self.cell);
        self.reply = select_unpredictable(has_moved, Reply::Moved, Reply::RobotInTheWay);
    }

    /// What has come of [`Self::try_move`].
    pub fn outcome_of_move(&self, grid: &Grid) -> Outcome {
        Outcome::Failed(match (self.reply, self.kind) {
            (Reply::Moved, _) => return Outcome::Moved,
            (_, RequestKind::Arrival) => return Outcome::Arrived,
            (Reply::RobotInTheWay, _) => Failure::RobotInTheWay(grid.point(grid.after(self.cell, self.step))),
            (_, RequestKind::Step) => Failure::NoMove,
            (_, RequestKind::NoTarget) => Failure::NoTarget,
            (_, RequestKind::NoWalk) => Failure::NoWalk,
            _ => Failure::RouteCut,
        })
    }

    /// Carries out a `get` or a `put`.
    #[inline(never)]
    pub fn handle_material(&mut self, world: &mut WorldPart) -> Outcome {
        let ahead = self.ahead(world.grid);
        let chosen = self.chosen.map(|rise| world.grid.above(ahead, rise.into()));
        let mut load = Load::unpack(self.load);
        let outcome = if self.kind == RequestKind::Get {
            get(world, chosen, &mut load)
        } else {
            put(world, chosen, ahead, &mut load)
        };
        self.load = Load::pack(load);
        outcome.unwrap_or_else(Outcome::Failed)
    }
}

fn get(
    world: &mut WorldPart,
    chosen: Option<CellIndex>,
    load: &mut Option<Load>,
) -> Result<Outcome, Failure> {
    let cell_index = chosen.ok_or(Failure::NoStack)?;
    let Cell::Stack(material, units) = world.at(cell_index) else { return Err(Failure::Overtaken) };
    match *load {
        Some(held) if held.material != material => return Err(Failure::OtherMaterial),
        Some(held) if held.units == MAX_LOAD => return Err(Failure::HandsFull),
        _ => *load = Some(Load { material, units: load.map_or(0, |held| held.units) + 1 }),
    }
    world.set(cell_index, if units > 1 { Cell::Stack(material, units - 1) } else { Cell::Empty });
    Ok(Outcome::Took(material))
}

fn put(
    world: &mut WorldPart,
    chosen: Option<CellIndex>,
    ahead: CellIndex,
    load: &mut Option<Load>,
) -> Result<Outcome, Failure> {
    let Load { material, units } = load.ok_or(Failure::HandsEmpty)?;
    let outcome = match chosen {
        Some(cell_index) => add_unit(world, cell_index, material)?,
        None => drop_unit(world, ahead, material)?,
    };
    *load = (units > 1).then_some(Load { material, units: units - 1 });
    Ok(outcome)
}

fn add_unit(world: &mut WorldPart, cell_index: CellIndex, unit: Material) -> Result<Outcome, Failure> {
    let (part, material, units) = match world.at(cell_index) {
        Cell::Order(part) => (part, unit, 1),
        Cell::Construction(part, material, units) => (part, material, units + 1),
        _ => return Err(Failure::Overtaken),
    };
    if units < part.units() {
        world.set(cell_index, Cell::Construction(part, material, units));
        return Ok(Outcome::Added(part));
    }
    world.build(cell_index, part, material);
    Ok(Outcome::Built(part))
}

fn drop_unit(world: &mut WorldPart, cell_index: CellIndex, unit: Material) -> Result<Outcome, Failure> {
    if !world.bears_stacks_at(cell_index) {
        return Err(Failure::NoRoom);
    }
    let units = match world.at(cell_index) {
        _ if world.tables.is_occupied(cell_index) => {
            return Err(Failure::RobotInTheWay(world.grid.point(cell_index)));
        }
        Cell::Empty => 0,
        Cell::Stack(material, _) if material != unit => return Err(Failure::OtherMaterial),
        Cell::Stack(_, units) if units >= MAX_DROPPED => return Err(Failure::StackFull),
        Cell::Stack(_, units) => units,
        _ => return Err(Failure::NoRoom),
    };
    world.set(cell_index, Cell::Stack(unit, units + 1));
    Ok(Outcome::Dropped(unit))
}
