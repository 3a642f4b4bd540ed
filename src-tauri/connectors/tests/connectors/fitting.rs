//! Names and schemas, as providers get them.

use std::collections::HashSet;

use serde_json::{Value, json};
use throughline_connectors::Unfit;

use crate::{App, NAME};

#[tokio::test]
async fn names_are_fit_for_every_provider_and_differ_across_connectors() {
    let (long, longest) = ("n".repeat(50), "t".repeat(127));
    let tools = [
        "b__c",
        "c",
        "files.read",
        "files_read",
        "größe",
        &long,
        &format!("{longest}1"),
        &format!("{longest}2"),
    ];
    let app = App::new();
    let mut names = HashSet::new();
    for connector in ["a", "a__b", "1 Ablage", "倉庫", "工具", &"c".repeat(70)] {
        app.set(connector, app.mock(json!({ "tools": tools.map(|name| json!({ "name": name })) })));
        let listed = app.connectors.tools(connector).await.unwrap();
        assert_eq!(listed.len(), tools.len());
        assert!(listed[5].spec.name.ends_with(&format!("__{long}")));
        names.extend(listed.iter().map(|tool| tool.spec.name.clone()));
    }
    assert_eq!(names.len(), 6 * tools.len());
    assert!(names.contains("a__files_read"));
    let fit = regex::Regex::new("^[A-Za-z][A-Za-z0-9_-]{0,63}$").unwrap();
    assert_eq!(names.iter().find(|name| !fit.is_match(name)), None);
}

#[tokio::test]
async fn schemas_lose_what_providers_refuse() {
    let text = json!({ "type": "string" });
    let object = |properties: Value| json!({ "type": "object", "properties": properties });
    let cases = [
        (json!({ "$schema": "http://json-schema.org/draft-07/schema#" }), object(json!({}))),
        (
            object(
                json!({ "a": { "type": ["array", "null"] }, "b": true, "c": { "type": "any", "required": true } }),
            ),
            object(json!({ "a": { "type": ["array", "null"], "items": {} }, "b": {}, "c": {} })),
        ),
        (
            object(json!({ "type": text, "items": { "type": "array", "items": [text] } })),
            object(json!({ "type": text, "items": { "type": "array", "items": { "anyOf": [text] } } })),
        ),
        (
            object(json!({ "a": { "pattern": "^[a-z]+$" }, "b": { "pattern": "^(?!x)" } })),
            object(json!({ "a": { "pattern": "^[a-z]+$" }, "b": { "description": "Pattern: ^(?!x)" } })),
        ),
        (
            json!({
                "properties": {
                    "tree": { "$ref": "#/$defs/node", "description": "Root" },
                    "far": { "$ref": "http://127.0.0.1:1/schema.json" },
                },
                "$defs": { "node": object(json!({ "child": { "$ref": "#/$defs/node" } })) },
            }),
            object(json!({
                "tree": { "type": "object", "description": "Root", "properties": { "child": { "type": "object" } } },
                "far": {},
            })),
        ),
        (
            json!({
                "allOf": [{ "properties": { "id": text }, "required": ["id"] }],
                "oneOf": [
                    { "properties": { "kind": { "const": 1 }, "x": text }, "required": ["kind", "x"] },
                    { "properties": { "kind": { "const": 2 } }, "required": ["kind"] },
                ],
            }),
            json!({
                "type": "object",
                "properties": { "id": text, "kind": { "anyOf": [{ "const": 1 }, { "const": 2 }] }, "x": text },
                "required": ["id", "kind"],
            }),
        ),
    ];
    let tool = |(number, (schema, _)): (usize, &(Value, Value))| json!({ "name": format!("t{number}"), "schema": schema });
    let app = App::with_mock(json!({ "tools": cases.iter().enumerate().map(tool).collect::<Vec<_>>() }));
    let tools = app.connectors.tools(NAME).await.unwrap();
    assert_eq!(tools.len(), cases.len());
    for (tool, (_, expected)) in tools.iter().zip(&cases) {
        assert_eq!(tool.spec.parameters, *expected);
    }
}

#[tokio::test]
async fn a_tool_that_cannot_be_made_fit_is_left_out_and_named() {
    // Each level names the next four times.
    let level = |number: usize| {
        let next = json!({ "$ref": format!("#/$defs/{}", number + 1) });
        json!({ "anyOf": [next, next, next, next] })
    };
    let swelling =
        json!({ "properties": { "a": level(0) }, "$defs": (0..12).map(level).collect::<Vec<_>>() });
    let app = App::with_mock(json!({ "tools": [
        { "name": "good" },
        { "name": "good" },
        { "name": "text", "schema": "object" },
        { "name": "list", "schema": { "type": "array" } },
        { "name": "odata", "schema": { "properties": { "$filter": {} } } },
        { "name": "swelling", "schema": swelling },
    ] }));
    assert_eq!(app.connectors.tools(NAME).await.unwrap().len(), 1);
    let unfit: Vec<_> = app.view().unfit_tools.into_iter().map(|tool| (tool.name, tool.cause)).collect();
    let expected = [
        ("good", Unfit::Duplicate),
        ("text", Unfit::Malformed),
        ("list", Unfit::Malformed),
        ("odata", Unfit::ArgumentName { argument: "$filter".into() }),
        ("swelling", Unfit::TooLarge),
    ];
    assert_eq!(unfit, expected.map(|(name, cause)| (name.to_owned(), cause)));
}
