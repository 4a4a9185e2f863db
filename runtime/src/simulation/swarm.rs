//! The robots of a world, stored as parallel arrays.

use std::collections::TryReserveError;
use std::ops::Range;

use crate::engine::abi::Header;
use crate::engine::{RobotBatch, Script};
use crate::program::Pc;
use crate::program::limits::MEM;
use crate::robot::{Body, ColdState, NavState, RobotId, RobotMut, ScriptState};

/// Consecutive robots that run one script.
#[derive(Clone, Debug)]
pub(super) struct ScriptGroup {
    pub script: Script,
    pub robots: Range<usize>,
    /// Where its first frame starts.
    first_word: usize,
}

impl ScriptGroup {
    /// The words of some of its robots' frames.
    pub fn words(&self, robots: Range<usize>) -> Range<usize> {
        let start = |robot| self.first_word + (robot - self.robots.start) * self.script.layout().words;
        start(robots.start)..start(robots.end)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Swarm {
    pub bodies: Vec<Body>,
    pub nav_states: Vec<NavState>,
    pub cold_states: Vec<ColdState>,
    pub frames: Vec<i32>,
    pub groups: Vec<ScriptGroup>,
}

impl Swarm {
    pub fn len(&self) -> usize {
        self.bodies.len()
    }

    pub fn reserve(&mut self, robots: usize, words: usize) -> Result<(), TryReserveError> {
        self.bodies.try_reserve_exact(robots)?;
        self.nav_states.try_reserve_exact(robots)?;
        self.cold_states.try_reserve_exact(robots)?;
        self.frames.try_reserve_exact(words)
    }

    pub fn push(&mut self, body: Body, script: &Script) {
        self.bodies.push(body);
        self.nav_states.push(NavState::default());
        self.cold_states.push(ColdState::default());
        self.push_frame(script);
    }

    /// Takes a robot out. The later ones move up.
    pub fn remove(&mut self, robot: usize) {
        self.bodies.remove(robot);
        self.nav_states.remove(robot);
        self.cold_states.remove(robot);
        let groups = std::mem::take(&mut self.groups);
        let frames = std::mem::take(&mut self.frames);
        for (group, kept) in members(&groups).filter(|&(_, other)| other != robot) {
            self.push_frame(&group.script).copy_from_slice(&frames[group.words(kept..kept + 1)]);
        }
    }

    /// Gives some robots blank frames for another script, keeping their `mem`.
    pub fn change_script(&mut self, robots: Range<usize>, script: &Script) {
        let groups = std::mem::take(&mut self.groups);
        let frames = std::mem::take(&mut self.frames);
        for (group, robot) in members(&groups) {
            let old_frame = &frames[group.words(robot..robot + 1)];
            if robots.contains(&robot) {
                let mem = *mem_of(&group.script, old_frame, &self.cold_states[robot]);
                self.push_frame(script);
                self.set_mem(robot, &mem);
            } else {
                self.push_frame(&group.script).copy_from_slice(old_frame);
            }
        }
    }

    /// Adds a frame at the start of `script` for the first robot that has none.
    fn push_frame(&mut self, script: &Script) -> &mut [i32] {
        let first_word = self.frames.len();
        match self.groups.last_mut() {
            Some(group) if group.script.is_same(script) => group.robots.end += 1,
            last => {
                let robot = last.map_or(0, |group| group.robots.end);
                self.groups.push(ScriptGroup {
                    script: script.clone(),
                    robots: robot..robot + 1,
                    first_word,
                });
            }
        }
        self.frames.resize(first_word + script.layout().words, 0);
        let frame = &mut self.frames[first_word..];
        script.header_at(0).write(frame);
        frame
    }

    pub fn group(&self, robot: usize) -> &ScriptGroup {
        &self.groups[self.groups.partition_point(|group| group.robots.end <= robot)]
    }

    pub fn frame(&self, robot: usize) -> &[i32] {
        &self.frames[self.group(robot).words(robot..robot + 1)]
    }

    pub fn frame_mut(&mut self, robot: usize) -> &mut [i32] {
        let words = self.group(robot).words(robot..robot + 1);
        &mut self.frames[words]
    }

    #[inline]
    pub fn robot(&mut self, id: RobotId) -> RobotMut<'_> {
        RobotMut { id, body: &mut self.bodies[id as usize], nav: &mut self.nav_states[id as usize] }
    }

    pub fn script_state(&self, robot: usize) -> ScriptState {
        let script = &self.group(robot).script;
        let frame = self.frame(robot);
        let cold = &self.cold_states[robot];
        let layout = script.layout();
        let header = Header::read(frame);
        let open_calls = layout.call_depth.map_or(0, |depth| frame[depth] as usize);
        ScriptState {
            pc: header.pc,
            asleep: header.entry == Header::ASLEEP,
            variables: frame[layout.variables..][..script.program().variables.len()].to_vec(),
            mem: mem_of(script, frame, cold).to_vec(),
            calls: frame[layout.calls..][..open_calls].iter().map(|&pc| pc as Pc).collect(),
            numbers: cold.numbers.clone(),
            texts: cold.texts.clone(),
            errors: cold.errors,
            last_error: cold.last_error,
            overruns: cold.overruns,
        }
    }

    /// The machine must fit the robot's script.
    pub fn set_script_state(&mut self, robot: usize, script_state: ScriptState) {
        let script = &self.group(robot).script;
        let layout = *script.layout();
        let header = if script_state.asleep {
            Header::asleep(script_state.pc)
        } else {
            script.header_at(script_state.pc)
        };
        let frame = self.frame_mut(robot);
        header.write(frame);
        frame[layout.variables..][..script_state.variables.len()].copy_from_slice(&script_state.variables);
        if let Some(depth) = layout.call_depth {
            frame[depth] = script_state.calls.len() as i32;
        }
        for (word, &pc) in frame[layout.calls..].iter_mut().zip(&script_state.calls) {
            *word = pc.into();
        }
        self.set_mem(robot, &script_state.mem);
        self.bodies[robot].has_overrun = script_state.overruns > 0;
        let cold = &mut self.cold_states[robot];
        cold.numbers = script_state.numbers;
        cold.texts = script_state.texts;
        cold.errors = script_state.errors;
        cold.last_error = script_state.last_error;
        cold.overruns = script_state.overruns;
    }

    fn set_mem(&mut self, robot: usize, mem: &[i32]) {
        self.cold_states[robot].idle_mem = None;
        if let Some(start) = self.group(robot).script.layout().mem {
            self.frame_mut(robot)[start..][..MEM].copy_from_slice(mem);
        } else if mem.iter().any(|&value| value != 0) {
            self.cold_states[robot].idle_mem = mem.first_chunk().copied().map(Box::new);
        }
    }

    pub fn all(&mut self) -> SwarmSlice<'_> {
        let Self { bodies, nav_states, cold_states, frames, groups } = self;
        SwarmSlice { groups, first: 0, first_word: 0, bodies, nav_states, cold_states, frames }
    }
}

fn members(groups: &[ScriptGroup]) -> impl Iterator<Item = (&ScriptGroup, usize)> {
    groups.iter().flat_map(|group| group.robots.clone().map(move |robot| (group, robot)))
}

fn mem_of<'a>(script: &Script, frame: &'a [i32], cold: &'a ColdState) -> &'a [i32; MEM] {
    let in_frame = script.layout().mem.and_then(|start| frame[start..].first_chunk());
    in_frame.or(cold.idle_mem.as_deref()).unwrap_or(&[0; MEM])
}

/// Some robots of one script group.
#[derive(Clone, Debug)]
pub(super) struct RobotSpan {
    pub group: usize,
    pub robots: Range<usize>,
}

/// Consecutive robots, borrowed for one thread.
pub(super) struct SwarmSlice<'a> {
    groups: &'a [ScriptGroup],
    first: usize,
    first_word: usize,
    bodies: &'a mut [Body],
    nav_states: &'a mut [NavState],
    cold_states: &'a mut [ColdState],
    frames: &'a mut [i32],
}

impl<'a> SwarmSlice<'a> {
    /// A slice for each chunk. Together they hold every robot, those between and after the chunks too.
    pub fn split(self, chunks: &'a [Vec<RobotSpan>]) -> impl Iterator<Item = Self> {
        let mut rest = Some(self);
        let ends = chunks[1..].iter().map(|next| Some(&next[0])).chain([None]);
        ends.filter_map(move |next| match next {
            Some(span) => Some(rest.as_mut()?.take_before(span)),
            None => rest.take(),
        })
    }

    /// The robot after its last.
    pub fn end(&self) -> RobotId {
        (self.first + self.bodies.len()) as RobotId
    }

    /// Splits off the robots before a span, and keeps the others.
    fn take_before(&mut self, span: &RobotSpan) -> Self {
        fn take<'a, T>(items: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            let (taken, rest) = std::mem::take(items).split_at_mut(count);
            *items = rest;
            taken
        }
        let end_word = self.groups[span.group].words(span.robots.clone()).start;
        let count = span.robots.start - self.first;
        let taken = Self {
            groups: self.groups,
            first: self.first,
            first_word: self.first_word,
            bodies: take(&mut self.bodies, count),
            nav_states: take(&mut self.nav_states, count),
            cold_states: take(&mut self.cold_states, count),
            frames: take(&mut self.frames, end_word - self.first_word),
        };
        self.first = span.robots.start;
        self.first_word = end_word;
        taken
    }

    #[inline]
    pub fn batch(&mut self, span: &RobotSpan) -> RobotBatch<'_> {
        let group = &self.groups[span.group];
        // Generated code is safe only on frames of its own script.
        assert!(group.robots.start <= span.robots.start && span.robots.end <= group.robots.end);
        let robots = span.robots.start - self.first..span.robots.end - self.first;
        let words = group.words(span.robots.clone());
        RobotBatch {
            script: &group.script,
            first: span.robots.start as RobotId,
            bodies: &mut self.bodies[robots.clone()],
            nav_states: &mut self.nav_states[robots.clone()],
            cold_states: &mut self.cold_states[robots],
            frames: &mut self.frames[words.start - self.first_word..words.end - self.first_word],
        }
    }

    #[inline(always)]
    pub fn robots(&mut self) -> Robots<'_> {
        Robots { first: self.first as RobotId, bodies: self.bodies, nav_states: self.nav_states }
    }
}

/// The physical part of consecutive robots. It is small, so that a loop can keep it in registers.
pub(super) struct Robots<'a> {
    first: RobotId,
    bodies: &'a mut [Body],
    nav_states: &'a mut [NavState],
}

impl Robots<'_> {
    #[inline(always)]
    pub fn reborrow(&mut self) -> Robots<'_> {
        Robots { first: self.first, bodies: self.bodies, nav_states: self.nav_states }
    }

    #[inline(always)]
    pub fn get(&mut self, id: RobotId) -> RobotMut<'_> {
        let (index, count) = (id.wrapping_sub(self.first) as usize, self.bodies.len());
        RobotMut { id, body: &mut self.bodies[index], nav: &mut self.nav_states[..count][index] }
    }
}
