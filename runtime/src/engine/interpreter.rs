//! The reference interpreter. It defines what each op does, for the native engine too.

use std::fmt::Write;

use crate::engine::abi::{Header, Intent, Layout};
use crate::engine::{EventKind, Query, RobotBatch, ThinkContext, Watcher};
use crate::program::limits::{BUDGET, MEM};
use crate::program::{Op, Pc, Program, Search, Type, text};
use crate::robot::{ColdState, RobotMut, RuntimeError, Target};
use crate::value::PrintedValue;
use crate::world::Point;

/// Lets every robot of a batch think for one tick.
pub(crate) fn think(
    batch: &mut RobotBatch,
    context: &mut ThinkContext,
    watcher: &mut (impl Watcher + ?Sized),
) {
    for index in 0..batch.bodies.len() {
        let header = Header::read(batch.frame(index));
        if header.entry != Header::ASLEEP {
            Interpreter::new(batch, index, header.pc, context).run_tick(watcher);
        }
    }
}

/// Whether a robot goes on thinking after an op.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AfterOp {
    Next,
    Acted,
    Ended,
}

/// One robot, while it thinks.
pub(super) struct Interpreter<'a, 'w> {
    program: &'a Program,
    layout: &'a Layout,
    pub robot: RobotMut<'a>,
    pub cold: &'a mut ColdState,
    pub frame: &'a mut [i32],
    pub context: &'a mut ThinkContext<'w>,
    pub pc: Pc,
}

impl<'a, 'w> Interpreter<'a, 'w> {
    #[inline]
    pub fn new(batch: &'a mut RobotBatch, index: usize, pc: Pc, context: &'a mut ThinkContext<'w>) -> Self {
        let program = batch.script.program();
        let layout = batch.script.layout();
        let id = batch.first + index as u32;
        let robot = RobotMut { id, body: &mut batch.bodies[index], nav: &mut batch.nav_states[index] };
        let frame = &mut batch.frames[index * layout.words..][..layout.words];
        let cold = &mut batch.cold_states[index];
        // Only an overrun leaves numbers behind, so most robots' cold states need not be touched.
        if robot.body.has_overrun {
            context.numbers.append(&mut cold.numbers);
        }
        Self { program, layout, robot, cold, frame, context, pc }
    }

    fn run_tick(&mut self, watcher: &mut (impl Watcher + ?Sized)) {
        let mut flow = AfterOp::Next;
        let mut left = BUDGET;
        while flow == AfterOp::Next && left > 0 {
            flow = if watcher.is_blind() { self.step() } else { self.step_watched(watcher) };
            left -= 1;
        }
        if flow == AfterOp::Next {
            watcher.overran(self.robot.id, self.pc);
            self.overrun(1);
        }
        self.context.output.work.interpreted_ops += (BUDGET - left) as u64;
        let header =
            if flow == AfterOp::Ended { Header::asleep(self.pc) } else { Header::interpret(self.pc) };
        header.write(self.frame);
    }

    /// Runs one op, and tells `watcher` what it did.
    #[inline(always)]
    fn step_watched(&mut self, watcher: &mut (impl Watcher + ?Sized)) -> AfterOp {
        let id = self.robot.id;
        let pc = self.pc;
        let errors_before = self.cold.errors;
        let op = self.program.ops[usize::from(pc)];
        let query = Query::of(op, &self.context.numbers);
        watcher.op(id, pc, &self.context.numbers);
        let flow = self.step();
        if self.cold.errors != errors_before {
            if let Some(error) = self.cold.last_error {
                watcher.erred(id, pc, error);
            }
        } else if let Some(query) = query {
            let target = Target::of(self.robot.nav, self.context.searcher.world.grid());
            watcher.searched(id, pc, query, target.filter(|_| self.context.numbers.last() == Some(&1)));
        } else if let (Op::Print(_), Some(line)) = (op, self.cold.log.back()) {
            watcher.printed(id, pc, line);
        }
        if flow != AfterOp::Next {
            watcher.yielded(id, pc, op);
        }
        flow
    }

    /// Runs one op.
    #[inline(always)]
    pub fn step(&mut self) -> AfterOp {
        let pc = self.pc;
        let world = self.context.searcher.world;
        self.pc += 1;
        match self.program.ops[usize::from(pc)] {
            Op::Push(number) => self.push(number),
            Op::PushText(index) => self.push_text(index),
            Op::Load(variable) => self.push(self.frame[self.layout.variables + usize::from(variable)]),
            Op::Store(variable) => self.frame[self.layout.variables + usize::from(variable)] = self.pop(),
            Op::State(value) => self.push(self.robot.state(world, value)),
            Op::LoadMem => {
                let word = self.pop_mem_word();
                self.push_or_fail(pc, word.map(|word| self.frame[word]));
            }
            Op::StoreMem => {
                let number = self.pop();
                match self.pop_mem_word() {
                    Ok(word) => self.frame[word] = number,
                    Err(error) => self.fail(pc, error),
                }
            }
            Op::Unary(operator) => {
                let operand = self.pop();
                self.push(operator.apply(operand));
            }
            Op::Binary(operator) => {
                let (right, left) = (self.pop(), self.pop());
                self.push_or_fail(pc, operator.apply(left, right).ok_or(RuntimeError::DivisionByZero));
            }
            Op::Concat(left, right) => self.concat(left, right),
            Op::Sense(sensor) => {
                let direction = self.pop();
                self.push_or_fail(pc, self.robot.sense(world, sensor, direction));
            }
            Op::Search(search) => {
                let found = self.search(search);
                self.push_or_fail(pc, found.map(i32::from));
            }
            Op::Print(operand) => self.print(pc, operand),
            Op::Jump(target) => self.pc = target,
            Op::JumpIfZero(target) => {
                if self.pop() == 0 {
                    self.pc = target;
                }
            }
            Op::Gosub(target) => self.gosub(target).unwrap_or_else(|error| self.fail(pc, error)),
            Op::Return => self.return_from_call().unwrap_or_else(|error| self.fail(pc, error)),
            Op::Turn => {
                let direction = self.pop();
                self.robot.turn(direction).unwrap_or_else(|error| self.fail(pc, error));
                return AfterOp::Acted;
            }
            Op::Act(action) => {
                self.context.output.intents.push(Intent::new(self.robot.id, action));
                return AfterOp::Acted;
            }
            Op::Wait => return AfterOp::Acted,
            Op::End => {
                self.context.output.work.fell_asleep += 1;
                return AfterOp::Ended;
            }
        }
        AfterOp::Next
    }

    /// Counts ticks that end without an action. The robot's first one is reported.
    pub fn overrun(&mut self, ticks: u64) {
        self.cold.overruns += ticks;
        self.cold.numbers.append(&mut self.context.numbers);
        if !self.robot.body.has_overrun {
            self.robot.body.has_overrun = true;
            self.report(self.pc, || EventKind::Overrun);
        }
    }

    #[inline]
    fn push(&mut self, number: i32) {
        self.context.numbers.push(number);
    }

    #[inline]
    fn pop(&mut self) -> i32 {
        self.context.numbers.pop().unwrap_or_default()
    }

    /// An op that fails gives 0.
    #[inline]
    fn push_or_fail(&mut self, pc: Pc, result: Result<i32, RuntimeError>) {
        if let Err(error) = result {
            self.fail(pc, error);
        }
        self.push(result.unwrap_or(0));
    }

    #[cold]
    fn fail(&mut self, pc: Pc, error: RuntimeError) {
        self.cold.errors += 1;
        self.cold.last_error = Some(error);
        self.report(pc, || EventKind::Error(error));
    }

    fn report(&mut self, pc: Pc, kind: impl FnOnce() -> EventKind) {
        if self.context.output.log.has_room() {
            self.context.output.log.push(self.context.tick, self.robot.id, pc, kind());
        }
    }

    /// Pops an index of `mem`, and gives its word of the frame.
    #[inline]
    fn pop_mem_word(&mut self) -> Result<usize, RuntimeError> {
        let index = self.pop();
        let start = self.layout.mem.filter(|_| (0..MEM as i32).contains(&index));
        start.map(|start| start + index as usize).ok_or(RuntimeError::MemoryIndex(index))
    }

    #[inline]
    fn gosub(&mut self, target: Pc) -> Result<(), RuntimeError> {
        let has_room = |&depth: &usize| (self.frame[depth] as usize) < self.layout.call_capacity;
        let depth = self.layout.call_depth.filter(has_room).ok_or(RuntimeError::CallStackOverflow)?;
        self.frame[self.layout.calls + self.frame[depth] as usize] = self.pc.into();
        self.frame[depth] += 1;
        self.pc = target;
        Ok(())
    }

    #[inline]
    fn return_from_call(&mut self) -> Result<(), RuntimeError> {
        let is_open = |&depth: &usize| self.frame[depth] > 0;
        let depth = self.layout.call_depth.filter(is_open).ok_or(RuntimeError::ReturnWithoutGosub)?;
        self.frame[depth] -= 1;
        self.pc = self.frame[self.layout.calls + self.frame[depth] as usize] as Pc;
        Ok(())
    }

    fn search(&mut self, search: Search) -> Result<bool, RuntimeError> {
        let last = self.pop();
        if search == Search::Find {
            return self.robot.find(&mut self.context.searcher, last);
        }
        let (y, x) = (self.pop(), self.pop());
        let seek = if search == Search::TargetAt { RobotMut::target_at } else { RobotMut::move_to };
        Ok(seek(&mut self.robot, &mut self.context.searcher, Point::new(x, y, last)))
    }

    fn push_text(&mut self, index: u16) {
        let mut text = self.context.output.blank_text();
        text.push_str(&self.program.texts[usize::from(index)]);
        self.cold.texts.push(text);
    }

    fn pop_text(&mut self, operand: Type) -> String {
        if operand == Type::Text {
            return self.cold.texts.pop().unwrap_or_default();
        }
        let mut text = self.context.output.blank_text();
        // Writing to a string cannot fail.
        let _ = write!(text, "{}", PrintedValue(self.pop()));
        text
    }

    fn concat(&mut self, left: Type, right: Type) {
        let right = self.pop_text(right);
        let mut joined = self.pop_text(left);
        joined.push_str(&right);
        text::shorten(&mut joined);
        self.cold.texts.push(joined);
        self.context.output.spare_texts.push(right);
    }

    fn print(&mut self, pc: Pc, operand: Type) {
        let line = self.pop_text(operand);
        self.report(pc, || EventKind::Print(line.clone()));
        self.context.output.spare_texts.extend(self.cold.log(line));
    }
}
