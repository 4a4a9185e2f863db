//! The language server, spoken to as an editor would.

use std::io::{self, BufReader};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use super::serve;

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
    let is_shut_down = serve(&input[..], &mut output).unwrap();
    (replies_in(&output), is_shut_down)
}

fn replies_in(output: &[u8]) -> Vec<Value> {
    let frames = str::from_utf8(output).unwrap().split("Content-Length: ").skip(1);
    let reply = |frame: &str| {
        let (length, body) = frame.split_once("\r\n\r\n").unwrap();
        assert_eq!(length.parse(), Ok(body.len()));
        serde_json::from_str(body).unwrap()
    };
    frames.map(reply).collect()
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
    for (names, problem) in [
        (&["floor", "work", "REM"][..], "is a built-in name"),
        (&["2nd"], "starts with a digit"),
        (&["a b", "個数", ""], "is not made of ASCII letters, digits and `_`"),
        (&["B"], "is in use already"),
    ] {
        for name in names {
            let refusal = json!({ "code": -32803, "message": format!("`{name}` {problem}") });
            assert_eq!(rename("a = b", (0, 0), name), refusal);
        }
    }
    assert_eq!(rename("wait", (0, 0), "a")["message"], "only labels and variables can be renamed");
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

#[test]
fn a_uri_is_taken_and_given_back_as_it_is_written() {
    for uri in ["file:///[1]/a.bas", "file:///c:/my robots/a.bas", "file:///課題/柱.bas", "file:///100%.bas"]
    {
        let document =
            json!({ "uri": uri, "languageId": "basic", "version": 1, "text": "*a\ngoto *a\nwiat" });
        let place = json!({ "textDocument": { "uri": uri }, "position": { "line": 1, "character": 6 } });
        let messages = [
            notification("textDocument/didOpen", json!({ "textDocument": document })),
            request("textDocument/definition", place),
        ];
        let (replies, _) = session("", messages);
        assert_eq!(replies[2]["params"]["uri"], uri);
        assert_eq!(field_of_each(&replies[2]["params"]["diagnostics"], "range"), [range(2, 0, 4)]);
        assert_eq!(replies[3]["result"], json!({ "uri": uri, "range": range(0, 1, 2) }));
    }
}

#[test]
fn a_byte_order_mark_is_no_text_but_has_a_position() {
    let script = "\u{FEFF}n=1\nprint n\n";
    assert_eq!(session(script, []).0[1]["params"]["diagnostics"], json!([]));
    assert_eq!(ask(script, "definition", (1, 6), json!({}))["range"], range(0, 1, 2));
    assert_eq!(ask(script, "hover", (0, 1), json!({}))["range"], range(0, 1, 2));
    let edits =
        ask(script, "formatting", (0, 0), json!({ "options": { "tabSize": 4, "insertSpaces": true } }));
    assert_eq!(edits[0]["range"]["start"], json!({ "line": 0, "character": 1 }));
    assert_eq!(edits[0]["newText"], "n = 1\nprint n\n");
}

#[test]
fn a_malformed_message_is_answered_and_the_next_one_is_served() {
    let framed = |body: &[u8]| [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat();
    let (unparsed, invalid) = (json!([[null, -32700]]), json!([[null, -32600]]));
    for (faulty, errors) in [
        (framed(b"{\"id\":"), &unparsed),
        (framed(b"\"\xFF\""), &unparsed),
        (framed(b""), &unparsed),
        (framed(&b"[".repeat(100_000)), &unparsed),
        (framed(b"[]"), &invalid),
        (framed(br#"{"id":{},"method":"shutdown"}"#), &invalid),
        (framed(br#"{"id":7,"method":3}"#), &json!([[7, -32600]])),
        (framed(br#"{"id":7,"result":null}"#), &json!([])),
        (b"Content-Length: many\r\n\r\n{\"a\":1}".to_vec(), &unparsed),
        (b"Content-Type: text\r\n\r\n{}".to_vec(), &unparsed),
        (b"Content-Length: 2\r\n\r\n{\"a\":1}".to_vec(), &unparsed),
        (b"Content-Length: 99999999999999\r\n\r\n{}".to_vec(), &unparsed),
        (b"\r\nstray \xFF output\n".to_vec(), &json!([])),
    ] {
        let mut input = faulty.clone();
        request("initialize", json!({})).write(&mut input).unwrap();
        let mut output = Vec::new();
        serve(&input[..], &mut output).unwrap();
        let mut replies = replies_in(&output);
        let shown = String::from_utf8_lossy(&faulty[..faulty.len().min(60)]);
        assert_eq!(replies.pop().unwrap()["result"]["serverInfo"]["name"], "rbsc", "{shown}");
        let found: Value = replies.iter().map(|reply| json!([reply["id"], reply["error"]["code"]])).collect();
        assert_eq!(&found, errors, "{shown}");
    }
}

#[test]
fn an_endless_line_is_refused() {
    let error = serve(BufReader::new(io::repeat(0)), io::sink()).unwrap_err();
    assert!(error.to_string().contains("over the limit of 134,217,728 bytes"), "{error}");
}
