//! What the simulator can see going wrong, and a real brick would not report.

use super::arena::SensorKind;
use super::port::Port;

/// Each is given once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrickHint {
    OutputLost,
    NoPressDue,
    NoTouchDue(Port),
    NoSuchSensor(Port, SensorKind),
    SensorOff(Port, SensorKind),
}
