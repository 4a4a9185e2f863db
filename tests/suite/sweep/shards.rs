//! One sweep in several processes.

use std::fs;

use serde_json::json;

use super::{SweepFolder, column, parse};

const SWEEP: &str = "yard.toml --set limit=1..7";

#[test]
fn shards_merge_into_the_whole() {
    let yard = SweepFolder::new();
    let shards = [3, 1, 2, 1].map(|index| yard.output(&format!("{SWEEP} --shard {index}/3 --json")));
    assert_eq!(column(&parse(&shards[2]), "run"), json!([2, 5]));
    assert_eq!(yard.output(&format!("{SWEEP} --shard 8/8 --json")), "");

    let merge = format!("{SWEEP} --merge -o rows.csv");
    let partial = yard.sweep_with_input(&merge, &shards[0]);
    assert_eq!(partial.status, Some(1));
    assert!(partial.stderr.contains("runs still to do: 5"), "{}", partial.stderr);
    assert_eq!(yard.sweep_with_input(&merge, &shards.concat()).status, Some(0));
    assert_eq!(yard.read("rows.csv"), yard.output(&format!("{SWEEP} --csv")));
}

#[test]
fn merging_refuses_rows_that_do_not_belong() {
    let yard = SweepFolder::new();
    let rows = yard.output(&format!("{SWEEP} --json"));
    for (stray, cause) in [
        (yard.output("yard.toml --set limit=1..6 --json"), "standard input:8:1: this is not a row"),
        (rows.replace(r#""run":1"#, r#""run":8"#), "standard input:8:1: this is not a row"),
        (rows.replace(r#""ticks":2"#, r#""ticks":3"#), "standard input:9:1: an earlier row gives another"),
    ] {
        let finished = yard.sweep_with_input(&format!("{SWEEP} --merge"), &(rows.clone() + &stray));
        assert!(finished.stderr.contains(cause), "{}", finished.stderr);
    }
}

#[test]
fn a_pack_needs_no_files_and_leaves_out_what_is_done() {
    let yard = SweepFolder::new();
    let rest = yard.output(&format!("{SWEEP} --shard 2/2 --json"));
    yard.output(&format!("{SWEEP} --shard 1/2 -o rows.csv"));
    let pack = yard.output(&format!("{SWEEP} --pack -o rows.csv"));
    for input in ["yard.toml", "scripts/counter.bas"] {
        fs::remove_file(yard.0.path().join(input)).unwrap();
    }
    assert_eq!(yard.sweep_with_input("--unpack --json", &pack).stdout, rest);

    for (damaged, cause) in [
        (pack[..40].to_owned(), "not a packed sweep"),
        (pack.replace(r#""version":""#, r#""version":"9"#), "packed by rbsc 9"),
        (pack.replace(r#""scripts":[0]"#, r#""scripts":[1]"#), "lacks one of its scripts"),
        (pack.replace("[2,4,6]", "[0]"), "not those of the sweep"),
    ] {
        let finished = yard.sweep_with_input("--unpack", &damaged);
        assert!(finished.stderr.contains(cause), "{}", finished.stderr);
    }
}
