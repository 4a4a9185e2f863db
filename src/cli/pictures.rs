//! The options of a run that show it: `--png`, `--gif` and `--watch`.

use std::io::{self, Write as _};
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use rbsc_console::{BatchLimit, Hook, write_atomically};
use rbsc_picture::Film;
use rbsc_runtime::Simulation;

use super::watch::WatchHook;

#[derive(clap::Args)]
#[group(multiple = true, conflicts_with = "emit")]
#[command(next_help_heading = "Pictures")]
pub struct PictureOptions {
    /// Draw the final world to this file
    #[arg(long, value_name = "FILE", value_parser = picture_path("png"))]
    png: Option<PathBuf>,

    /// Film the whole run to this file
    #[arg(long, value_name = "FILE", value_parser = picture_path("gif"))]
    gif: Option<PathBuf>,

    /// Animate the map in the terminal
    #[arg(long, conflicts_with_all = ["json", "quiet"])]
    watch: bool,
}

impl PictureOptions {
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.png.iter().chain(&self.gif)
    }

    pub fn hooks(&self, simulation: &Simulation) -> Vec<Box<dyn Hook>> {
        let mut hooks: Vec<Box<dyn Hook>> = Vec::new();
        if let Some(path) = self.png.clone() {
            hooks.push(Box::new(PngHook { path }));
        }
        if let Some(path) = self.gif.clone() {
            hooks.push(Box::new(GifHook { path, film: Film::new(simulation) }));
        }
        if self.watch {
            hooks.push(Box::new(WatchHook::new(simulation)));
        }
        hooks
    }
}

/// Refuses a name whose extension is that of another format.
fn picture_path(extension: &'static str) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| match path.extension() {
        Some(other) if !other.eq_ignore_ascii_case(extension) => Err(format!("end the name in .{extension}")),
        _ => Ok(path),
    })
}

struct PngHook {
    path: PathBuf,
}

impl Hook for PngHook {
    fn writes_file(&self) -> bool {
        true
    }

    fn finish(&mut self, simulation: &Simulation) -> io::Result<()> {
        write_atomically(&self.path, |file| file.write_all(&rbsc_picture::png(simulation)?))
    }
}

struct GifHook {
    path: PathBuf,
    film: Film,
}

impl Hook for GifHook {
    fn writes_file(&self) -> bool {
        true
    }

    fn between(&mut self, simulation: &Simulation) -> io::Result<BatchLimit> {
        self.film.record(simulation);
        Ok(BatchLimit::AtMost(self.film.next_tick() - simulation.tick()))
    }

    fn finish(&mut self, simulation: &Simulation) -> io::Result<()> {
        write_atomically(&self.path, |file| file.write_all(&self.film.finish(simulation)?))
    }
}
