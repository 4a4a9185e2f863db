//! The fuzzer, and the properties that share its generator.

mod campaign;
mod mutated_bytecode;
mod piloting;
mod properties;
mod shrinking;
mod small;
