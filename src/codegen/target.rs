//! The machine that code is generated for.

use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{AbiParam, Signature};
use cranelift_codegen::isa::{self, OwnedTargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use target_lexicon::{Architecture, Triple};

use crate::codegen::CodegenError;

/// Which processors of an architecture the code runs on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Cpu {
    /// All of them.
    #[default]
    Any,
    /// Those with every extension that this one has.
    Native,
}

/// An architecture, an operating system and a set of processor extensions.
#[derive(Clone)]
pub struct TargetMachine {
    pub(crate) isa: OwnedTargetIsa,
}

impl TargetMachine {
    /// This machine's architecture and system.
    pub fn host(cpu: Cpu) -> Result<Self, CodegenError> {
        let isa = cranelift_native::builder_with_options(cpu == Cpu::Native);
        Self::with_flags(isa.map_err(|reason| CodegenError::UnsupportedHost { reason })?)
    }

    /// Any processor of a triple, such as `aarch64-apple-darwin`.
    pub fn foreign(triple: Triple) -> Result<Self, CodegenError> {
        let is_known = matches!(
            triple.architecture,
            Architecture::X86_64 | Architecture::Aarch64(_) | Architecture::Riscv64(_)
        );
        // Generated code shares constants with the runtime as little-endian words, and pointers as 64 bits.
        let fits_runtime = triple.endianness() == Ok(target_lexicon::Endianness::Little)
            && triple.pointer_width() == Ok(target_lexicon::PointerWidth::U64);
        if !(is_known && fits_runtime) {
            return Err(CodegenError::UnsupportedTarget(triple));
        }
        Self::with_flags(isa::lookup(triple).map_err(CodegenError::NoBackend)?)
    }

    /// The architecture and system.
    pub fn triple(&self) -> &Triple {
        self.isa.triple()
    }

    /// That of [`rbsc_runtime::abi::ThinkFn`].
    pub(crate) fn signature(&self) -> Signature {
        self.c_signature(0)
    }

    /// That of [`rbsc_runtime::abi::SearchFn`].
    pub(super) fn search_signature(&self) -> Signature {
        self.c_signature(4)
    }

    /// A C function that takes a pointer and some 32-bit numbers, and gives such a number.
    fn c_signature(&self, numbers: usize) -> Signature {
        // RISC-V passes them sign-extended, even unsigned ones. The others ignore the upper half.
        let is_extended = matches!(self.triple().architecture, Architecture::Riscv64(_));
        let number = if is_extended { AbiParam::new(I32).sext() } else { AbiParam::new(I32) };
        Signature {
            params: [vec![AbiParam::new(I64)], vec![number; numbers]].concat(),
            returns: vec![number],
            call_conv: self.isa.default_call_conv(),
        }
    }

    fn with_flags(isa: isa::Builder) -> Result<Self, CodegenError> {
        let mut flags = settings::builder();
        for (name, value) in [
            // Only this level turns a division by a constant into multiplications.
            ("opt_level", "speed"),
            ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
            // The searches catch their panics, so nothing ever unwinds through the code.
            ("unwind_info", "false"),
            ("enable_probestack", "true"),
            ("probestack_strategy", "inline"),
        ] {
            flags.set(name, value).map_err(CodegenError::Setting)?;
        }
        isa.finish(settings::Flags::new(flags)).map(|isa| Self { isa }).map_err(CodegenError::Cranelift)
    }
}
