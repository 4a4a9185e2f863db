//! Every load and store of generated code, and what each promises Cranelift about its memory.
//!
//! A broken promise is undefined behaviour, so each field is declared once, as [`ReadOnly`] or [`Writable`],
//! and only the second kind can be stored to. The promises, by Cranelift's `MemFlagsData`:
//!
//! - `aligned`, on every access. Fields belong to `repr(C)` types, and frames are arrays of words.
//! - `notrap`, on every access: it cannot fault where it stands. An index into a frame follows its guard.
//! - `readonly`: nothing writes the memory from the function's entry to its return, not even after the
//!   load, and not in a search. Other threads write only to their own robots, and the world stands still
//!   while robots think.
//! - `can_move`, with `readonly`: the address is valid wherever its operands are known, also in front of a
//!   guard. Such an address is made of the context, the current robot, and a heading, which is below 4
//!   whether its guard holds or not. The world's border keeps the cell beside any robot inside the
//!   sensor tables.
//!
//! No access names an alias region, so Cranelift assumes that any store or call may change any writable field.

use std::mem::offset_of;

use cranelift_codegen::ir::types::{I8, I16, I32, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Type, Value};
use cranelift_frontend::{FunctionBuilder, Variable};
use rbsc_runtime::abi;
use rbsc_runtime::program::Search;

/// An address, or a variable that holds one.
pub(super) trait Address {
    fn value(self, builder: &mut FunctionBuilder) -> Value;
}

impl Address for Value {
    fn value(self, _: &mut FunctionBuilder) -> Value {
        self
    }
}

impl Address for Variable {
    fn value(self, builder: &mut FunctionBuilder) -> Value {
        builder.use_var(self)
    }
}

/// A value at a fixed distance from an address.
#[derive(Clone, Copy)]
pub(super) struct MemoryField<const IS_WRITABLE: bool> {
    value_type: Type,
    offset: i32,
}

/// A field that stays the same while generated code runs. Cranelift may merge its loads, and move them
/// out of loops or past stores.
pub(super) type ReadOnly = MemoryField<false>;

/// A field that generated code or a search may write. Its loads keep their place among the stores and calls.
pub(super) type Writable = MemoryField<true>;

impl<const IS_WRITABLE: bool> MemoryField<IS_WRITABLE> {
    const FLAGS: MemFlagsData = if IS_WRITABLE {
        MemFlagsData::trusted()
    } else {
        MemFlagsData::trusted().with_readonly().with_can_move()
    };

    const fn new(value_type: Type, offset: usize) -> Self {
        Self { value_type, offset: offset as i32 }
    }

    pub fn load(self, builder: &mut FunctionBuilder, base: impl Address) -> Value {
        let base = base.value(builder);
        builder.ins().load(self.value_type, Self::FLAGS, base, self.offset)
    }
}

impl ReadOnly {
    /// Loads a narrow field as a 32-bit number. Cranelift moves only plain loads, so it is widened apart.
    pub fn load_unsigned(self, builder: &mut FunctionBuilder, base: impl Address) -> Value {
        let narrow = self.load(builder, base);
        builder.ins().uextend(I32, narrow)
    }
}

impl Writable {
    /// Loads a narrow field as a 32-bit number, in one instruction.
    pub fn load_unsigned(self, builder: &mut FunctionBuilder, base: impl Address) -> Value {
        let base = base.value(builder);
        if self.value_type == I8 {
            builder.ins().uload8(I32, Self::FLAGS, base, self.offset)
        } else {
            debug_assert_eq!(self.value_type, I16);
            builder.ins().uload16(I32, Self::FLAGS, base, self.offset)
        }
    }

    pub fn store(self, builder: &mut FunctionBuilder, base: impl Address, value: Value) {
        let base = base.value(builder);
        debug_assert_eq!(builder.func.dfg.value_type(value), self.value_type);
        builder.ins().store(Self::FLAGS, value, base, self.offset);
    }
}

/// The next place in the list of intents.
pub(super) const INTENT: Writable = MemoryField::new(I32, 0);

/// An entry of a sensor table.
pub(super) const SENSOR_ENTRY: ReadOnly = MemoryField::new(I8, 0);

/// The fields of [`abi::Context`].
pub(super) mod context {
    use super::abi::{Context, SensorTable};
    use super::{I32, I64, MemoryField, ReadOnly, Search, Writable, abi, offset_of};

    pub const SEARCH_STATE: ReadOnly = MemoryField::new(I64, offset_of!(Context, search_state));
    pub const BODY: ReadOnly = MemoryField::new(I64, offset_of!(Context, body));
    pub const NAV_STATES: ReadOnly = MemoryField::new(I64, offset_of!(Context, nav_states));
    pub const FRAME: ReadOnly = MemoryField::new(I64, offset_of!(Context, frame));
    pub const BODIES_END: ReadOnly = MemoryField::new(I64, offset_of!(Context, bodies_end));
    pub const SLACK: ReadOnly = MemoryField::new(I32, offset_of!(Context, slack));
    /// The first item of the array.
    pub const AHEAD: ReadOnly = MemoryField::new(I32, offset_of!(Context, ahead));
    pub const ROW: DivisorFields = DivisorFields::at(offset_of!(Context, row));
    pub const LAYER: DivisorFields = DivisorFields::at(offset_of!(Context, layer));

    pub const INTENTS: Writable = MemoryField::new(I64, offset_of!(Context, intents));
    pub const ROBOT: Writable = MemoryField::new(I32, offset_of!(Context, robot));
    pub const LEFT: Writable = MemoryField::new(I32, offset_of!(Context, left));
    pub const OPS_RUN: Writable = MemoryField::new(I64, offset_of!(Context, ops_run));

    /// The address of a sensor table.
    pub const fn sensors(table: SensorTable) -> ReadOnly {
        MemoryField::new(I64, offset_of!(Context, sensors) + table as usize * size_of::<u64>())
    }

    /// The address of a search's function.
    pub const fn search(search: Search) -> ReadOnly {
        MemoryField::new(I64, offset_of!(Context, searches) + search as usize * size_of::<u64>())
    }

    /// The fields of an [`abi::Divisor`].
    #[derive(Clone, Copy)]
    pub struct DivisorFields {
        pub reciprocal: ReadOnly,
        pub value: ReadOnly,
    }

    impl DivisorFields {
        const fn at(offset: usize) -> Self {
            Self {
                reciprocal: MemoryField::new(I64, offset + offset_of!(abi::Divisor, reciprocal)),
                value: MemoryField::new(I32, offset + offset_of!(abi::Divisor, value)),
            }
        }
    }
}

/// The fields of [`abi::body`].
pub(super) mod body {
    use super::abi::body;
    use super::{I8, I32, MemoryField, ReadOnly, Writable};

    pub const CELL_INDEX: ReadOnly = MemoryField::new(I32, body::CELL_INDEX);
    pub const CARRYING: ReadOnly = MemoryField::new(I8, body::CARRYING);
    pub const UNITS: ReadOnly = MemoryField::new(I8, body::UNITS);
    pub const ASSIGNED_MATERIAL: ReadOnly = MemoryField::new(I8, body::ASSIGNED_MATERIAL);
    pub const ASSIGNED_PART: ReadOnly = MemoryField::new(I8, body::ASSIGNED_PART);
    pub const HAS_OVERRUN: ReadOnly = MemoryField::new(I8, body::HAS_OVERRUN);

    pub const DIRECTION: Writable = MemoryField::new(I8, body::DIRECTION);
    pub const GO_RESULT: Writable = MemoryField::new(I8, body::GO_RESULT);
}

/// The fields of [`abi::nav_state`].
pub(super) mod nav_state {
    use super::abi::nav_state;
    use super::{I32, MemoryField, Writable};

    pub const TARGET: Writable = MemoryField::new(I32, nav_state::TARGET);
    pub const DESTINATION: Writable = MemoryField::new(I32, nav_state::DESTINATION);
}

/// A robot's frame, all of which is writable.
pub(super) mod frame {
    use super::abi::Header;
    use super::{I16, I32, MemoryField, Writable, offset_of};
    use crate::ir::FrameWord;

    pub const PC: Writable = MemoryField::new(I16, offset_of!(Header, pc));
    pub const ENTRY: Writable = MemoryField::new(I16, offset_of!(Header, entry));
    pub const AHEAD: Writable = MemoryField::new(I32, offset_of!(Header, ahead));

    pub const fn word(index: FrameWord) -> Writable {
        MemoryField::new(I32, index * size_of::<i32>())
    }
}
