//! Timetables of presses and shaft positions, which simulate a person working a sensor.

use std::ops::Range;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::error::ArenaValueError;
use super::values::Within;
use crate::brick::clock::{Millis, TAP};

/// A time on the brick's clock.
type Seconds = Within<0, 1_000_000_000>;

/// An angle, in the rotation sensor's sixteenths of a turn.
type RotationCounts = Within<-1_000_000_000, 1_000_000_000>;

/// An element of a timetable. `toml` places an error at a newtype, and without one at the whole array.
#[derive(Deserialize)]
struct TimetableEntry<T>(T);

/// When a touch sensor is held down. The spans are in order, and do not overlap.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Vec<TimetableEntry<Press>>")]
pub struct Presses(Vec<Range<Millis>>);

#[derive(Deserialize)]
#[serde(try_from = "WrittenPress")]
enum Press {
    Tap(Seconds),
    Hold(Seconds, Seconds),
}

/// It takes any value, so that the error for a wrong one is ours and not serde's.
#[derive(Deserialize)]
#[serde(untagged)]
enum WrittenPress {
    Tap(Seconds),
    Hold(Seconds, Seconds),
    Other(IgnoredAny),
}

impl TryFrom<WrittenPress> for Press {
    type Error = ArenaValueError;

    fn try_from(written: WrittenPress) -> Result<Self, ArenaValueError> {
        match written {
            WrittenPress::Tap(start) => Ok(Self::Tap(start)),
            WrittenPress::Hold(from, to) => Ok(Self::Hold(from, to)),
            WrittenPress::Other(IgnoredAny) => Err(ArenaValueError::NotAPress),
        }
    }
}

impl TryFrom<Vec<TimetableEntry<Press>>> for Presses {
    type Error = ArenaValueError;

    fn try_from(presses: Vec<TimetableEntry<Press>>) -> Result<Self, ArenaValueError> {
        let mut spans =
            presses.into_iter().map(|TimetableEntry(press)| press.span()).collect::<Result<Vec<_>, _>>()?;
        spans.sort_by_key(|span| span.start);
        let mut merged: Vec<Range<Millis>> = Vec::new();
        for span in spans {
            match merged.last_mut() {
                Some(last) if span.start <= last.end => last.end = last.end.max(span.end),
                _ => merged.push(span),
            }
        }
        Ok(Self(merged))
    }
}

impl Press {
    fn span(self) -> Result<Range<Millis>, ArenaValueError> {
        match self {
            Self::Tap(start) => Ok(millis(start)..millis(start) + TAP),
            Self::Hold(from, to) if millis(from) < millis(to) => Ok(millis(from)..millis(to)),
            Self::Hold(from, to) => Err(ArenaValueError::EmptyPress { from: *from, to: *to }),
        }
    }
}

impl Presses {
    pub fn is_down(&self, now: Millis) -> bool {
        let first_unfinished = self.0.partition_point(|span| span.end <= now);
        self.0.get(first_unfinished).is_some_and(|span| span.contains(&now))
    }

    pub fn last_release(&self) -> Millis {
        self.0.last().map_or(0, |span| span.end)
    }
}

/// Where the shaft of a rotation sensor is at some times, which do not fall. The first is the start.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Vec<TimetableEntry<ShaftPosition>>")]
pub struct ShaftPositions(Vec<ShaftPosition>);

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "Vec<f64>")]
struct ShaftPosition {
    time: Seconds,
    counts: RotationCounts,
}

impl TryFrom<Vec<f64>> for ShaftPosition {
    type Error = ArenaValueError;

    fn try_from(numbers: Vec<f64>) -> Result<Self, ArenaValueError> {
        let [time, counts] = numbers[..] else { return Err(ArenaValueError::NotAPosition) };
        match (time.try_into(), counts.try_into()) {
            (Ok(time), Ok(counts)) => Ok(Self { time, counts }),
            _ => Err(ArenaValueError::PositionOutOfRange),
        }
    }
}

impl TryFrom<Vec<TimetableEntry<ShaftPosition>>> for ShaftPositions {
    type Error = ArenaValueError;

    fn try_from(entries: Vec<TimetableEntry<ShaftPosition>>) -> Result<Self, ArenaValueError> {
        let mut positions = vec![ShaftPosition::default()];
        positions.extend(entries.into_iter().map(|TimetableEntry(position)| position));
        if let Some([earlier, later]) = positions.array_windows().find(|[one, next]| *next.time < *one.time) {
            return Err(ArenaValueError::TimeFalls { earlier: *earlier.time, later: *later.time });
        }
        Ok(Self(positions))
    }
}

impl ShaftPositions {
    /// The shaft turns evenly from one position to the next, and rests at the last.
    pub fn counts(&self, now: Millis) -> f64 {
        let reached = self.0.partition_point(|position| millis(position.time) <= now);
        let from = self.0[reached - 1];
        let Some(to) = self.0.get(reached) else { return *from.counts };
        let elapsed = now - millis(from.time);
        let duration = millis(to.time) - millis(from.time);
        *from.counts + (*to.counts - *from.counts) * elapsed as f64 / duration as f64
    }
}

fn millis(seconds: Seconds) -> Millis {
    (*seconds * 1000.0).round() as Millis
}
