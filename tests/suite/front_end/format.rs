//! The formatter's layout, and that it changes nothing else.

use rbsc::format::format;
use rbsc::source::{Source, lines};
use rbsc::syntax::{self, Highlight};
use rbsc_runtime::program::UnverifiedProgram;

use super::{compile, scripts_in, source};

fn formatted(text: &str) -> String {
    format(&source(text)).unwrap().text
}

/// Checks that formatting a valid script keeps its program and comments, and that once is enough.
pub fn assert_faithful(text: &str) {
    let once = formatted(text);
    let program =
        |text| UnverifiedProgram { source: String::new(), ..compile(text).unwrap().into_unverified() };
    assert_eq!(program(&once), program(text), "{text}");
    assert_eq!(comments(&once), comments(text), "{text}");
    assert_eq!(formatted(&once), once, "{text}");
}

fn comments(text: &str) -> Vec<&str> {
    let comments = syntax::highlight(text).into_iter().filter(|&(_, class)| class == Highlight::Comment);
    comments.map(|(span, _)| text[span].trim_ascii_end()).collect()
}

#[test]
fn spaces_and_letter_case() {
    let lines = [
        ("IF(c<0)THEN e=MEM [ 0 ]+1 ElSe E=-9", "if (c < 0) then e = mem[0] + 1 else E = -9"),
        ("f=not(a)or ! b and- - c", "f = NOT (a) OR !b AND --c"),
        ("ok=MOVE_TO ( Pos_X( )-1,-2,a*-b )", "ok = move_to(pos_x() - 1, -2, a * -b)"),
        ("Print\"a　b ; \"+Material(left)+material", "print \"a　b ; \" + material(LEFT) + MATERIAL"),
        ("　* End :", "*End:"),
        ("GOTO * End", "goto *End"),
        ("Work=work+cell_solid", "Work = work + CELL_SOLID"),
    ];
    for (messy, tidy) in lines {
        assert_eq!(formatted(messy), format!("{tidy}\n"));
    }
}

#[test]
fn braces_indent_and_comments_follow_their_code() {
    let messy = "  main:\n{\n; fetch\nget\nagain:\n{\nput\n; done\n}\n}\n}\n\t\n\n";
    let tidy = "main:\n{\n    ; fetch\n    get\n  again:\n    {\n        put\n        ; done\n    }\n}\n}\n";
    assert_eq!(formatted(messy), tidy);
}

#[test]
fn the_first_statement_under_a_label_chooses_the_style() {
    assert_eq!(formatted(" a = 1\n*x\n\tget\n*y\nput\n"), "a = 1\n*x\n    get\n*y\n    put\n");
    assert_eq!(formatted(" a = 1\n*x\nget\n*y\n  put\n"), "a = 1\n*x\nget\n*y\nput\n");
}

#[test]
fn neighbouring_comments_line_up_beside_japanese() {
    assert_eq!(
        formatted("print \"柱\";a\nget REM b  \n\nput      // c\n"),
        "print \"柱\"  ;a\nget         REM b\n\nput  // c\n"
    );
}

#[test]
fn each_line_keeps_its_end() {
    assert_eq!(formatted("a=1\r\nb=2\nc=3\rd=4"), "a = 1\r\nb = 2\nc = 3\rd = 4\r");
    assert_faithful("get\r \nput");
}

#[test]
fn a_comment_keeps_the_wide_space_at_its_end() {
    assert_eq!(formatted("; 壁\u{3000} \n"), "; 壁\u{3000}\n");
}

#[test]
fn a_faulty_script_is_refused() {
    assert_eq!(format(&source("a=1\npritn a")).unwrap_err().list.len(), 1);
}

#[test]
fn a_script_is_not_formatted_past_the_length_limit() {
    let error = format(&source(&format!("a=1\n;{}", "-".repeat(65_529)))).unwrap_err();
    assert!(error.to_string().contains("formatting would take the script over"), "{error}");
}

/// The same tokens with other spaces, letter case, comments, braces and line ends.
fn messy(text: &str, random: &mut fastrand::Rng) -> String {
    let mut messy = String::new();
    let mut pieces = syntax::highlight(text).into_iter().peekable();
    for line in lines(text) {
        while let Some((span, class)) = pieces.next_if(|(span, _)| span.start < line.span.end) {
            let touches_word = messy.ends_with(syntax::words::is_word_character);
            messy += random.choice(&["", " ", "\t", "　", "   "][usize::from(touches_word)..]).unwrap();
            let is_shouted = class != Highlight::String && random.bool();
            messy += &if is_shouted { text[span].to_ascii_uppercase() } else { text[span].to_owned() };
        }
        messy += random.choice(["", "", " ", " ; \"柱", " REM : x ", "\n{", "\n }", "\n  // 😀"]).unwrap();
        messy += random.choice(["\n", "\r\n", "\r"]).unwrap();
    }
    messy
}

#[test]
fn formatting_keeps_every_conformance_script() {
    let mut random = fastrand::Rng::with_seed(1);
    for path in ["tests/cases/r-basic/run", "tests/cases/r-basic/jobs"].into_iter().flat_map(scripts_in) {
        let text = Source::read(&path, None).unwrap().text;
        if !path.ends_with("limit-source-length.bas") {
            assert_faithful(&text);
            assert_faithful(&messy(&text, &mut random));
        }
    }
}

#[test]
fn formatting_keeps_random_programs() {
    let mut random = fastrand::Rng::with_seed(2);
    // The scripts of the fuzzer's first 100 seeds.
    let stored = std::fs::read_to_string("tests/cases/fuzz/random-scripts.json").unwrap();
    let scripts: Vec<String> = serde_json::from_str(&stored).unwrap();
    assert!(scripts.len() >= 100);
    for script in scripts {
        assert_faithful(&script);
        assert_faithful(&messy(&script, &mut random));
    }
}
