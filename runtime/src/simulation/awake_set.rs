//! Which robots a tick visits, so that sleeping ones cost next to nothing.

use crate::engine::abi::Header;
use crate::simulation::swarm::{RobotSpan, Swarm};

/// Passing over this many sleepers is cheaper than starting a new span.
const MAX_GAP: usize = 8;

/// More chunks than threads, so that a thread with light ones can take over others.
const CHUNKS_PER_THREAD: usize = 8;

/// The robots of a chunk stay in the L2 cache between taking in their replies and thinking.
const MAX_CHUNK: usize = 1024;

#[derive(Clone, Debug, Default)]
pub(super) struct AwakeSet {
    /// These hold every awake robot, and perhaps some sleepers.
    pub spans: Vec<RobotSpan>,
    /// The same robots in even shares, for threads.
    pub chunks: Vec<Vec<RobotSpan>>,
    /// The number of robots in the spans.
    pub listed: usize,
    pub awake: usize,
    /// At least the number of awake robots that could finish a part.
    pub builders: usize,
    /// The robots that have fallen asleep since the spans were made.
    newly_asleep: usize,
}

impl AwakeSet {
    pub fn new(swarm: &Swarm, threads: usize) -> Self {
        let everyone =
            swarm.groups.iter().enumerate().map(|(group, it)| RobotSpan { group, robots: it.robots.clone() });
        Self::of_awake(swarm, everyone, threads)
    }

    /// Tells whether there are so many sleepers in the spans that they should be dropped.
    pub fn note_sleepers(&mut self, count: usize) -> bool {
        self.awake -= count;
        self.newly_asleep += count;
        self.newly_asleep * 8 > self.listed
    }

    pub fn drop_sleepers(&mut self, swarm: &Swarm, threads: usize) {
        *self = Self::of_awake(swarm, std::mem::take(&mut self.spans).into_iter(), threads);
    }

    fn of_awake(swarm: &Swarm, candidates: impl Iterator<Item = RobotSpan>, threads: usize) -> Self {
        let mut awake_set = Self::default();
        for RobotSpan { group, robots } in candidates {
            let script = &swarm.groups[group].script;
            let frames =
                swarm.frames[swarm.groups[group].words(robots.clone())].chunks_exact(script.layout().words);
            let awake_before = awake_set.awake;
            for (robot, _) in
                robots.zip(frames).filter(|(_, frame)| Header::read(frame).entry != Header::ASLEEP)
            {
                awake_set.awake += 1;
                match awake_set.spans.last_mut() {
                    Some(last) if last.group == group && robot - last.robots.end <= MAX_GAP => {
                        last.robots.end = robot + 1
                    }
                    _ => awake_set.spans.push(RobotSpan { group, robots: robot..robot + 1 }),
                }
            }
            if script.can_build() {
                awake_set.builders += awake_set.awake - awake_before;
            }
        }
        awake_set.listed = awake_set.spans.iter().map(|span| span.robots.len()).sum();
        let chunks_per_thread = awake_set.listed.div_ceil(threads * MAX_CHUNK).max(CHUNKS_PER_THREAD);
        awake_set.chunks =
            split_into_chunks(&awake_set.spans, awake_set.listed.div_ceil(threads * chunks_per_thread));
        awake_set
    }
}

/// Cuts spans into chunks of `size` robots.
fn split_into_chunks(spans: &[RobotSpan], size: usize) -> Vec<Vec<RobotSpan>> {
    let mut chunks = Vec::new();
    let mut chunk = Vec::new();
    let mut room = size;
    for RobotSpan { group, mut robots } in spans.iter().cloned() {
        while !robots.is_empty() {
            let count = room.min(robots.len());
            chunk.push(RobotSpan { group, robots: robots.start..robots.start + count });
            robots.start += count;
            room -= count;
            if room == 0 {
                chunks.push(std::mem::take(&mut chunk));
                room = size;
            }
        }
    }
    // With only piloted robots awake, their requests still need a chunk.
    if !chunk.is_empty() || chunks.is_empty() {
        chunks.push(chunk);
    }
    chunks
}
