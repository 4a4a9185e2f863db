//! Draws a world's instances with OpenGL: one instanced call for each model and each run of chunks in view.

#![expect(unsafe_code, reason = "every call to OpenGL is unsafe")]

use std::mem::offset_of;
use std::ops::Range;
use std::sync::Arc;

use eframe::egui::PaintCallbackInfo;
use eframe::egui_glow::Painter;
use eframe::glow::{self, HasContext as _};
use rbsc_picture::{Figure, Model};

use super::meshes::{Meshes, Vertex};
use super::offscreen::OffscreenImage;
use super::shader::{self, Pass};
use crate::studio::camera::CameraFrustum;
use crate::studio::errors::RendererError;
use crate::studio::instances::{Instance, WorldInstances, batch_of};
use crate::studio::theme::SKY;

/// The location, length, type and offset of each input of the vertex shader.
const VERTEX_INPUTS: [(u32, i32, u32, usize); 4] = [
    (0, 3, glow::FLOAT, offset_of!(Vertex, position)),
    (1, 3, glow::FLOAT, offset_of!(Vertex, normal)),
    (2, 4, glow::FLOAT, offset_of!(Vertex, paint)),
    (3, 2, glow::FLOAT, offset_of!(Vertex, in_face)),
];
const INSTANCE_INPUTS: [(u32, i32, u32, usize); 4] = [
    (4, 3, glow::FLOAT, offset_of!(Instance, position)),
    (5, 4, glow::UNSIGNED_BYTE, offset_of!(Instance, look)),
    (6, 4, glow::BYTE, offset_of!(Instance, motion)),
    (7, 1, glow::FLOAT, offset_of!(Instance, heading)),
];

/// All that the image depends on.
#[derive(Clone)]
pub struct RenderInput {
    pub world: Arc<WorldInstances>,
    pub frustum: CameraFrustum,
    /// How much of their last move the robots have still to go.
    pub glide: f32,
    /// What the studio adds to the world: the selection, its route, and the preview of a tool.
    pub overlays: Vec<(Figure, Instance)>,
}

/// Its objects last as long as the window's context does.
pub struct Renderer {
    programs: Vec<glow::Program>,
    layout: glow::VertexArray,
    world_buffer: glow::Buffer,
    overlay_buffer: glow::Buffer,
    meshes: Meshes,
    image: OffscreenImage,
    /// What the off-screen image shows.
    shown: Option<RenderInput>,
}

/// Some instances of one mesh.
struct DrawCall {
    buffer: glow::Buffer,
    instances: Range<usize>,
    indices: Range<usize>,
    is_ghost: bool,
    has_shadow: bool,
}

impl Renderer {
    pub fn new(gl: &glow::Context) -> Result<Self, RendererError> {
        let programs = Pass::ALL.iter().map(|&pass| shader::program(gl, pass)).collect::<Result<_, _>>()?;
        let meshes = Meshes::new();
        // SAFETY: The context is current, and the inputs lie within a `Vertex`.
        unsafe {
            let layout = gl.create_vertex_array().map_err(RendererError::not_created)?;
            gl.bind_vertex_array(Some(layout));
            upload(
                gl,
                glow::ELEMENT_ARRAY_BUFFER,
                gl.create_buffer().map_err(RendererError::not_created)?,
                &meshes.indices,
                glow::STATIC_DRAW,
            );
            upload(
                gl,
                glow::ARRAY_BUFFER,
                gl.create_buffer().map_err(RendererError::not_created)?,
                &meshes.vertices,
                glow::STATIC_DRAW,
            );
            for (location, length, kind, offset) in VERTEX_INPUTS {
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_pointer_f32(
                    location,
                    length,
                    kind,
                    false,
                    size_of::<Vertex>() as i32,
                    offset as i32,
                );
            }
            for (location, ..) in INSTANCE_INPUTS {
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_divisor(location, 1);
            }
            let (world_buffer, overlay_buffer) = (
                gl.create_buffer().map_err(RendererError::not_created)?,
                gl.create_buffer().map_err(RendererError::not_created)?,
            );
            Ok(Self {
                programs,
                layout,
                world_buffer,
                overlay_buffer,
                meshes,
                image: OffscreenImage::new(gl)?,
                shown: None,
            })
        }
    }

    /// Draws the world only if it would look different from last time.
    pub fn paint(&mut self, input: &RenderInput, info: &PaintCallbackInfo, painter: &Painter) {
        let gl = painter.gl();
        let viewport = info.viewport_in_pixels();
        let size = [viewport.width_px, viewport.height_px];
        let same_world = self.shown.as_ref().filter(|shown| Arc::ptr_eq(&shown.world, &input.world));
        if same_world.is_none() {
            upload(gl, glow::ARRAY_BUFFER, self.world_buffer, &input.world.instances, glow::STREAM_DRAW);
        }
        let is_same = same_world.is_some_and(|it| {
            (it.frustum, it.glide, &it.overlays) == (input.frustum, input.glide, &input.overlays)
        });
        if !is_same || self.image.size() != size {
            // The ground is drawn as an instance too, whose values do not matter.
            let overlays: Vec<_> = input
                .overlays
                .iter()
                .map(|&(_, overlay)| overlay)
                .chain([bytemuck::Zeroable::zeroed()])
                .collect();
            upload(gl, glow::ARRAY_BUFFER, self.overlay_buffer, &overlays, glow::STREAM_DRAW);
            let ground = self.ground();
            let draws = self.draws(input);
            self.image
                .redraw(gl, size, || draw_passes(gl, &self.programs, self.layout, input, &ground, &draws));
            self.shown = Some(input.clone());
        }
        self.image.show(gl, painter.intermediate_fbo(), [viewport.left_px, viewport.from_bottom_px]);
    }

    fn ground(&self) -> DrawCall {
        DrawCall {
            buffer: self.overlay_buffer,
            instances: 0..1,
            indices: self.meshes.ground.clone(),
            is_ghost: false,
            has_shadow: false,
        }
    }

    fn draws(&self, input: &RenderInput) -> Vec<DrawCall> {
        let mut draws = Vec::new();
        for (chunks, is_detailed) in input.world.in_view(&input.frustum) {
            let batches = Model::all().flat_map(|model| [(model, false), (model, true)]);
            let all = batches.map(|(model, is_ghost)| DrawCall {
                buffer: self.world_buffer,
                instances: input.world.range(batch_of(model, is_ghost), &chunks),
                indices: self.meshes.of(model, is_detailed),
                is_ghost,
                has_shadow: is_detailed && !is_ghost,
            });
            draws.extend(all.filter(|draw| !draw.instances.is_empty()));
        }
        let mut start = 0;
        for run in input.overlays.chunk_by(|(a, _), (b, _)| a == b) {
            let Figure { model, is_ghost, .. } = run[0].0;
            let instances = start..start + run.len();
            start = instances.end;
            let indices = self.meshes.of(model, true);
            draws.push(DrawCall {
                buffer: self.overlay_buffer,
                instances,
                indices,
                is_ghost,
                has_shadow: false,
            });
        }
        draws
    }
}

fn draw_passes(
    gl: &glow::Context,
    programs: &[glow::Program],
    layout: glow::VertexArray,
    input: &RenderInput,
    ground: &DrawCall,
    draws: &[DrawCall],
) {
    let ghosts = || draws.iter().filter(|draw| draw.is_ghost);
    let [red, green, blue, _] = SKY.to_normalized_gamma_f32();
    // SAFETY: The context is current, and every handle comes from it. The painter restores its own state.
    unsafe {
        let begin = |pass: Pass| {
            let program = programs[pass as usize];
            let uniform = |name| gl.get_uniform_location(program, name);
            gl.use_program(Some(program));
            gl.uniform_matrix_4_f32_slice(
                uniform("camera").as_ref(),
                false,
                &input.frustum.matrix.to_cols_array(),
            );
            gl.uniform_2_f32(
                uniform("world_size").as_ref(),
                input.world.size[0] as f32,
                input.world.size[1] as f32,
            );
            gl.uniform_1_f32(uniform("glide").as_ref(), input.glide);
        };
        gl.clear_color(red, green, blue, 1.0);
        gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        gl.bind_vertex_array(Some(layout));
        gl.enable(glow::CULL_FACE);
        gl.disable(glow::BLEND);

        // Nothing is ever behind the ground, so it needs no depth.
        begin(Pass::Ground);
        ground.run(gl);
        begin(Pass::Shadows);
        draws.iter().filter(|draw| draw.has_shadow).for_each(|draw| draw.run(gl));

        gl.enable(glow::DEPTH_TEST);
        gl.depth_func(glow::LEQUAL);
        begin(Pass::Solids);
        draws.iter().filter(|draw| !draw.is_ghost).for_each(|draw| draw.run(gl));

        // Depths first, so that only the nearest ghost shows: piled up they would be opaque.
        begin(Pass::Ghosts);
        gl.color_mask(false, false, false, false);
        ghosts().for_each(|draw| draw.run(gl));
        gl.color_mask(true, true, true, true);
        gl.enable(glow::BLEND);
        ghosts().for_each(|draw| draw.run(gl));
    }
}

impl DrawCall {
    fn run(&self, gl: &glow::Context) {
        let stride = size_of::<Instance>();
        // SAFETY: The context is current, and both ranges lie within what was uploaded for this frame.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.buffer));
            for (location, length, kind, offset) in INSTANCE_INPUTS {
                let first = self.instances.start * stride + offset;
                gl.vertex_attrib_pointer_f32(location, length, kind, false, stride as i32, first as i32);
            }
            let (count, first) = (self.indices.len() as i32, (self.indices.start * size_of::<u16>()) as i32);
            gl.draw_elements_instanced(
                glow::TRIANGLES,
                count,
                glow::UNSIGNED_SHORT,
                first,
                self.instances.len() as i32,
            );
        }
    }
}

fn upload(gl: &glow::Context, target: u32, buffer: glow::Buffer, items: &[impl bytemuck::Pod], usage: u32) {
    // SAFETY: The context is current, and the buffer comes from it.
    unsafe {
        gl.bind_buffer(target, Some(buffer));
        gl.buffer_data_u8_slice(target, bytemuck::cast_slice(items), usage);
    }
}
