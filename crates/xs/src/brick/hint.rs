//! What the simulator can see going wrong, which a real brick would keep to itself.

use std::fmt;

use super::Port;
use super::arena::SensorKind;

/// Each is given once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    OutputLost,
    NoPressDue,
    NoTouchDue(Port),
    NoSuchSensor(Port, SensorKind),
    SensorOff(Port, SensorKind),
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let described = |port: Port, kind| (port as u8 + 1, format!("{kind:?}").to_lowercase());
        match *self {
            Self::OutputLost => f.write_str("what the program writes while the link is down is lost"),
            Self::NoPressDue => {
                f.write_str("no press of Prgm is due: see `--press`, or press Enter under `--clock real`")
            }
            Self::NoTouchDue(port) => {
                let (port, kind) = described(port, SensorKind::Touch);
                write!(
                    f,
                    "no press of the {kind} sensor on port {port} is due: see its `presses`, or `--seconds`"
                )
            }
            Self::NoSuchSensor(port, kind) => {
                let (port, kind) = described(port, kind);
                write!(f, "port {port} has no {kind} sensor in this arena: see `--arena`")
            }
            Self::SensorOff(port, kind) => {
                let (port, kind) = described(port, kind);
                write!(f, "the {kind} sensor on port {port} is off: `({kind}-on {port})` starts it")
            }
        }
    }
}
