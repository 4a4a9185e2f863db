//! Why no native code could be made.

use std::fmt::{self, Display, Formatter};

use crate::codegen::CodegenError;

impl Display for CodegenError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "cannot generate native code: ")?;
        match self {
            Self::UnsupportedHost { reason } => write!(f, "{reason}"),
            Self::UnsupportedTarget(triple) => {
                write!(f, "{triple} is not 64-bit little-endian x86-64, AArch64 or RISC-V")
            }
            Self::NoBackend(cause) => write!(f, "{cause}"),
            Self::Setting(cause) => write!(f, "{cause}"),
            Self::Cranelift(cause) => write!(f, "{cause}"),
            Self::NeedsLinking(triple) => write!(f, "the code for {triple} would need linking"),
            Self::ExecutableMemory(cause) => write!(f, "{cause}"),
            Self::ObjectContent(triple, cause) => write!(f, "{triple}: {cause}"),
            Self::ObjectFormat(triple, cause) => write!(f, "{triple}: {cause}"),
        }
    }
}
