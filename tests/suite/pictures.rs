//! `--png`, `--gif` and `--watch`.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use tempfile::TempDir;
use tiny_skia::Pixmap;

use crate::support::{final_state, finish, rbsc};

const HOUSE: &str = "examples/house.bas";

/// The picture of a scenario at tick 0.
fn picture_of(scenario: &str) -> Pixmap {
    let folder = TempDir::new().unwrap();
    let (world, png) = (folder.path().join("world.toml"), folder.path().join("world.png"));
    fs::write(&world, scenario).unwrap();
    final_state(rbsc().args([HOUSE, "--ticks", "0", "--world"]).arg(world).arg("--png").arg(&png));
    Pixmap::load_png(png).unwrap()
}

/// Each frame of a GIF as a viewer shows it, in RGBA.
fn frames_of(path: &Path) -> Vec<Vec<[u8; 4]>> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(fs::File::open(path).unwrap()).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![[0; 4]; width * usize::from(decoder.height())];
    let show = |frame: gif::Frame| {
        for (y, row) in frame.buffer.as_chunks::<4>().0.chunks(frame.width.into()).enumerate() {
            let start = (usize::from(frame.top) + y) * width + usize::from(frame.left);
            screen[start..]
                .iter_mut()
                .zip(row)
                .filter(|(_, new)| new[3] > 0)
                .for_each(|(old, new)| *old = *new);
        }
        screen.clone()
    };
    decoder.into_iter().map(Result::unwrap).map(show).collect()
}

#[test]
fn a_picture_shows_the_cells_and_the_robots() {
    let contents = ["", "cells = [{ at = [0, 0, 0], built = 'wall' }]", "robots = [{ at = [0, 0, 0] }]"];
    let pictures = contents.map(|content| picture_of(&format!("size = [1, 1, 1]\n{content}")).take());
    assert_eq!(HashSet::from(pictures).len(), contents.len());
}

#[test]
fn a_film_has_a_frame_for_each_tick_of_a_short_run_and_ends_with_the_final_world() {
    let folder = TempDir::new().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("walk.bas"), "step\n").unwrap();
    fs::write(path("lane.toml"), "size = [1, 4, 1]\nrobots = [{ at = [0, 0, 0], script = 'walk.bas' }]")
        .unwrap();
    let film = |ticks| {
        final_state(rbsc().arg(path("lane.toml")).args(["--ticks", ticks, "--gif"]).arg(path("run.gif")));
        frames_of(&path("run.gif"))
    };
    assert_eq!(film("0").len(), 1);
    let frames = film("4");
    assert_eq!(frames.len(), 5);
    assert_eq!(frames.iter().collect::<HashSet<_>>().len(), 4);
    assert!(frames[3] == frames[4]);

    fs::write(path("lane.toml"), "size = [1, 1, 1]\nrobots = [{ at = [0, 0, 0], script = 'walk.bas' }]")
        .unwrap();
    // One frame for every eighth tick.
    assert_eq!(film("1000").len(), 126);
}

#[test]
fn pictures_do_not_change_the_run() {
    let folder = TempDir::new().unwrap();
    let run = || {
        let mut command = rbsc();
        command.args([HOUSE, "--robots", "3", "--ticks", "6"]).current_dir(env!("CARGO_MANIFEST_DIR"));
        command
    };
    assert_eq!(final_state(run().arg("--gif").arg(folder.path().join("run.gif"))), final_state(&mut run()));
}

#[test]
fn a_bad_name_is_refused_before_the_run() {
    let wrong_kind = finish(rbsc().args([HOUSE, "--png", HOUSE]));
    assert_eq!((wrong_kind.status, wrong_kind.stderr.contains("end the name in .png")), (Some(2), true));
    let no_folder = finish(rbsc().args([HOUSE, "--gif", "no/such/folder.gif"]));
    assert_eq!((no_folder.status, &*no_folder.stdout), (Some(1), ""));
    assert!(no_folder.stderr.contains("its folder does not exist"), "{}", no_folder.stderr);
}

#[test]
fn watching_through_a_pipe_gives_plain_frames_and_skips_ever_more_ticks() {
    let folder = TempDir::new().unwrap();
    let script = folder.path().join("spin.bas");
    fs::write(&script, "turn RIGHT\n").unwrap();
    let output = finish(rbsc().arg(&script).args(["--watch", "--ticks", "1200"])).stdout;
    let frames: Vec<_> = output.split("Tick ").skip(1).collect();
    for (frame, (tick, robot)) in frames.iter().zip(["@^", "@>", "@v", "@<"].into_iter().enumerate()) {
        assert!(frame.starts_with(&format!("{tick}: 0 built")) && frame.contains(robot), "{frame}");
    }
    assert!((300..400).contains(&frames.len()) && !output.contains('\x1b'), "{}", frames.len());
}
