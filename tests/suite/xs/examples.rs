//! The outcome of each example, run as its first comment says.

use std::path::Path;

use tempfile::TempDir;
use tiny_skia::Pixmap;

use crate::support::{finish, rbsc};

/// What an example writes, and the folder with the files that it made.
fn run(name: &str, more: &[&str]) -> (String, TempDir) {
    let (examples, folder) = (Path::new("examples/xs"), TempDir::new().unwrap());
    for entry in std::fs::read_dir(examples).unwrap().map(Result::unwrap) {
        std::fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    let text = std::fs::read_to_string(examples.join(name)).unwrap();
    let command = text.lines().find_map(|line| line.strip_prefix(";   rbsc ")).unwrap();
    let run = finish(rbsc().args(command.split(' ')).args(more).current_dir(&folder));
    assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""));
    (run.stdout, folder)
}

/// Whether the path comes near a point of a floor of 200 by 150 cm.
fn passes(picture: &Pixmap, [x, y]: [u32; 2], centimetres: u32) -> bool {
    let around = |middle: u32| middle - 5 * centimetres..middle + 5 * centimetres;
    let mut pixels =
        around(20 + 5 * x).flat_map(|x| around(770 - 5 * y).filter_map(move |y| picture.pixel(x, y)));
    pixels.any(|pixel| pixel.red() > 200 && pixel.green() < 80)
}

#[test]
fn the_rover_backs_off_walls_and_roams_the_whole_floor() {
    let (output, folder) = run("rover.lsp", &[]);
    let bumps: u32 = output.trim().strip_prefix("bumps: ").unwrap().parse().unwrap();
    assert!((20..80).contains(&bumps), "{output}");
    let picture = Pixmap::load_png(folder.path().join("rover.png")).unwrap();
    assert!([[30, 30], [170, 30], [30, 120], [170, 120]].iter().all(|&corner| passes(&picture, corner, 30)));
}

#[test]
fn the_line_follower_laps_its_track() {
    let (output, folder) = run("line-follower.lsp", &["--seconds", "100"]);
    assert_eq!(output, "lap 1: 29 s\nlap 2: 29 s\n");
    let picture = Pixmap::load_png(folder.path().join("laps.png")).unwrap();
    assert!(
        [[140, 30], [176, 75], [143, 120], [100, 98], [57, 120], [24, 75]]
            .iter()
            .all(|&on| passes(&picture, on, 4))
    );
    assert!(!passes(&picture, [100, 65], 25));
}

#[test]
fn the_tune_starts_at_the_press_and_is_recorded_whole() {
    let (output, folder) = run("tune.lsp", &[]);
    assert_eq!(output, "played for 96 tenths of a second\n");
    let mut wav = hound::WavReader::open(folder.path().join("tune.wav")).unwrap();
    let rate = wav.spec().sample_rate as usize;
    let samples: Vec<i16> = wav.samples().map(Result::unwrap).collect();
    assert_eq!(samples.iter().position(|&sample| sample != 0), Some(rate));
    assert_eq!(samples.windows(2).filter(|two| two[0] == 0 && two[1] != 0).count(), 28);
}

#[test]
fn the_scout_leaves_the_range_and_comes_back() {
    assert_eq!(run("scout.lsp", &[]).0, "(far linked #f temperature 44)\n(home linked #t temperature 18)\n");
}

#[test]
fn the_two_languages_build_a_wall_between_pillars() {
    let (output, folder) = run("wall.lsp", &["--state", "state.json"]);
    assert_eq!(output, "built in 103 ticks, for 1000\n");
    let state: serde_json::Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("state.json")).unwrap()).unwrap();
    let cells = state["cells"].as_array().unwrap();
    let built = |part, material| {
        cells
            .iter()
            .filter(|cell| cell["kind"] == "built" && cell["part"] == part && cell["material"] == material)
            .count()
    };
    assert_eq!((built("WALL", "HEAVY"), built("PILLAR", "LIGHT")), (12, 4));
}

#[test]
fn the_hand_dials_the_combination_of_the_safe() {
    assert_eq!(run("safe.lsp", &[]).0, "5 -3 12 open\n");
}
