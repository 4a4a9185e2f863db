//! The distance from every cell to the nearest one that faces something wanted.
//!
//! The shortest walks from a cell are those on which the distance falls with every move. Taking the
//! first such direction each time therefore gives the best walk.

use crate::navigation::{Attempt, GaveUp, Route};
use crate::world::{Move, Spot, Wanted, World};

/// The nearness of an acceptable cell. It is one less for each move away, and 0 where no walk leads,
/// so the system need not back the pages that nobody can stand in.
const AT_GOAL: u16 = u16::MAX;

pub(in crate::navigation) struct Distances {
    wanted: Wanted,
    nearness: Vec<u16>,
    /// Whether some walk has been too long to count, so that 0 no longer proves that there is none.
    has_overflowed: bool,
}

impl Distances {
    pub fn new(world: &World, wanted: Wanted) -> Self {
        let mut distances =
            Self { wanted, nearness: vec![0; world.grid().spot_count()], has_overflowed: false };
        distances.spread(world, world.views.cells_facing(wanted).map(|spot| (AT_GOAL, spot)).collect());
        distances
    }

    /// Gives the end of the best walk, and makes `route` that walk.
    #[inline]
    pub fn best_walk(&self, world: &World, from: Spot, route: &mut Route) -> Attempt {
        let (mut spot, mut nearness) = (from, self.nearness[from.index()]);
        if nearness == 0 {
            return if self.has_overflowed { Err(GaveUp) } else { Ok(None) };
        }
        route.resize(usize::from(AT_GOAL - nearness), Move::BLOCKED);
        for step in route.iter_mut().rev() {
            nearness += 1;
            (*step, spot) = world
                .first_move(spot, |_, next| self.nearness[next.index()] == nearness)
                .expect("a cell that is no goal has a nearer neighbour");
        }
        Ok(Some(spot))
    }

    /// Follows changes to the links of the `changed` cells, and gives the number of cells that it went
    /// through. Gives up past `limit` cells, and is then of no more use.
    ///
    /// First it erases every distance that no walk bears out any more. All others are then lengths of real
    /// walks, and too long only near an erased or changed cell. Spreading from there makes them exact.
    pub fn repair(&mut self, world: &World, changed: &[Spot], limit: usize) -> Result<usize, GaveUp> {
        let mut unsettled = self.erase_unfounded(world, changed, limit)?;
        unsettled.extend(changed);
        let mut sources: Vec<_> = unsettled
            .iter()
            .map(|&spot| (self.due(world, spot), spot))
            .filter(|&(due, spot)| due > self.nearness[spot.index()])
            .collect();
        sources.sort_unstable_by_key(|&(due, _)| std::cmp::Reverse(due));
        Ok(unsettled.len() + self.spread(world, sources))
    }

    fn erase_unfounded(
        &mut self,
        world: &World,
        changed: &[Spot],
        limit: usize,
    ) -> Result<Vec<Spot>, GaveUp> {
        let (mut suspects, mut erased) = (changed.to_vec(), Vec::new());
        while let Some(spot) = suspects.pop() {
            let nearness = self.nearness[spot.index()];
            // A blocked move makes a cell its own neighbour, but one that never bears it out.
            if nearness <= self.due(world, spot) {
                continue;
            } else if erased.len() == limit {
                return Err(GaveUp);
            }
            self.nearness[spot.index()] = 0;
            erased.push(spot);
            for (_, next) in world.moves_from(spot) {
                if (1..nearness).contains(&self.nearness[next.index()]) {
                    suspects.push(next);
                }
            }
        }
        Ok(erased)
    }

    /// The nearness that a cell's goals and neighbours give it.
    #[inline]
    fn due(&self, world: &World, spot: Spot) -> u16 {
        if world.views.links(spot).goals.overlaps(self.wanted) {
            return AT_GOAL;
        }
        let around = world.moves_from(spot).map(|(_, next)| self.nearness[next.index()]);
        around.into_iter().fold(0, u16::max).saturating_sub(1)
    }

    /// Raises each source to its nearness, and the cells around it to match, breadth first. The sources
    /// come nearest first. Gives the number of cells raised.
    fn spread(&mut self, world: &World, sources: Vec<(u16, Spot)>) -> usize {
        let mut sources = sources.into_iter().peekable();
        let (mut front, mut next_front, mut raised) = (Vec::new(), Vec::new(), 0);
        while let Some(&(mut nearness, _)) = sources.peek() {
            loop {
                while let Some((_, spot)) = sources.next_if(|&(due, _)| due == nearness) {
                    self.raise(spot, nearness, &mut front);
                }
                if front.is_empty() {
                    break;
                }
                raised += front.len();
                nearness -= 1;
                self.has_overflowed |= nearness == 0;
                for spot in front.drain(..) {
                    for (_, next) in world.moves_from(spot) {
                        self.raise(next, nearness, &mut next_front);
                    }
                }
                std::mem::swap(&mut front, &mut next_front);
            }
        }
        raised
    }

    #[inline]
    fn raise(&mut self, spot: Spot, nearness: u16, front: &mut Vec<Spot>) {
        if self.nearness[spot.index()] < nearness {
            self.nearness[spot.index()] = nearness;
            front.push(spot);
        }
    }
}
