//! The library's entry points give each mistake as a variant, with its span and its values.

use std::error::Error;
use std::fs;

use rbsc::bytecode::{self, BytecodeMistake, ScriptMistake};
use rbsc::diagnostic::Diagnostics;
use rbsc::scenario::{Input, Job, JobError, Scenario, ScenarioError, ScenarioMistakeKind, UnknownVariable};
use rbsc::source::Source;
use rbsc::syntax::SyntaxMistake;
use rbsc_runtime::Point;
use rbsc_runtime::scene::SceneError;
use rbsc_source::toml_slips::TomlSlip;

const WORLD: &str = "size = [3, 3, 1]\n[[robots]]\nat = [0, 0, 0]\nscript = 'a.bas'\n";

/// Each mistake, with the text at its span.
fn placed(error: &ScenarioError) -> Vec<(&str, &ScenarioMistakeKind)> {
    let text = error.scenario.text.as_str();
    error.mistakes.iter().map(|mistake| (&text[mistake.span.unwrap()], &mistake.kind)).collect()
}

fn parse_error(text: &str) -> ScenarioError {
    Scenario::parse(Source::new("w.toml", text)).unwrap_err()
}

fn open_error(scenario: &str, script: &str, input: &Input) -> JobError {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("w.toml"), scenario).unwrap();
    fs::write(folder.path().join("a.bas"), script).unwrap();
    Job::open(&folder.path().join("w.toml"), input).unwrap_err()
}

#[test]
fn compile_gives_the_mistakes_of_both_stages_in_order() {
    let error = bytecode::compile(&Source::new("a.bas", "*top\ngoto *tip\npritn 1")).unwrap_err();
    let found: Vec<_> =
        error.mistakes().into_iter().map(|it| (it.span.start..it.span.end, it.kind)).collect();
    assert_eq!(
        found,
        [
            (11..14, ScriptMistake::Bytecode(BytecodeMistake::UndefinedLabel { suggestion: Some("top") })),
            (15..20, ScriptMistake::Syntax(SyntaxMistake::UnknownCommand { suggestion: Some("print") })),
        ]
    );
}

#[test]
fn parse_gives_the_mistakes_of_each_entry_in_order() {
    let error = parse_error("size = [3, 2, 1]\r\n[[robots]]\r\nat = [0, 2, 0]\r\n[[cells]]\r\nmap = 'x'");
    let outside = ScenarioMistakeKind::OutsideWorld { point: Point::from([0, 2, 0]), axis: 1, length: 2 };
    assert_eq!(
        placed(&error),
        [("[0, 2, 0]", &outside), ("x", &ScenarioMistakeKind::SymbolNotInLegend('x'))]
    );
}

#[test]
fn parse_gives_the_slip_behind_faulty_toml() {
    let error = parse_error("size = [3，3, 1]");
    let ScenarioMistakeKind::NotToml { slip: Some(TomlSlip::LookAlikes(slip)), .. } = &error.mistakes[0].kind
    else {
        panic!("{:?}", error.mistakes)
    };
    assert_eq!((&*slip.written, &*slip.replacement), ("，", ","));
}

#[test]
fn parse_places_a_limit_that_the_scene_breaks() {
    let error = parse_error("size = [100000, 100000, 100]");
    assert!(matches!(
        placed(&error)[..],
        [("[100000, 100000, 100]", ScenarioMistakeKind::InvalidScene(SceneError::Size(_)))]
    ));
}

#[test]
fn open_gives_the_mistake_of_a_script_that_the_scenario_names() {
    let error = open_error(WORLD, "*a\n*a", &Input::default());
    let JobError::Script(error) = error else { panic!("{error}") };
    assert!(error.script().name.ends_with("a.bas"));
    let [mistake] = &error.mistakes()[..] else { panic!("{error}") };
    assert_eq!((mistake.span.start, mistake.text), (4, "a"));
    assert_eq!(mistake.kind, ScriptMistake::Bytecode(BytecodeMistake::DuplicateLabel { first_line: 1 }));
}

#[test]
fn open_places_a_starting_value_that_no_script_uses() {
    let error = open_error(&format!("{WORLD}vars = {{ lpas = 1 }}"), "print laps", &Input::default());
    let JobError::Scenario(error) = error else { panic!("{error}") };
    let [("lpas", ScenarioMistakeKind::UnknownVariable(UnknownVariable { name, suggestion, .. }))] =
        placed(&error)[..]
    else {
        panic!("{error}")
    };
    assert_eq!((name.as_str(), suggestion.as_deref()), ("lpas", Some("laps")));
}

#[test]
fn open_gives_the_option_that_does_not_fit() {
    let error = open_error(WORLD, "end", &Input { world: Some("other.toml".into()), ..Input::default() });
    assert!(matches!(&error, JobError::WorldWithScenario { file } if file.ends_with("w.toml")), "{error}");
}

#[test]
fn an_error_can_be_boxed_and_is_shown_as_its_diagnostics() {
    let error = open_error(WORLD, "pritn 1", &Input::default());
    let worded = Diagnostics::from(&error);
    let boxed: Box<dyn Error + Send + Sync> = error.into();
    assert_eq!(format!("{boxed} {boxed:#} {boxed:?}"), format!("{worded} {worded:#} {worded}"));
}
