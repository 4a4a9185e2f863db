//! How an ELF executable finds its image in its own memory, with no help from headers that tools may rewrite.

use bytemuck::{Pod, Zeroable};

/// Whether this system's executables are ELF files. The others keep their image in a section with a name.
pub const IS_ELF: bool = !cfg!(any(windows, target_vendor = "apple"));

/// A static of the runner, which `rbsc build` finds by its blank value and overwrites.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ImageLocator {
    marker: [u8; 16],
    /// How many bytes after the locator's own address the image starts.
    pub distance: u64,
    /// The length of the image, or 0 if there is none.
    pub length: u64,
}

impl ImageLocator {
    /// The locator of a runner that has no image.
    pub const BLANK: Self = Self { marker: *b"\x89rbsc image at\x1A\n", distance: 0, length: 0 };

    /// The locator of an image.
    pub const fn new(distance: u64, length: u64) -> Self {
        Self { distance, length, ..Self::BLANK }
    }

    /// Its bytes in an executable for this machine.
    pub fn as_bytes(&self) -> &[u8] {
        bytemuck::bytes_of(self)
    }
}
