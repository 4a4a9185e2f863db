//! A picture of the arena from above, with the path that the robot drove.

use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::arena::{Arena, Beam};
use super::geometry::FloorPoint;
use super::robot::RobotBody;

/// The pixels along the floor's longer side, and around it.
const FLOOR_PIXELS: f64 = 1000.0;
const MARGIN: f64 = 20.0;

/// The straight pieces that an arc is drawn with.
const ARC_PIECES: u32 = 180;

type Rgba = [u8; 4];
const WALL: Rgba = [120, 72, 40, 255];
const PATH: Rgba = [220, 40, 40, 255];
const START: Rgba = [30, 150, 70, 255];
const ROBOT: Rgba = [250, 200, 30, 220];
const NOSE: Rgba = [40, 40, 40, 255];
const TOWER: Rgba = [40, 100, 220, 255];
const RANGE: Rgba = [40, 100, 220, 28];
const HEAT: Rgba = [255, 120, 0, 45];

pub fn draw(arena: &Arena, robot: &RobotBody) -> Pixmap {
    let size = arena.size();
    let pixel = size.x.max(size.y) / FLOOR_PIXELS;
    let [width, height] = [size.x, size.y].map(|length| (length / pixel + 2.0 * MARGIN).round());
    let scale = pixel.recip() as f32;
    let mut canvas = ArenaCanvas {
        pixmap: Pixmap::new(width as u32, height as u32).expect("the margin gives the picture a size"),
        transform: Transform::from_row(scale, 0.0, 0.0, -scale, MARGIN as f32, (height - MARGIN) as f32),
    };

    canvas.pixmap.fill(color(grey(*arena.floor)));
    for line in &arena.lines {
        canvas.stroke(&line.points, line.closed, *line.width, grey(*line.brightness));
    }
    for heater in &arena.heaters {
        canvas.disc(heater.at.point(), *heater.radius, HEAT);
    }
    if let Some(tower) = &arena.tower {
        match &tower.beam {
            Some(beam) => canvas.sector(tower.at.point(), *tower.range, beam, RANGE),
            None => canvas.disc(tower.at.point(), *tower.range, RANGE),
        }
        canvas.disc(tower.at.point(), 9.0 * pixel, TOWER);
    }
    for wall in arena.walls() {
        canvas.stroke(&wall, false, 6.0 * pixel, WALL);
    }
    // Short pieces are quicker to fill than one path that crosses itself many times.
    for stretch in &robot.path {
        for first in (0..stretch.len()).step_by(64) {
            canvas.stroke(&stretch[first..stretch.len().min(first + 65)], false, 2.5 * pixel, PATH);
        }
    }
    canvas.disc(arena.start(), 7.0 * pixel, START);
    let radius = *arena.robot.radius;
    canvas.disc(robot.at, radius, ROBOT);
    canvas.stroke(
        &[robot.at, robot.at + FloorPoint { x: radius, y: 0.0 }.turned(robot.heading)],
        false,
        3.0 * pixel,
        NOSE,
    );
    canvas.pixmap
}

struct ArenaCanvas {
    pixmap: Pixmap,
    /// From centimetres to pixels.
    transform: Transform,
}

impl ArenaCanvas {
    fn stroke(&mut self, points: &[FloorPoint], closed: bool, width: f64, rgba: Rgba) {
        let stroke = Stroke {
            width: width as f32,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        if let Some(path) = path_through(points, closed) {
            self.pixmap.stroke_path(&path, &paint(rgba), &stroke, self.transform, None);
        }
    }

    fn disc(&mut self, centre: FloorPoint, radius: f64, rgba: Rgba) {
        self.fill(PathBuilder::from_circle(centre.x as f32, centre.y as f32, radius as f32), rgba);
    }

    /// The part of a disc that a beam from its centre covers.
    fn sector(&mut self, centre: FloorPoint, radius: f64, beam: &Beam, rgba: Rgba) {
        let mut outline = vec![centre];
        for piece in 0..=ARC_PIECES {
            let share = f64::from(piece) / f64::from(ARC_PIECES);
            let degrees = *beam.heading + *beam.width * (share - 0.5);
            outline.push(centre + FloorPoint { x: radius, y: 0.0 }.turned(degrees.to_radians()));
        }
        self.fill(path_through(&outline, true), rgba);
    }

    fn fill(&mut self, path: Option<Path>, rgba: Rgba) {
        if let Some(path) = path {
            self.pixmap.fill_path(&path, &paint(rgba), FillRule::Winding, self.transform, None);
        }
    }
}

fn path_through(points: &[FloorPoint], closed: bool) -> Option<Path> {
    let mut path = PathBuilder::new();
    for point in points {
        let join = if path.is_empty() { PathBuilder::move_to } else { PathBuilder::line_to };
        join(&mut path, point.x as f32, point.y as f32);
    }
    if closed {
        path.close();
    }
    path.finish()
}

fn grey(brightness: f64) -> Rgba {
    let level = (25.0 + brightness * 2.3) as u8;
    [level, level, level, 255]
}

fn color([red, green, blue, alpha]: Rgba) -> Color {
    Color::from_rgba8(red, green, blue, alpha)
}

fn paint(rgba: Rgba) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(color(rgba));
    paint
}
