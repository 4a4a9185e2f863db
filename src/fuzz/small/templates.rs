//! The templates of small programs, and what can fill their slots.
//!
//! `a` and `b` start with another pair of edge values in each robot. The other variables start at 0.

use rbsc_runtime::program::StateValue;

/// Templates that are aimed at one part of the compiler.
pub(super) struct Family {
    pub name: &'static str,
    pub templates: &'static [&'static str],
}

pub(super) const FAMILIES: &[Family] = &[
    // Blocks, entries, and handing a robot to the interpreter and back.
    Family {
        name: "sequences",
        templates: &[
            "*top\n{statement}",
            "*top\n{statement}\n{statement}",
            "*top\n{core}\n{core}\n{core}",
            "*top\nif {test} then {statement}",
            "*top\nif a < b then {statement} else {statement}",
        ],
    },
    // Selects, and the ends of ticks that two arms share.
    Family {
        name: "equal_arms",
        templates: &[
            "if {test} then {turn}\n{turn}",
            "if {test} then {turn} else {turn}",
            "if {test} then {assignment}\n{assignment}",
            "if {test} then {assignment} else {assignment}\nwait",
            "if {sensor_test} then {action} else {action}",
        ],
    },
    // Folding, dropped guards, and cheaper forms of multiplying and dividing.
    Family {
        name: "constants",
        templates: &[
            "c = {operand} {operator} {operand}\nwait",
            "c = a {operator} b\nd = -c\ne = !c\nwait",
            "c = a * {factor}\nd = b / {factor}\nwait",
            "if {remainder_test} then c = c + 1\nwait",
            "*top\nif {constant_test} then {core} else {core}",
        ],
    },
    // Forwarding a store to a load, dropping a store, and variables that are also in registers.
    Family {
        name: "stores_and_loads",
        templates: &[
            "{place} = d + 1\n{interruption}\nd = {place}",
            "c = {place}\n{place} = c + 1\nd = {place}\nwait",
            "if {place} then {place} = 0 else c = c + 1\n{action}",
            "*top\nc = c + d\nd = d + e\ne = e + f\nf = f + g\ng = g + a\nh = h + c\n{statement}",
            "*top\nc = c + 1\n*loop\nd = d + c\nif d % 3 then goto *loop\ne = e + d\n{statement}\nd = d + e",
            // Too large to write its registers back.
            "*top\nd = d + 1\nif d % 3 then goto *top\n{core}\n{huge_statement}",
        ],
    },
    // Loads that Cranelift may move, around the stores and actions that change what they give.
    Family {
        name: "sensors_and_turns",
        templates: &[
            "c = {reading}\n{turn}\nd = {heading_reading}",
            "if {reading} == {heading_reading} then turn RIGHT else turn EAST",
            "if {sensor_test} then {turn} else {action}",
            "c = {state}\ne = find(ORDER)\nd = go_result + units + pos_x + dest_y\n{action}",
            "*top\nc = c + {reading}\nif c % 3 then goto *top\n{turn}",
        ],
    },
    // Calls of the runtime: the loads that must not cross one, and the guards that must not follow one.
    Family {
        name: "searches",
        templates: &[
            "c = {search_state}\ne = {search}\nd = {search_state}\ngo",
            "c = {search_state} * 100 + {search} * 10 + {search_state}\ngo",
            "c = {search} + 2 * {search}\nd = target_x\ngo",
            "c = target_x + {search} + {fallible}\ngo",
            "c = {fallible} + target_x + {search}\ngo",
            "mem[a] = target_x + {search}\nturn dest_y + {search}",
            "if target_x + {search} then {search_arm} else {search_arm}",
            "*top\nc = c + {search_state}\nif {search} + c % 3 then goto *top\ngo",
            "*top\ngosub *one\ngo\n*one\nc = c + {search} + dest_x\nreturn",
            // One robot keeps leaving the goal, so a search in the wrong tick gives another result.
            "if robot_id == 4 then goto *pace\n*top\n{padding}\nc = c + move_to(3, 0, 0)\ngoto *top\n\
             *pace\nstep\nturn BACK\ngoto *pace",
        ],
    },
    // Inlining, to its greatest depth and beyond, and a call stack that is nearly full.
    Family {
        name: "calls",
        templates: &[
            "*top\ngosub *one\n{core}\n*one\n{core}\nreturn",
            "*top\ngosub *one\n{core}\n*one\ngosub *two\nreturn\n*two\n{statement}\nreturn",
            "*top\ngosub *one\n{core}\n*one\ngosub *two\nreturn\n*two\ngosub *three\nreturn\n\
             *three\ngosub *four\nreturn\n*four\n{statement}\nreturn",
            "*top\ngosub *one\nwait\n*one\nif {sensor_test} then {turn} else turn RIGHT\nreturn",
            "*top\nc = 0\ngosub *deep\nwait\n*deep\nc = c + 1\nif c < {depth} then gosub *deep\n{core}\nreturn",
        ],
    },
    // Threading, and loops with more than one way in.
    Family { name: "jumps", templates: &["*top\n{jump}\n*one\n{jump}\n*two\n{jump}"] },
    // Each op of a statement as the last of the budget, and stretches as long as go unchecked.
    Family {
        name: "budget_edges",
        templates: &[
            // A round of the loop is 9 ops. Each robot makes one more, and the padding fills the gaps.
            "*top\ni = robot_id + 49\n*loop\ni = i - 1\nif i > 0 then goto *loop\n{padding}\n{last}",
            "*top\ni = robot_id + 49\n*loop\ni = i - 1\nif i > 0 then goto *loop\n{padding}\n{last_search}",
            "*top\n{long_statement}\n{core}",
            "*top\n{long_statement}\n{last_search}",
        ],
    },
];

/// What can fill a slot.
pub(super) fn alternatives(slot: &str) -> Vec<String> {
    match slot {
        "state" => StateValue::ALL.iter().map(|state| state.name().to_owned()).collect(),
        "padding" => (2..=10).map(assignment_of).collect(),
        "huge_statement" => vec![assignment_of(600)],
        // Around the longest block, stretch and unchecked entry, and the budget itself.
        "long_statement" => {
            [64, 96, 250, 500].into_iter().flat_map(|ops| ops - 2..=ops + 1).map(assignment_of).collect()
        }
        _ => listed_alternatives(slot).iter().map(|&text| text.to_owned()).collect(),
    }
}

fn listed_alternatives(slot: &str) -> &'static [&'static str] {
    match slot {
        "core" => &["a = a + 1", "c = check(FRONT)", "turn RIGHT", "step", "print a", "gosub *top", "return"],
        "statement" => &[
            "{core}",
            "b = a",
            "c = a / b",
            "mem[a] = b",
            "a = mem[0]",
            "c = find(MATERIAL)",
            "turn NORTH",
            "go",
            "get",
            "put",
            "wait",
            "end",
            "goto *top",
        ],
        "last" => &[
            "{statement}",
            "print \"c is \" + c",
            "if a then c = 1 else c = c + 1",
            "if a then turn LEFT else turn RIGHT",
            "if check(FRONT) == EMPTY then step",
            "gosub *near\n*near\nc = c + 1\nreturn",
        ],
        "last_search" => &[
            "c = c + move_to(3, 0, 0) + target_x\nstep",
            "c = target_x + find(ORDER) + find(MARKER) + dest_y\ngo",
            "if find(a) then go",
            "if target_at(2, 2, 0) then turn LEFT else turn RIGHT",
        ],
        "search_arm" => &["turn LEFT", "c = dest_x", "go"],
        "assignment" => &["a = 1", "a = a + 1", "a = b", "b = a", "b = a / 2", "c = dir"],
        "turn" => &["turn {direction}", "turn a", "turn dir"],
        "action" => &["step", "go", "get", "put", "wait"],
        "jump" => &["goto {label}", "if a then goto {label}", "a = a / 2", "step"],
        "label" => &["*top", "*one", "*two"],
        "interruption" => &["", "wait", "print d", "gosub *next\n*next", "if b then a = 3", "{place} = 2"],

        "test" => &["{sensor_test}", "{value_test}", "{constant_test}"],
        "sensor_test" => &[
            "dir == NORTH",
            "dir != EAST",
            "check(FRONT) == EMPTY",
            "check(NORTH) == EMPTY",
            "check(RIGHT) == CELL_ROBOT",
            "material(LEFT) != NONE",
            "order(FRONT) == WALL",
            "marker(BACK) != MK_NONE",
        ],
        "value_test" => &["a", "!a", "a < b", "a % 2", "a / b", "mem[a]"],
        "constant_test" => &["0", "1", "1 > 2", "a * 0", "a == a", "1 / 0"],
        "remainder_test" => &["a % {factor}", "!(a % {factor})", "a % {factor} == 0", "a % {factor} != 1"],

        "operand" => &["a", "0", "1", "-1", "2", "-2", "3", "16", "2147483647", "-2147483648"],
        "operator" => &["*", "/", "%", "+", "-", "==", "!=", "<", "<=", ">", ">=", "&&", "||"],
        "factor" => &["2", "4", "5", "7", "9", "-4", "1073741824"],
        "depth" => &["127", "128", "129"],
        "place" => &["a", "b", "mem[0]", "mem[63]", "mem[64]", "mem[a]", "mem[b]"],
        "direction" => &["FRONT", "RIGHT", "NORTH", "EAST"],
        "reading" => &["dir", "check(a)", "{sensor}({direction})"],
        "search" => &[
            "find(ORDER)",
            "find(MARKER)",
            "find(TENSILE)",
            "find(a)",
            "find(HEAVY + b)",
            "move_to(robot_id % 5, 3, 0)",
            "target_at(2, b, 0)",
        ],
        "search_state" => &["go_result", "has_target", "target_x", "dest_y"],
        "fallible" => &["a / b", "a / 2", "mem[a]", "mem[0]", "check(a)", "check(FRONT)"],
        "sensor" => &["check", "material", "order", "marker"],
        "heading_reading" => &["dir", "check(FRONT)", "check(EAST)"],
        _ => unreachable!("there is no slot `{slot}`"),
    }
}

/// An assignment of exactly that many ops, at least 2.
fn assignment_of(ops: usize) -> String {
    let (negations, additions) = (ops % 2, ops / 2 - 1);
    format!("p = {}p{}", "-".repeat(negations), " + 1".repeat(additions))
}
