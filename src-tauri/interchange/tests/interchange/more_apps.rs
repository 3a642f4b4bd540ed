use serde_json::{Value, json};
use throughline_context::{AttachmentContent, ChatRecord, Ending, EntryRecord};

use crate::fixtures::{png, with};
use crate::harness::{branch, chat, import_bytes, zipped};
use crate::more_fixtures::{self, gemini_item, librechat_message};

const A_CHAT: &[u8] = br#"[{"role":"user","content":"An upload, not a chat"}]"#;

fn leaf(chat: &ChatRecord) -> &EntryRecord {
    &chat.entries[chat.leaf.unwrap()]
}

fn branches(export: Value) -> Vec<Vec<String>> {
    import_bytes(export.to_string()).chats.iter().map(branch).collect()
}

#[test]
fn gemini_gives_its_replies_back_as_markdown() {
    let chat = chat(more_fixtures::gemini().to_string());
    let reply = "Assistant: Salt & **sand**: $a_1 \\cdot b$\n\n- Dry\n\n```\na\\_b < 2\n```";
    assert_eq!(branch(&chat), ["User: Mix: what?", "Assistant: Grit.", "User: And then?", reply]);
    assert_eq!(chat.created_at, Some(1_767_312_060_000));

    let deep = format!("{}Deep", "<div><b></i>".repeat(20_000));
    assert_eq!(branches(json!([gemini_item(0, "Prompted Hi", &deep)]))[0][1], "Assistant: Deep");
}

#[test]
fn gemini_is_parted_by_chat_or_else_by_pauses() {
    let item =
        |minute, words: &str| gemini_item(minute, &format!("Eingegebener Prompt: {words}"), "<p>Ja</p>");
    let named = |minute, words, chats: &[&str]| {
        let details: Value =
            chats.iter().map(|id| json!({"url": format!("https://gemini.google.com/app/{id}")})).collect();
        with(item(minute, words), json!({"details": details}))
    };
    let export = json!([
        named(900, "f", &["x"]),
        named(201, "e", &["y"]),
        named(200, "d", &["x", "y"]),
        item(70, "c"),
        item(30, "b"),
        item(0, "a")
    ]);
    let prompts =
        |branch: Vec<String>| branch.into_iter().step_by(2).collect::<String>().replace("User: ", "");
    assert_eq!(branches(export).into_iter().map(prompts).collect::<Vec<_>>(), ["ab", "c", "df", "de"]);
}

#[test]
fn geminis_files_lie_beside_its_list() {
    let (notes, drawn) = ("notes-0123456789abcdef.json", "7-0123456789abcdef.png");
    let files = json!({"attachedFiles": [drawn, notes], "subtitles": [{"name": "Attached 1 file."}, {"name": "-  notes.json", "url": notes}]});
    let canvas = json!({"header": "Gemini Apps", "title": "Created Gemini Canvas titled Plan", "time": "2026-01-02T00:05:00Z", "subtitles": [{"name": "Dig."}]});
    let export = json!([
        canvas,
        with(gemini_item(0, "Prompted Draw.", &format!("<p>Done.<img src=\"{drawn}\"></p>")), files)
    ]);
    let chat = chat(zipped(&[
        ("Gemini Apps/MyActivity.json", export.to_string().as_bytes()),
        ("Gemini Apps/7-0123456789abcdef.jpg", &png(2, 2)),
        (&format!("Gemini Apps/{notes}"), A_CHAT),
    ]));
    assert_eq!(
        branch(&chat),
        ["User: Draw.[notes.json]", &format!("Assistant: Done.[{drawn}]"), "Assistant: **Plan**\n\nDig."]
    );
    assert_eq!(chat.blobs.len(), 2);

    let page = zipped(&[("Gemini Apps/MyActivity.html", b"<html><style>.mdl-grid{}</style>")]);
    assert!(import_bytes(page).error().contains("set Activity records to JSON"));
}

#[test]
fn grok_keeps_branches_sources_artifacts_and_uploads() {
    let export = more_fixtures::grok().to_string();
    let files: [(&str, &[u8]); 3] = [
        ("ttl/prod-grok-backend.json", export.as_bytes()),
        ("ttl/prod-mc-asset-server/up/content", &png(4, 3)),
        ("ttl/prod-mc-asset-server/other/content", A_CHAT),
    ];
    let chat = chat(zipped(&files));
    let reply =
        "Assistant: It rains. ([example.com](https://example.com/rain))\n\n**a.py**\n\n```python\nx = 1\n```";
    assert_eq!(branch(&chat), ["User: Weather?[file]", reply]);
    assert_eq!(
        chat.entries[0].message.attachments[0].content,
        AttachmentContent::Image { width: 4, height: 3 }
    );
    let reply = leaf(&chat);
    assert_eq!((reply.model.as_deref(), reply.message.reasoning.as_str()), (Some("grok-4"), "Look."));
    assert_eq!(
        (reply.ending, reply.created_at, chat.entries.len()),
        (Ending::Stopped, Some(1_700_000_000_002), 3)
    );
}

#[test]
fn deepseek_takes_its_newest_branch() {
    let chat = chat(more_fixtures::deepseek().to_string());
    assert_eq!(
        branch(&chat),
        ["User: Which?[menu.pdf]", "Assistant: Green ([Tea](https://example.com/tea))."]
    );
    assert_eq!((chat.source.format.as_str(), chat.entries.len()), ("deepseek", 3));
    assert_eq!(leaf(&chat).message.reasoning, "Mild.");
}

#[test]
fn librechat_keeps_tools_and_artifacts_and_drops_errors() {
    let export = more_fixtures::librechat();
    let whole = chat(export.to_string());
    let reply = "Assistant: Late. ([Rail](https://example.com/rail))\n**Times**\n\n```\n9:05\n```";
    assert_eq!(
        branch(&whole),
        ["User: On time? [\"children\":[[ticket.pdf]", "Assistant: <web_search {}>", "Tool: Delays", reply]
    );
    assert_eq!((whole.entries.len(), leaf(&whole).model.as_deref()), (4, Some("gpt-4o")));
    assert_eq!(whole.options.instructions.as_deref(), Some("Be brief."));
    assert_eq!(chat(json!([export]).to_string()), whole);
}

#[test]
fn librechats_nesting_has_no_limit_and_all_else_has() {
    let nested = |count: usize, innermost: &str| {
        let open = |id| {
            format!("{},\"children\":[", librechat_message(id, id - 1, "x").to_string().trim_end_matches('}'))
        };
        let messages: String = (1..=count).map(open).collect();
        format!(
            "{{\"exportAt\":\"\",\"messagesTree\":[{messages}{innermost}{}]}}",
            "],\"depth\":1}".repeat(count)
        )
    };
    assert_eq!(chat(nested(5_000, "")).active_branch().len(), 5_000);
    let deep = format!("{{\"content\":{}{}}}", "[".repeat(200), "]".repeat(200));
    assert!(import_bytes(nested(3, &deep)).error().contains("more than 100 levels"));
    assert!(import_bytes(nested(3, "oops")).error().contains("not valid JSON"));
}
