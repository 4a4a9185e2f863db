//! Which robots a tick visits, so that sleeping ones cost next to nothing.

use crate::engine::abi::Header;
use crate::simulation::swarm::{RobotSpan, Swarm};

/// Passing over this many sleepers is cheaper than starting a new span.
const MAX_GAP: usize = 8;

/// More chunks than threads, so that a thread with light ones can take over others.
const CHUNKS_PER_THREAD: usize = 8;

/// The robots of a larger chunk would not stay in the L2 cache between taking in their replies and thinking.
const MAX_CHUNK: usize = 1024;

#[derive(Clone, Debug, Default)]
pub(super) struct AwakeSet {
    /// Even shares of spans that hold every awake robot, and perhaps some sleepers. There is at least one.
    pub chunks: Vec<Vec<RobotSpan>>,
    /// The number of threads that the chunks are cut for.
    pub threads: usize,
    /// The number of robots in the spans.
    pub listed: usize,
    pub awake: usize,
    /// At least the number of awake robots that could finish a part.
    pub builders: usize,
    /// Whether an awake robot may take another action than `step`.
    pub needs_plans: bool,
    /// The robots that have fallen asleep since the spans were made.
    newly_asleep: usize,
}

impl AwakeSet {
    pub fn new(swarm: &Swarm) -> Self {
        let everyone =
            swarm.groups.iter().enumerate().map(|(group, it)| RobotSpan { group, robots: it.robots.clone() });
        Self::of_awake(swarm, everyone, 1)
    }

    pub fn spans(&self) -> impl Iterator<Item = &RobotSpan> {
        self.chunks.iter().flatten()
    }

    /// Tells whether there are so many sleepers in the spans that they should be dropped.
    pub fn note_sleepers(&mut self, count: usize) -> bool {
        self.awake -= count;
        self.newly_asleep += count;
        self.newly_asleep * 8 > self.listed
    }

    pub fn cut_for(&mut self, threads: usize) {
        let mut spans = Vec::<RobotSpan>::new();
        for span in self.spans() {
            match spans.last_mut() {
                Some(last) if (last.group, last.robots.end) == (span.group, span.robots.start) => {
                    last.robots.end = span.robots.end
                }
                _ => spans.push(span.clone()),
            }
        }
        (self.chunks, self.threads) = (split_into_chunks(&spans, chunk_size(self.listed, threads)), threads);
    }

    pub fn drop_sleepers(&mut self, swarm: &Swarm) {
        *self = Self::of_awake(swarm, self.spans().cloned(), self.threads);
    }

    fn of_awake(swarm: &Swarm, candidates: impl Iterator<Item = RobotSpan>, threads: usize) -> Self {
        let (mut awake_set, mut spans) = (Self::default(), Vec::<RobotSpan>::new());
        for RobotSpan { group, robots } in candidates {
            let script = &swarm.groups[group].script;
            let frames =
                swarm.frames[swarm.groups[group].words(robots.clone())].chunks_exact(script.layout().words);
            let awake_before = awake_set.awake;
            for (robot, _) in
                robots.zip(frames).filter(|(_, frame)| Header::read(frame).entry != Header::ASLEEP)
            {
                awake_set.awake += 1;
                match spans.last_mut() {
                    Some(last) if last.group == group && robot - last.robots.end <= MAX_GAP => {
                        last.robots.end = robot + 1
                    }
                    _ => spans.push(RobotSpan { group, robots: robot..robot + 1 }),
                }
            }
            awake_set.needs_plans |= script.needs_plans() && awake_set.awake > awake_before;
            if script.can_build() {
                awake_set.builders += awake_set.awake - awake_before;
            }
        }
        awake_set.listed = spans.iter().map(|span| span.robots.len()).sum();
        awake_set.chunks = split_into_chunks(&spans, chunk_size(awake_set.listed, threads));
        awake_set.threads = threads;
        awake_set
    }
}

/// The size that gives each thread as many chunks.
fn chunk_size(robots: usize, threads: usize) -> usize {
    let fewest = if threads == 1 { 1 } else { CHUNKS_PER_THREAD };
    robots.div_ceil(threads * robots.div_ceil(threads * MAX_CHUNK).max(fewest))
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
