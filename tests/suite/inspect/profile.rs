//! `--profile`.

use insta::assert_snapshot;

use super::Yard;

#[test]
fn counts_ops_ticks_overruns_and_failures_for_each_line() {
    // Lines 2 and 3 take 4 + 5 ops a round, one fewer in the last: 899 ops and one overrun for each robot.
    let script = "*count\nn = n + 1\nif n < 100 then goto *count\n; Only one cell is free.\n\
                  *walk\nstep\nif pos_y == 1 && !find(HEAVY) then n = n + 1\nif n < 104 then goto *walk\nget\nend\n";
    let yard = Yard::new(&["..", ".."]).robot([0, 0], script).with("to = [1, 0, 0]");
    assert_snapshot!(yard.run(&["--profile", "--quiet"]).stderr);
}
