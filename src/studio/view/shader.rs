//! The shader program of each pass, with the palette compiled in.

#![expect(unsafe_code, reason = "every call to OpenGL is unsafe")]

use eframe::glow::{self, HasContext as _};
use rbsc_picture::{UNFINISHED_WIDTH, WHOLE, palette};

use crate::studio::errors::RendererError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Ground,
    Shadows,
    Solids,
    Ghosts,
}

impl Pass {
    pub const ALL: [Self; 4] = [Self::Ground, Self::Shadows, Self::Solids, Self::Ghosts];
}

pub fn program(gl: &glow::Context, pass: Pass) -> Result<glow::Program, RendererError> {
    let version = gl.version();
    let header = match (version.is_embedded, version.major, version.minor) {
        (true, 3.., _) => "#version 300 es\nprecision highp float;\n",
        (false, 3, 3..) | (false, 4.., _) => "#version 330 core\n",
        (_, major, minor) => {
            return Err(RendererError::OldOpenGl { major, minor });
        }
    };
    let stages = [
        (glow::VERTEX_SHADER, include_str!("world.vert")),
        (glow::FRAGMENT_SHADER, include_str!("world.frag")),
    ];
    // SAFETY: The context is current, and every handle comes from it.
    unsafe {
        let program = gl.create_program().map_err(RendererError::not_created)?;
        for (stage, source) in stages {
            let shader = gl.create_shader(stage).map_err(RendererError::not_created)?;
            gl.shader_source(shader, &[header, &constants(pass), source].concat());
            gl.compile_shader(shader);
            if !gl.get_shader_compile_status(shader) {
                return Err(RendererError::ShaderNotCompiled { log: gl.get_shader_info_log(shader) });
            }
            gl.attach_shader(program, shader);
            gl.delete_shader(shader);
        }
        gl.link_program(program);
        if gl.get_program_link_status(program) {
            Ok(program)
        } else {
            Err(RendererError::ProgramNotLinked { log: gl.get_program_info_log(program) })
        }
    }
}

fn constants(pass: Pass) -> String {
    let numbers = [
        ("WHOLE", f32::from(WHOLE)),
        ("UNFINISHED_WIDTH", UNFINISHED_WIDTH),
        ("AMBIENT", palette::AMBIENT),
        ("SUNLIGHT", palette::SUNLIGHT),
        ("OUTLINE", palette::OUTLINE),
        ("GRID", palette::GRID),
        ("SHADOW", palette::SHADOW),
        ("GHOST_OPACITY", palette::GHOST_OPACITY),
        ("GHOST_OUTLINE_OPACITY", palette::GHOST_OUTLINE_OPACITY),
    ];
    let vectors = [("SUN", palette::SUN), ("GRASS", palette::GRASS.map(|part| f32::from(part) / 255.0))];
    let passes =
        Pass::ALL.map(|pass| format!("#define {} {}\n", format!("{pass:?}").to_uppercase(), pass as u8));
    [
        passes.concat(),
        format!("#define PASS {}\n", pass as u8),
        numbers.map(|(name, value)| format!("const float {name} = {value:?};\n")).concat(),
        vectors.map(|(name, [x, y, z])| format!("const vec3 {name} = vec3({x:?}, {y:?}, {z:?});\n")).concat(),
    ]
    .concat()
}
