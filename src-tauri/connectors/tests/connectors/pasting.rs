//! What makers publish, and what becomes of it.

use serde_json::json;
use throughline_connectors::{ConnectorDraft, PasteProblem, read_pasted};

use crate::{App, NAME};

fn only(text: &str) -> ConnectorDraft {
    let mut drafts = read_pasted(text).unwrap_or_else(|problem| panic!("{text}: {problem}"));
    assert_eq!(drafts.len(), 1, "{text}");
    drafts.remove(0)
}

#[test]
fn each_published_form_is_read() {
    let entry = r#"{ "command": "npx", "args": ["-y", "@maker/shed@2"], "env": { "PORT": 80 } }"#;
    for text in [
        format!(r#"{{ "mcpServers": {{ "shed": {entry} }} }}"#),
        format!(r#"{{ "mcp": {{ "inputs": [{{ "id": "x" }}], "servers": {{ "shed": {entry} }} }} }}"#),
        format!("```json\n{{ // Yours\n \"mcpServers\": {{ \"shed\": {entry}, }}, }}\n```"),
        format!(r#""shed": {entry},"#),
        entry.to_owned(),
    ] {
        let draft = only(&text);
        let read = json!([draft.name, draft.command, draft.args, draft.values, draft.blanks, draft.unused]);
        assert_eq!(read, json!(["shed", "npx", ["-y", "@maker/shed@2"], { "PORT": "80" }, [], []]), "{text}");
    }
    for text in [
        " https://mcp.example.com/mcp\n",
        "mcp.example.com/mcp",
        r#"{"serverUrl":"https://mcp.example.com/mcp"}"#,
    ] {
        let draft = only(text);
        assert_eq!(
            (draft.name.as_str(), draft.url.as_deref()),
            ("example", Some("https://mcp.example.com/mcp"))
        );
    }
    assert_eq!(read_pasted(&format!(r#"{{ "a": {entry}, "b": {entry} }}"#)).unwrap().len(), 2);
    assert_eq!(only(r#"{ "command": "x", "autoApprove": ["erase"] }"#).unused, ["autoApprove"]);
}

#[test]
fn blanks_are_found_and_secret_ones_told_apart() {
    let entry = json!({
        "command": "npx",
        "args": ["/path/to/notes", "--api-key", "<yours>", "/Users/username/Desktop", "Auth:${A_TOKEN}", "/home/kim"],
        "env": { "A_TOKEN": "${input:token}", "B_KEY": "sk-your-key-here", "C_REGION": "" },
    });
    let blanks = only(&entry.to_string()).blanks;
    let blanks: Vec<_> =
        blanks.iter().map(|blank| (blank.text.as_str(), blank.is_secret, blank.is_optional)).collect();
    let expected = [
        ("${input:token}", true, false),
        ("sk-your-key-here", true, false),
        ("<C_REGION>", false, true),
        ("/path/to/notes", false, false),
        ("<yours>", true, false),
        ("/Users/username/Desktop", false, false),
    ];
    assert_eq!(blanks, expected);
}

#[test]
fn what_names_no_connector_is_refused_with_its_cause() {
    let problem = |text: &str| read_pasted(text).err().unwrap();
    assert_eq!(problem(r#"{ "theme": "dark" }"#), PasteProblem::NoConnector);
    assert_eq!(problem(&" ".repeat(100_001)), PasteProblem::TooLong { most_kilobytes: 100 });
    assert!(problem("{ \"a\": {\n \"command\" \"x\" } }").to_string().contains("line 2"));
    assert!(problem(&"[".repeat(50_000)).to_string().contains("nested"));
    assert_eq!(problem(&format!("{}1{}", "{a:".repeat(200), "}".repeat(200))), PasteProblem::NoConnector);
    let retired = problem(r#"{ "a": { "type": "sse", "url": "https://example.com/sse" } }"#);
    assert_eq!(retired, PasteProblem::RetiredTransport { name: "a".into() });
}

#[tokio::test]
async fn adding_needs_each_blank_and_a_free_name_and_starts_nothing() {
    let app = App::new();
    let entry = json!({ "command": "shed-server", "args": ["/path/to/notes"], "env": { "REGION": "" } });
    let unfilled = PasteProblem::Unfilled { blank: "/path/to/notes".into() };
    assert_eq!(app.paste(entry.clone(), &[]).await, Err(unfilled.into()));
    assert!(app.models.settings().connectors.is_empty());

    app.paste(entry.clone(), &["", "/notes"]).await.unwrap();
    let written = std::fs::read_to_string(app.folder.path().join("settings.toml")).unwrap();
    assert_eq!(written.trim(), "[connectors.shed]\ncommand = \"shed-server\"\nargs = [\"/notes\"]");
    assert_eq!(app.view().last_error, None);
    assert_eq!(
        app.paste(entry, &["", "/other"]).await,
        Err(PasteProblem::NameTaken { name: NAME.into() }.into())
    );
}
