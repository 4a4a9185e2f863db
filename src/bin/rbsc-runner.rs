//! What `rbsc build` copies to make an executable. It runs the image that has been put inside it.
//!
//! It must use only `rbsc_console` and `rbsc_runtime`, so that it holds no parser, Cranelift or window.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use rbsc_console::{OutputGuard, RunOptions, Status, fail_with, parse_arguments};
use rbsc_runtime::Engine;
use rbsc_runtime::image::{Image, SECTION, STAMP};
use rbsc_runtime::image_locator::{IS_ELF, ImageLocator};

/// Robots that build in a block world, compiled from R-BASIC by rbsc.
#[derive(Parser)]
#[command(name = "rbsc", version, after_help = "Example:\n  ./house --ticks 500 --json")]
struct RunnerArgs {
    #[command(flatten)]
    options: RunOptions,
}

fn main() -> ExitCode {
    run().unwrap_or_else(fail_with).into()
}

fn run() -> Result<Status, Box<dyn Error>> {
    let Some(bytes) = embedded_image()? else {
        writeln!(io::stdout(), "{STAMP} {}", env!("RBSC_RUNNER_BUILD"))?;
        return Err("this is the blank that `rbsc build` makes executables from; run that instead".into());
    };
    let RunnerArgs { options } = parse_arguments();
    options.check_outputs(&mut OutputGuard::new(std::env::current_exe()))?;
    // SAFETY: Only `rbsc build` writes this section, and it generates code for the runner's machine.
    #[expect(unsafe_code, reason = "the image is run as code")]
    let image = unsafe { Image::load(bytes) }?;
    let mut simulation = image.scene.start(&image.scripts, options.settings(Engine::Jit))?;
    let status = rbsc_console::run_to_end(&mut simulation, &image.scene.goal, &options, &mut []);
    std::mem::forget(simulation);
    Ok(status)
}

/// `rbsc build` fills this in, in its copy of an ELF runner.
#[used]
static LOCATOR: ImageLocator = ImageLocator::BLANK;

/// The image that `rbsc build` has put into this program, if it has.
#[expect(unsafe_code, reason = "the image lies outside any object that the compiler knows")]
fn embedded_image() -> io::Result<Option<&'static [u8]>> {
    if !IS_ELF {
        return libsui::find_section(SECTION);
    }
    let place = &raw const LOCATOR;
    // SAFETY: It points at a static. The read is volatile because the compiler knows only the blank value.
    let ImageLocator { distance, length, .. } = unsafe { place.read_volatile() };
    if length == 0 {
        return Ok(None);
    }
    let start = std::ptr::with_exposed_provenance(place.addr() + distance as usize);
    // SAFETY: `rbsc build` has put that many bytes there, in a segment that stays loaded and is never written.
    Ok(Some(unsafe { std::slice::from_raw_parts(start, length as usize) }))
}
