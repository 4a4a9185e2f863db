//! Random expressions, as source text.

use rbsc_runtime::program::{Sensor, StateValue};
use rbsc_runtime::value::{Category, constants};
use rbsc_runtime::{Cell, Point};

use crate::fuzz::generate::CaseRng;

const ARITHMETIC: [&str; 5] = ["+", "-", "*", "/", "%"];
const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];
pub(super) const EDGE_VALUES: [i32; 16] =
    [0, 1, -1, -1, -1, i32::MIN, 2, -2, 63, 64, 255, 256, 65_536, i32::MAX, i32::MIN, i32::MIN];
const TEXTS: [&str; 6] = ["", "a", "n=", "材料", "ｱｲ", r#"\" \\ ;"#];

/// Writes the expressions of one script.
pub(super) struct BasicExpressionGenerator<'a> {
    pub rng: &'a mut CaseRng,
    /// No fewer than the ops written so far.
    pub ops: u32,
    size: [u32; 3],
    cells: &'a [(Point, Cell)],
    variables: u32,
    /// How often, in percent, an argument is left free to cause an error.
    error_percent: u32,
    /// The weights of [`ARITHMETIC`].
    operators: [u32; 5],
    /// The weights of the alternatives in [`Self::leaf`].
    leaves: [u32; 4],
    /// The weights of the alternatives in [`Self::number`].
    nodes: [u32; 8],
}

impl<'a> BasicExpressionGenerator<'a> {
    pub fn new(
        rng: &'a mut CaseRng,
        size: [u32; 3],
        cells: &'a [(Point, Cell)],
        ops: u32,
        may_search: bool,
    ) -> Self {
        Self {
            ops: 0,
            size,
            cells,
            variables: 1 + rng.below((2 + ops / 12).min(100)),
            error_percent: rng.pick(&[0, 0, 5, 15, 50]),
            operators: rng.skew([3, 2, 3, 2, 2]),
            leaves: rng.skew([10, 6, 3, 2]),
            nodes: rng.skew([20, 30, 8, 5, 5, 8, 5, u32::from(may_search)]),
            rng,
        }
    }

    pub fn variable(&mut self) -> String {
        self.ops += 1;
        format!("v{}", self.rng.below(self.variables))
    }

    /// Any expression, nested at most `depth` deep.
    pub fn number(&mut self, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf() };
        self.ops += 1;
        match self.rng.weighted(&self.nodes) {
            0 => self.leaf(),
            1 => format!("({})", self.arithmetic(depth)),
            2 => format!("({})", self.condition(depth)),
            3 => format!("({} {} {})", self.number(depth), self.rng.pick(&["&&", "||"]), self.number(depth)),
            4 => format!("{}{}", self.rng.pick(&["-", "!"]), self.number(depth)),
            5 => self.mem(depth),
            6 => self.sensor(depth).0,
            _ => self.search(),
        }
    }

    pub fn arithmetic(&mut self, depth: u32) -> String {
        let (left, operator) = (self.number(depth), ARITHMETIC[self.rng.weighted(&self.operators)]);
        let right = match operator {
            // Compilers treat each of these kinds of constant in a way of its own.
            "*" | "/" | "%" if self.rng.percent(45) => {
                self.ops += 2;
                match self.rng.below(5) {
                    0 | 1 => (self.rng.pick(&[1, 1, 1, -1])
                        << self.rng.pick(&[0, 1, 2, 3, 4, 5, 6, 8, 16, 30]))
                    .to_string(),
                    2 => self.rng.signed(-12..=100).to_string(),
                    _ => self.literal(),
                }
            }
            _ => self.number(depth),
        };
        format!("{left} {operator} {right}")
    }

    /// An operator on two extreme values, of which the compiler knows the right one at most.
    pub fn edge_case(&mut self) -> String {
        self.ops += 4;
        let operators = if self.rng.percent(70) { &ARITHMETIC[2..] } else { &COMPARISONS };
        let right = if self.rng.percent(50) {
            self.opaque_edge_value()
        } else {
            self.rng.pick(&EDGE_VALUES).to_string()
        };
        format!("{} {} {right}", self.opaque_edge_value(), self.rng.pick(operators))
    }

    /// An expression that is true about as often as not.
    pub fn condition(&mut self, depth: u32) -> String {
        self.ops += 4;
        match self.rng.weighted(&[6, 3, self.nodes[6].min(4), 1]) {
            0 => format!("{} {} {}", self.number(depth), self.rng.pick(&COMPARISONS), self.number(depth)),
            1 => format!("{} % {} == 0", self.number(depth), self.rng.pick(&[2, 2, 3, 4, 7])),
            2 => self.sensor_test(),
            _ => self.number(depth + 1),
        }
    }

    pub fn sensor_test(&mut self) -> String {
        let (reading, category) = self.sensor(0);
        let expected =
            if self.rng.percent(60) { category.names()[0] } else { self.rng.pick(category.names()) };
        format!("{reading} {} {expected}", self.rng.pick(&["==", "==", "!="]))
    }

    pub fn mem(&mut self, depth: u32) -> String {
        self.ops += 7;
        let index = match self.rng.below(4) {
            _ if self.allows_error() => self.number(depth),
            0 => self.rng.pick(&[0, 1, 2, 62, 63]).to_string(),
            1 => format!("{} % {}", self.variable(), self.rng.pick(&[4, 64, 64, 65])),
            2 => self.variable(),
            _ => format!("({} % 64 + 64) % 64", self.number(depth)),
        };
        format!("mem[{index}]")
    }

    pub fn direction(&mut self, depth: u32) -> String {
        self.ops += 2;
        let category = self.rng.pick(&[Category::Relative, Category::Absolute]);
        let name = self.rng.pick(category.names());
        match self.rng.below(8) {
            0..4 if self.allows_error() => self.number(depth),
            _ if self.allows_error() => format!("{name} + {}", self.number(depth)),
            0 => "dir".into(),
            1 | 2 => {
                self.ops += 3;
                format!("{} + {} % 4", category.names()[0], self.number(depth))
            }
            _ => name.into(),
        }
    }

    /// A call of `find` for something of a category.
    pub fn find(&mut self, category: Category) -> String {
        self.ops += 2;
        let (any, assigned) = match category {
            Category::Material => ("MATERIAL", "assigned_mat"),
            Category::Part => ("ORDER", "assigned_part"),
            _ => ("MARKER", "MK_NONE"),
        };
        let wanted = match self.rng.below(4) {
            0 if self.allows_error() => self.number(1),
            0 => self.rng.pick(category.names()).into(),
            1 => assigned.into(),
            _ => any.to_owned(),
        };
        format!("find({wanted})")
    }

    pub fn search(&mut self) -> String {
        self.ops += 16;
        let [width, depth, height] = self.size;
        let anywhere = self.rng.point(self.size);
        let is_target = |(_, cell): &(Point, Cell)| !matches!(cell, Cell::Ground | Cell::Built(..));
        let sample: Vec<_> = (0..self.cells.len().min(4)).map(|_| self.rng.pick(self.cells)).collect();
        let Point { x, y, z } = sample.into_iter().max_by_key(is_target).map_or(anywhere, |(point, _)| point);
        let function = self.rng.pick(&["move_to", "target_at"]);
        match self.rng.below(12) {
            0 if self.allows_error() => {
                format!("{function}({}, {}, {})", self.leaf(), self.leaf(), self.leaf())
            }
            0 => format!("{function}(target_x, target_y, target_z)"),
            1 | 10 => format!("target_at({x}, {y}, {z})"),
            11 => format!("target_at({x}, {y}, (robot_id + pos_x) % {height})"),
            2 => format!("move_to({x}, {y}, {})", z + 1),
            3 => format!(
                "{function}(pos_x + {}, pos_y + {}, pos_z)",
                self.rng.signed(-4..=4),
                self.rng.signed(-4..=4)
            ),
            4..7 => {
                let level = if self.rng.percent(70) { 0 } else { self.rng.below(height) };
                let (east, north) = (anywhere.x, anywhere.y);
                format!(
                    "move_to((pos_y * 7 + robot_id + {east}) % {width}, (pos_x * 5 + {north}) % {depth}, {level})"
                )
            }
            _ => {
                let category = self.rng.pick(&[Category::Material, Category::Part, Category::Marker]);
                self.find(category)
            }
        }
    }

    /// The operand of a `print`.
    pub fn text(&mut self) -> String {
        let pieces = (0..=self.rng.below(4)).map(|_| {
            self.ops += 2;
            match self.rng.below(60) {
                // Two of these pass the limit on a text's length.
                0 => format!(
                    "\"{}\"",
                    self.rng.pick(&["語", "ab"]).repeat(self.rng.within(&(250..=260)) as usize)
                ),
                1..30 => format!("\"{}\"", self.rng.pick(&TEXTS)),
                _ => self.number(1),
            }
        });
        pieces.collect::<Vec<_>>().join(" + ")
    }

    pub fn literal(&mut self) -> String {
        self.ops += 2;
        let (name, tagged) = self.rng.pick(&constants().collect::<Vec<_>>());
        let value = match self.rng.below(12) {
            0..5 => self.rng.signed(0..=9),
            5..8 => self.rng.pick(&EDGE_VALUES),
            8 => (1_i32 << self.rng.below(31)) * self.rng.pick(&[1, -1]) + self.rng.pick(&[0, 0, 1, -1]),
            9 => self.rng.signed(i32::MIN..=i32::MAX) >> self.rng.below(28),
            10 => tagged + self.rng.pick(&[-1, 4, 256, 1 << 16, 1 << 24]),
            _ => return name.into(),
        };
        value.to_string()
    }

    fn leaf(&mut self) -> String {
        match self.rng.weighted(&self.leaves) {
            0 => self.variable(),
            1 => self.literal(),
            3 => self.opaque_edge_value(),
            _ => {
                self.ops += 1;
                self.rng.pick(StateValue::ALL).name().into()
            }
        }
    }

    /// An extreme value for robots on the ground, but no constant.
    fn opaque_edge_value(&mut self) -> String {
        self.ops += 4;
        format!("({} + pos_z)", self.rng.pick(&EDGE_VALUES))
    }

    fn sensor(&mut self, depth: u32) -> (String, Category) {
        let sensor = if self.rng.percent(40) { Sensor::Check } else { self.rng.pick(Sensor::ALL) };
        (format!("{}({})", sensor.name(), self.direction(depth)), sensor.category())
    }

    fn allows_error(&mut self) -> bool {
        self.rng.percent(self.error_percent)
    }
}
