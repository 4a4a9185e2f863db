//! The fuzzer, and the properties that share its generator.

mod properties;
