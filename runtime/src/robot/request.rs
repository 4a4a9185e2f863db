//! What an action asks of the world, and the world's rules for it.
//!
//! A request holds all that those rules need to know of its robot. So it can be carried out by whichever thread
//! has the robot's part of the world.

use crate::program::Action;
use crate::robot::{Failure, Load, MAX_DROPPED, MAX_LOAD, Outcome, RobotId};
use crate::value::Material;
use crate::world::{Cell, CellIndex, Grid, Move, Slope, WorldPart};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub robot: RobotId,
    /// The robot's cell and load, which become those after the action.
    pub cell: CellIndex,
    pub load: Option<Load>,
    pub action: Action,
    /// The move of a `go`. For other actions, a level move the way that the robot faces.
    pub step: Move,
    /// The cell that `get` or `put` has chosen, in layers above the one ahead.
    pub chosen: Option<i8>,
    pub reply: Reply,
}

/// What a robot needs to know of the outcome, besides its cell and its load.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    Moved,
    RobotInTheWay,
    Other,
}

impl Request {
    /// The neighbouring cell that the robot faces. The action depends only on its column and on the robot's.
    #[inline(always)]
    pub fn ahead(&self, grid: &Grid) -> CellIndex {
        grid.beside(self.cell, self.step.direction())
    }

    /// Whether it can change a cell.
    #[inline(always)]
    pub fn handles_material(&self) -> bool {
        matches!(self.action, Action::Get | Action::Put)
    }

    #[inline(always)]
    pub fn carry_out(&mut self, world: &mut WorldPart) -> Outcome {
        match self.action {
            Action::Step => self.step(world),
            Action::Go => self.follow_route(world),
            Action::Get => self.get(world).unwrap_or_else(Outcome::Failed),
            Action::Put => self.put(world).unwrap_or_else(Outcome::Failed),
        }
    }

    #[inline(always)]
    fn step(&mut self, world: &WorldPart) -> Outcome {
        // Most steps are level, and the entry that says so also says whether a robot is there.
        if world.tables.has_footing(self.ahead(world.grid)) {
            return self.make_move(world, Move::new(self.step.direction(), Slope::Level));
        }
        let step = world.tables.move_from(self.cell, self.step.direction());
        if step.is_blocked() { Outcome::Failed(Failure::NoMove) } else { self.make_move(world, step) }
    }

    #[inline(always)]
    fn follow_route(&mut self, world: &WorldPart) -> Outcome {
        let is_still_there = world.tables.move_from(self.cell, self.step.direction()) == self.step;
        if is_still_there || world.tables.is_occupied(world.grid.after(self.cell, self.step)) {
            self.make_move(world, self.step)
        } else {
            Outcome::Failed(Failure::RouteCut)
        }
    }

    #[inline(always)]
    fn make_move(&mut self, world: &WorldPart, step: Move) -> Outcome {
        let next = world.grid.after(self.cell, step);
        if world.tables.move_occupant(self.cell, next) {
            (self.cell, self.reply) = (next, Reply::Moved);
            Outcome::Moved
        } else {
            self.reply = Reply::RobotInTheWay;
            Outcome::Failed(Failure::RobotInTheWay(world.grid.point(next)))
        }
    }

    #[inline(always)]
    fn chosen_cell(&self, grid: &Grid) -> Option<CellIndex> {
        self.chosen.map(|rise| grid.above(self.ahead(grid), rise.into()))
    }

    #[inline(always)]
    fn get(&mut self, world: &mut WorldPart) -> Result<Outcome, Failure> {
        let load = take_unit(world, self.chosen_cell(world.grid).ok_or(Failure::NoStack)?, self.load)?;
        self.load = Some(load);
        Ok(Outcome::Took(load.material))
    }

    #[inline(always)]
    fn put(&mut self, world: &mut WorldPart) -> Result<Outcome, Failure> {
        let Load { material, units } = self.load.ok_or(Failure::HandsEmpty)?;
        let outcome = match self.chosen_cell(world.grid) {
            Some(cell_index) => add_unit(world, cell_index, material)?,
            None => drop_unit(world, self.ahead(world.grid), material)?,
        };
        self.load = (units > 1).then_some(Load { material, units: units - 1 });
        Ok(outcome)
    }
}

/// Gives the load with the unit.
#[inline(never)]
fn take_unit(world: &mut WorldPart, cell_index: CellIndex, load: Option<Load>) -> Result<Load, Failure> {
    let Cell::Stack(material, units) = world.at(cell_index) else { return Err(Failure::Overtaken) };
    let held = match load {
        Some(load) if load.material != material => return Err(Failure::OtherMaterial),
        Some(load) if load.units == MAX_LOAD => return Err(Failure::HandsFull),
        _ => load.map_or(0, |load| load.units),
    };
    world.set(cell_index, if units > 1 { Cell::Stack(material, units - 1) } else { Cell::Empty });
    Ok(Load { material, units: held + 1 })
}

#[inline(never)]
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

#[inline(never)]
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
