//! Compares every tuned search with plain search, on random worlds that keep changing.

use std::num::NonZeroUsize;

use fastrand::Rng;

use crate::navigation::{Goal, Navigator, SearchCounts, SearchEvent, Walk};
use crate::settings::{Engine, Settings};
use crate::value::{Marker, Material, Part};
use crate::world::{Bands, Cell, CellIndex, Point, TargetKinds, Terrain, World};

const ROBOTS: usize = 6;

/// A world, with plain and tuned searches that follow it.
struct Trial {
    world: World,
    plain: Navigator,
    tuned: Navigator,
    bands: usize,
}

impl Trial {
    fn new(terrain: Terrain, eager: bool) -> Self {
        let threads = NonZeroUsize::new(2).unwrap();
        Self {
            world: World::new(terrain).unwrap(),
            plain: Navigator::new(Settings::new(Engine::Interp)),
            tuned: Navigator::new(Settings { engine: Engine::Jit, threads, eager }),
            bands: 1,
        }
    }

    fn edit(&mut self, edits: impl IntoIterator<Item = (Point, Cell)>) {
        for (point, cell) in edits {
            self.world.edit(point, cell).unwrap();
        }
        let cells = (0..self.world.grid().layer.value).map(CellIndex);
        let bands = Bands::sharing(self.world.grid(), cells, self.bands, 1);
        self.tuned.update(&mut self.world, ROBOTS, &bands);
    }

    fn cell_index(&self, x: i32, y: i32) -> CellIndex {
        self.world.grid().cell_index(Point::new(x, y, 0)).unwrap()
    }

    /// Gives the length of the best walk, for a robot that has not searched before.
    fn check_walk(&self, from: CellIndex, goal: Goal) -> Option<usize> {
        self.check_next_walk(0, from, goal, &mut Walk::default())
    }

    fn check_next_walk(&self, thread: usize, from: CellIndex, goal: Goal, walk: &mut Walk) -> Option<usize> {
        let search = |navigator: &Navigator, thread, walk: &mut Walk| {
            let end = navigator.searcher(&self.world, thread).best_walk(from, goal, walk)?;
            assert_eq!(walk.start(), from);
            Some((end, walk.moves().collect::<Vec<_>>()))
        };
        let actual = search(&self.tuned, thread, walk);
        let expected = search(&self.plain, 0, &mut Walk::default());
        assert_eq!(actual, expected, "from {} to {goal:?}", self.world.grid().point(from));
        actual.map(|(_, moves)| moves.len())
    }

    fn check_reach(&self, from: CellIndex, cell: CellIndex, walk: &mut Walk) {
        let expected = self.plain.searcher(&self.world, 0).can_reach(from, cell, &mut Walk::default(), true);
        assert_eq!(self.tuned.searcher(&self.world, 0).can_reach(from, cell, walk, true), expected);
    }

    fn check_marker(&self, from: CellIndex, kind: Option<Marker>) {
        let [expected, actual] =
            [&self.plain, &self.tuned].map(|it| it.searcher(&self.world, 0).nearest_marker(from, kind));
        assert_eq!(actual, expected, "from {} to {kind:?}", self.world.grid().point(from));
    }
}

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

fn random_point(rng: &mut Rng, terrain: &Terrain) -> Point {
    terrain.size().map(|length| rng.i32(0..length as i32)).into()
}

fn random_cell(rng: &mut Rng) -> Cell {
    let (part, material) = (pick(rng, Part::ALL), pick(rng, Material::ALL));
    match rng.u8(..10) {
        0 => Cell::Stack(material, 1),
        1 => Cell::Order(part),
        2 => Cell::Construction(part, material, 1),
        3 => Cell::Built(part, material),
        4 => Cell::Ground,
        5 | 6 => Cell::Marker(pick(rng, Marker::ALL)),
        _ => Cell::Empty,
    }
}

/// Slabs, fences and ramps, with single cells strewn over them.
fn random_terrain(rng: &mut Rng, longest_side: u64) -> Terrain {
    let size = [rng.u64(1..=longest_side), rng.u64(1..=longest_side), pick(rng, &[1, 2, 4, 7, 20])];
    let mut terrain = Terrain::new(size).unwrap();
    for _ in 0..rng.u64(..longest_side) {
        let (corner, length) = (random_point(rng, &terrain), rng.i32(1..longest_side as i32));
        let (width, climb, cell) = match rng.u8(..3) {
            0 => (rng.i32(1..=length), 0, Cell::Ground),
            1 => (1, 0, Cell::Built(Part::Wall, Material::Light)),
            _ => (rng.i32(1..4), 1, Cell::Ground),
        };
        let (floor, (dx, dy)) = (pick(rng, &[0, corner.z]), pick(rng, &[(0, 1), (1, 0), (0, -1), (-1, 0)]));
        for (along, across) in (0..length).flat_map(|along| (0..width).map(move |across| (along, across))) {
            let (x, y) = (corner.x + along * dx + across * dy, corner.y + along * dy + across * dx);
            // What lies outside the box is left out.
            terrain.set(Point::new(x, y, floor + climb * along), cell).ok();
        }
    }
    for _ in 0..size.iter().product::<u64>() / pick(rng, &[3, 10, 50, 300]) {
        terrain.set(random_point(rng, &terrain), random_cell(rng)).unwrap();
    }
    terrain
}

fn random_goal(rng: &mut Rng, world: &World, standing: &[CellIndex]) -> Goal {
    let reachable = |(_, cell): &(CellIndex, Cell)| cell.is_reachable();
    match rng.u8(..4) {
        0 => Goal::Facing(TargetKinds(pick(
            rng,
            &[1, 4, 16, 128, TargetKinds::ANY_MATERIAL.0, TargetKinds::ANY_PART.0],
        ))),
        1 => match world.terrain.filled().filter(reachable).nth(rng.usize(..6)) {
            Some((cell_index, _)) => Goal::Beside(cell_index),
            None => Goal::At(standing[0]),
        },
        _ => Goal::At(pick(rng, standing)),
    }
}

fn standing_cells(world: &World) -> Vec<CellIndex> {
    (0..world.grid().cell_count() as u32)
        .map(CellIndex)
        .filter(|&cell| world.terrain.is_standing(cell))
        .collect()
}

/// Edits must leave the tables that a new world would have. The tuned searches need moves to be symmetric.
fn check_tables(world: &World) {
    assert_eq!(world.first_stale_entry(std::iter::empty()).unwrap(), None);
    for cell in standing_cells(world) {
        for (_, next) in world.moves_from(cell) {
            assert!(world.moves_from(next).iter().any(|&(_, back)| back == cell));
        }
    }
}

/// Searches as a robot does that follows its walk for a while, or gives way, and then mostly asks the same again.
struct Walker {
    cell: CellIndex,
    goal: Goal,
    walk: Walk,
    /// Whether it has been put somewhere else since its last walk. No robot can be, and `can_reach` relies on that.
    has_jumped: bool,
}

impl Walker {
    fn take_turn(&mut self, rng: &mut Rng, trial: &Trial, standing: &[CellIndex], goals: &[Goal]) {
        if !trial.world.terrain.is_standing(self.cell) || rng.u8(..30) == 0 {
            (self.cell, self.has_jumped) = (pick(rng, standing), true);
        }
        if rng.u8(..12) == 0 {
            self.goal = pick(rng, goals);
        }
        if let Goal::At(cell) = self.goal
            && trial.world.terrain.is_standing(cell)
            && !self.has_jumped
            && rng.bool()
        {
            trial.check_reach(self.cell, cell, &mut self.walk);
        }
        let mut has_walk =
            trial.check_next_walk(rng.usize(..2), self.cell, self.goal, &mut self.walk).is_some();
        self.has_jumped &= !has_walk;
        for _ in 0..rng.u8(..4) {
            if has_walk && self.walk.len() > 0 {
                self.cell = trial.world.grid().after(self.cell, self.walk.first_move());
                self.walk.advance_if(true, self.cell);
            }
        }
        for _ in 0..pick(rng, &[0, 0, 1, 2, 5]) {
            self.cell = pick(rng, &trial.world.neighbours(self.cell));
        }
        has_walk &= rng.bool();
        if has_walk {
            trial.check_next_walk(rng.usize(..2), self.cell, Goal::At(self.walk.end()), &mut self.walk);
        }
    }
}

fn run_random_trial(seed: u64, longest_side: u64, eager: bool) -> SearchCounts {
    let rng = &mut Rng::with_seed(seed);
    let mut trial = Trial::new(random_terrain(rng, longest_side), eager);
    trial.bands = rng.usize(1..7);
    // Goals outlive changes, and may then be cells that nobody can stand in.
    let mut goals = Vec::new();
    let mut walkers = Vec::new();
    for _ in 0..20 {
        let world = &trial.world;
        let standing = standing_cells(world);
        if !standing.is_empty() {
            goals.extend((0..2).map(|_| random_goal(rng, world, &standing)));
            walkers.resize_with(ROBOTS, || Walker {
                cell: standing[0],
                goal: pick(rng, &goals),
                walk: Walk::default(),
                has_jumped: false,
            });
            for index in 0..4 * ROBOTS {
                walkers[index % ROBOTS].take_turn(rng, &trial, &standing, &goals);
            }
            for kind in [None, Some(pick(rng, Marker::ALL))].repeat(3) {
                trial.check_marker(pick(rng, &standing), kind);
            }
        }
        let count = pick(rng, &[1, 1, 1, 2, 5, 40, 200]);
        let edits: Vec<_> =
            (0..count).map(|_| (random_point(rng, &world.terrain), random_cell(rng))).collect();
        trial.edit(edits);
    }
    check_tables(&trial.world);
    trial.tuned.counts()
}

fn assert_all_happened(counts: SearchCounts, but: &[SearchEvent]) {
    for (event, count) in counts.iter().filter(|(event, _)| !but.contains(event)) {
        assert!(count > 0, "no trial reached {}", event.name());
    }
}

#[test]
fn eager_searches_match_plain_search() {
    let mut counts = SearchCounts::default();
    (0..250).for_each(|seed| counts += run_random_trial(seed, 20, true));
    assert_all_happened(counts, &[SearchEvent::PlainSearch, SearchEvent::FieldDrop, SearchEvent::MarkerScan]);
}

#[test]
fn searches_that_must_pay_match_plain_search() {
    let mut counts = SearchCounts::default();
    (0..40).for_each(|seed| counts += run_random_trial(seed, 70, false));
    assert_all_happened(
        counts,
        &[SearchEvent::FieldDrop, SearchEvent::MapCut, SearchEvent::TablesShed, SearchEvent::MarkerLookup],
    );
}

#[test]
fn walks_may_be_longer_than_a_field_counts() {
    let mut trial = Trial::new(Terrain::new([70_000, 1, 1]).unwrap(), true);
    trial.edit([(Point::new(0, 0, 0), Cell::Stack(Material::Heavy, 1))]);
    for x in [65_535, 65_536, 65_537, 69_999] {
        let length = trial.check_walk(trial.cell_index(x, 0), Goal::Facing(TargetKinds::ANY_MATERIAL));
        assert_eq!(length, Some(x as usize - 1));
    }
}

#[test]
fn a_repair_may_make_walks_longer_than_a_field_counts() {
    let (length, wall) = (65_536, Cell::Built(Part::Wall, Material::Light));
    // The ground behind the wall only makes a repair of the corridor cheaper than a new field.
    let mut trial = Trial::new(Terrain::new([length as u64, 8, 1]).unwrap(), true);
    trial.edit((0..length).flat_map(|x| [1, 2].map(|y| (Point::new(x, y, 0), wall))));
    trial.edit((0..3).map(|x| (Point::new(x, 1, 0), Cell::Stack(Material::Heavy, 1))));
    for nearest in (0..3).rev() {
        let moves =
            trial.check_walk(trial.cell_index(length - 1, 0), Goal::Facing(TargetKinds::ANY_MATERIAL));
        assert_eq!(moves, Some((length - 1 - nearest) as usize));
        assert_eq!(trial.tuned.counts()[SearchEvent::FieldBuild], 1);
        trial.edit([(Point::new(nearest, 1, 0), wall)]);
    }
}

#[test]
fn a_new_cluster_leaves_alone_the_cells_of_an_older_one() {
    let mut trial = Trial::new(Terrain::new([40, 16, 4]).unwrap(), false);
    // A bridge with two steps, and a fence that only hierarchical search gets round.
    let (step, deck) = (Point::new(3, 5, 0), [Point::new(4, 5, 1), Point::new(5, 5, 1), Point::new(6, 5, 1)]);
    let fence = (0..15).map(|y| (Point::new(20, y, 0), Cell::Built(Part::Wall, Material::Light)));
    let sides = (3..8).flat_map(|x| [4, 6].map(|y| Point::new(x, y, 0))).skip(4);
    let walls = sides.map(|point| (point, Cell::Built(Part::Wall, Material::Light)));
    trial.edit(deck.into_iter().chain([step]).map(|point| (point, Cell::Ground)).chain(fence).chain(walls));
    let (far, under) = (trial.cell_index(30, 0), trial.cell_index(6, 5));
    let on_top = trial.world.grid().above(under, 2);
    assert!([on_top, under].into_iter().all(|from| trial.check_walk(from, Goal::At(far)).is_some()));
    // The ground under the bridge stays a cluster of its own, while the one around it is dropped.
    trial.edit([(Point::new(3, 5, 1), Cell::Stack(Material::Light, 1))]);
    assert!(trial.check_walk(far, Goal::At(under)).is_some());
    assert!(trial.check_walk(under, Goal::At(far)).is_some());
}

#[test]
fn a_few_searches_build_no_field() {
    let mut trial = Trial::new(Terrain::new([200, 200, 1]).unwrap(), false);
    trial.edit((0..199).map(|y| (Point::new(20, y, 0), Cell::Order(Part::Wall))));
    assert!(trial.check_walk(trial.cell_index(10, 190), Goal::Facing(TargetKinds::ANY_PART)).is_some());
    assert_eq!(trial.tuned.counts()[SearchEvent::FieldBuild], 0);
}

#[test]
fn a_field_that_costs_more_than_it_saves_is_dropped() {
    let mut trial = Trial::new(Terrain::new([100, 100, 1]).unwrap(), false);
    let (stack, goal) = (Cell::Stack(Material::Heavy, 1), Goal::Facing(TargetKinds::ANY_MATERIAL));
    trial.edit([(Point::new(0, 0, 0), stack)]);
    while trial.tuned.counts()[SearchEvent::FieldBuild] == 0 {
        trial.check_walk(trial.cell_index(3, 3), goal);
    }
    // Each change to a second stack alters most distances, but not the robot's short walk.
    for cell in [stack, Cell::Empty].repeat(20) {
        trial.edit([(Point::new(50, 50, 0), cell)]);
        trial.check_walk(trial.cell_index(3, 3), goal);
    }
    let counts = trial.tuned.counts();
    assert_eq!(counts[SearchEvent::FieldDrop], 1);
    assert!(counts[SearchEvent::FieldBuild] + counts[SearchEvent::FieldRepair] < 5, "{counts:?}");
}
