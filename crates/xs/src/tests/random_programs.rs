//! Random expressions, whose values are worked out as they are made, against the evaluator.
//!
//! They mix what makes stack slots hard to get right: bindings inside arguments, assignments between
//! operands, captured variables and throws.

use fastrand::Rng;

use super::{ALWAYS_COLLECT, xs};
use crate::MemorySize;

const NAMES: [&str; 4] = ["a", "b", "c", "d"];

struct ExpressionGenerator {
    rng: Rng,
    /// The variables in scope, with their values at this point of the evaluation.
    scope: Vec<(&'static str, i32)>,
}

impl ExpressionGenerator {
    /// An integer expression and its value.
    fn expression(&mut self, depth: u32) -> (String, i32) {
        let name = NAMES[self.rng.usize(..NAMES.len())];
        let variable = self.scope.iter().rposition(|&(known, _)| known == name);
        if depth == 0 || self.rng.u8(..8) == 0 {
            let constant = self.rng.i32(-9..99);
            return variable
                .map_or((constant.to_string(), constant), |index| (name.into(), self.scope[index].1));
        }
        let (x, first) = self.expression(depth - 1);
        match (self.rng.u8(..12), variable) {
            (0 | 1, Some(index)) => {
                self.scope[index].1 = first;
                (format!("(set! {name} {x})"), first)
            }
            (0..=4, _) => {
                self.scope.push((name, first));
                let (body, value) = self.expression(depth - 1);
                self.scope.pop();
                let text = match self.rng.u8(..4) {
                    0 => format!("(let (({name} {x}) (unused (list 1))) {body})"),
                    1 => format!("(let* (({name} {x})) {body})"),
                    2 => format!("(let again (({name} {x})) {body})"),
                    _ => format!("((lambda ({name} . rest) {body}) {x} 1 2)"),
                };
                (text, value)
            }
            (5, _) => self.conditional(&x, first, depth),
            (choice, _) => {
                let (y, second) = self.expression(depth - 1);
                let (text, value) = match choice {
                    6 => (format!("(+ {x} {y})"), first + second),
                    7 => (format!("(- {x} {y})"), first - second),
                    8 => (format!("(apply * {x} (list {y}))"), first * second),
                    9 => (format!("(car (cons {x} {y}))"), first),
                    10 => (format!("(catch 'k (list {x} (throw 'k {y})))"), second),
                    _ => (format!("(car (cdr (append (list {x}) ((lambda () (list {y}))))))"), second),
                };
                (text, value << 18 >> 18)
            }
        }
    }

    fn conditional(&mut self, x: &str, first: i32, depth: u32) -> (String, i32) {
        let (y, second) = self.expression(depth - 1);
        let (test, holds) = match self.rng.u8(..4) {
            0 => (format!("(< {x} {y})"), first < second),
            1 => (format!("(not (eq? {x} {y}))"), first != second),
            2 => (format!("(and (>= {x} {y}) (or #f 1))"), first >= second),
            _ => (format!("(not (or (null? {x}) (> {y} 40)))"), second <= 40),
        };
        let (taken, value) = self.expression(depth - 1);
        let arms = if holds { format!("{taken} wrong") } else { format!("wrong {taken}") };
        (format!("(if {test} {arms})"), value)
    }
}

fn check_expressions(memory: MemorySize, seed: u64, count: usize) {
    let mut generator = ExpressionGenerator { rng: Rng::with_seed(seed), scope: Vec::new() };
    let cases: Vec<_> =
        (0..count).map(|_| generator.expression(5)).map(|(text, value)| (text, value.to_string())).collect();
    let dialogue: Vec<_> = cases.iter().map(|(text, value)| (text.as_str(), value.as_str())).collect();
    xs().memory(memory).check(&dialogue);
}

#[test]
fn random_expressions_have_their_values() {
    check_expressions(MemorySize::RCX, 1, 600);
}

#[test]
fn random_expressions_survive_a_collection_at_every_allocation() {
    check_expressions(ALWAYS_COLLECT, 2, 60);
}

#[test]
fn random_text_never_crashes_the_prompt() {
    let pieces = "( ( ( ( ) ) ) ) ' . \"s\" #t 0 -1 :a a b f if let let* letrec lambda set! define catch throw apply \
                  with-watcher and begin quote cons car list append set-cdr! play puts trace read sleep ` #\\a";
    let pieces: Vec<_> = pieces.split(' ').collect();
    let mut rng = Rng::with_seed(3);
    let mut form = || {
        let text: String =
            (0..rng.usize(1..12)).map(|_| format!("{} ", pieces[rng.usize(..pieces.len())])).collect();
        format!("({text}{}\n", ")".repeat(1 + text.matches('(').count()))
    };
    let run = xs().seconds(600).run((0..4000).map(|_| form()).collect::<String>());
    assert_eq!((run.outcome.failed, run.stdout.ends_with("Goodbye\n")), (false, true), "{}", run.stderr);
}
