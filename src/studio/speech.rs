//! What each robot is saying, and for how much longer.

use std::collections::HashMap;

use rbsc_runtime::RobotId;

/// How long a line stays over a robot's head, in real seconds outside Pause.
const SECONDS_SHOWN: f64 = 3.0;

/// The newest line of each robot that has printed lately.
#[derive(Default)]
pub struct SpeechUpdate {
    /// Whether all that was said before them is void.
    is_fresh_start: bool,
    lines: HashMap<RobotId, String>,
}

impl SpeechUpdate {
    /// An empty line silences the robot.
    pub fn say(&mut self, robot: RobotId, line: String) {
        self.lines.insert(robot, line);
    }

    pub fn clear_all(&mut self) {
        *self = Self { is_fresh_start: true, ..Self::default() };
    }

    pub fn append(&mut self, later: Self) {
        if later.is_fresh_start { *self = later } else { self.lines.extend(later.lines) }
    }
}

#[derive(Default)]
pub struct Speech {
    /// Each line with the reading of `clock` at which it goes.
    lines: HashMap<RobotId, (String, f64)>,
    /// The seconds spent outside Pause.
    clock: f64,
    /// The real time of the last update, unless the run was paused then.
    running_since: Option<f64>,
}

impl Speech {
    /// Moves on to the real time `now`, in seconds.
    pub fn update(&mut self, now: f64, is_paused: bool, speech_update: SpeechUpdate) {
        self.clock += self.running_since.map_or(0.0, |since| now - since);
        self.running_since = (!is_paused).then_some(now);
        if speech_update.is_fresh_start {
            self.lines.clear();
        }
        let end = self.clock + SECONDS_SHOWN;
        self.lines.extend(speech_update.lines.into_iter().map(|(robot, line)| (robot, (line, end))));
        self.lines.retain(|_, (line, end)| !line.is_empty() && *end > self.clock);
    }

    pub fn lines(&self) -> impl Iterator<Item = (RobotId, &str)> {
        self.lines.iter().map(|(&robot, (line, _))| (robot, line.as_str()))
    }

    /// The real seconds until the next line goes, if one will.
    pub fn seconds_to_change(&self) -> Option<f64> {
        self.running_since?;
        self.lines.values().map(|(_, end)| end - self.clock).reduce(f64::min)
    }
}
