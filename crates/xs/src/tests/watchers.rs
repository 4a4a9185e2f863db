//! `with-watcher`, `wait-until` and the clock.

use super::xs;

/// Runs a form from time 0, and checks what it notes.
#[track_caller]
fn check(form: &str, notes: &str) {
    let prelude =
        "(define notes '()) (define (note x) (set! notes (cons x notes))) (define (at t) (= (time) t))";
    xs().check(&[(&format!("{prelude} {form} (reverse notes)"), notes)]);
}

#[test]
fn polls_come_every_tenth_of_a_second_and_not_on_entry() {
    check("(with-watcher ((#t (note (time)))) (note 'in) (sleep 3)) (sleep 2)", "(in 1 2 3)");
    check("(with-watcher ((#t (note (time)))) (wait-until (at 2)))", "(1 2)");
}

#[test]
fn a_later_or_inner_clause_outranks_and_starves_the_others() {
    check("(with-watcher ((#t (note 'low)) ((at 2) (note 'high))) (sleep 3))", "(low high low)");
    check(
        "(with-watcher ((#t (note 'outer))) (with-watcher ((#t (note 'inner))) (sleep 2)) (sleep 1))",
        "(inner inner outer)",
    );
}

#[test]
fn only_a_higher_clause_interrupts_a_handler() {
    check(
        "(with-watcher (((at 2) (note 'low)) ((< (time) 4) (note 'start) (sleep 4) (note 'end)) ((at 3) (note 'high)))
           (sleep 1))",
        "(start high end)",
    );
}

#[test]
fn nothing_interrupts_a_condition() {
    check("(with-watcher (((begin (sleep 3) (note (time)) #f)) ((at 2) (note 'high))) (sleep 1))", "(4)");
}

#[test]
fn time_in_a_handler_is_added_to_a_sleep() {
    check("(with-watcher (((at 1) (sleep 5))) (sleep 2) (note (time)))", "(7)");
}

#[test]
fn a_handler_sees_its_surroundings_and_throws_to_any_live_catch() {
    check("(let ((n 0)) (with-watcher (((< n 2) (set! n (+ n 1)))) (sleep 5)) (note n))", "(2)");
    check(
        "(with-watcher ((#t (throw 'in (time)))) (note (catch 'in (sleep 9))) (note (catch 'in (sleep 9))))",
        "(1 2)",
    );
    check("(note (catch 'out (with-watcher ((#t (throw 'out 'left))) (sleep 9)))) (sleep 2)", "(left)");
}

#[test]
fn computing_takes_time_and_is_interrupted() {
    check("(let loop ((n 6000)) (if (> n 0) (loop (- n 1)))) (note (time))", "(3)");
    check(
        "(define l (list apply 0)) (set-car! (cdr l) l)
         (note (catch 'k (with-watcher (((at 2) (throw 'k 'stopped))) (apply apply l))))",
        "(stopped)",
    );
}

#[test]
fn an_error_in_a_clause_ends_the_evaluation() {
    xs().check(&[
        (
            "(define (f) (with-watcher ((#t (car 1))) (sleep 1))) (f)",
            "Error: not a pair -- 1\nBacktrace: f > with-watcher > sleep > polling-watchers > car",
        ),
        ("(sleep 2)", "2"),
    ]);
}

#[test]
fn time_wraps_and_can_be_reset() {
    xs().check(&[(
        "(list (sleep -5) (sleep 8191) (time) (sleep 1) (time) (reset-time) (time))",
        "(-5 8191 8191 1 -8192 0 0)",
    )]);
}

#[test]
fn a_wait_that_cannot_end_says_so() {
    let run = xs().seconds(3601).run("(wait-until (pressed?))");
    assert!(run.stderr.contains("no press of Prgm is due"), "{}", run.stderr);
}
