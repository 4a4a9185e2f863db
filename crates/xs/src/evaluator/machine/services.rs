//! The built-in functions that leave a `catch`, wait, or talk to the front end.

use super::{Machine, Unwind};
use crate::brick::{Hint, PROBE_TIME, TENTH};
use crate::evaluator::primitives::{character, characters, integer};
use crate::link::{Fault, Output, Service, Word};

impl Machine<'_> {
    pub(super) fn service(&mut self, function: Service, first: u16, top: u16) -> Result<Word, Unwind> {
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
                return Ok(Word::boolean(self.hardware.brick.linked()));
            }
            Service::Read | Service::ReadChar | Service::ReadLine => return Ok(self.input(function, top)?),
            Service::Write => self.send(Output::Object(self.memory.export(argument)))?,
            Service::WriteChar => self.send(Output::Bytes(&[character(argument)?]))?,
            Service::WriteString => {
                self.send(Output::Bytes(&characters(self.memory, argument, usize::MAX)?.0))?
            }
        }
        Ok(argument)
    }

    /// Sends output if the link is up. The program runs on either way.
    pub(super) fn send(&mut self, output: Output<'_>) -> Result<(), Fault> {
        if self.hardware.brick.linked() {
            return self.host.print(output);
        }
        self.hardware.brick.hint(Hint::OutputLost);
        Ok(())
    }

    fn input(&mut self, function: Service, top: u16) -> Result<Word, Fault> {
        self.host.await_link(&mut self.hardware.brick)?;
        let word = match function {
            Service::ReadChar => Word::integer(self.host.read_byte()?.into()),
            Service::ReadLine => {
                let mut codes =
                    self.host.read_line()?.into_iter().rev().map(|code| Word::integer(code.into()));
                codes.try_fold(Word::NIL, |rest, code| self.memory.cons(code, rest, top))?
            }
            _ => self.memory.receive(&self.host.read()?, top)?,
        };
        self.hardware.brick.catch_up();
        Ok(word)
    }
}
