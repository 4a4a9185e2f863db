//! The picture and the film of a simulation.

use std::collections::HashSet;

use rbsc_picture::{Film, png};
use rbsc_runtime::program::{Action, Op, UnverifiedProgram};
use rbsc_runtime::scene::{Scene, Team};
use rbsc_runtime::value::{Material, Part};
use rbsc_runtime::{Cell, Engine, Point, Script, Settings, Simulation, Until};
use tiny_skia::Pixmap;

/// A world one cell wide, with a robot at its south end that keeps stepping north.
fn lane(length: u32) -> Simulation {
    let ops = vec![Op::Act(Action::Step), Op::Jump(0)];
    let program = UnverifiedProgram { ops, lines: vec![1; 2], ..UnverifiedProgram::default() };
    let scene = Scene { robots: vec![Team::default()], ..Scene::new([1, length, 1]) };
    scene.start(&[Script::interpreted(program.verify().unwrap())], Settings::new(Engine::Interp)).unwrap()
}

fn filmed(mut simulation: Simulation, ticks: u64) -> Vec<Vec<[u8; 4]>> {
    let mut film = Film::new(&simulation);
    for _ in 0..ticks {
        simulation.run(1, Until::Asleep);
        film.record(&simulation);
    }
    frames_of(&film.finish(&simulation).unwrap())
}

/// Each frame of a GIF as a viewer shows it, in RGBA.
fn frames_of(gif: &[u8]) -> Vec<Vec<[u8; 4]>> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(gif).unwrap();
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
    let empty = Scene::new([1; 3]).start(&[], Settings::new(Engine::Interp)).unwrap();
    let mut walled = empty.clone();
    walled.set_cell(Point::from([0; 3]), Cell::Built(Part::Wall, Material::Light)).unwrap();
    let pictures = [empty, walled, lane(1)].map(|it| Pixmap::decode_png(&png(&it).unwrap()).unwrap().take());
    assert_eq!(HashSet::from(pictures).len(), 3);
}

#[test]
fn a_film_has_a_frame_for_each_tick_of_a_short_run_and_ends_with_the_final_world() {
    assert_eq!(filmed(lane(4), 0).len(), 1);
    let frames = filmed(lane(4), 4);
    assert_eq!(frames.len(), 5);
    assert_eq!(frames.iter().collect::<HashSet<_>>().len(), 4);
    assert!(frames[3] == frames[4]);
}

#[test]
fn a_long_run_is_thinned_out() {
    // One frame for every eighth tick.
    assert_eq!(filmed(lane(1), 1000).len(), 126);
}
