//! `--png`, `--gif` and `--watch`.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use rbsc_picture::palette::{self, Color};
use rbsc_picture::shape::Shape;
use rbsc_runtime::value::{Marker, Material};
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

fn has_top_face(picture: &Pixmap, color: Color) -> bool {
    let [red, green, blue] = palette::shaded(color, palette::brightness([0.0, 0.0, 1.0]));
    picture.data().as_chunks::<4>().0.contains(&[red, green, blue, 255])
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
fn shapes_are_numbered_in_their_order() {
    assert!(Shape::all().map(Shape::index).eq(0..Shape::all().count()));
}

#[test]
fn everything_that_differs_looks_different() {
    let mut entries = vec![String::new(), "cells = [{ at = [0, 0, 0], terrain = 'ground' }]".into()];
    let mut add = |content: String| entries.push(format!("cells = [{{ at = [0, 0, 0], {content} }}]"));
    for part in ["pillar", "floor", "wall", "stair"] {
        add(format!("order = '{part}'"));
        add(format!("built = '{part}'"));
    }
    Marker::ALL.iter().for_each(|marker| add(format!("marker = '{}'", marker.word())));
    Material::ALL.iter().for_each(|material| add(format!("stack = '{}'", material.word())));
    [1, 2, 3, 8, 16, 200].iter().for_each(|units| add(format!("stack = 'heavy', units = {units}")));
    entries.extend(
        ["north", "east", "south", "west"]
            .map(|dir| format!("robots = [{{ at = [0, 0, 0], dir = '{dir}' }}]")),
    );
    let pictures: HashSet<_> =
        entries.iter().map(|entry| picture_of(&format!("size = [1, 1, 1]\n{entry}")).take()).collect();
    assert_eq!(pictures.len(), entries.len());
}

#[test]
fn what_is_nearer_hides_what_is_behind_it() {
    let cube = palette::marker(Marker::BlueCube);
    let with_cube_at = |at| {
        picture_of(&format!(
            "size = [4, 4, 3]\ncells = [{{ terrain = 'ground', at = [1, 1, 0], to = [2, 2, 2] }}, {{ marker = 'blue_cube', at = {at} }}]"
        ))
    };
    assert!(has_top_face(&with_cube_at("[3, 0, 0]"), cube));
    assert!(!has_top_face(&with_cube_at("[0, 3, 0]"), cube));
}

#[test]
fn a_picture_has_a_bounded_size_whatever_the_world() {
    for size in ["[3000, 1, 1]", "[1, 1, 3000]", "[600, 600, 1]"] {
        let far = size.replace("3000", "2999").replace("600", "599").replace("1,", "0,").replace("1]", "0]");
        let picture = picture_of(&format!(
            "size = {size}\ncells = [{{ built = 'wall', at = [0, 0, 0], to = {far}, every = [9, 9, 9] }}]"
        ));
        assert!(picture.width() <= 1600 && picture.height() <= 1200, "{size}");
    }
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
