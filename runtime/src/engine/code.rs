//! Generated code as data, and the one way in which it becomes executable in this process.

#![expect(unsafe_code, reason = "bytes become a function here")]

use std::io;

use memmap2::{Mmap, MmapMut};
use serde::{Deserialize, Serialize};

use crate::engine::abi::{EntryPoint, ThinkFn};

/// Generated code as plain data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MachineCode {
    /// One [`ThinkFn`] that runs at any address with the right alignment.
    pub bytes: Vec<u8>,
    /// Where it can pick robots up.
    pub entry_points: Vec<EntryPoint>,
}

impl MachineCode {
    /// What the code's address must be a multiple of.
    pub const ALIGNMENT: u64 = 64;
}

/// Generated code in executable memory. Only calling it is unsafe.
pub(super) struct NativeCode {
    pub think: ThinkFn,
    /// Unmapped when this is dropped. Code that is linked into the program has none.
    _memory: Option<Mmap>,
}

impl NativeCode {
    /// Copies code to pages of its own, which are never writable and executable at once.
    pub fn load(bytes: &[u8]) -> io::Result<Self> {
        let mut memory = MmapMut::map_anon(bytes.len())?;
        memory.copy_from_slice(bytes);
        // Except on x86, a processor may still hold the instructions of code that was at this address. The
        // cache is cleared while the pages are writable, since some processors fail at it otherwise.
        // SAFETY: The range is that of `memory`.
        unsafe { icache::clear_cache(memory.as_ptr().cast(), memory.len()) }.map_err(io::Error::other)?;
        let memory = memory.make_exec()?;
        icache::pipeline_flush_mt().map_err(io::Error::other)?;
        // SAFETY: The address is not null, and `ThinkFn` is unsafe to call.
        let think = unsafe { std::mem::transmute::<*const u8, ThinkFn>(memory.as_ptr()) };
        Ok(Self { think, _memory: Some(memory) })
    }

    /// A function of an object file, which the system has loaded with the program.
    pub fn linked(think: ThinkFn) -> Self {
        Self { think, _memory: None }
    }
}
