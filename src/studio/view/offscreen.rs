//! The off-screen image that the world is drawn to. It is multisampled whatever the window offers,
//! and can be shown again without redrawing.

#![expect(unsafe_code, reason = "every call to OpenGL is unsafe")]

use eframe::glow::{self, HasContext as _};

use crate::studio::errors::RendererError;

const SAMPLES: i32 = 4;

pub struct OffscreenImage {
    size: [i32; 2],
    /// Has several samples for each pixel, and their depths.
    sampled: glow::Framebuffer,
    resolved: glow::Framebuffer,
    /// Each with its framebuffer, its format and its place there.
    buffers: Vec<(glow::Renderbuffer, glow::Framebuffer, u32, u32)>,
}

impl OffscreenImage {
    pub fn new(gl: &glow::Context) -> Result<Self, RendererError> {
        // SAFETY: The context is current.
        unsafe {
            let (sampled, resolved) = (
                gl.create_framebuffer().map_err(RendererError::not_created)?,
                gl.create_framebuffer().map_err(RendererError::not_created)?,
            );
            let buffers = vec![
                (
                    gl.create_renderbuffer().map_err(RendererError::not_created)?,
                    sampled,
                    glow::RGBA8,
                    glow::COLOR_ATTACHMENT0,
                ),
                (
                    gl.create_renderbuffer().map_err(RendererError::not_created)?,
                    sampled,
                    glow::DEPTH_COMPONENT24,
                    glow::DEPTH_ATTACHMENT,
                ),
                (
                    gl.create_renderbuffer().map_err(RendererError::not_created)?,
                    resolved,
                    glow::RGBA8,
                    glow::COLOR_ATTACHMENT0,
                ),
            ];
            Ok(Self { size: [0; 2], sampled, resolved, buffers })
        }
    }

    pub fn size(&self) -> [i32; 2] {
        self.size
    }

    /// Replaces the image with what `draw` draws.
    pub fn redraw(&mut self, gl: &glow::Context, size @ [width, height]: [i32; 2], draw: impl FnOnce()) {
        // SAFETY: The context is current, and every handle comes from it.
        unsafe {
            if self.size != size {
                self.size = size;
                let most_samples = SAMPLES.min(gl.get_parameter_i32(glow::MAX_SAMPLES));
                for &(buffer, framebuffer, format, attachment) in &self.buffers {
                    let samples = if framebuffer == self.sampled { most_samples } else { 0 };
                    gl.bind_renderbuffer(glow::RENDERBUFFER, Some(buffer));
                    gl.renderbuffer_storage_multisample(glow::RENDERBUFFER, samples, format, width, height);
                    gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
                    gl.framebuffer_renderbuffer(
                        glow::FRAMEBUFFER,
                        attachment,
                        glow::RENDERBUFFER,
                        Some(buffer),
                    );
                }
            }
            gl.disable(glow::SCISSOR_TEST);
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.sampled));
            gl.viewport(0, 0, width, height);
            draw();
            self.copy(gl, self.sampled, Some(self.resolved), [0, 0]);
            gl.enable(glow::SCISSOR_TEST);
        }
    }

    /// Copies the image to the window, with its lower left corner at a pixel.
    pub fn show(&self, gl: &glow::Context, window: Option<glow::Framebuffer>, corner: [i32; 2]) {
        self.copy(gl, self.resolved, window, corner);
    }

    fn copy(
        &self,
        gl: &glow::Context,
        from: glow::Framebuffer,
        to: Option<glow::Framebuffer>,
        [x, y]: [i32; 2],
    ) {
        let [width, height] = self.size;
        // SAFETY: The context is current, and every handle comes from it.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, to);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(from));
            gl.blit_framebuffer(
                0,
                0,
                width,
                height,
                x,
                y,
                x + width,
                y + height,
                glow::COLOR_BUFFER_BIT,
                glow::NEAREST,
            );
            gl.bind_framebuffer(glow::FRAMEBUFFER, to);
        }
    }
}
