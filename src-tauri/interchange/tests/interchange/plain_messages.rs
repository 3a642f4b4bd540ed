use serde_json::{Value, json};
use throughline_context::AttachmentContent;

use crate::fixtures;
use crate::harness::{branch, chat, entry_ids, import_bytes, lines};

fn said(texts: &[&str]) -> Value {
    texts.iter().map(|text| json!({"role": "user", "content": text})).collect()
}

#[test]
fn calls_are_paired_with_their_results() {
    let chat = chat(fixtures::openai().to_string());
    let expected = [
        "User: Where is it warm?[image][map.png]",
        "Assistant: <weather north><weather south>",
        "Tool: 2",
        "Tool: 30",
        "Assistant: <convert 30>",
        "Tool: 86",
        "Assistant: In the south, café weather. 🌞",
    ];
    assert_eq!(branch(&chat), expected);
    assert!(chat.entries[4].message.tool_calls[0].id.starts_with("call_"));
    assert_eq!(chat.options.instructions.as_deref(), Some("Be kind."));
    let images: Vec<_> = chat.entries[0].message.attachments.iter().map(|file| &file.content).collect();
    assert_eq!(images, [&AttachmentContent::Image { width: 3, height: 2 }, &AttachmentContent::Absent]);
}

#[test]
fn every_wrapping_gives_the_same_chat() {
    let messages = fixtures::openai();
    let wrappings = [
        json!({"messages": messages}).to_string(),
        json!({"conversation": {"messages": messages}}).to_string(),
        json!({"conversations": [{"messages": messages}], "after": [1]}).to_string(),
        json!([messages]).to_string(),
        lines(messages.as_array().unwrap()),
    ];
    for wrapping in wrappings {
        assert_eq!(chat(wrapping), chat(messages.to_string()));
    }
}

#[test]
fn repeated_messages_are_all_kept() {
    assert_eq!(chat(said(&["ok", "ok", "ok"]).to_string()).active_branch().len(), 3);
}

#[test]
fn chats_that_open_alike_stay_apart() {
    let variants = [said(&["Hi"]), said(&["Hi", "A"]), said(&["Hi", "B"]), said(&["Hi", "A", "B"])];
    let as_objects: Vec<_> = variants.iter().map(|messages| json!({"id": 1, "messages": messages})).collect();
    for file in [lines(&variants), lines(&as_objects)] {
        let mut ids: Vec<_> = import_bytes(file).chats.into_iter().map(|chat| chat.source.id).collect();
        ids.sort();
        ids.dedup();
        assert_eq!(ids.len(), variants.len());
    }
}

#[test]
fn a_chat_with_an_id_is_known_after_it_has_grown() {
    let with_id = |texts| chat(json!({"id": 7, "messages": said(texts)}).to_string());
    let (earlier, later, other) =
        (with_id(&["Hi"]), with_id(&["Hi", "More"]), with_id(&["Another data set"]));
    assert_eq!(earlier.source, later.source);
    assert!(entry_ids(&earlier).is_subset(&entry_ids(&later)));
    assert_ne!(earlier.source, other.source);
}

#[test]
fn ids_made_from_content_never_change() {
    let chat = chat(said(&["Hi"]).to_string());
    assert_eq!(
        [&chat.source.id, &chat.entries[0].source_id],
        ["6fdaf6743bba3b8dee1716ee0ebe99f7", "a42ec0ff666c0e6cba4c1c4ca0972d77"]
    );
}

#[test]
fn a_role_that_is_not_understood_is_reported() {
    let imported = import_bytes(r#"[{"role":" User","content":"Hi"},{"role":"narrator","content":"Later"}]"#);
    assert_eq!(branch(&imported.chats[0]), ["User: Hi"]);
    assert!(imported.skipped[0].contains("“narrator” were left out"));
}

#[test]
fn json_pasted_with_its_fence_is_read() {
    let imported = import_bytes(format!("```json\n{:#}\n```\n", fixtures::openai()));
    assert_eq!(imported.chats, [chat(fixtures::openai().to_string())]);
}

/// Ids are hashed from this text, so it must stay what it has always been.
#[test]
fn structured_arguments_are_written_one_way_however_they_were_spelled() {
    let arguments = r#"{ "z": [1.50, 1e2, {} , [ ] ], "\u0061": "\u00e9\/\n", "b": 0, "b" : null }"#;
    let chat = chat(format!(
        r#"{{"role": "assistant", "content": "Hi", "tool_calls": [{{"name": "a", "args": {arguments}}}]}}"#
    ));
    assert_eq!(
        chat.entries[0].message.tool_calls[0].arguments,
        r#"{"z":[1.5,100.0,{},[]],"a":"é/\n","b":null}"#
    );
}
