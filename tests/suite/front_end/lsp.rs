//! The language server, spoken to as an editor would.

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

const URI: &str = "file:///robot.bas";
/// In the second line, `count` starts at byte 18, character 13 and UTF-16 unit 14.
const SCRIPT: &str =
    "*Walk\r\nprint \"柱😀\" + count\r\nif units < 8 then Count = count + 1 else goto *walk ; walk\r\n";

fn request(method: &str, params: Value) -> Message {
    Request::new(1.into(), method.to_owned(), params).into()
}

fn notification(method: &str, params: Value) -> Message {
    Notification::new(method.to_owned(), params).into()
}

/// Opens a script and sends some messages. Gives all that the server sent, and whether it was shut down.
fn session(script: &str, messages: impl IntoIterator<Item = Message>) -> (Vec<Value>, bool) {
    let document = json!({ "uri": URI, "languageId": "rbasic", "version": 1, "text": script });
    let opening = [
        request("initialize", json!({ "capabilities": {} })),
        notification("initialized", json!({})),
        notification("textDocument/didOpen", json!({ "textDocument": document })),
    ];
    let (mut input, mut output) = (Vec::new(), Vec::new());
    opening.into_iter().chain(messages).for_each(|message| message.write(&mut input).unwrap());
    let is_shut_down = rbsc::lsp::serve(&input[..], &mut output).unwrap();
    let mut output = &output[..];
    (
        std::iter::from_fn(|| Message::read(&mut output).unwrap()).map(|reply| json!(reply)).collect(),
        is_shut_down,
    )
}

fn question(method: &str, (line, character): (u32, u32), mut params: Value) -> Message {
    params["textDocument"] = json!({ "uri": URI });
    params["position"] = json!({ "line": line, "character": character });
    request(&format!("textDocument/{method}"), params)
}

/// The result of one request, or its error.
fn ask(script: &str, method: &str, position: (u32, u32), params: Value) -> Value {
    let reply = session(script, [question(method, position, params)]).0.pop().unwrap();
    reply.get("error").unwrap_or(&reply["result"]).clone()
}

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

fn field_of_each(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[test]
fn diagnostics_follow_the_edits() {
    let change = |text| {
        let params =
            json!({ "textDocument": { "uri": URI, "version": 2 }, "contentChanges": [{ "text": text }] });
        notification("textDocument/didChange", params)
    };
    let close = notification("textDocument/didClose", json!({ "textDocument": { "uri": URI } }));
    let (replies, _) = session("print \"柱😀\" + )", [change("wait"), change("\rturn 90"), close]);
    let published: Vec<_> = replies[1..].iter().map(|reply| &reply["params"]["diagnostics"]).collect();
    assert_eq!((&published[0][0]["range"], &published[0][0]["severity"]), (&range(0, 14, 15), &json!(1)));
    assert_eq!((&published[2][0]["range"], &published[2][0]["severity"]), (&range(1, 5, 7), &json!(2)));
    assert_eq!([published[1], published[3]], [&json!([]); 2]);
}

#[test]
fn definitions_and_references() {
    assert_eq!(ask(SCRIPT, "definition", (2, 46), json!({}))["range"], range(0, 1, 5));
    assert_eq!(ask(SCRIPT, "definition", (1, 14), json!({}))["range"], range(2, 18, 23));
    assert_eq!(ask(SCRIPT, "definition", (2, 56), json!({})), Value::Null);
    let references = |position, all: bool| {
        field_of_each(
            &ask(SCRIPT, "references", position, json!({ "context": { "includeDeclaration": all } })),
            "range",
        )
    };
    assert_eq!(references((1, 19), true), [range(1, 14, 19), range(2, 18, 23), range(2, 26, 31)]);
    assert_eq!(references((0, 2), false), [range(2, 47, 51)]);
    assert_eq!(field_of_each(&ask(SCRIPT, "documentSymbol", (0, 0), json!({})), "name"), ["Walk"]);
}

#[test]
fn renaming_never_changes_the_meaning() {
    let rename = |script, position, name: &str| ask(script, "rename", position, json!({ "newName": name }));
    let edits = &rename(SCRIPT, (0, 1), "*end")["changes"][URI];
    assert_eq!(field_of_each(edits, "range"), [range(0, 1, 5), range(2, 47, 51)]);
    assert_eq!(field_of_each(edits, "newText"), ["end", "end"]);
    for name in ["floor", "work", "REM", "2nd", "a b", "個数", "", "B"] {
        assert!(rename("a = b", (0, 0), name)["message"].is_string(), "{name}");
    }
    assert_eq!(ask(SCRIPT, "prepareRename", (2, 4), json!({})), Value::Null);
}

#[test]
fn hover_gives_meaning_and_cost() {
    let hover = |position| ask(SCRIPT, "hover", position, json!({}))["contents"]["value"].clone();
    assert_eq!(
        hover((2, 4)),
        "`units`: the units in hand, from 0 to 8. Costs 1 op.\n\n\
         This line is **10 ops**: 9 run if the condition holds, and 5 if not. A tick has room for 500."
    );
    assert_eq!(hover((0, 2)), "`*Walk`: a label, defined on line 1. A label costs no ops.");
    assert_eq!(hover((2, 56)), Value::Null);
}

#[test]
fn completion_offers_what_fits() {
    let offered = |line: &str| {
        let list = ask(&format!("*walk\ntrips = 1\n{line}"), "completion", (2, line.len() as u32), json!({}));
        let labels = if list.is_null() { Vec::new() } else { field_of_each(&list, "label") };
        let words = ["walk", "trips", "if", "turn", "HEAVY", "find", "then", "tr"];
        words.into_iter().filter(|&word| labels.contains(&json!(word))).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(offered("tr"), "trips if turn");
    assert_eq!(offered("if 1 then "), "trips turn");
    assert_eq!(offered("gosub *w"), "walk");
    assert_eq!(offered("if find(tr"), "trips HEAVY find");
    assert_eq!(offered("if trips t"), "then");
    assert_eq!(offered("print \"tr") + &offered("; tr"), "");
}

#[test]
fn semantic_tokens_count_in_utf16() {
    let (replies, _) =
        session("print \"😀\" + n\n goto a ; 柱", [question("semanticTokens/full", (0, 0), json!({}))]);
    let legend = &replies[0]["result"]["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"];
    let data: Vec<usize> = serde_json::from_value(replies[2]["result"]["data"].clone()).unwrap();
    let tokens: Vec<_> =
        data.chunks(5).map(|it| (it[0], it[1], it[2], legend[it[3]].as_str().unwrap())).collect();
    let first_line =
        [(0, 0, 5, "keyword"), (0, 6, 4, "string"), (0, 5, 1, "operator"), (0, 2, 1, "variable")];
    assert_eq!(tokens[..4], first_line);
    assert_eq!(tokens[4..], [(1, 1, 4, "keyword"), (0, 5, 1, "namespace"), (0, 2, 3, "comment")]);
}

#[test]
fn formatting_replaces_the_text_unless_it_is_tidy_or_faulty() {
    let edits = |script| {
        ask(script, "formatting", (0, 0), json!({ "options": { "tabSize": 4, "insertSpaces": true } }))
    };
    assert_eq!(edits("PRINT\"😀\""), json!([{ "range": range(0, 0, 9), "newText": "print \"😀\"\n" }]));
    assert_eq!([edits("wait\n"), edits("wait (")], [json!([]), Value::Null]);
}

#[test]
fn every_position_gets_an_answer() {
    let positions = (0..5).flat_map(|line| (0..64).map(move |character| (line, character)));
    let questions =
        positions.flat_map(|at| ["hover", "completion", "definition"].map(|it| question(it, at, json!({}))));
    let (replies, _) = session(&format!("{SCRIPT}goto * \"😀"), questions);
    assert_eq!(replies.iter().filter(|reply| reply.get("result").is_some()).count(), 1 + 5 * 64 * 3);
}

#[test]
fn faulty_requests_get_errors_and_the_server_goes_on() {
    let elsewhere = json!({ "textDocument": { "uri": "file:///b.bas" } });
    let messages = [
        request("workspace/symbol", json!({})),
        request("textDocument/hover", json!(7)),
        notification("textDocument/didChange", json!(7)),
        request("textDocument/documentSymbol", elsewhere),
        request("shutdown", Value::Null),
        notification("exit", Value::Null),
    ];
    let (replies, is_shut_down) = session("", messages);
    let codes: Vec<_> = replies[2..].iter().map(|reply| reply["error"]["code"].as_i64()).collect();
    assert_eq!(codes, [Some(-32601), Some(-32602), Some(-32602), None]);
    assert!(is_shut_down && !session("", []).1);
}
