//! What a running program reaches outside its memory.

use crate::brick::{Brick, Millis, PROBE_TIME};
use crate::link::{EvalErrorKind, FrontEndIo};
use crate::site::BuildingSite;

/// How long either side waits for the link before it gives up.
const LINK_PATIENCE: Millis = 10_000;

/// What is outside the brick: the front end, and the person next to it.
pub trait BrickHost: FrontEndIo {
    /// Called as time passes, whether or not the link is up. An error ends the evaluation.
    fn poll(&mut self, brick: &mut Brick) -> Result<(), EvalErrorKind>;

    /// Waits a while for the link, since a robot that is still moving may come back into range.
    fn await_link(&mut self, brick: &mut Brick) -> Result<(), EvalErrorKind> {
        let deadline = brick.now() + LINK_PATIENCE;
        while !brick.linked() {
            if brick.now() >= deadline {
                return Err(EvalErrorKind::NoLink);
            }
            brick.wait(PROBE_TIME);
            self.poll(brick)?;
        }
        Ok(())
    }
}

/// What a program controls.
pub struct Hardware {
    pub brick: Brick,
    pub site: Option<BuildingSite>,
    /// The calls left before the clock moves on, kept from one form to the next.
    pub(super) fuel: u32,
}
