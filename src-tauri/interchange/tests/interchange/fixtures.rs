//! One small export of each source, with the traps that the real ones have.

use std::io::Cursor;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use crate::harness::lines;
use crate::more_fixtures::{deepseek, gemini, grok, librechat};

pub fn all() -> Vec<String> {
    let logs = [jan(), claude_code(), codex(), pi()].map(|records| lines(&records));
    let documents = [
        chatgpt(),
        claude_ai(),
        open_webui(),
        lm_studio(),
        openai(),
        gemini(),
        grok(),
        deepseek(),
        librechat(),
    ];
    documents.iter().map(|document| format!("{document:#}")).chain(logs).collect()
}

pub fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::RgbImage::new(width, height).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn png_address() -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png(3, 2)))
}

pub fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

pub fn node(parent: &str, role: &str, parts: Value, more: Value) -> Value {
    let message = json!({"author": {"role": role}, "content": {"content_type": "text", "parts": parts}});
    json!({"parent": parent, "message": with(message, more)})
}

pub fn chatgpt() -> Value {
    let context = json!({"content_type": "user_editable_context", "user_instructions": "Use metric units."});
    let thoughts = json!({"content_type": "thoughts", "thoughts": [{"content": "Frost matters."}]});
    let hidden = json!({"metadata": {"is_visually_hidden_from_conversation": true}});
    json!([{
        "id": "garden", "title": "Tomatoes", "create_time": 1_700_000_000.5, "update_time": 1_700_000_900,
        "default_model_slug": "gpt-4o", "current_node": "reply",
        "mapping": {
            "again": node("ask", "assistant", json!(["In June."]), json!({"create_time": 1_700_000_800})),
            "root": {"message": null, "parent": null},
            "context": node("root", "user", Value::Null, json!({"content": context})),
            "nudge": node("context", "user", json!(["Sent by the app"]), hidden),
            "ask": node("nudge", "user", json!(["When do I plant?"]), json!({"create_time": 1_700_000_001})),
            "think": node("ask", "assistant", Value::Null, json!({"content": thoughts, "create_time": 1_700_000_002})),
            "call": node("think", "assistant", json!(["search(frost)"]), json!({"recipient": "web"})),
            "page": node("call", "tool", json!(["Last frost: May"]), json!({})),
            "reply": node("page", "assistant", json!(["In May."]), json!({"metadata": {"model_slug": "o3"}})),
        },
    }])
}

pub fn claude_ai() -> Value {
    let root = "00000000-0000-4000-8000-000000000000";
    let artifact =
        json!({"title": "Loop", "type": "application/vnd.ant.code", "language": "sh", "content": "ls"});
    json!([{
        "uuid": "lease", "name": "The lease", "created_at": "2025-03-01T10:00:00.250000Z",
        "current_leaf_message_uuid": "b",
        "chat_messages": [
            {"uuid": "a", "parent_message_uuid": root, "sender": "human", "text": "", "content": [],
             "attachments": [{"file_name": "lease.pdf", "extracted_content": "Rent is 900."}],
             "files": [{"file_name": "lease.pdf"}, {"file_name": "door.jpg"}]},
            {"uuid": "b", "parent_message_uuid": "a", "sender": "assistant", "text": "unused", "content": [
                {"type": "thinking", "thinking": "Look it up."},
                {"type": "tool_use", "name": "web_search", "input": {"q": "rent"}},
                {"type": "tool_result", "name": "web_search", "content": [{"type": "text", "text": "Mean: 850"}]},
                {"type": "text", "text": " A fair rent."},
                {"type": "tool_use", "name": "artifacts", "input": artifact},
                {"type": "tool_result", "name": "artifacts", "content": [{"type": "text", "text": "OK"}]},
                {"type": "not_invented_yet", "text": "internal"}]},
            {"uuid": "c", "parent_message_uuid": "a", "sender": "assistant", "text": "A second try."},
        ],
    }])
}

pub fn open_webui() -> Value {
    let reply = "<details type=\"reasoning\" done=\"true\">\n<summary>Thought</summary>\n&gt; Count them.\n</details>\n\
        <details type=\"tool_calls\" id=\"c1\" name=\"count\" arguments=\"&quot;{}&quot;\" result=\"&quot;3 &gt; 2&quot;\">\n\
        <summary>Tool Executed</summary>\n</details>\nThree.";
    json!([{"id": "birds", "title": "Birds", "created_at": 1_700_000_000, "chat": {
        "params": {"system": "Be brief."},
        "history": {"currentId": "2", "messages": {
            "1": {"parentId": null, "role": "user", "content": "How many?", "files": [{"type": "image", "url": png_address()}]},
            "2": {"parentId": "1", "role": "assistant", "content": reply, "model": "qwen3"},
            "3": {"parentId": "1", "role": "assistant", "content": "Four."},
        }},
    }}])
}

pub fn lm_studio() -> Value {
    let text = |text: &str| json!([{"type": "text", "text": text}]);
    let said =
        |words: &str| json!({"versions": [{"type": "singleStep", "role": "user", "content": text(words)}]});
    let reply = |words: &str| {
        json!({"type": "multiStep", "role": "assistant", "senderInfo": {"senderName": "gemma"}, "steps": [
            {"type": "contentBlock", "style": {"type": "thinking"}, "content": text("Hmm.")},
            {"type": "contentBlock", "content": text(words)},
            {"type": "debugInfoBlock", "content": text("debug")}]})
    };
    json!({"name": null, "createdAt": 1_700_000_000_123_u64, "systemPrompt": "Rhyme.", "messages": [
        said("A word?"),
        {"versions": [reply("Cat."), reply("Hat.")], "currentlySelected": 0},
        said("Another?"),
        {"versions": [reply("Bat."), reply("Mat.")], "currentlySelected": 9},
    ]})
}

pub fn jan() -> Vec<Value> {
    let text = |text: &str| json!({"type": "text", "text": {"value": text}});
    let call = json!({"type": "tool_call", "tool_call_id": "t", "tool_name": "clock", "input": {}, "output": {"hour": 9}});
    vec![
        json!({"id": "1", "thread_id": "t1", "role": "user", "content": [text("Time?")], "created_at": 1_700_000_000}),
        json!({"id": "2", "thread_id": "t1", "role": "assistant", "status": "stopped", "created": 1_700_000_005_000_u64,
               "content": [call, text("<think>Ask it.</think>Nine.")]}),
    ]
}

pub fn claude_code_line(id: &str, parent: Option<&str>, kind: &str, content: Value) -> Value {
    let message =
        json!({"id": format!("msg-{}", &id[..1]), "role": kind, "model": "claude", "content": content});
    json!({"type": kind, "uuid": id, "parentUuid": parent, "sessionId": "s", "message": message})
}

pub fn claude_code() -> Vec<Value> {
    let line = claude_code_line;
    let call = |id: &str| json!([{"type": "tool_use", "id": id, "name": "Read", "input": {"file": id}}]);
    let result =
        |id: &str| json!([{"type": "tool_result", "tool_use_id": id, "content": format!("{id} read")}]);
    vec![
        json!({"type": "file-history-snapshot", "messageId": "a"}),
        json!({"type": "summary", "summary": "Two files", "leafUuid": "e"}),
        line("0", None, "user", json!("<command-name>/clear</command-name>")),
        line("a", Some("0"), "user", json!("Read both.<system-reminder>Be careful.</system-reminder>")),
        line("b1", Some("a"), "assistant", json!([{"type": "thinking", "thinking": "In parallel."}])),
        line("b2", Some("b1"), "assistant", json!([{"type": "text", "text": "Reading."}])),
        line("b3", Some("b2"), "assistant", call("x")),
        line("b4", Some("b3"), "assistant", call("y")),
        line("c", Some("b4"), "user", result("y")),
        line("d", Some("b3"), "user", result("x")),
        line("e", Some("d"), "assistant", json!("Both read.")),
        with(line("f", Some("e"), "user", json!("Skill text")), json!({"isMeta": true})),
        json!({"type": "system", "subtype": "compact_boundary", "uuid": "g", "parentUuid": null, "logicalParentUuid": "f"}),
        with(line("h", Some("g"), "user", json!("They read two files.")), json!({"isCompactSummary": true})),
        line("e", Some("h"), "assistant", json!("Both read.")),
        line("i", Some("gone"), "user", json!("Thanks.")),
        line("j", Some("i"), "user", json!("[Request interrupted by user]")),
        with(line("k", None, "user", json!("A task for a sub-agent")), json!({"isSidechain": true})),
    ]
}

pub fn codex() -> Vec<Value> {
    let record =
        |kind: &str, payload| json!({"timestamp": "2026-01-02T03:04:05Z", "type": kind, "payload": payload});
    let item = |role: &str, text: &str| {
        record(
            "response_item",
            json!({"type": "message", "role": role, "content": [{"type": "input_text", "text": text}]}),
        )
    };
    let event = |kind: &str, text: &str| record("event_msg", json!({"type": kind, "message": text}));
    vec![
        record("session_meta", json!({"id": "own"})),
        record("session_meta", json!({"id": "forked-from"})),
        record("turn_context", json!({"model": "gpt-5"})),
        item("developer", "Sandbox rules"),
        item("user", "<environment_context>cwd</environment_context>"),
        item("user", "List it."),
        event("user_message", "List it."),
        record("response_item", json!({"type": "reasoning", "summary": [{"text": "Use ls."}]})),
        record(
            "response_item",
            json!({"type": "function_call", "call_id": "c", "name": "shell", "arguments": "ls"}),
        ),
        record("response_item", json!({"type": "function_call_output", "call_id": "c", "output": ""})),
        event("agent_message", "It is empty."),
        item("assistant", "It is empty."),
        record(
            "compacted",
            json!({"message": "", "replacement_history": [item("user", "List it.")["payload"]]}),
        ),
        event("user_message", "Delete it."),
        event("agent_message", "Deleted."),
        record("event_msg", json!({"type": "thread_rolled_back", "num_turns": 1})),
        event("user_message", "Keep it."),
    ]
}

pub fn pi_entry(id: &str, parent: Option<&str>, role: &str, content: Value) -> Value {
    json!({"type": "message", "id": id, "parentId": parent, "message": {"role": role, "content": content}})
}

pub fn pi() -> Vec<Value> {
    let result = json!({"role": "toolResult", "toolCallId": "t", "toolName": "bash", "content": [{"type": "text", "text": "ok"}]});
    vec![
        json!({"type": "session", "version": 3, "id": "p", "timestamp": "2026-01-01T00:00:00Z"}),
        pi_entry("1", None, "user", json!("Build it.")),
        pi_entry(
            "2",
            Some("1"),
            "assistant",
            json!([{"type": "toolCall", "id": "t", "name": "bash", "arguments": {}}]),
        ),
        json!({"type": "message", "id": "3", "parentId": "2", "message": result}),
        pi_entry("4", Some("3"), "user", json!("An abandoned turn.")),
        json!({"type": "model_change", "id": "5", "parentId": "3"}),
        pi_entry("6", Some("5"), "user", json!("Test it.")),
        pi_entry("7", Some("6"), "custom", json!("From an extension")),
        pi_entry("8", Some("7"), "assistant", json!("It passes.")),
        json!({"type": "compaction", "id": "9", "parentId": "8", "summary": "Built.", "firstKeptEntryId": "5"}),
        json!({"type": "session_info", "id": "10", "parentId": "9", "name": "The build"}),
    ]
}

pub fn openai() -> Value {
    let call =
        |id: &str| json!({"id": id, "type": "function", "function": {"name": "weather", "arguments": id}});
    json!([
        {"role": "system", "content": "Be kind."},
        {"role": "user", "content": [{"type": "text", "text": "Where is it warm?"},
                                     {"type": "image_url", "image_url": {"url": png_address()}},
                                     {"type": "image_url", "image_url": {"url": "https://example.com/map.png?x=1"}}]},
        {"role": "assistant", "content": null, "tool_calls": [call("north"), call("south")]},
        {"role": "tool", "tool_call_id": "south", "content": "30"},
        {"role": "tool", "tool_call_id": "north", "content": "2"},
        {"role": "tool", "tool_call_id": "never-called", "content": "stray"},
        {"role": "assistant", "function_call": {"name": "convert", "arguments": "30"}},
        {"role": "function", "name": "convert", "content": "86"},
        {"role": "assistant", "content": ""},
        {"role": "assistant", "content": "In the south, café weather. 🌞"},
    ])
}
