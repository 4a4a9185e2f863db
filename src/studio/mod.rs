//! The desktop window: watch the robots build, and edit their program while they work.
//!
//! The simulation runs on a thread of its own (`driver`). Each frame shows its newest snapshot, and turns
//! input into actions, which `requests` carries out.

mod actions;
mod app;
mod dialogs;
mod driver;
mod editor;
mod icons;
mod panels;
mod requests;
mod speech;
mod storage;
mod tap;
mod theme;
mod tools;
mod view;
mod window;

pub use app::Studio;
pub use driver::Project;
pub use theme::install as install_theme;
pub use window::{WindowError, open};
