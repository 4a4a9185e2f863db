//! The stack of the threads that read and evaluate.

/// A thread's stack. The heap bounds how deep forms and data nest, and the value stack how deep
/// watchers and traces do; this holds the deepest of them, even in a debug build.
pub const STACK_BYTES: usize = 256 << 20;
