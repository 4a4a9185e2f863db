//! Translating state values and sensors. They are loads from the runtime's tables: no rule of the
//! world is known here.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I32, I64};
use cranelift_codegen::ir::{self as clif, InstBuilder};
use rbsc_runtime::abi::{self, SensorTable};
use rbsc_runtime::program::{Sensor, StateValue};
use rbsc_runtime::value::Category;

use crate::codegen::insts::Operand;
use crate::codegen::memory::{ReadOnly, SENSOR_ENTRY, body, context, course};
use crate::codegen::robot_loop::Translator;
use crate::ir::Value;

#[derive(Clone, Copy)]
enum Axis {
    X,
    Y,
    Z,
}

impl Translator<'_> {
    pub fn state(&mut self, state: StateValue) -> Operand {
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
                let target = self.course_field(course::TARGET);
                return Operand::Truth(self.is_somewhere(target));
            }
            StateValue::TargetX => self.course_coordinate(course::TARGET, Axis::X),
            StateValue::TargetY => self.course_coordinate(course::TARGET, Axis::Y),
            StateValue::TargetZ => self.course_coordinate(course::TARGET, Axis::Z),
            StateValue::DestX => self.course_coordinate(course::DESTINATION, Axis::X),
            StateValue::DestY => self.course_coordinate(course::DESTINATION, Axis::Y),
            StateValue::DestZ => self.course_coordinate(course::DESTINATION, Axis::Z),
            StateValue::GoResult => {
                let result = self.body_field(body::GO_RESULT);
                self.builder.ins().sextend(I32, result)
            }
            StateValue::RobotId => self.robot,
        };
        Operand::Number(state.category().map_or(low, |category| self.tagged(category, low)))
    }

    pub fn heading(&mut self) -> clif::Value {
        let body = self.body();
        body::DIRECTION.load_unsigned(&mut self.builder, body)
    }

    pub fn set_heading(&mut self, heading: Value) {
        let (heading, body) = (self.number(heading), self.body());
        let heading = self.builder.ins().ireduce(I8, heading);
        body::DIRECTION.store(&mut self.builder, body, heading);
    }

    pub fn sense(&mut self, sensor: Sensor, heading: Value) -> clif::Value {
        let (table, shift) = SensorTable::of(sensor);
        let heading = self.number(heading);
        let of_heading = self.scaled_address(self.context, heading, size_of::<i32>());
        let step = context::AHEAD.load(&mut self.builder, of_heading);
        let spot = self.body_field(body::SPOT);
        let ahead = self.builder.ins().iadd(spot, step);
        let table = self.context_field(context::sensors(table));
        let address = self.scaled_address(table, ahead, 1);
        let entry = SENSOR_ENTRY.load_unsigned(&mut self.builder, address);
        let shifted = self.builder.ins().ushr_imm_u(entry, i64::from(shift));
        let low = self.builder.ins().band_imm_u(shifted, i64::from(SensorTable::MASK));
        self.tagged(sensor.category(), low)
    }

    pub fn body_byte(&mut self, field: ReadOnly) -> clif::Value {
        let body = self.body();
        field.load_unsigned(&mut self.builder, body)
    }

    fn body_field(&mut self, field: ReadOnly) -> clif::Value {
        let body = self.body();
        field.load(&mut self.builder, body)
    }

    fn body(&mut self) -> clif::Value {
        let bodies = self.context_field(context::BODIES);
        self.scaled_address(bodies, self.robot, abi::body::SIZE)
    }

    fn course_field(&mut self, field: ReadOnly) -> clif::Value {
        let courses = self.context_field(context::COURSES);
        let course = self.scaled_address(courses, self.robot, abi::course::SIZE);
        field.load(&mut self.builder, course)
    }

    fn tagged(&mut self, category: Category, low: clif::Value) -> clif::Value {
        self.builder.ins().iadd_imm_s(low, i64::from(category.tag(0)))
    }

    fn is_somewhere(&mut self, spot: clif::Value) -> clif::Value {
        self.builder.ins().icmp_imm_u(IntCC::NotEqual, spot, i64::from(abi::course::NOWHERE))
    }

    fn position(&mut self, axis: Axis) -> clif::Value {
        let spot = self.body_field(body::SPOT);
        self.coordinate(spot, axis)
    }

    fn course_coordinate(&mut self, field: ReadOnly, axis: Axis) -> clif::Value {
        let spot = self.course_field(field);
        let (is_set, coordinate, none) =
            (self.is_somewhere(spot), self.coordinate(spot, axis), self.constant(-1));
        self.builder.ins().select(is_set, coordinate, none)
    }

    fn coordinate(&mut self, spot: clif::Value, axis: Axis) -> clif::Value {
        let (z, in_layer) = self.divide(spot, context::LAYER);
        let (row, column) = self.divide(in_layer, context::ROW);
        match axis {
            Axis::X => self.builder.ins().iadd_imm_s(column, -1),
            Axis::Y => self.builder.ins().iadd_imm_s(row, -1),
            Axis::Z => z,
        }
    }

    /// The quotient and remainder by one of the context's divisors.
    fn divide(&mut self, dividend: clif::Value, divisor: context::Divisor) -> (clif::Value, clif::Value) {
        let reciprocal = self.context_field(divisor.reciprocal);
        let divisor = self.context_field(divisor.value);
        let wide = self.builder.ins().uextend(I64, dividend);
        let quotient = self.builder.ins().umulhi(wide, reciprocal);
        let quotient = self.builder.ins().ireduce(I32, quotient);
        let whole = self.builder.ins().imul(quotient, divisor);
        (quotient, self.builder.ins().isub(dividend, whole))
    }
}
