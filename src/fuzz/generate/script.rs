//! Random scripts: the shapes that people write and the compiler looks for, with jumps that break them.

use rbsc_runtime::value::Category;
use rbsc_runtime::{Cell, Point};

use crate::fuzz::generate::CaseRng;
use crate::fuzz::generate::expression::BasicExpressionGenerator;

/// Keeps a script below the limit on labels.
const MAX_LABELS: u32 = 200;

/// What a script spends its time on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ScriptStyle {
    /// Hardly ever acts.
    Compute,
    /// Anything.
    Mixed,
    /// Searches, walks and builds.
    Building,
    /// Acts after a few ops, and neither searches nor prints.
    ShortTicks,
}

impl ScriptStyle {
    /// The weights of the alternatives in [`ScriptGenerator::statement`] and in [`ScriptGenerator::block`].
    fn weights(self) -> ([u32; 9], [u32; 9]) {
        match self {
            Self::Compute => ([50, 14, 2, 3, 12, 6, 1, 0, 0], [40, 20, 12, 14, 2, 0, 1, 4, 8]),
            Self::Mixed => ([30, 8, 30, 8, 10, 5, 1, 5, 1], [40, 25, 6, 8, 4, 6, 1, 3, 5]),
            Self::Building => ([10, 1, 20, 1, 2, 0, 0, 8, 0], [8, 4, 1, 0, 0, 30, 0, 0, 2]),
            Self::ShortTicks => ([20, 4, 60, 0, 5, 0, 0, 0, 0], [40, 40, 6, 0, 0, 0, 0, 1, 0]),
        }
    }
}

pub(super) fn script(
    rng: &mut CaseRng,
    style: ScriptStyle,
    ops: u32,
    size: [u32; 3],
    cells: &[(Point, Cell)],
) -> String {
    let (statements, blocks) = style.weights();
    let subroutines = if rng.percent(50) { 1 + rng.below(1 + ops / 25).min(30) } else { 0 };
    let may_search = matches!(style, ScriptStyle::Mixed | ScriptStyle::Building);
    let mut generator = ScriptGenerator {
        statements: rng.skew(statements),
        blocks: rng.skew(blocks),
        depth: rng.pick(&[0, 1, 1, 1, 2, 2, 3]),
        is_recursive: style != ScriptStyle::ShortTicks && rng.percent(15),
        expressions: BasicExpressionGenerator::new(rng, size, cells, ops, may_search),
        lines: Vec::new(),
        labels: 0,
        jump_targets: 0,
        subroutines,
        first_callee: 0,
    };
    generator.program(style, ops);
    generator.lines.join("\n") + "\n"
}

struct ScriptGenerator<'a> {
    expressions: BasicExpressionGenerator<'a>,
    statements: [u32; 9],
    blocks: [u32; 9],
    depth: u32,
    lines: Vec<String>,
    labels: u32,
    /// The labels that `goto` has named so far. They are scattered over the finished script.
    jump_targets: u32,
    subroutines: u32,
    /// Subroutines call only later ones, unless the script is recursive.
    first_callee: u32,
    is_recursive: bool,
}

impl ScriptGenerator<'_> {
    fn program(&mut self, style: ScriptStyle, ops: u32) {
        for _ in 0..self.expressions.rng.below(4) {
            let (variable, value) = (self.expressions.variable(), self.expressions.literal());
            let spread = self.expressions.rng.pick(&["", "", " + robot_id", " * (robot_id + 1)"]);
            self.lines.push(format!("{variable} = {value}{spread}"));
        }
        self.lines.push("*main".into());
        if style == ScriptStyle::Building && self.expressions.rng.percent(70) {
            self.search_and_walk(Some(Category::Material));
            self.search_and_walk(Some(Category::Part));
        }
        self.fill(if self.subroutines == 0 { ops } else { ops / 2 });
        if style == ScriptStyle::ShortTicks {
            let direction = self.expressions.direction(0);
            self.lines.push(format!("if check(FRONT) == EMPTY then step else turn {direction}"));
        }
        // Without the jump, the script falls into its subroutines or starts over.
        if self.expressions.rng.percent(if self.subroutines == 0 { 60 } else { 94 }) {
            self.lines.push("goto *main".into());
        }
        for index in 0..self.subroutines {
            self.first_callee = if self.is_recursive { 0 } else { index + 1 };
            self.lines.push(format!("*sub{index}"));
            let share = self
                .expressions
                .rng
                .below(1 + ops.saturating_sub(self.expressions.ops) / (self.subroutines - index));
            self.fill(share);
            if self.expressions.rng.percent(94) {
                self.lines.push("return".into());
            }
        }
        for target in 0..self.jump_targets {
            let place = self.expressions.rng.below(self.lines.len() as u32 + 1);
            self.lines.insert(place as usize, format!("*jump{target}"));
        }
    }

    /// Writes at least one block, and about this many ops.
    fn fill(&mut self, ops: u32) {
        let end = self.expressions.ops + ops;
        self.block(ops);
        while self.expressions.ops < end {
            self.block(end - self.expressions.ops);
        }
    }

    fn block(&mut self, room: u32) {
        self.expressions.ops += 2;
        let kinds = if self.labels < MAX_LABELS { &self.blocks[..] } else { &self.blocks[..3] };
        let line = match self.expressions.rng.weighted(kinds) {
            0 => self.statement(),
            1 => self.branch(),
            2 => {
                let (test, variable) =
                    (self.expressions.condition(self.depth / 2), self.expressions.variable());
                format!("if {test} then {variable} = {} else {variable} = {}", self.value(), self.value())
            }
            3 => return self.counted_loop(room),
            4 => {
                let (label, test) = (self.place_label(), self.expressions.sensor_test());
                format!("if {test} then goto *{label}")
            }
            5 => {
                let category =
                    self.expressions.rng.pick(&[Some(Category::Material), Some(Category::Part), None, None]);
                return self.search_and_walk(category);
            }
            6 => {
                // A statement that is deep, and may be longer than a whole tick.
                let terms = 2 + self.expressions.rng.below(room.clamp(8, 100));
                let opened: String = (0..terms).map(|_| self.expressions.number(0) + " - (").collect();
                self.expressions.ops += terms;
                format!("{} = {opened}1{}", self.expressions.variable(), ")".repeat(terms as usize))
            }
            7 => return self.skip(room),
            _ => return self.delay_to_budget_end(),
        };
        self.lines.push(line);
    }

    fn branch(&mut self) -> String {
        let line = format!("if {} then {}", self.expressions.condition(self.depth / 2), self.statement());
        if self.expressions.rng.percent(45) { format!("{line} else {}", self.statement()) } else { line }
    }

    fn skip(&mut self, room: u32) {
        let (label, test) = (self.new_label(), self.expressions.condition(self.depth / 2));
        self.lines.push(format!("if {test} then goto *{label}"));
        self.fill(room.min(40) / 2);
        self.lines.push(format!("*{label}"));
    }

    /// A delay of about one or two ticks, a little different each time, so that what follows it falls on
    /// every op around the end of a budget.
    fn delay_to_budget_end(&mut self) {
        let rounds = self.expressions.rng.pick(&[46, 50, 52, 102, 106]);
        self.lines.push("phase = (phase * 7 + robot_id + 3) % 1009".into());
        self.lines.push(format!("delay = {rounds} + phase % 4"));
        let label = self.place_label();
        self.lines.extend(["delay = delay - 1".into(), format!("if delay > 0 then goto *{label}")]);
        self.lines
            .extend(["if phase % 3 then delay = -1", "if phase % 5 < 2 then delay = 0"].map(String::from));
        self.expressions.ops += 44;
        let line = match self.expressions.rng.below(4) {
            0 => self.statement(),
            1 => format!("{} = {}", self.expressions.variable(), self.expressions.sensor_test()),
            _ => self.action(),
        };
        self.lines.push(line);
    }

    fn counted_loop(&mut self, room: u32) {
        let counter = self.expressions.variable();
        let rounds = self.expressions.rng.pick(&[2, 3, 8, 20, 64, 65, 100, 400, 3000]);
        self.lines.push(format!("{counter} = 0"));
        let label = self.place_label();
        self.expressions.ops += 12;
        self.fill(room.min(60) / 2);
        self.lines.push(format!("{counter} = {counter} + 1"));
        self.lines.push(format!("if {counter} < {rounds} then goto *{label}"));
    }

    /// Searches, walks there, and does what suits the find.
    fn search_and_walk(&mut self, category: Option<Category>) {
        let (search, work) = match category {
            Some(Category::Material) => (self.expressions.find(Category::Material), "get"),
            Some(other) => (self.expressions.find(other), "put"),
            None => (self.expressions.search(), self.expressions.rng.pick(&["get", "put", "step", "wait"])),
        };
        let (start, done) = (self.place_label(), self.new_label());
        self.lines.push(format!("if NOT {search} then goto *{done}"));
        let walk = self.place_label();
        let again = if self.expressions.rng.percent(25) { &start } else { &walk };
        self.lines.extend(["go".into(), format!("if go_result == GO_MOVED then goto *{again}")]);
        if self.expressions.rng.percent(60) {
            self.lines.push(format!("if go_result == GO_FAILED then goto *{start}"));
        }
        let times = self.expressions.rng.pick(&[0, 0, 1, 1, 3]);
        self.lines.extend(std::iter::repeat_n(work.to_owned(), times));
        self.lines.extend([format!("*{done}"), work.into()]);
        self.expressions.ops += 20;
    }

    /// A statement that may stand in a branch.
    fn statement(&mut self) -> String {
        self.expressions.ops += 2;
        match self.expressions.rng.weighted(&self.statements) {
            1 => format!("{} = {}", self.expressions.mem(self.depth / 2), self.value()),
            2 => self.action(),
            3 => format!("print {}", self.expressions.text()),
            4 if self.first_callee < self.subroutines => {
                format!(
                    "gosub *sub{}",
                    self.expressions.rng.within(&(self.first_callee..=self.subroutines - 1))
                )
            }
            5 => {
                let target = self.expressions.rng.below(self.jump_targets + 1).min(16);
                self.jump_targets = self.jump_targets.max(target + 1);
                format!(
                    "{} *jump{target}",
                    self.expressions.rng.pick(&["goto", "goto", "goto", "goto", "gosub"])
                )
            }
            6 => self.expressions.rng.pick(&["return", "return", "end"]).into(),
            7 => format!("{} = {}", self.expressions.variable(), self.expressions.search()),
            8 => "end".into(),
            _ => format!("{} = {}", self.expressions.variable(), self.value()),
        }
    }

    fn action(&mut self) -> String {
        match self.expressions.rng.pick(&["step", "step", "move", "turn", "turn", "get", "put", "go", "wait"])
        {
            "turn" => format!("turn {}", self.expressions.direction(self.depth / 2)),
            action => action.into(),
        }
    }

    fn value(&mut self) -> String {
        self.expressions.ops += 1;
        match self.expressions.rng.weighted(&[10, 10, 1]) {
            0 => self.expressions.arithmetic(self.depth.saturating_sub(1)),
            1 => self.expressions.number(self.depth),
            _ => self.expressions.edge_case(),
        }
    }

    fn new_label(&mut self) -> String {
        self.labels += 1;
        format!("label{}", self.labels)
    }

    fn place_label(&mut self) -> String {
        let label = self.new_label();
        self.lines.push(format!("*{label}"));
        label
    }
}
