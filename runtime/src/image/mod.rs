//! What `rbsc build` puts into an executable or an object file, and loading it without a compiler.

#![expect(unsafe_code, reason = "an image's bytes are run as code")]

mod stamp;
#[cfg(test)]
mod tests;

use std::io;

use serde::{Deserialize, Serialize};
pub use stamp::STAMP;

use crate::abi::ThinkFn;
use crate::program::Program;
use crate::scene::Scene;
use crate::{MachineCode, Script};

/// The section of an executable that holds its image.
pub const SECTION: &str = "rbsc_image";

/// The symbol of an object file's [`LinkedImage`].
pub const SYMBOL: &str = "rbsc_image";

/// A scenario with all its scripts compiled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Image {
    /// The world and the robots.
    pub scene: Scene,
    /// The scripts that the scene's teams refer to by index.
    pub scripts: Vec<(Program, MachineCode)>,
}

/// An image made ready to run.
#[derive(Clone, Debug)]
pub struct LoadedImage {
    /// The world and the robots. [`Scene::start`] makes a simulation of it.
    pub scene: Scene,
    /// The scripts to start it with.
    pub scripts: Vec<Script>,
}

/// Why an image cannot be loaded.
#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    /// It is for a runtime with another fingerprint. This is its stamp.
    OtherRuntime(String),
    /// Its bytes are not those that were written.
    Damaged,
    /// The system refused executable memory.
    Memory(#[from] io::Error),
}

impl Image {
    /// The image as bytes: the stamp, a checksum and the content. Equal images give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let encoded = postcard::to_stdvec(self)
            .and_then(|body| postcard::to_stdvec(&(STAMP, crc32fast::hash(&body), body)));
        encoded.expect("an image is plain data")
    }

    /// Loads an image that holds its own code, as an executable's does.
    ///
    /// # Safety
    ///
    /// The bytes must come from `rbsc build` for this machine, since they are run as code.
    pub unsafe fn load(bytes: &[u8]) -> Result<LoadedImage, ImageError> {
        // SAFETY: The caller vouches for the code, and the stamp for the layouts that it relies on.
        Self::from_bytes(bytes)?.with_scripts(|_, program, code| unsafe { Script::compiled(program, code) })
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, ImageError> {
        let (stamp, checksum, body): (&str, u32, &[u8]) =
            postcard::from_bytes(bytes).map_err(|_| ImageError::Damaged)?;
        if !stamp::is_compatible(stamp) {
            return Err(ImageError::OtherRuntime(stamp.to_owned()));
        }
        if checksum != crc32fast::hash(body) {
            return Err(ImageError::Damaged);
        }
        postcard::from_bytes(body).map_err(|_| ImageError::Damaged)
    }

    fn with_scripts(
        self,
        script: impl Fn(usize, Program, &MachineCode) -> io::Result<Script>,
    ) -> Result<LoadedImage, ImageError> {
        if self.scene.robots.iter().any(|team| team.script >= self.scripts.len()) {
            return Err(ImageError::Damaged);
        }
        let load = |(index, (program, code))| script(index, program, &code);
        let scripts = self.scripts.into_iter().enumerate().map(load).collect::<io::Result<_>>()?;
        Ok(LoadedImage { scene: self.scene, scripts })
    }
}

/// What an object file from `rbsc --emit obj` defines as [`SYMBOL`]. Its code is in the object's text.
#[derive(Debug)]
#[repr(C)]
pub struct LinkedImage {
    /// An [`Image`] whose machine code has no bytes.
    pub bytes: *const u8,
    /// Their number.
    pub length: u64,
    /// The function of each script.
    pub functions: *const ThinkFn,
}

impl LinkedImage {
    /// Loads the image.
    ///
    /// # Safety
    ///
    /// `self` must be the symbol of an object file that `rbsc` wrote.
    pub unsafe fn load(&'static self) -> Result<LoadedImage, ImageError> {
        // SAFETY: `rbsc` points the field at that many bytes of the object's data.
        let bytes = unsafe { std::slice::from_raw_parts(self.bytes, self.length as usize) };
        Image::from_bytes(bytes)?.with_scripts(|index, program, code| {
            // SAFETY: The object has a function for each script, and linked code is never unloaded.
            Ok(unsafe { Script::linked(program, *self.functions.add(index), &code.entry_points) })
        })
    }
}
