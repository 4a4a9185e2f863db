//! The built-in functions that leave a `catch`, wait, or talk to the front end.

use super::{Machine, Unwind};
use crate::brick::{BrickHint, PROBE_TIME, TENTH};
use crate::evaluator::primitives::{character, characters, integer};
use crate::link::{EvalErrorKind, ProgramOutput, Service, TaggedWord};

impl Machine<'_> {
    pub(super) fn service(&mut self, function: Service, first: u16, top: u16) -> Result<TaggedWord, Unwind> {
        let argument = self.memory.get(first);
        match function {
            Service::Throw => return Err(self.throw(argument, self.memory.get(first + 1))),
            Service::Sleep => {
                for _ in 0..integer(argument)? {
                    self.pause(TENTH, top)?;
                }
            }
            Service::IsLinked => {
                self.pause(PROBE_TIME, top)?;
                return Ok(TaggedWord::boolean(self.hardware.brick.linked()));
            }
            Service::Read | Service::ReadChar | Service::ReadLine => return Ok(self.input(function, top)?),
            Service::Write => self.send(ProgramOutput::Object(self.memory.export(argument)))?,
            Service::WriteChar => self.send(ProgramOutput::Bytes(&[character(argument)?]))?,
            Service::WriteString => {
                self.send(ProgramOutput::Bytes(&characters(self.memory, argument, usize::MAX)?.0))?
            }
        }
        Ok(argument)
    }

    /// Sends output if the link is up. The program runs on either way.
    pub(super) fn send(&mut self, output: ProgramOutput<'_>) -> Result<(), EvalErrorKind> {
        if self.hardware.brick.linked() {
            return self.host.print(output);
        }
        self.hardware.brick.hint(BrickHint::OutputLost);
        Ok(())
    }

    fn input(&mut self, function: Service, top: u16) -> Result<TaggedWord, EvalErrorKind> {
        self.host.await_link(&mut self.hardware.brick)?;
        let word = match function {
            Service::ReadChar => TaggedWord::integer(self.host.read_byte()?.into()),
            Service::ReadLine => {
                let mut codes =
                    self.host.read_line()?.into_iter().rev().map(|code| TaggedWord::integer(code.into()));
                codes.try_fold(TaggedWord::NIL, |rest, code| self.memory.cons(code, rest, top))?
            }
            _ => self.memory.receive(&self.host.read()?, top)?,
        };
        self.hardware.brick.catch_up();
        Ok(word)
    }
}
