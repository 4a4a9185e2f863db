//! Which robots a tick visits, so that sleeping ones cost next to nothing.

use crate::engine::abi::Header;

use crate::simulation::swarm::{Span, Swarm};

/// Passing over this many sleepers is cheaper than starting a new span.
const MAX_GAP: usize = 8;

/// More shifts than threads, so that a thread with light ones can take over others.
const SHIFTS_PER_THREAD: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Roster {
    /// These hold every awake robot, and perhaps some sleepers.
    pub spans: Vec<Span>,
    /// The same robots in even shares, for threads.
    pub shifts: Vec<Vec<Span>>,
    /// The number of robots in the spans.
    pub listed: usize,
    pub awake: usize,
    /// At least the number of awake robots that could finish a part.
    pub builders: usize,
    /// The robots that have fallen asleep since the spans were made.
    newly_asleep: usize,
}

impl Roster {
    pub fn new(swarm: &Swarm, threads: usize) -> Self {
        let everyone =
            swarm.crews.iter().enumerate().map(|(crew, it)| Span { crew, robots: it.robots.clone() });
        Self::of_awake(swarm, everyone, threads)
    }

    pub fn note_sleepers(&mut self, count: usize, swarm: &Swarm, threads: usize) {
        self.awake -= count;
        self.newly_asleep += count;
        if self.newly_asleep * 8 > self.listed {
            *self = Self::of_awake(swarm, std::mem::take(&mut self.spans).into_iter(), threads);
        }
    }

    fn of_awake(swarm: &Swarm, candidates: impl Iterator<Item = Span>, threads: usize) -> Self {
        let mut roster = Self::default();
        for Span { crew, robots } in candidates {
            let script = &swarm.crews[crew].script;
            let frames =
                swarm.frames[swarm.crews[crew].words(robots.clone())].chunks_exact(script.layout().words);
            let awake_before = roster.awake;
            for (robot, _) in
                robots.zip(frames).filter(|(_, frame)| Header::read(frame).entry != Header::ASLEEP)
            {
                roster.awake += 1;
                match roster.spans.last_mut() {
                    Some(last) if last.crew == crew && robot - last.robots.end <= MAX_GAP => {
                        last.robots.end = robot + 1
                    }
                    _ => roster.spans.push(Span { crew, robots: robot..robot + 1 }),
                }
            }
            if script.can_build() {
                roster.builders += roster.awake - awake_before;
            }
        }
        roster.listed = roster.spans.iter().map(|span| span.robots.len()).sum();
        roster.shifts =
            share_out(&roster.spans, roster.listed.div_ceil(threads.saturating_mul(SHIFTS_PER_THREAD)));
        roster
    }
}

/// Cuts spans into shifts of `size` robots.
fn share_out(spans: &[Span], size: usize) -> Vec<Vec<Span>> {
    let (mut shifts, mut shift, mut room) = (Vec::new(), Vec::new(), size);
    for Span { crew, mut robots } in spans.iter().cloned() {
        while !robots.is_empty() {
            let count = room.min(robots.len());
            shift.push(Span { crew, robots: robots.start..robots.start + count });
            (robots.start, room) = (robots.start + count, room - count);
            if room == 0 {
                shifts.push(std::mem::take(&mut shift));
                room = size;
            }
        }
    }
    shifts.extend((!shift.is_empty()).then_some(shift));
    shifts
}
