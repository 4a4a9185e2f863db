//! What a click in the world does.

use eframe::egui::{Button, DragValue, Ui};
use rbsc_picture::palette::Color;
use rbsc_picture::{Figure, Model, robot_figures};
use rbsc_runtime::scene::Region;
use rbsc_runtime::value::{Direction, Marker, Material, Part};
use rbsc_runtime::{Cell, Placement, Point};

use super::actions::ActionQueue;
use super::driver::{DriverCommand, DriverSnapshot, WorldEdit};
use super::icons;
use super::instances::{Pick, PickTarget, WorldInstances};
use super::theme::capitalised;

const ERASER: Color = [255, 64, 64];
/// A larger box is previewed only in part.
const MOST_PREVIEWED: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tool {
    Select,
    Order,
    Stack,
    Marker,
    Robot,
    Erase,
}

pub struct Toolbox {
    tool: Tool,
    part: Part,
    material: Material,
    units: u16,
    marker: Marker,
    direction: Direction,
    /// The cell last changed: one corner of the box that a click with Shift fills.
    anchor: Option<Point>,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self {
            tool: Tool::Select,
            part: Part::Wall,
            material: Material::Light,
            units: 4,
            marker: Marker::RedCone,
            direction: Direction::North,
            anchor: None,
        }
    }
}

impl Toolbox {
    pub fn show(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.horizontal(|ui| {
            for tool in [Tool::Select, Tool::Order, Tool::Stack, Tool::Marker, Tool::Robot, Tool::Erase] {
                if ui.selectable_value(&mut self.tool, tool, format!("{tool:?}")).changed() {
                    self.anchor = None;
                }
            }
        });
        match self.tool {
            Tool::Select | Tool::Erase => {}
            Tool::Order => {
                ui.horizontal(|ui| {
                    choose(ui, &mut self.part, Part::ALL, Part::word, |part| {
                        icons::of_cell(Cell::Order(part))
                    })
                });
            }
            Tool::Stack => {
                ui.horizontal(|ui| {
                    let figures = |material| icons::of_cell(Cell::Stack(material, 8));
                    choose(ui, &mut self.material, Material::ALL, Material::word, figures);
                    ui.add(DragValue::new(&mut self.units).range(1..=u16::MAX).suffix(" units"))
                        .accessible_name("Units");
                });
            }
            Tool::Marker => {
                ui.horizontal(|ui| {
                    choose(ui, &mut self.marker, Marker::ALL, Marker::word, |it| {
                        icons::of_cell(Cell::Marker(it))
                    })
                });
            }
            Tool::Robot => {
                let figures = |direction| robot_figures(direction, None).collect();
                ui.horizontal(|ui| choose(ui, &mut self.direction, Direction::ALL, Direction::word, figures));
            }
        }
    }

    pub fn hint(&self) -> &'static str {
        match self.tool {
            Tool::Select => "Click a robot to look inside it",
            Tool::Order | Tool::Stack | Tool::Marker => "Click to place  ·  Shift-click to fill a box",
            Tool::Robot => "Click to place a robot",
            Tool::Erase => "Click to remove  ·  Shift-click to clear a box",
        }
    }

    /// What this tool points at, given a way to find the nearest thing of some kind.
    pub fn pick(&self, nearest: impl Fn(&dyn Fn(PickTarget) -> bool) -> Option<Pick>) -> Option<Pick> {
        let is_robot = |subject| matches!(subject, PickTarget::Robot(_));
        // Robots often work behind orders, and can be selected there.
        let robot = (self.tool == Tool::Select).then(|| nearest(&is_robot)).flatten();
        robot.filter(|pick| is_robot(pick.subject)).or_else(|| nearest(&|_| true))
    }

    pub fn use_at(
        &mut self,
        pick: Option<Pick>,
        is_extending: bool,
        snapshot: &DriverSnapshot,
        actions: &mut ActionQueue,
    ) {
        let robot = pick
            .and_then(|pick| if let PickTarget::Robot(robot) = pick.subject { Some(robot) } else { None });
        let edit = match (self.tool, pick, robot) {
            (Tool::Select, ..) => return actions.send(DriverCommand::Select(robot)),
            (_, None, _) => return,
            (Tool::Erase, _, Some(robot)) => WorldEdit::RemoveRobot(robot),
            (Tool::Robot, Some(pick), _) => {
                let placement =
                    Placement { position: pick.before, direction: self.direction, ..Placement::default() };
                WorldEdit::AddRobot(placement, snapshot.script.clone())
            }
            (Tool::Erase, Some(Pick { subject: PickTarget::Cell(Cell::Empty), .. }), _) if !is_extending => {
                return;
            }
            (_, Some(pick), _) => {
                let region = self.region(pick, is_extending);
                self.anchor = Some(self.corner(pick));
                WorldEdit::Fill(region, self.cell())
            }
        };
        actions.send(DriverCommand::Edit(edit));
    }

    /// Ghosts of what a click would do.
    pub fn preview(&self, pick: Pick, is_extending: bool, world: &WorldInstances) -> Vec<(Point, Figure)> {
        let figure = match self.tool {
            Tool::Select => None,
            Tool::Robot => robot_figures(self.direction, None).next(),
            Tool::Erase => Some(Figure::new(Model::Cage, ERASER)),
            Tool::Order | Tool::Stack | Tool::Marker => icons::of_cell(self.cell()).pop(),
        };
        let points = self
            .region(pick, is_extending)
            .points()
            .take(MOST_PREVIEWED)
            .filter(|&point| world.contains(point));
        figure.map_or_else(Vec::new, |figure| points.map(|point| (point, figure.ghost())).collect())
    }

    fn cell(&self) -> Cell {
        match self.tool {
            Tool::Order => Cell::Order(self.part),
            Tool::Stack => Cell::Stack(self.material, self.units),
            Tool::Marker => Cell::Marker(self.marker),
            Tool::Select | Tool::Robot | Tool::Erase => Cell::Empty,
        }
    }

    fn corner(&self, pick: Pick) -> Point {
        if self.tool == Tool::Erase { pick.point } else { pick.before }
    }

    fn region(&self, pick: Pick, is_extending: bool) -> Region {
        let a = self.corner(pick);
        let b = self.anchor.filter(|_| is_extending).unwrap_or(a);
        Region::between(
            Point::new(a.x.min(b.x), a.y.min(b.y), a.z.min(b.z)),
            Point::new(a.x.max(b.x), a.y.max(b.y), a.z.max(b.z)),
        )
    }
}

/// A row of pictures to choose from, and the name of the chosen one.
fn choose<T: Copy + PartialEq>(
    ui: &mut Ui,
    chosen: &mut T,
    all: &[T],
    word: fn(T) -> &'static str,
    figures: impl Fn(T) -> Vec<Figure>,
) {
    ui.spacing_mut().button_padding.x = 4.0;
    for &option in all {
        let (name, icon) = (capitalised(word(option)), icons::image(ui, figures(option), 34.0));
        if ui
            .add(Button::selectable(*chosen == option, icon))
            .accessible_name(&name)
            .on_hover_text(&name)
            .clicked()
        {
            *chosen = option;
        }
    }
    ui.add_space(6.0);
    ui.label(capitalised(word(*chosen)));
    ui.add_space(6.0);
}
