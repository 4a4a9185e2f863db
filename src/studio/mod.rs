//! The desktop window: watch the robots build, and edit their program while they work.
//!
//! The simulation runs on a thread of its own (`driver`). Each frame shows its newest snapshot, and turns
//! input into actions, which `requests` carries out.

mod actions;
mod app;
mod camera;
mod dialogs;
mod driver;
mod editor;
pub mod errors;
mod file_purpose;
mod icons;
mod instances;
mod panels;
mod requests;
mod script_reading;
mod speech;
mod storage;
mod tap;
#[cfg(test)]
mod tests;
mod theme;
mod tools;
mod view;
mod window;

pub use self::driver::Project;
pub use self::window::open;
