//! What pictures show.

use std::collections::HashSet;

use rbsc_runtime::value::{Direction, Marker, Material, Part};
use rbsc_runtime::{Cell, Placement, Point, Terrain};
use tiny_skia::Pixmap;

use crate::Model;
use crate::draw_list::DrawList;
use crate::palette::{self, Color};
use crate::still::render;

fn picture_of(
    size: [u64; 3],
    cells: impl IntoIterator<Item = ([i32; 3], Cell)>,
    robots: &[Placement],
) -> Pixmap {
    let mut terrain = Terrain::new(size).unwrap();
    for (at, cell) in cells {
        terrain.set(Point::from(at), cell).unwrap();
    }
    render(&DrawList::new(&terrain, robots.iter().map(|&robot| (robot, None))))
}

/// Every `step`th place along each axis of a box, which starts at `first` and ends before `end`.
fn lattice(first: [i32; 3], end: [i32; 3], step: usize) -> impl Iterator<Item = [i32; 3]> {
    let along = move |axis: usize| (first[axis]..end[axis]).step_by(step);
    along(2).flat_map(move |z| along(1).flat_map(move |y| along(0).map(move |x| [x, y, z])))
}

fn has_top_face(picture: &Pixmap, color: Color) -> bool {
    let [red, green, blue] = palette::shaded(color, palette::brightness([0.0, 0.0, 1.0]));
    picture.data().as_chunks::<4>().0.contains(&[red, green, blue, 255])
}

#[test]
fn models_are_numbered_in_their_order() {
    assert!(Model::all().map(Model::index).eq(0..Model::all().count()));
}

#[test]
fn everything_that_differs_looks_different() {
    let mut cells = vec![Cell::Empty, Cell::Ground];
    cells.extend(Part::ALL.iter().flat_map(|&part| [Cell::Order(part), Cell::Built(part, Material::Light)]));
    cells.extend(Marker::ALL.iter().map(|&marker| Cell::Marker(marker)));
    cells.extend(Material::ALL.iter().map(|&material| Cell::Stack(material, 4)));
    cells.extend([1, 2, 3, 8, 16, 200].map(|units| Cell::Stack(Material::Heavy, units)));
    let of_cells = cells.iter().map(|&cell| picture_of([1; 3], [([0; 3], cell)], &[]));
    let of_robots = Direction::ALL
        .iter()
        .map(|&direction| picture_of([1; 3], [], &[Placement { direction, ..Placement::default() }]));
    let pictures: HashSet<_> = of_cells.chain(of_robots).map(Pixmap::take).collect();
    assert_eq!(pictures.len(), cells.len() + Direction::ALL.len());
}

#[test]
fn what_is_nearer_hides_what_is_behind_it() {
    let shows_cube_at = |at| {
        let hill = lattice([1, 1, 0], [3, 3, 3], 1).map(|at| (at, Cell::Ground));
        let picture = picture_of([4, 4, 3], hill.chain([(at, Cell::Marker(Marker::BlueCube))]), &[]);
        has_top_face(&picture, palette::marker(Marker::BlueCube))
    };
    assert!(shows_cube_at([3, 0, 0]));
    assert!(!shows_cube_at([0, 3, 0]));
}

#[test]
fn a_picture_has_a_bounded_size_whatever_the_world() {
    for size in [[3000, 1, 1], [1, 1, 3000], [600, 600, 1]] {
        let walls = lattice([0; 3], size, 9).map(|at| (at, Cell::Built(Part::Wall, Material::Light)));
        let picture = picture_of(size.map(|side| side as u64), walls, &[]);
        assert!(picture.width() <= 1600 && picture.height() <= 1200, "{size:?}");
    }
}
