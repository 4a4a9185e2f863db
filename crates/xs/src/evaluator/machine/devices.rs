//! The built-in functions that work the brick's hardware, or a building robot.

use super::{Machine, Unwind};
use crate::brick::{COLUMNS, MotorMode, Note, Port, TENTH};
use crate::evaluator::error::EvalError;
use crate::evaluator::memory::BrickMemory;
use crate::evaluator::primitives::{character, characters, entry, integer, number};
use crate::link::{Device, EvalErrorKind, SiteFunction, TaggedWord};

/// The most notes that one `play` takes.
const TUNE_LIMIT: usize = 31;

impl Machine<'_> {
    pub(super) fn device(&mut self, function: Device, first: u16) -> Result<TaggedWord, Unwind> {
        let (a, b) = (self.memory.get(first), self.memory.get(first + 1));
        let brick = &mut self.hardware.brick;
        Ok(match function {
            Device::Random => TaggedWord::integer(brick.random(number(a, |bound| bound > 0)?)),
            Device::Time => TaggedWord::integer((brick.stopwatch() / TENTH) as i32),
            Device::ResetTime => {
                brick.reset_stopwatch();
                TaggedWord::integer(0)
            }
            Device::LightOn | Device::LightOff => {
                brick.power_sensor(port(a)?, function == Device::LightOn);
                a
            }
            Device::RotationOn => {
                let port = port(a)?;
                self.pause(TENTH, first + 1)?;
                self.hardware.brick.start_counting(port);
                a
            }
            Device::RotationOff => {
                brick.power_sensor(port(a)?, false);
                a
            }
            Device::Light => TaggedWord::integer(brick.light(port(a)?)),
            Device::Rotation => TaggedWord::integer(brick.rotation(port(a)?)),
            Device::Temperature => TaggedWord::integer(brick.temperature(port(a)?)),
            Device::IsTouched => TaggedWord::boolean(brick.touched(port(a)?)),
            Device::Motor => {
                brick.set_mode(port(a)?, MotorMode::from_low_bits(integer(b)?));
                b
            }
            Device::Speed => {
                brick.set_speed(port(a)?, integer(b)? as u8);
                b
            }
            Device::Play => {
                let (tune, rest) = tune(self.memory, a)?;
                brick.play(&tune);
                rest
            }
            Device::IsPlaying => TaggedWord::boolean(brick.playing()),
            Device::IsPressed => TaggedWord::boolean(brick.pressed()),
            Device::Puts => {
                let (text, rest) = characters(self.memory, a, COLUMNS)?;
                brick.display[..text.len()].copy_from_slice(&text);
                rest
            }
            Device::Putc => {
                let (code, column) = (character(a)?, usize::try_from(integer(b)?));
                if let Some(place) = column.ok().and_then(|column| brick.display.iter_mut().nth_back(column))
                {
                    *place = code;
                }
                a
            }
            Device::Cls => {
                brick.display.fill(b' ');
                TaggedWord::NIL
            }
            Device::Battery => TaggedWord::integer(brick.decivolts()),
        })
    }

    pub(super) fn site_function(
        &mut self,
        function: SiteFunction,
        first: u16,
        count: u16,
    ) -> Result<TaggedWord, Unwind> {
        let mut arguments = [0; 3];
        for (argument, &word) in arguments.iter_mut().zip(self.memory.slots(first, count)) {
            *argument = integer(word)?;
        }
        let site = self.hardware.site.as_mut().expect("these functions have names only on a site");
        let tick = site.simulation.tick();
        let value = site
            .call(function, arguments)
            .map_err(|kind| EvalError::with(kind, TaggedWord::integer(arguments[0])))?;
        // A tick is a tenth of a second on the brick, so watchers are polled after every action.
        if site.simulation.tick() > tick {
            self.pause(TENTH, first + count)?;
        }
        Ok(value)
    }
}

fn port(word: TaggedWord) -> Result<Port, EvalError> {
    Port::numbered(integer(word)?).ok_or(EvalError::with(EvalErrorKind::BadPort, word))
}

/// The notes at the start of `list` that fit in one tune, and the rest of it.
fn tune(memory: &BrickMemory, list: TaggedWord) -> Result<(Vec<Note>, TaggedWord), EvalError> {
    let (mut cursor, mut notes) = (memory.cursor(list, EvalErrorKind::NotAList), Vec::new());
    while notes.len() < TUNE_LIMIT
        && let Some(note) = cursor.next(memory)?
    {
        let note = entry(note)?;
        let up_to = |word, most: u8| {
            number(word, |value| (0..=most.into()).contains(&value)).map(|value| value as u8)
        };
        notes.push(Note {
            pitch: up_to(memory.car(note), Note::REST)?,
            length: up_to(memory.cdr(note), u8::MAX)?,
        });
    }
    Ok((notes, cursor.rest))
}
