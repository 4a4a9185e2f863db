//! Translating state values, sensors and searches. They are loads from the runtime's tables, and calls
//! of its functions: no rule of the world is known here.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I32, I64};
use cranelift_codegen::ir::{self as clif, InstBuilder, StackSlotData, StackSlotKind};
use rbsc_runtime::abi::{self, SensorTable};
use rbsc_runtime::program::{Search, Sensor, StateValue};
use rbsc_runtime::value::Category;

use crate::codegen::memory::{ReadOnly, SENSOR_ENTRY, Writable, body, context, nav_state};
use crate::codegen::robot_loop::{ClifTranslator, TranslatedValue};
use crate::ir::Value;

#[derive(Clone, Copy)]
enum Axis {
    X,
    Y,
    Z,
}

impl ClifTranslator<'_> {
    pub fn state(&mut self, state: StateValue) -> TranslatedValue {
        let low = match state {
            StateValue::Carrying => self.body_byte(body::CARRYING),
            StateValue::Units => self.body_byte(body::UNITS),
            StateValue::PosX => self.position(Axis::X),
            StateValue::PosY => self.position(Axis::Y),
            StateValue::PosZ => self.position(Axis::Z),
            StateValue::Dir => self.heading(),
            StateValue::AssignedMat => self.body_byte(body::ASSIGNED_MATERIAL),
            StateValue::AssignedPart => self.body_byte(body::ASSIGNED_PART),
            StateValue::HasTarget => {
                let target = self.nav_state_field(nav_state::TARGET);
                return TranslatedValue::Truth(self.is_somewhere(target));
            }
            StateValue::TargetX => self.nav_state_coordinate(nav_state::TARGET, Axis::X),
            StateValue::TargetY => self.nav_state_coordinate(nav_state::TARGET, Axis::Y),
            StateValue::TargetZ => self.nav_state_coordinate(nav_state::TARGET, Axis::Z),
            StateValue::DestX => self.nav_state_coordinate(nav_state::DESTINATION, Axis::X),
            StateValue::DestY => self.nav_state_coordinate(nav_state::DESTINATION, Axis::Y),
            StateValue::DestZ => self.nav_state_coordinate(nav_state::DESTINATION, Axis::Z),
            StateValue::GoResult => {
                let result = body::GO_RESULT.load(&mut self.builder, self.body);
                self.builder.ins().sextend(I32, result)
            }
            StateValue::RobotId => self.robot_id(),
        };
        TranslatedValue::Number(state.category().map_or(low, |category| self.tagged(category, low)))
    }

    pub fn heading(&mut self) -> clif::Value {
        body::DIRECTION.load_unsigned(&mut self.builder, self.body)
    }

    pub fn set_heading(&mut self, heading: Value) {
        let heading = self.number(heading);
        let heading = self.builder.ins().ireduce(I8, heading);
        body::DIRECTION.store(&mut self.builder, self.body, heading);
    }

    pub fn sense(&mut self, sensor: Sensor, heading: Value) -> clif::Value {
        let (table, shift) = SensorTable::of(sensor);
        let heading = self.number(heading);
        let of_heading = self.scaled_address(self.context, heading, size_of::<i32>());
        let step = context::AHEAD.load(&mut self.builder, of_heading);
        let cell = self.body_field(body::CELL_INDEX);
        let ahead = self.builder.ins().iadd(cell, step);
        let table = self.context_field(context::sensors(table));
        let address = self.scaled_address(table, ahead, 1);
        let entry = SENSOR_ENTRY.load_unsigned(&mut self.builder, address);
        let shifted = self.builder.ins().ushr_imm_u(entry, i64::from(shift));
        let low = self.builder.ins().band_imm_u(shifted, i64::from(SensorTable::MASK));
        self.tagged(sensor.category(), low)
    }

    pub fn search(&mut self, search: Search, arguments: [Value; 3]) -> clif::Value {
        let [first, second, third] = arguments.map(|argument| self.number(argument));
        let function = self.context_field(context::search(search));
        let arguments = [self.context_field(context::SEARCH_STATE), self.robot_id(), first, second, third];
        self.call_search(function, &arguments)
    }

    /// Saves the robot loop's variables around the call. Left to itself, the register allocator would move
    /// them to and from the stack for every robot, also for those that do not search.
    fn call_search(&mut self, function: clif::Value, arguments: &[clif::Value]) -> clif::Value {
        let variables = [self.context, self.shifted_robot, self.body, self.frame, self.intents];
        let builder = &mut self.builder;
        let slot = StackSlotData::new(StackSlotKind::ExplicitSlot, I64.bytes(), I64.bytes().ilog2() as u8);
        let slots = *self
            .save_slots
            .get_or_insert_with(|| variables.map(|_| builder.create_sized_stack_slot(slot.clone())));
        let values = variables.map(|variable| builder.use_var(variable));
        for (value, slot) in values.into_iter().zip(slots) {
            builder.ins().stack_store(I64, value, slot, 0);
        }
        let call = builder.ins().call_indirect(self.search_signature, function, arguments);
        for ((variable, saved), slot) in variables.into_iter().zip(values).zip(slots) {
            let value_type = builder.func.dfg.value_type(saved);
            let value = builder.ins().stack_load(I64, value_type, slot, 0);
            builder.def_var(variable, value);
        }
        builder.inst_results(call)[0]
    }

    pub fn body_byte(&mut self, field: ReadOnly) -> clif::Value {
        field.load_unsigned(&mut self.builder, self.body)
    }

    fn body_field(&mut self, field: ReadOnly) -> clif::Value {
        field.load(&mut self.builder, self.body)
    }

    fn nav_state_field(&mut self, field: Writable) -> clif::Value {
        let nav_states = self.context_field(context::NAV_STATES);
        let robot = self.robot_id();
        let nav_state = self.scaled_address(nav_states, robot, abi::nav_state::SIZE);
        field.load(&mut self.builder, nav_state)
    }

    fn tagged(&mut self, category: Category, low: clif::Value) -> clif::Value {
        self.builder.ins().iadd_imm_s(low, i64::from(category.tag(0)))
    }

    fn is_somewhere(&mut self, cell: clif::Value) -> clif::Value {
        self.builder.ins().icmp_imm_u(IntCC::NotEqual, cell, i64::from(abi::nav_state::NOWHERE))
    }

    fn position(&mut self, axis: Axis) -> clif::Value {
        let cell = self.body_field(body::CELL_INDEX);
        self.coordinate(cell, axis)
    }

    fn nav_state_coordinate(&mut self, field: Writable, axis: Axis) -> clif::Value {
        let cell = self.nav_state_field(field);
        let is_set = self.is_somewhere(cell);
        let coordinate = self.coordinate(cell, axis);
        let none = self.constant(-1);
        self.builder.ins().select(is_set, coordinate, none)
    }

    fn coordinate(&mut self, cell: clif::Value, axis: Axis) -> clif::Value {
        let (z, in_layer) = self.divide(cell, context::LAYER);
        let (row, column) = self.divide(in_layer, context::ROW);
        match axis {
            Axis::X => self.builder.ins().iadd_imm_s(column, -1),
            Axis::Y => self.builder.ins().iadd_imm_s(row, -1),
            Axis::Z => z,
        }
    }

    /// The quotient and remainder by one of the context's divisors.
    fn divide(
        &mut self,
        dividend: clif::Value,
        divisor: context::DivisorFields,
    ) -> (clif::Value, clif::Value) {
        let reciprocal = self.context_field(divisor.reciprocal);
        let divisor = self.context_field(divisor.value);
        let wide = self.builder.ins().uextend(I64, dividend);
        let quotient = self.builder.ins().umulhi(wide, reciprocal);
        let quotient = self.builder.ins().ireduce(I32, quotient);
        let whole = self.builder.ins().imul(quotient, divisor);
        (quotient, self.builder.ins().isub(dividend, whole))
    }
}
