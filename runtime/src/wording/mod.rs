//! The words of every error, and of the other things that are told in prose. Nothing imports this module.

mod loading;
mod program;
mod robot;
mod world;
