//! The events of one tick, gathered as they come, with those of a crowd merged.

use rbsc_runtime::program::Pc;
use rbsc_runtime::{Event, EventKind, RobotId};
use rustc_hash::FxHashMap;

/// When more robots than this report in one tick, those that say the same share an entry.
const CROWD: usize = 8;

/// The entries that one op gets in a tick: more than a run shows of it. Further events are only counted.
const MAX_ENTRIES: usize = 4096;

/// An op, by the index of its script and its own.
pub(super) type OpKey = (usize, Pc);

/// An event, and how many robots from its own on had the same one.
pub(super) struct MergedEvent {
    pub event: Event,
    pub op: OpKey,
    pub robots: u64,
    pub times: u64,
    /// Whether it stands for all events of its op that are over [`MAX_ENTRIES`], whatever they say.
    pub is_surplus: bool,
    last_robot: RobotId,
}

impl MergedEvent {
    pub fn new(event: &Event, op: OpKey) -> Self {
        let times = event.count.into();
        Self { event: event.clone(), op, robots: 1, times, is_surplus: false, last_robot: event.robot }
    }
}

#[derive(Default)]
pub(super) struct TickEvents {
    entries: Vec<MergedEvent>,
    /// The robots that have reported, counted until they are a crowd.
    robots: usize,
    /// Once they are, the index of each op's entry for each thing that it says, and of its surplus entry.
    merged: FxHashMap<OpKey, (FxHashMap<EventKind, usize>, Option<usize>)>,
}

impl TickEvents {
    /// The tick whose events it holds.
    pub fn tick(&self) -> Option<u64> {
        self.entries.first().map(|entry| entry.event.tick)
    }

    /// Adds an event. They must come in the order of robots.
    pub fn add(&mut self, event: &Event, op: OpKey) {
        if self.robots > CROWD {
            return self.merge(event, op);
        }
        let is_new_robot = self.entries.last().is_none_or(|last| last.event.robot != event.robot);
        self.robots += usize::from(is_new_robot);
        self.entries.push(MergedEvent::new(event, op));
        if self.robots > CROWD {
            for entry in std::mem::take(&mut self.entries) {
                self.merge(&entry.event, entry.op);
            }
        }
    }

    /// Gives the entries in the order of their first events, and starts afresh.
    pub fn take(&mut self) -> Vec<MergedEvent> {
        std::mem::take(self).entries
    }

    fn merge(&mut self, event: &Event, op: OpKey) {
        let (kinds, surplus) = self.merged.entry(op).or_default();
        let is_surplus = kinds.len() >= MAX_ENTRIES && event.kind != EventKind::Overrun;
        if let Some(index) = kinds.get(&event.kind).copied().or(surplus.filter(|_| is_surplus)) {
            let entry = &mut self.entries[index];
            entry.robots += u64::from(entry.last_robot != event.robot);
            entry.last_robot = event.robot;
            entry.times += u64::from(event.count);
            return;
        }
        if is_surplus {
            *surplus = Some(self.entries.len());
        } else {
            kinds.insert(event.kind.clone(), self.entries.len());
        }
        self.entries.push(MergedEvent { is_surplus, ..MergedEvent::new(event, op) });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The entries for one print by each of some robots.
    fn entries(robots: u32, text: fn(RobotId) -> String) -> Vec<MergedEvent> {
        let mut events = TickEvents::default();
        for robot in 0..robots {
            events
                .add(&Event { tick: 0, robot, pc: 0, kind: EventKind::Print(text(robot)), count: 1 }, (0, 0));
        }
        events.take()
    }

    #[test]
    fn only_a_crowd_is_merged() {
        let sizes = |robots| entries(robots, |_| "hi".into()).iter().map(|it| it.robots).collect::<Vec<_>>();
        assert_eq!((sizes(8), sizes(9)), (vec![1; 8], vec![9]));
    }

    #[test]
    fn a_flood_of_different_texts_is_bounded_and_counted() {
        let entries = entries(10_000, |robot| robot.to_string());
        assert_eq!(entries.len(), MAX_ENTRIES + 1);
        assert_eq!(entries.iter().map(|entry| entry.times).sum::<u64>(), 10_000);
    }
}
