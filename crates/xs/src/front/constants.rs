//! Reader constants: names with a colon in front, which read as integers.

use crate::brick::Note;
use crate::link::TaggedWord;

const NAMED: &[(&str, i16)] = &[
    ("most-positive-integer", TaggedWord::MAX_INTEGER),
    ("most-negative-integer", TaggedWord::MIN_INTEGER),
    ("a", 1),
    ("b", 2),
    ("c", 3),
    ("off", 0),
    ("forward", 1),
    ("back", 2),
    ("brake", 3),
    ("max-speed", 255),
    ("black", 0),
    ("white", 98),
    ("pause", Note::REST as i16),
];

const SCALES: [[&str; 12]; 2] = [
    ["Do", "Do#", "Re", "Re#", "Mi", "Fa", "Fa#", "So", "So#", "La", "La#", "Si"],
    ["C", "Cm", "D", "Dm", "E", "F", "Fm", "G", "Gm", "A", "Am", "H"],
];

/// The step of La in its octave. The lowest La is pitch 0.
const LA: i16 = 9;

/// The brick's constants, without their colons.
pub fn brick_constants() -> impl Iterator<Item = (String, i16)> {
    let notes = SCALES.iter().flat_map(|scale| {
        (0..i16::from(Note::REST)).map(move |pitch| {
            let (octave, step) = ((pitch + LA) / 12, (pitch + LA) % 12);
            (format!("{}{octave}", scale[step as usize]), pitch)
        })
    });
    NAMED.iter().map(|&(name, value)| (name.to_owned(), value)).chain(notes)
}
