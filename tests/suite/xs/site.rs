//! `--world`: XS drives one robot among R-BASIC ones.

use super::{Bench, xs};

const WORLD: &str = "
size = [8, 8, 3]
cells = [
  { stack = 'heavy', at = [2, 3, 0] },
  { order = 'wall', at = [5, 2, 0] },
  { marker = 'red_cone', at = [1, 2, 0] },
]
robots = [{ at = [7, 0, 0], script = 'walker.bas' }, { at = [2, 2, 0], material = 'heavy' }]
";

fn site(options: &str, more: &str) -> Bench {
    xs(&format!("--world site.toml {options}"))
        .with("site.toml", [WORLD, more].concat())
        .with("walker.bas", "step")
}

#[test]
fn sensors_and_searches_take_no_tick_and_each_action_takes_one() {
    site("", "").check(&[
        ("(list (robot-id) (pos-x) (pos-y) (= (dir) :north) (= (assigned-mat) :heavy))", "(1 2 2 #t #t)"),
        ("(list (= (check :front) :material) (= (material :north) :heavy) (= (marker :left) :mk-red-cone))", "(#t #t #t)"),
        ("(list (= (check :back) :empty) (find :wall) (target-x) (dest-x) (find :pillar) (ticks))", "(#t #t 5 4 #f 0)"),
        ("(list (step) (get) (get) (= (carrying) :heavy) (ticks) (time))", "(#f 1 2 #t 3 3)"),
        ("(target-at 5 2 0) (list (go) (go) (go) (= (order :front) :wall))", "(1 1 2 #t)"),
        ("(list (put) (put) (orders-left) (funds) (= (turn :right) :south) (move))", "(1 0 0 50 #t #t)"),
        (",status", "robot 1 at 4,1,0 facing south with nothing | tick 10 | orders left: 0"),
        ("(turn :heavy)", "Error: bad direction -- 104\nBacktrace: turn"),
        ("(find :north)", "Error: bad find target -- 500\nBacktrace: find"),
    ]);
}

#[test]
fn the_other_robots_run_their_scripts() {
    let robots_y = |options: &str| {
        let bench = site(&format!("{options} --state state.json"), "");
        assert_eq!(bench.run("(wait) (begin (wait) (end)) (wait)").status, Some(0));
        let state: serde_json::Value =
            serde_json::from_slice(&std::fs::read(bench.folder.path().join("state.json")).unwrap()).unwrap();
        [0, 1].map(|robot| state["robots"][robot]["pos"][1].as_i64().unwrap())
    };
    assert_eq!(robots_y(""), [3, 2]);
    assert_eq!(robots_y("--robot 0"), [0, 2]);
}

#[test]
fn a_missing_robot_and_a_missed_expectation_have_their_statuses() {
    let run = site("--robot 2", "").run("");
    assert_eq!((run.status, run.stderr.contains("no robot 2")), (Some(1), true));
    assert_eq!(site("", "expect = { funds = 50 }").run("").status, Some(3));
}

#[test]
fn the_names_are_free_without_a_world() {
    xs("").check(&[
        ("(define (step) 1) (step)", "1"),
        (":heavy", "Error: unknown reader constant -- :heavy\nat toplevel"),
    ]);
}
