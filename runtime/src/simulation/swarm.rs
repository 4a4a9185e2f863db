//! The robots of a world, stored as parallel arrays.

use std::collections::TryReserveError;
use std::ops::Range;

use crate::engine::abi::Header;
use crate::engine::{Script, Squad};
use crate::program::Pc;
use crate::program::limits::MEM;
use crate::robot::{Body, Course, Record, Robot, RobotId, ScriptState};

/// Consecutive robots that run one script.
#[derive(Clone, Debug)]
pub(super) struct Crew {
    pub script: Script,
    pub robots: Range<usize>,
    /// Where its first frame starts.
    first_word: usize,
}

impl Crew {
    /// The words of some of its robots' frames.
    pub fn words(&self, robots: Range<usize>) -> Range<usize> {
        let start = |robot| self.first_word + (robot - self.robots.start) * self.script.layout().words;
        start(robots.start)..start(robots.end)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Swarm {
    pub bodies: Vec<Body>,
    pub courses: Vec<Course>,
    pub records: Vec<Record>,
    pub frames: Vec<i32>,
    pub crews: Vec<Crew>,
}

impl Swarm {
    pub fn len(&self) -> usize {
        self.bodies.len()
    }

    pub fn reserve(&mut self, robots: usize, words: usize) -> Result<(), TryReserveError> {
        self.bodies.try_reserve_exact(robots)?;
        self.courses.try_reserve_exact(robots)?;
        self.records.try_reserve_exact(robots)?;
        self.frames.try_reserve_exact(words)
    }

    pub fn push(&mut self, body: Body, script: &Script) {
        self.bodies.push(body);
        self.courses.push(Course::default());
        self.records.push(Record::default());
        self.push_frame(script);
    }

    /// Takes a robot out. The later ones move up.
    pub fn remove(&mut self, robot: usize) {
        self.bodies.remove(robot);
        self.courses.remove(robot);
        self.records.remove(robot);
        let (crews, frames) = (std::mem::take(&mut self.crews), std::mem::take(&mut self.frames));
        for (crew, kept) in members(&crews).filter(|&(_, other)| other != robot) {
            self.push_frame(&crew.script).copy_from_slice(&frames[crew.words(kept..kept + 1)]);
        }
    }

    /// Gives some robots blank frames for another script, keeping their `mem`.
    pub fn change_script(&mut self, robots: Range<usize>, script: &Script) {
        let (crews, frames) = (std::mem::take(&mut self.crews), std::mem::take(&mut self.frames));
        for (crew, robot) in members(&crews) {
            let old_frame = &frames[crew.words(robot..robot + 1)];
            if robots.contains(&robot) {
                let mem = *mem_of(&crew.script, old_frame, &self.records[robot]);
                self.push_frame(script);
                self.set_mem(robot, &mem);
            } else {
                self.push_frame(&crew.script).copy_from_slice(old_frame);
            }
        }
    }

    /// Adds a frame at the start of `script` for the first robot that has none.
    fn push_frame(&mut self, script: &Script) -> &mut [i32] {
        let first_word = self.frames.len();
        match self.crews.last_mut() {
            Some(crew) if crew.script.is_same(script) => crew.robots.end += 1,
            last => {
                let robot = last.map_or(0, |crew| crew.robots.end);
                self.crews.push(Crew { script: script.clone(), robots: robot..robot + 1, first_word });
            }
        }
        self.frames.resize(first_word + script.layout().words, 0);
        let frame = &mut self.frames[first_word..];
        script.header_at(0).write(frame);
        frame
    }

    pub fn crew(&self, robot: usize) -> &Crew {
        &self.crews[self.crews.partition_point(|crew| crew.robots.end <= robot)]
    }

    pub fn frame(&self, robot: usize) -> &[i32] {
        &self.frames[self.crew(robot).words(robot..robot + 1)]
    }

    pub fn frame_mut(&mut self, robot: usize) -> &mut [i32] {
        let words = self.crew(robot).words(robot..robot + 1);
        &mut self.frames[words]
    }

    #[inline]
    pub fn robot(&mut self, id: RobotId) -> Robot<'_> {
        Robot { id, body: &mut self.bodies[id as usize], course: &mut self.courses[id as usize] }
    }

    pub fn machine(&self, robot: usize) -> ScriptState {
        let (script, frame, record) = (&self.crew(robot).script, self.frame(robot), &self.records[robot]);
        let (layout, header) = (script.layout(), Header::read(frame));
        let open_calls = layout.call_depth.map_or(0, |depth| frame[depth] as usize);
        ScriptState {
            pc: header.pc,
            asleep: header.entry == Header::ASLEEP,
            variables: frame[layout.variables..][..script.program().variables.len()].to_vec(),
            mem: mem_of(script, frame, record).to_vec(),
            calls: frame[layout.calls..][..open_calls].iter().map(|&pc| pc as Pc).collect(),
            numbers: record.numbers.clone(),
            texts: record.texts.clone(),
            errors: record.errors,
            last_error: record.last_error,
            overruns: record.overruns,
        }
    }

    /// The machine must fit the robot's script.
    pub fn set_machine(&mut self, robot: usize, machine: ScriptState) {
        let script = &self.crew(robot).script;
        let layout = *script.layout();
        let header = if machine.asleep { Header::asleep(machine.pc) } else { script.header_at(machine.pc) };
        let frame = self.frame_mut(robot);
        header.write(frame);
        frame[layout.variables..][..machine.variables.len()].copy_from_slice(&machine.variables);
        if let Some(depth) = layout.call_depth {
            frame[depth] = machine.calls.len() as i32;
        }
        for (word, &pc) in frame[layout.calls..].iter_mut().zip(&machine.calls) {
            *word = pc.into();
        }
        self.set_mem(robot, &machine.mem);
        self.bodies[robot].has_overrun = machine.overruns > 0;
        let record = &mut self.records[robot];
        (record.numbers, record.texts) = (machine.numbers, machine.texts);
        (record.errors, record.last_error, record.overruns) =
            (machine.errors, machine.last_error, machine.overruns);
    }

    fn set_mem(&mut self, robot: usize, mem: &[i32]) {
        self.records[robot].idle_mem = None;
        if let Some(start) = self.crew(robot).script.layout().mem {
            self.frame_mut(robot)[start..][..MEM].copy_from_slice(mem);
        } else if mem.iter().any(|&value| value != 0) {
            self.records[robot].idle_mem = mem.first_chunk().copied().map(Box::new);
        }
    }

    pub fn all(&mut self) -> Slice<'_> {
        let Self { bodies, courses, records, frames, crews } = self;
        Slice { crews, first: 0, first_word: 0, bodies, courses, records, frames }
    }
}

fn members(crews: &[Crew]) -> impl Iterator<Item = (&Crew, usize)> {
    crews.iter().flat_map(|crew| crew.robots.clone().map(move |robot| (crew, robot)))
}

fn mem_of<'a>(script: &Script, frame: &'a [i32], record: &'a Record) -> &'a [i32; MEM] {
    let in_frame = script.layout().mem.and_then(|start| frame[start..].first_chunk());
    in_frame.or(record.idle_mem.as_deref()).unwrap_or(&[0; MEM])
}

/// Some robots of one crew.
#[derive(Clone, Debug)]
pub(super) struct Span {
    pub crew: usize,
    pub robots: Range<usize>,
}

/// Consecutive robots, borrowed for one thread.
pub(super) struct Slice<'a> {
    crews: &'a [Crew],
    first: usize,
    first_word: usize,
    bodies: &'a mut [Body],
    courses: &'a mut [Course],
    records: &'a mut [Record],
    frames: &'a mut [i32],
}

impl<'a> Slice<'a> {
    /// Splits off the robots up to the end of a span, and keeps the later ones.
    pub fn take_through(&mut self, span: &Span) -> Self {
        fn take<'a, T>(items: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            let (taken, rest) = std::mem::take(items).split_at_mut(count);
            *items = rest;
            taken
        }
        let end_word = self.crews[span.crew].words(span.robots.clone()).end;
        let first = std::mem::replace(&mut self.first, span.robots.end);
        let first_word = std::mem::replace(&mut self.first_word, end_word);
        Self {
            crews: self.crews,
            first,
            first_word,
            bodies: take(&mut self.bodies, self.first - first),
            courses: take(&mut self.courses, self.first - first),
            records: take(&mut self.records, self.first - first),
            frames: take(&mut self.frames, end_word - first_word),
        }
    }

    #[inline]
    pub fn squad(&mut self, span: &Span) -> Squad<'_> {
        let crew = &self.crews[span.crew];
        // Generated code is safe only on frames of its own script.
        assert!(crew.robots.start <= span.robots.start && span.robots.end <= crew.robots.end);
        let robots = span.robots.start - self.first..span.robots.end - self.first;
        let words = crew.words(span.robots.clone());
        Squad {
            script: &crew.script,
            first: span.robots.start as RobotId,
            bodies: &mut self.bodies[robots.clone()],
            courses: &mut self.courses[robots.clone()],
            records: &mut self.records[robots],
            frames: &mut self.frames[words.start - self.first_word..words.end - self.first_word],
        }
    }

    #[inline]
    pub fn robot(&mut self, id: RobotId) -> Robot<'_> {
        let index = id as usize - self.first;
        Robot { id, body: &mut self.bodies[index], course: &mut self.courses[index] }
    }
}
