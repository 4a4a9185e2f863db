//! Runs that are slow, or endless by design, are neither cut short nor called stuck.

use super::{BUILDER, Yard};
use crate::support::{Case, finish, rbsc};

const LIMIT: u64 = 5000;

const FIELD: &[&str] = &["H..1..w", "......w", "...2..."];

const PATROL: &str = "*round\nok = find(MK_RED_CONE)\ngosub *walk\nok = find(MK_BLUE_CUBE)\ngosub *walk\ngoto *round\n\
                      *walk\ngo\nif go_result == GO_MOVED then goto *walk\nreturn\n";

/// The tick at which a run ends. Neither it nor a shorter one may be called stuck.
fn last_tick(yard: Yard) -> u64 {
    let yard = yard.headed(&format!("ticks = {LIMIT}"));
    let (tick, report) = yard.ending();
    let short_runs = ["9", "700"].map(|ticks| yard.run(&["--ticks", ticks]).stdout);
    assert!(short_runs.iter().all(|shown| shown.contains("Finished: ")), "{short_runs:?}");
    for shown in short_runs.into_iter().chain([report]) {
        assert!(!shown.to_lowercase().contains("stuck"), "{shown}");
    }
    tick
}

#[test]
fn a_patrol() {
    assert_eq!(last_tick(Yard::new(FIELD).robot([2, 1], PATROL)), LIMIT);
}

#[test]
fn patrols_that_get_in_each_others_way() {
    assert_eq!(last_tick(Yard::new(FIELD).robot([1, 1], PATROL).with("to = [4, 1, 0]")), LIMIT);
}

#[test]
fn a_patrol_beside_a_robot_that_waits() {
    assert_eq!(last_tick(Yard::new(FIELD).robot([2, 1], PATROL).robot([0, 0], "wait\n")), LIMIT);
}

#[test]
fn a_swarm_that_wanders_and_bumps() {
    let yard = Yard::new(FIELD).headed("tile = [10, 10]");
    assert_eq!(
        last_tick(yard.robot([2, 1], "step\nstep\nstep\nstep\nstep\nstep\nstep\nturn RIGHT\nstep\n")),
        LIMIT
    );
}

#[test]
fn an_endless_computation() {
    assert_eq!(last_tick(Yard::new(FIELD).robot([2, 1], "x = x * 3 + 1\n")), LIMIT);
}

#[test]
fn a_computation_before_a_build() {
    let script = format!("*plan\nn = n + 1\nif n < 100000 then goto *plan\n{BUILDER}");
    assert!((1800..1900).contains(&last_tick(Yard::new(FIELD).robot([2, 1], &script))));
}

#[test]
fn a_slow_build() {
    let script = BUILDER.replace("\n*build\n", "\n*build\nwait\nn = n + 1\nif n % 1000 then goto *build\n");
    assert!((4000..LIMIT).contains(&last_tick(Yard::new(FIELD).robot([2, 1], &script))));
}

#[test]
fn a_long_walk() {
    let row = format!("H{}w", ".".repeat(1500));
    assert!((2900..3100).contains(&last_tick(Yard::new(&[&row]).robot([1499, 0], BUILDER))));
}

#[test]
fn failing_until_a_count_runs_out() {
    let script = format!("*try\nget\nn = n + 1\nif n < 3000 then goto *try\n{BUILDER}");
    assert!((3000..3100).contains(&last_tick(Yard::new(FIELD).robot([2, 1], &script))));
}

#[test]
fn a_doorway_that_clears_in_the_end() {
    let porter =
        "*stay\nwait\nn = n + 1\nif n < 2000 then goto *stay\nturn EAST\nstep\nturn NORTH\nstep\nend\n";
    let yard = Yard::new(&["H..#...", "......w", "...#..."]).robot([1, 1], BUILDER).robot([3, 1], porter);
    assert!((2000..2100).contains(&last_tick(yard)));
}

#[test]
fn builders_that_idle_once_all_is_built() {
    assert!(last_tick(Yard::new(FIELD).robot([2, 1], BUILDER)) < 100);
}

#[test]
fn the_jobs_that_finish_at_any_moment_before_they_do() {
    let is_job =
        |case: &Case| ["six-builders.toml", "tower.toml"].iter().any(|name| case.scenario.ends_with(name));
    let jobs: Vec<_> = Case::all().filter(is_job).collect();
    assert_eq!(jobs.len(), 2);
    for case in jobs {
        for ticks in (5..case.ticks).step_by(case.ticks as usize / 8) {
            let shown = finish(rbsc().arg(&case.scenario).args(["--ticks", &ticks.to_string()])).stdout;
            assert!(shown.contains("Finished: ") && !shown.contains("Stuck"), "{shown}");
        }
    }
}
