//! The triangles of every model, in one pair of buffers.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use rbsc_picture::palette::SOIL;
use rbsc_picture::{Model, Solid, SolidColor, bounding_box};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    /// A colour, and 1 if that is to be multiplied by the figure's.
    pub paint: [f32; 4],
    /// The place in an outlined face, from 0 to 1 along each side.
    pub in_face: [f32; 2],
}

#[derive(Default)]
pub struct Meshes {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u16>,
    /// The indices of each model: as a plain box, and in detail.
    models: Vec<[Range<usize>; 2]>,
    /// The indices of the soil under a world of one cell.
    pub ground: Range<usize>,
}

impl Meshes {
    pub fn new() -> Self {
        let mut meshes = Self::default();
        for solids in Model::all().map(Model::solids) {
            let [low, high] = bounding_box(&solids);
            let mut plain = Solid::cuboid(low, high);
            plain.faces.retain(|face| face.normal()[2] >= 0.0);
            let ranges = [meshes.add(&[plain]), meshes.add(&solids)];
            meshes.models.push(ranges);
        }
        meshes.ground = meshes.add(&[Solid::cuboid([0.0, 0.0, -0.6], [1.0, 1.0, 0.0]).painted(SOIL)]);
        meshes
    }

    pub fn of(&self, model: Model, is_detailed: bool) -> Range<usize> {
        self.models[model.index()][usize::from(is_detailed)].clone()
    }

    fn add(&mut self, solids: &[Solid]) -> Range<usize> {
        const CORNERS: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
        let start = self.indices.len();
        for solid in solids {
            let paint = match solid.paint {
                SolidColor::Tint(brightness) => [brightness, brightness, brightness, 1.0],
                SolidColor::Fixed([red, green, blue]) => {
                    [red, green, blue, 0].map(|part| f32::from(part) / 255.0)
                }
            };
            for face in &solid.faces {
                let (first, normal) = (self.vertices.len() as u16, face.normal());
                let has_outline = face.has_outline && face.corners.len() == CORNERS.len();
                self.vertices.extend(face.corners.iter().enumerate().map(|(index, &position)| Vertex {
                    position,
                    normal,
                    paint,
                    in_face: if has_outline { CORNERS[index] } else { [0.5; 2] },
                }));
                let fan = (first + 2..self.vertices.len() as u16).flat_map(|last| [first, last - 1, last]);
                self.indices.extend(fan);
            }
        }
        start..self.indices.len()
    }
}
