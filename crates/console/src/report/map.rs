//! A world as text: seen from above, and from the south.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::ops::Range;

use anstyle::{AnsiColor, Style};
use rbsc_runtime::value::{Direction, Marker, Material, Part};
use rbsc_runtime::{Cell, Point, Simulation};
use rustc_hash::FxHashMap;

/// The columns of a terminal that a map may fill. A cell takes two.
const COLUMNS: usize = 78;
const MAX_SHOWN: [u32; 3] = [COLUMNS as u32 / 2, 20, 12];
const GAP: &str = "    ";

/// A map with its legend, in colour. Of a large world it shows the part around the first robot.
pub struct Map<'a> {
    simulation: &'a Simulation,
    /// The x, y and z that are shown.
    window: [Range<i32>; 3],
    robots: FxHashMap<Point, Direction>,
}

/// How a cell is drawn, and what the legend calls it.
#[derive(Clone, Copy)]
struct Glyph {
    symbol: &'static str,
    style: Style,
    /// The legend's symbol and words, led by their rank in it.
    meaning: Option<(u8, &'static str, &'static str)>,
}

impl<'a> Map<'a> {
    /// The map of a simulation as it is now.
    pub fn new(simulation: &'a Simulation) -> Self {
        let size = simulation.world().terrain().size();
        let first = simulation.placements().next().map(|(robot, _)| robot.position);
        let centre = <[i32; 3]>::from(first.unwrap_or_default());
        let window = [0, 1, 2].map(|axis| {
            let length = size[axis].min(MAX_SHOWN[axis]) as i32;
            let start = (centre[axis] - length / 2).clamp(0, size[axis] as i32 - length);
            start..start + length
        });
        let robots = simulation.placements().map(|(robot, _)| (robot.position, robot.direction));
        let robots =
            robots.filter(|(at, _)| window[0].contains(&at.x) && window[1].contains(&at.y)).collect();
        Self { simulation, window, robots }
    }

    fn cell(&self, point: Point) -> Cell {
        self.simulation.world().terrain().get(point).unwrap_or_default()
    }

    fn robot(&self, point: Point) -> Option<Glyph> {
        self.robots.get(&point).map(|&direction| Glyph::of_robot(direction))
    }

    /// A column shows its robot, else the next part to build in it, else its top.
    fn seen_from_above(&self, x: i32, y: i32) -> Glyph {
        let height = self.simulation.world().terrain().size()[2] as i32;
        let column = || (0..height).map(|z| Point::new(x, y, z));
        let cells = || column().map(|point| self.cell(point));
        let cell = cells()
            .find(|cell| cell.unfinished().is_some())
            .or_else(|| cells().rfind(|&cell| cell != Cell::Empty));
        column().find_map(|point| self.robot(point)).or(cell.and_then(Glyph::of)).unwrap_or(Glyph::BARE)
    }

    /// Behind an opening the view stays blank, so that doors and windows stand out from the far wall.
    fn seen_from_south(&self, x: i32, z: i32) -> Glyph {
        let is_part = |cell: Cell| cell.unfinished().is_some() || matches!(cell, Cell::Built(..));
        for y in self.window[1].clone() {
            let point = Point::new(x, y, z);
            if let Some(glyph) = self.robot(point).or_else(|| Glyph::of(self.cell(point))) {
                return glyph;
            } else if (z + 1..self.window[2].end).any(|z| is_part(self.cell(Point { z, ..point }))) {
                break;
            }
        }
        Glyph::AIR
    }

    fn view(&self, axis: usize, glyph: fn(&Self, i32, i32) -> Glyph) -> Vec<Vec<Glyph>> {
        let row = |height| self.window[0].clone().map(|x| glyph(self, x, height)).collect();
        self.window[axis].clone().rev().map(row).collect()
    }
}

impl fmt::Display for Map<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (plan, mut front) = (self.view(1, Self::seen_from_above), self.view(2, Self::seen_from_south));
        let sky = front.iter().take_while(|row| row.iter().all(|glyph| glyph.meaning.is_none())).count();
        front.drain(..sky);
        let ([xs, ys, _], [width, depth, _]) = (&self.window, self.simulation.world().terrain().size());
        let (dim, columns) = (Style::new().dimmed(), 2 * xs.len());
        let mut title = "From above".to_owned();
        if (xs.len(), ys.len()) != (width as usize, depth as usize) {
            let (east, north) = (xs.end - 1, ys.end - 1);
            write!(title, ": x {} to {east} and y {} to {north}, of {width} x {depth}", xs.start, ys.start)?;
        }

        // A flat world has no front to show, and a wide one no room for it.
        let has_front = front.len() > 1 && front.len() < plan.len() && 2 * columns + GAP.len() <= COLUMNS;
        let front = if has_front && title.len() <= columns { &front[..] } else { &[] };
        writeln!(f, "{dim}{title}{dim:#}")?;
        for (index, row) in plan.iter().enumerate() {
            let mut line = drawn(row);
            match (index + front.len()).checked_sub(plan.len()) {
                Some(level) => write!(line, "{GAP}{}", drawn(&front[level]))?,
                None if !front.is_empty() && index + front.len() + 1 == plan.len() => {
                    write!(line, "{GAP}{dim}From the south{dim:#}")?;
                }
                None => {}
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        write_legend(f, plan.iter().chain(front).flatten())
    }
}

fn drawn(row: &[Glyph]) -> String {
    row.iter().map(|Glyph { symbol, style, .. }| format!("{style}{symbol}{style:#}")).collect()
}

fn write_legend<'a>(f: &mut fmt::Formatter<'_>, shown: impl Iterator<Item = &'a Glyph>) -> fmt::Result {
    let entries: BTreeMap<_, _> = shown.filter_map(|glyph| Some((glyph.meaning?, glyph.style))).collect();
    let mut used = COLUMNS;
    for ((_, symbol, words), style) in entries {
        let length = symbol.len() + 1 + words.len();
        let separator = if used + 3 + length > COLUMNS { "\n" } else { "   " };
        used = if separator == "\n" { length } else { used + 3 + length };
        write!(f, "{separator}{style}{symbol}{style:#} {words}")?;
    }
    Ok(())
}

impl Glyph {
    const AIR: Self = Self { symbol: "  ", style: Style::new(), meaning: None };
    const BARE: Self = Self { symbol: ". ", style: Style::new().dimmed(), meaning: None };

    fn of_robot(direction: Direction) -> Self {
        let symbol = ["@^", "@>", "@v", "@<"][direction as usize];
        Self { symbol, style: AnsiColor::BrightGreen.on_default().bold(), meaning: Some((0, "@", "robot")) }
    }

    fn of(cell: Cell) -> Option<Self> {
        let (rank, style, (symbol, words)) = match cell {
            Cell::Empty => return None,
            Cell::Built(part, material) => (1, colour(material), built(part)),
            Cell::Order(part) | Cell::Construction(part, ..) => (2, Style::new(), unfinished(part)),
            Cell::Stack(material, _) => (3, colour(material).bold(), stack(material)),
            Cell::Marker(marker) => {
                let (colour, text) = signpost(marker);
                (4, colour.on_default(), text)
            }
            Cell::Ground => (5, AnsiColor::Green.on_default(), ("::", "ground")),
        };
        Some(Self { symbol, style, meaning: Some((rank, symbol.trim_end(), words)) })
    }
}

fn colour(material: Material) -> Style {
    match material {
        Material::Light => AnsiColor::Yellow.on_default(),
        Material::Balanced => AnsiColor::Cyan.on_default(),
        Material::Heavy => Style::new(),
        Material::Tensile => AnsiColor::Magenta.on_default(),
    }
}

fn built(part: Part) -> (&'static str, &'static str) {
    match part {
        Part::Pillar => ("[]", "pillar"),
        Part::Floor => ("==", "floor"),
        Part::Wall => ("##", "wall"),
        Part::Stair => ("//", "stair"),
    }
}

fn unfinished(part: Part) -> (&'static str, &'static str) {
    match part {
        Part::Pillar => ("p ", "pillar to build"),
        Part::Floor => ("f ", "floor to build"),
        Part::Wall => ("w ", "wall to build"),
        Part::Stair => ("s ", "stair to build"),
    }
}

fn stack(material: Material) -> (&'static str, &'static str) {
    match material {
        Material::Light => ("L ", "light stack"),
        Material::Balanced => ("B ", "balanced stack"),
        Material::Heavy => ("H ", "heavy stack"),
        Material::Tensile => ("T ", "tensile stack"),
    }
}

fn signpost(marker: Marker) -> (AnsiColor, (&'static str, &'static str)) {
    match marker {
        Marker::RedCone => (AnsiColor::Red, ("*r", "red cone")),
        Marker::BlueCube => (AnsiColor::BrightBlue, ("*b", "blue cube")),
        Marker::GreenSphere => (AnsiColor::Green, ("*g", "green sphere")),
        Marker::YellowDiamond => (AnsiColor::Yellow, ("*y", "yellow diamond")),
        Marker::PurpleCylinder => (AnsiColor::Magenta, ("*p", "purple cylinder")),
    }
}
