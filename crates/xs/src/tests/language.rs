//! The language: errors and their backtraces, traces, printing, and the original's defects.

use super::xs;

#[test]
fn the_defects_of_the_original_are_absent() {
    xs().check(&[
        ("(+ 1 (let ((x 2)) x))", "3"),
        ("(let ((a 1) (b (let ((c 2)) c))) b)", "2"),
        ("(let loop ((a 1) (b (let ((c 2)) c))) b)", "2"),
        ("(list 1 (apply + (list 1 2)))", "(1 3)"),
        ("(list 1 (catch 'a (throw 'a 2)))", "(1 2)"),
        ("(set! car 1)", "Error: cannot assign to a built-in -- car\nat toplevel"),
        ("(write-string 5)", "Error: not a string -- 5\nBacktrace: write-string"),
        ("(define (g x) (car x)) (define (f x) (g x)) (f 1)", "Error: not a pair -- 1\nBacktrace: g > car"),
        ("(append)", "()"),
    ]);
}

#[test]
fn variables_are_passed_in_order_with_the_values_that_they_have_in_their_turn() {
    xs().check(&[
        ("((lambda (a b c) (list c a b 0 b a)) 1 2 3)", "(3 1 2 0 2 1)"),
        ("((lambda (a b) (list a b (set! a 3) a b)) 1 2)", "(1 2 3 3 2)"),
        ("((lambda (a b) (list a b ((lambda () b)) b a)) 1 2)", "(1 2 2 2 1)"),
        ("(define (f a b n) (if (= n 0) (list a b) (f b a (- n 1)))) (f 1 2 3)", "(2 1)"),
    ]);
}

#[test]
fn each_kind_of_error_shows_its_object() {
    xs().check(&[
        ("x", "Error: undefined variable -- x\nat toplevel"),
        ("(set! x 1)", "Error: undefined variable -- x\nBacktrace: set!"),
        ("(1 2)", "Error: not a function -- 1\nat toplevel"),
        ("(cdr '())", "Error: not a pair -- ()\nBacktrace: cdr"),
        ("(length '(1 . 2))", "Error: not a list -- 2\nBacktrace: length"),
        ("(apply + 1 2)", "Error: not a list -- 2\nBacktrace: apply"),
        ("(< 2 1 'a)", "Error: not an integer -- a\nBacktrace: <"),
        ("(if (not (>= 'a 1)) 1)", "Error: not an integer -- a\nBacktrace: if > >="),
        ("(- #t 1)", "Error: not an integer -- #t\nBacktrace: -"),
        ("(assoc 1 '(2))", "Error: bad alist -- 2\nBacktrace: assoc"),
        ("(write-string '(a))", "Error: not a character -- a\nBacktrace: write-string"),
        ("(remainder 1 0)", "Error: bad number -- 0\nBacktrace: remainder"),
        ("(random 0)", "Error: bad number -- 0\nBacktrace: random"),
        ("(logshl 1 -1)", "Error: bad number -- -1\nBacktrace: logshl"),
        ("(light 4)", "Error: bad port number -- 4\nBacktrace: light"),
        ("(cons 1)", "Error: too few arguments -- #<function cons>\nBacktrace: cons"),
        ("(define (f) 1) (f 1)", "Error: too many arguments -- #<function f>\nBacktrace: f"),
        ("((lambda (a . b) a))", "Error: too few arguments -- #<function>\nBacktrace: #<function>"),
        ("(catch 'a (throw 'b 1))", "Error: no catcher -- b\nBacktrace: catch > throw"),
        ("(begin 1 (bye))", "Error: undefined variable -- bye\nat toplevel"),
    ]);
}

#[test]
fn a_backtrace_lists_what_is_waiting() {
    xs().check(&[
        (
            "(define (bad) (car 0)) (define (f) (list (bad))) (f)",
            "Error: not a pair -- 0\nBacktrace: f > bad > car",
        ),
        ("(f (car 1))", "Error: not a pair -- 1\nBacktrace: car"),
        ("(let ((a (if (bad) 1))) a)", "Error: not a pair -- 0\nBacktrace: let > if > bad > car"),
        ("(let ((a 1)) (if a (bad)))", "Error: not a pair -- 0\nBacktrace: bad > car"),
        ("(define v (or (bad) 1))", "Error: not a pair -- 0\nBacktrace: define > or > bad > car"),
        ("(let loop () (+ (bad)))", "Error: not a pair -- 0\nBacktrace: #<function> > bad > car"),
        ("(apply car '(2))", "Error: not a pair -- 2\nBacktrace: car"),
    ]);
}

#[test]
fn a_wrong_argument_count_is_an_error_in_the_function_called() {
    assert_eq!(
        xs().answers("(define (f x) x)\n(car 1 2)\n(f)\n"),
        ">f\n>Error: too many arguments -- #<function car>\nBacktrace: car\n\
         >Error: too few arguments -- #<function f>\nBacktrace: f\n"
    );
    for (forms, backtrace) in [
        ("(if (not) 1)", "if > not"),
        ("(define (g) (motor :a)) (g)", "g > motor"),
        ("(let ((first car)) (first))", "car"),
        ("(define (g) (list (f))) (g)", "g > f"),
        ("(define (g) (f 1 2)) (g)", "f"),
        ("(define (g) (f)) (define (h) (if (g) 1)) (h)", "h > if > f"),
        ("(define (g n) (g)) (g 1)", "g"),
        ("(define (g a . rest) a) (g)", "g"),
        ("(define alias f) (alias)", "f"),
        ("(list (f (f (f))))", "f"),
        ("(apply f '(1 2))", "f"),
        ("(apply car '())", "car"),
        ("(apply apply (list f '()))", "f"),
        ("(apply)", "apply"),
        ("(define (g) (apply f '())) (g)", "f"),
        ("(define (g x) (list ((lambda () x) 1))) (g 1)", "g > #<function>"),
        ("(let loop ((n 1)) (loop))", "#<function>"),
        ("(trace f) (f)", "f"),
        ("(define (g) (f)) (trace f) (g)", "g > f"),
        ("(define (g) (f)) (trace g) (g)", "g > f"),
        ("(define (g) (car)) (trace g) (g)", "g > car"),
        ("(catch 'a (f))", "catch > f"),
        ("(with-watcher ((#t (f))) (sleep 5))", "with-watcher > sleep > polling-watchers > f"),
    ] {
        let answers = xs().answers(&format!("(define (f x) x) {forms}"));
        assert!(answers.contains(" arguments -- #<function"), "{forms}: {answers}");
        assert!(answers.ends_with(&format!("\nBacktrace: {backtrace}\n")), "{forms}: {answers}");
    }
}

#[test]
fn a_faulty_form_is_refused_whole_and_the_line_goes_on() {
    for (form, error) in [
        ("(list (write 1) :nope (write 2))", "unknown reader constant -- :nope"),
        ("`(a (write 1))", "unexpected backquote -- `(a (write 1))"),
        ("(a ,b)", "unexpected comma -- ,b"),
        (")", "unexpected )"),
        ("'(a . b c)", "misplaced dot"),
        ("#xFF", "bad # syntax -- #xFF"),
        ("#\\nope", "unknown character name -- #\\nope"),
        ("#\\日", "character code too large -- #\\日"),
        ("(let 1)", "bad bindings -- 1"),
        ("(with-watcher (1))", "bad watcher clause -- 1"),
        ("(set! 1 2)", "not a symbol -- 1"),
        ("(if)", "bad special form -- (if)"),
        ("(load x)", "bad special form -- (load x)"),
        ("(let ((a)) a)", "bad binding -- (a)"),
        ("(lambda (if) 1)", "special form used as a variable -- if"),
        ("(lambda (a a) 1)", "duplicate variable -- a"),
        ("(lambda (a b c d e f g h i j k l m n o p q) 1)", "more than 16 parameters -- q"),
        ("(define car 1)", "cannot redefine a built-in -- car"),
        ("(trace car)", "cannot trace a built-in -- car"),
        ("(f . 1)", "dotted list in code -- (f . 1)"),
    ] {
        assert_eq!(xs().answers(&format!("{form} 7")), format!(">Error: {error}\nat toplevel\n>7\n"));
    }
}

#[test]
fn trace_shows_calls_and_results_until_it_ends() {
    xs().check(&[
        ("(define (f n) (if (= n 0) 7 (f (- n 1)))) (trace f)", "f"),
        ("(f 1)", "0>(f 1)\n  1>(f 0)\n  1<(f 7)\n0<(f 7)\n7"),
        ("f", "#<function f>"),
        ("(untrace f) (f 1)", "7"),
        ("(untrace f)", "#f"),
        ("(trace f) (define (f n) (throw 'out n)) (catch 'out (f 1))", "1"),
        ("(trace f) (list (catch 'out (f 1)) (catch 'out (f 2)))", "0>(f 1)\n0>(f 2)\n(1 2)"),
        (
            "(define (g) (car 0)) (define (f) (g)) (trace f) (f)",
            "0>(f)\nError: not a pair -- 0\nBacktrace: f > g > car",
        ),
    ]);
}

#[test]
fn circular_data_prints_finitely_and_is_no_list() {
    xs().check(&[
        ("(define l (list 1 2)) (set-cdr! (cdr l) l)", "#0=(1 2 . #0#)"),
        ("(length l)", "Error: not a list -- #0=(1 2 . #0#)\nBacktrace: length"),
        ("(member 3 l)", "Error: not a list -- #0=(1 2 . #0#)\nBacktrace: member"),
        ("(list-ref l 8191)", "2"),
        ("(append l l)", "Error: heap full"),
        ("(define p (list 1)) (set-car! p p)", "#0=(#0#)"),
        ("(let ((shared '(1))) (list shared shared))", "((1) (1))"),
    ]);
}

#[test]
fn sharing_that_doubles_with_every_cell_prints_briefly() {
    let answer = xs().answers("(let loop ((n 200) (x 0)) (if (= n 0) x (loop (- n 1) (cons x x))))");
    assert!(answer.starts_with(">(#0=(#1=(") && answer.len() < 5000, "{answer}");
}

#[test]
fn the_reader_knows_both_scales_and_any_text() {
    xs().check(&[
        ("(list :A0 :C4 :Cm4 :H4 :A8 :pause)", "(0 39 40 50 96 97)"),
        (":La#8", "Error: unknown reader constant -- :La#8\nat toplevel"),
        ("(list 10000 99999999999999999999999 #\\( #\\é)", "(-6384 -1 40 233)"),
        ("(list\u{3000}\"é\"\u{A0}'日本)", "((195 169) 日本)"),
        ("(list (logshl 1 100) (logshr -5 100))", "(0 -1)"),
    ]);
}

#[test]
fn text_that_ends_inside_a_form_says_what_is_missing() {
    for (text, error) in [
        ("(a", "missing )"),
        ("'", "nothing to quote"),
        ("\"a", "unterminated string"),
        ("|a", "unterminated |"),
        ("a\\", "nothing follows \\"),
        ("#\\", "nothing follows #\\"),
    ] {
        assert_eq!(xs().answers(text), format!(">Error: {error}\nat toplevel\n"));
    }
}

#[test]
fn a_long_object_is_cut_short_in_a_refused_form_but_not_in_a_read() {
    let name = "x".repeat(300);
    xs().check(&[
        (
            &format!(":{name}"),
            &format!("Error: unknown reader constant -- :{}...\nat toplevel", &name[..199]),
        ),
        (&format!("(read) :{name}"), &format!("Error: unknown reader constant -- :{name}\nBacktrace: read")),
    ]);
}
