//! The words of errors and warnings, a file for each area. Nothing imports this module.

mod aot;
mod codegen;
