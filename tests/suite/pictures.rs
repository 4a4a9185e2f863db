//! `--png`, `--gif` and `--watch`.

use std::fs;

use tempfile::TempDir;
use tiny_skia::Pixmap;

use crate::support::{final_state, finish, rbsc};

const HOUSE: &str = "examples/house.bas";

#[test]
fn a_run_writes_its_picture_and_films_each_frame_that_is_due() {
    let folder = TempDir::new().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("walk.bas"), "step\n").unwrap();
    fs::write(path("lane.toml"), "size = [1, 1, 1]\nrobots = [{ at = [0, 0, 0], script = 'walk.bas' }]")
        .unwrap();
    final_state(rbsc().current_dir(&folder).args([
        "lane.toml",
        "--ticks",
        "1000",
        "--png",
        "a.png",
        "--gif",
        "a.gif",
    ]));
    Pixmap::load_png(path("a.png")).unwrap();
    let film = gif::Decoder::new(fs::File::open(path("a.gif")).unwrap()).unwrap();
    assert_eq!(film.into_iter().map(Result::unwrap).count(), 126);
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
