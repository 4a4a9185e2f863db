//! Actions on the world. Each is planned while robots think, and carried out afterwards in their order.

use crate::navigation::Searcher;
use crate::program::Action;
use crate::robot::{Body, Failure, Load, MAX_DROPPED, MAX_LOAD, Outcome, RobotMut, RouteUse};
use crate::value::Material;
use crate::world::{Cell, CellIndex, Move, Slope, World};

impl Body {
    #[inline(always)]
    pub(crate) fn step(&mut self, world: &mut World) -> Outcome {
        let step = world.tables.move_from(self.cell_index, self.direction);
        if step.is_blocked() {
            Outcome::Failed(Failure::NoMove)
        } else if self.try_move(world, step) {
            Outcome::Moved
        } else {
            let occupied = world.grid().after(self.cell_index, step);
            Outcome::Failed(Failure::RobotInTheWay(world.grid().point(occupied)))
        }
    }

    /// Does a step if it is a level one, as most are, and tells whether the robot has moved.
    #[inline(always)]
    pub(crate) fn step_if_level(&mut self, world: &mut World) -> Option<bool> {
        // The entry that says that the step is level also says whether a robot is there.
        let is_level = world.tables.has_footing(self.ahead(world));
        is_level.then(|| self.try_move(world, Move::new(self.direction, Slope::Level)))
    }

    #[inline(always)]
    fn try_move(&mut self, world: &mut World, step: Move) -> bool {
        let has_moved = world.move_robot(&mut self.cell_index, step);
        if has_moved {
            self.route = RouteUse::None;
        }
        has_moved
    }

    #[inline]
    fn ahead(&self, world: &World) -> CellIndex {
        world.grid().beside(self.cell_index, self.direction)
    }

    fn get(&mut self, world: &mut World, chosen: Option<CellIndex>) -> Result<Outcome, Failure> {
        let cell_index = chosen.ok_or(Failure::NoStack)?;
        let Cell::Stack(material, units) = world.terrain.at(cell_index) else {
            return Err(Failure::Overtaken);
        };
        match self.load() {
            Some(load) if load.material != material => return Err(Failure::OtherMaterial),
            Some(load) if load.units == MAX_LOAD => return Err(Failure::HandsFull),
            _ => self.set_load(Some(Load { material, units: self.units + 1 })),
        }
        world.set(cell_index, if units > 1 { Cell::Stack(material, units - 1) } else { Cell::Empty });
        Ok(Outcome::Took(material))
    }

    fn put(&mut self, world: &mut World, chosen: Option<CellIndex>) -> Result<Outcome, Failure> {
        let Load { material, units } = self.load().ok_or(Failure::HandsEmpty)?;
        let outcome = match chosen {
            Some(cell_index) => add_unit(world, cell_index, material)?,
            None => drop_unit(world, self.ahead(world), material)?,
        };
        self.set_load((units > 1).then_some(Load { material, units: units - 1 }));
        Ok(outcome)
    }
}

impl RobotMut<'_> {
    /// Plans an action during the think phase, and gives the cell that `get` or `put` chooses.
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

fn add_unit(world: &mut World, cell_index: CellIndex, unit: Material) -> Result<Outcome, Failure> {
    let (part, material, units) = match world.terrain.at(cell_index) {
        Cell::Order(part) => (part, unit, 1),
        Cell::Construction(part, material, units) => (part, material, units + 1),
        _ => return Err(Failure::Overtaken),
    };
    if units < part.units() {
        world.set(cell_index, Cell::Construction(part, material, units));
        return Ok(Outcome::Added(part));
    }
    world.set(cell_index, Cell::Built(part, material));
    world.achievement.add(part, material);
    Ok(Outcome::Built(part))
}

fn drop_unit(world: &mut World, cell_index: CellIndex, unit: Material) -> Result<Outcome, Failure> {
    if !world.terrain.at(world.grid().above(cell_index, -1)).bears_stacks() {
        return Err(Failure::NoRoom);
    }
    let units = match world.terrain.at(cell_index) {
        _ if world.tables.is_occupied(cell_index) => {
            return Err(Failure::RobotInTheWay(world.grid().point(cell_index)));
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
