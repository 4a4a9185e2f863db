//! A host program: it is linked with an object file from `rbsc --emit obj`, and steps the world itself.
//!
//! `docs/executables.md` shows how to build it.

#![expect(unsafe_code, reason = "only the host can vouch for what it is linked with")]

use std::error::Error;

use rbsc_runtime::image::LinkedImage;
use rbsc_runtime::{Engine, Settings, Stop, Until};

unsafe extern "C" {
    static rbsc_image: LinkedImage;
}

/// Runs until the building is finished, and reports every 100 ticks.
pub fn main() -> Result<(), Box<dyn Error>> {
    // SAFETY: The symbol comes from an object file that rbsc wrote.
    let image = unsafe { rbsc_image.load() }?;
    let mut simulation = image.scene.start(&image.scripts, Settings::new(Engine::Jit))?;
    for _ in 0..1000 {
        let stop = simulation.run(100, Until::Built);
        let (world, first_robot) = (simulation.world(), simulation.robot(0));
        println!(
            "tick {}: {} parts to go, funds {}, robot 0 at {}",
            simulation.tick(),
            world.unfinished_parts(),
            world.funds(),
            first_robot.placement.position,
        );
        if stop != Stop::Ticks {
            break;
        }
    }
    Ok(())
}
