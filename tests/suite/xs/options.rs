//! Each option reaches the brick.

use super::{arena, xs};

const FORWARD: &str = "(motor :a (motor :c :forward))";

#[test]
fn press_takes_taps_and_holds() {
    let release = "(wait-until (pressed?)) (wait-until (not (pressed?))) (time)";
    xs("--press 1,3-5").check(&[("(wait-until (pressed?)) (time)", "10"), (release, "13"), (release, "50")]);
}

#[test]
fn heap_and_stack_raise_the_sizes() {
    xs("--heap 8192 --stack 32768")
        .check(&[("(gc)", "8190"), ("(define (f n) (if (= n 0) 0 (+ 1 (f (- n 1))))) (f 8000)", "8000")]);
}

#[test]
fn a_value_out_of_range_is_a_bad_option() {
    for options in ["--press 5-3", "--heap 8193", "--stack 32769", "--clock slow"] {
        assert_eq!(xs(options).run("").status, Some(2), "{options}");
    }
}

#[test]
fn the_seed_decides_the_draws() {
    let draws = |seed| xs(&format!("--seed {seed}")).answers("(list (random 8000) (random 8000))");
    assert_eq!(draws(1), draws(1));
    assert_ne!(draws(1), draws(2));
}

#[test]
fn the_picture_and_the_sound_are_written_even_after_an_error() {
    let bench = xs("main.lsp --png path.png --wav tune.wav").with("main.lsp", "(play '((:La4 . 5))) (car 1)");
    assert_eq!(bench.run("").status, Some(1));
    let picture = tiny_skia::Pixmap::load_png(bench.folder.path().join("path.png")).unwrap();
    assert_eq!([picture.width(), picture.height()], [1040, 790]);
    let wav = hound::WavReader::open(bench.folder.path().join("tune.wav")).unwrap();
    assert_eq!(wav.len(), wav.spec().sample_rate);
}

#[test]
fn a_faulty_arena_is_bad_input() {
    let run = arena("[robot]\nat = [3, 50]").run("");
    assert_eq!((run.status, run.stdout.as_str()), (Some(1), ""));
    assert!(
        run.stderr.contains("arena.toml:2:6") && run.stderr.contains("starts in a wall"),
        "{}",
        run.stderr
    );
}

#[test]
fn the_printed_arena_is_the_built_in_one() {
    let wander = format!("(light-on 2) (light 2) {FORWARD} (sleep 99) (touched? 1) ,status");
    assert_eq!(arena(&xs("--print-arena").run("").stdout).answers(&wander), xs("").answers(&wander));
}
