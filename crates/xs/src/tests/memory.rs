//! The paper's memory, as a program sees it.

use super::{ALWAYS_COLLECT, LARGEST_MEMORY, xs};

const RECURSION: &str = "(define (f n) (if (= n 0) 0 (+ 1 (f (- n 1)))))";

#[test]
fn code_and_symbols_take_cells() {
    xs().check(&[
        ("(gc)", "1278"),
        ("(define (f x) x) (gc)", "1274"),
        ("(define (g x) (+ x 1)) (gc)", "1266"),
        ("(list 'new 'car) (gc)", "1265"),
        ("(define g 0) (gc)", "1272"),
        ("(define (keep a b) (lambda () a)) (let* ((free (gc)) (kept (keep 1 2))) (- free (gc)))", "2"),
    ]);
}

#[test]
fn the_value_stack_holds_256_words() {
    let literal = |length| format!("(length '({}))", "1 ".repeat(length));
    xs().check(&[
        (&format!("{RECURSION} (f 83)"), "83"),
        ("(f 84)", &format!("Error: value stack overflow -- 256\nBacktrace: {}f", "f > ".repeat(83))),
        (&literal(250), "250"),
        (&format!("'({})", "1 ".repeat(254)), "Error: value stack overflow -- 256\nat toplevel"),
    ]);
}

#[test]
fn the_prompt_survives_a_heap_that_a_global_has_filled() {
    xs().check(&[
        ("(define l '()) (define (fill) (set! l (cons 1 l)) (fill)) (fill)", "Error: heap full"),
        ("(gc)", "0"),
        ("(define (more) 1)", "Error: heap full"),
        ("(set! l '()) (> (gc) 1200)", "#t"),
    ]);
}

#[test]
fn both_sizes_rise_as_far_as_the_words_allow() {
    xs().memory(LARGEST_MEMORY).check(&[
        ("(gc)", "8190"),
        (&format!("{RECURSION} (f 8000)"), "8000"),
        ("(length (let loop ((n 8000) (l '())) (if (= n 0) l (loop (- n 1) (cons n l)))))", "8000"),
    ]);
}

#[test]
fn no_depth_overflows_the_native_stack() {
    let nested = |opener: &str, depth| format!("{}1{}", opener.repeat(depth), ")".repeat(depth));
    let first_line = |input: &str| {
        let answers = xs().memory(LARGEST_MEMORY).answers(input);
        answers.lines().rfind(|line| line.starts_with('>')).unwrap().to_owned()
    };
    assert_eq!(first_line(&nested("(- ", 4000)), ">1");
    assert_eq!(first_line(&nested("(let a () ", 2000)), ">Error: heap full");
    assert_eq!(first_line(&nested("(lambda () ", 8000)), ">Error: heap full");
    assert_eq!(first_line(&format!("'{}", nested("(", 8000))), format!(">{}", nested("(", 8000)));
    assert_eq!(first_line(&nested("(", 100_000)), ">Error: too deeply nested -- over 8192 levels");
    assert_eq!(
        first_line(&format!("'({})", "1 ".repeat(70_000))),
        ">Error: form too large -- over 65536 items"
    );
    let watchers = "(define (f) (with-watcher ((#t (f))) (sleep 1))) (f)";
    assert_eq!(first_line(watchers), ">Error: heap full");
}

#[test]
fn watchers_traces_and_input_survive_a_collection_at_every_allocation() {
    xs().memory(ALWAYS_COLLECT).check(&[
        (
            "(let ((seen '()) (kept (list 1 2)))
               (with-watcher (((list 0) (set! seen (cons (list (time)) seen))))
                 (list (append kept kept) (sleep 2) (reverse seen))))",
            "((1 2 1 2) 2 ((1) (2)))",
        ),
        ("(define (f . x) x) (trace f) (f (list 1) (list 2))", "0>(f (1) (2))\n0<(f ((1) (2)))\n((1) (2))"),
        ("(list (list 1) (read) (read-line)) (a (b) . c) d", "((1) (a (b) . c) (32 100))"),
    ]);
}

#[test]
fn a_long_backtrace_loses_its_middle() {
    let half = vec!["f"; 128].join(" > ");
    xs().memory(LARGEST_MEMORY).check(&[(
        "(define (f n) (if (= n 0) nope (+ 1 (f (- n 1))))) (f 299)",
        &format!("Error: undefined variable -- nope\nBacktrace: {half} > (44 more) > {half}"),
    )]);
}
