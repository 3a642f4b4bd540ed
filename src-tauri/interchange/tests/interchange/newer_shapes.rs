//! What sources keep outside a message's text, or write into it.

use serde_json::{Value, json};
use throughline_context::ChatRecord;

use crate::fixtures::{self, node, pi_entry, with};
use crate::harness::{branch, chat, entry_ids, folder, import_path, lines};

fn chatgpt(nodes: Value, leaf: &str) -> ChatRecord {
    chat(json!({"id": "c", "mapping": nodes, "current_node": leaf}).to_string())
}

fn plain_reply(text: &str) -> ChatRecord {
    chat(
        json!([{"role": "user", "content": "<think>Mine.</think>"}, {"role": "assistant", "content": text}])
            .to_string(),
    )
}

fn jan_line(id: u64, role: &str, text: &str, metadata: Value) -> Value {
    json!({"id": id.to_string(), "thread_id": "t", "role": role, "created_at": 1_700_000_000 + id,
           "content": [{"type": "text", "text": {"value": text}}], "metadata": metadata})
}

#[test]
fn jan_follows_its_active_children_under_the_ids_of_a_plain_row() {
    let mut records = vec![
        jan_line(1, "user", "A trip?", json!({"parentId": null, "activeChildId": "2"})),
        jan_line(2, "assistant", "Oslo.", json!({"parentId": "1", "activeChildId": "gone"})),
        jan_line(3, "assistant", "Rome.", json!({"parentId": "1"})),
        jan_line(4, "user", "By air?", json!({"parentId": "2"})),
        jan_line(5, "user", "By rail?", json!({"parentId": "2"})),
        jan_line(6, "assistant", "Yes.", json!({"parentId": null})),
        jan_line(7, "user", "Good.", json!({"parentId": "5"})),
    ];
    let branched = chat(lines(&records));
    let active = ["User: A trip?", "Assistant: Oslo.", "User: By rail?", "Assistant: Yes.", "User: Good."];
    assert_eq!(branch(&branched), active);
    assert_eq!(branched.corrections.entries.len(), 7);
    let unlinked: Vec<Value> =
        records.iter().map(|line| with(line.clone(), json!({"metadata": {}}))).collect();
    assert_eq!(entry_ids(&chat(lines(&unlinked))), entry_ids(&branched));

    records.push(jan_line(8, "user", "A walk?", json!({"parentId": null})));
    let messages = lines(&records);
    assert_eq!(branch(&chat(&messages)), ["User: A walk?"]);
    let thread = br#"{"id": "t", "metadata": {"activeRootId": "1"}}"#;
    let folder = folder(&[("thread.json", thread), ("messages.jsonl", messages.as_bytes())]);
    assert_eq!(branch(&import_path(folder.path()).chats[0]), active);
}

#[test]
fn files_listed_in_a_prompt_become_attachments() {
    let listed = "Compare.\n\n[ATTACHED_FILES]\n- file_id: 1, name: a, b.pdf, type: pdf, size: 9\n- file_id: 2, name: c.txt\n[/ATTACHED_FILES]";
    let contents = json!({"inline_file_contents": [{"name": "c.txt", "content": "Nine."}]});
    let jan = chat(lines(&[jan_line(1, "user", listed, contents)]));
    assert_eq!(branch(&jan), ["User: Compare.[c.txt][a, b.pdf]"]);
    assert_eq!(
        (jan.entries[0].message.attachments[0].text(), &jan.corrections.entries[..]),
        (Some("Nine."), &[0][..])
    );

    let asked = "\n# Files mentioned by the user:\n\n## plan.md: /notes/plan.md\n\n## My request for Codex:\nRead it.\n";
    let codex = json!({"type": "event_msg", "payload": {"type": "user_message", "message": asked}});
    assert_eq!(branch(&chat(lines(&[codex]))), ["User: Read it.[plan.md]"]);

    let pi = chat(lines(&[pi_entry(
        "1",
        None,
        "user",
        json!("<file name=\"/notes/a.txt\">\nNine.\n</file>\nRead it."),
    )]));
    assert_eq!(branch(&pi), ["User: Read it.[a.txt]"]);
    assert_eq!(pi.entries[0].message.attachments[0].text(), Some("Nine."));
}

#[test]
fn a_research_report_is_a_reply_once_wherever_its_state_is_kept() {
    let cite = "\u{E200}cite\u{E202}turn1\u{E201}";
    let state = json!({"report_message": {"content": {"parts": [format!("Nine years.{cite}")]},
        "metadata": {"content_references": [{"matched_text": cite, "alt": "([A](https://example.com))"}]}}});
    let carriers = [
        ("tool", json!([]), json!({"chatgpt_sdk": {"widget_state": state.to_string()}})),
        ("assistant", json!([""]), json!({"chatgpt_sdk": {"widget_state": state}})),
        ("system", json!([]), json!({"venus_widget_state": state})),
        ("tool", json!([format!("The latest state of the widget is: {state}")]), json!({})),
    ];
    for (role, parts, metadata) in carriers {
        let carrier = |parent| node(parent, role, parts.clone(), json!({"metadata": metadata}));
        let (ask, thank) = (
            node("", "user", json!(["Research."]), json!({})),
            node("c", "user", json!(["Thanks."]), json!({})),
        );
        let chat = chatgpt(json!({"a": ask, "b": carrier("a"), "c": carrier("b"), "d": thank}), "d");
        assert_eq!(
            branch(&chat),
            ["User: Research.", "Assistant: Nine years. ([A](https://example.com))", "User: Thanks."]
        );
        assert_eq!(chat.corrections.entries, [1]);
    }
}

#[test]
fn chatgpts_blocks_and_dead_links_leave_their_words() {
    let cases = [
        (
            "Here:\n:::writing{variant=\"email\" subject=\"A {b}\"}\nDear Sir,\n:::\nOr:\n:::writing{id=\"2\"}\nHi",
            "Here:\n**A {b}**\n\nDear Sir,\nOr:\nHi",
        ),
        (":::writing{id=\"1\"}\r\nMorning.\r\n:::\r\n", "Morning."),
        (
            "Get [the sheet](sandbox:/mnt/data/my%20costs(1).xlsx). :contentReference[oaicite:0]{index=0}",
            "Get the sheet.[my costs(1).xlsx]",
        ),
        (
            "```md\n:::writing{id=\"1\"}\nx\n:::\n```\n:::tip\ny\n:::",
            "```md\n:::writing{id=\"1\"}\nx\n:::\n```\n:::tip\ny\n:::",
        ),
    ];
    for (written, shown) in cases {
        let chat = chatgpt(json!({"a": node("", "assistant", json!([written]), json!({}))}), "a");
        assert_eq!(branch(&chat), [format!("Assistant: {shown}")]);
        assert_eq!(chat.corrections.entries.is_empty(), written == shown);
    }
}

#[test]
fn thoughts_leave_a_reply_and_talk_of_their_tags_does_not() {
    let cases = [
        ("<think>Hm.</think>\nYes.", "Hm.", "Yes."),
        ("<Thinking>\nHm.\n</Thinking>A.\n<think>So.</think>\n\nB.<|im_end|>", "Hm.\n\nSo.", "A.\nB."),
        ("Hm.\n</think>\n\nYes.", "Hm.", "Yes."),
        ("<think>Cut off", "Cut off", ""),
        ("[THINK]Hm.[/THINK]Yes.", "Hm.", "Yes."),
        (
            "<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>Yes.",
            "Hm.",
            "Yes.",
        ),
    ];
    for (written, reasoning, text) in cases {
        let chat = plain_reply(written);
        let reply = &chat.entries[1].message;
        assert_eq!((reply.reasoning.as_str(), reply.text.as_str()), (reasoning, text));
        assert_eq!(
            (chat.entries[0].message.text.as_str(), chat.corrections.entries),
            ("<think>Mine.</think>", vec![1])
        );
    }
    for kept in [
        "Put it in <think>tags</think>.",
        "End with `</think>`.",
        "End with </think> always.",
        "```\n<think>x</think>\n```",
    ] {
        assert_eq!(plain_reply(kept).entries[1].message.text, kept);
    }
}

#[test]
fn taking_markup_out_changes_no_id() {
    let chat = plain_reply("<think>Hm.</think>\nYes.");
    // As the first release made them.
    assert_eq!(
        [&chat.source.id, &chat.entries[1].source_id],
        ["671d5ca1ae55ac33eb936b1af6ea0a14", "c22a32054bbb05461b25d7fb4242d4af"]
    );
}

#[test]
fn what_claude_makes_is_in_the_reply_and_other_calls_stay() {
    let used = |name: &str, input: Value| {
        [
            json!({"type": "tool_use", "name": name, "input": input}),
            json!({"type": "tool_result", "name": name, "content": name}),
        ]
    };
    let blocks = [
        used("create_file", json!({"path": "/out/a.py", "file_text": "x = 1"})),
        used("bash_tool", json!({})),
        used("str_replace", json!({"path": "/out/a.py", "old_str": "1", "new_str": "2"})),
        used("present_files", json!({"filepaths": ["/out/a.py", "/out/b.xlsx"]})),
    ];
    let export = json!({"uuid": "c", "chat_messages": [
        {"uuid": "1", "sender": "human", "text": "Make it."},
        {"uuid": "2", "sender": "assistant", "content": blocks.concat()}]});
    let written = chat(export.to_string());
    let reply = "Assistant: **a.py**\n\n```py\nx = 1\n```\n\n\n**a.py, changed passage**\n\n```diff\n- 1\n+ 2\n```[b.xlsx]";
    assert_eq!(branch(&written), ["User: Make it.", "Assistant: <bash_tool {}>", "Tool: bash_tool", reply]);

    // Without their input they stay calls, which is how an earlier import stored them.
    let as_calls = chat(export.to_string().replace("\"input\"", "\"other\""));
    let (before, after) = (entry_ids(&as_calls), entry_ids(&written));
    let gone: Vec<_> =
        written.corrections.written_out.iter().map(|(id, heir)| (id.as_str(), *heir)).collect();
    assert_eq!(gone.len(), before.difference(&after).count());
    assert!(gone.len() == 3 && gone.iter().all(|(id, heir)| before.contains(id) && *heir == 3));
}

#[test]
fn a_stray_leaf_gives_way_to_the_conversation() {
    let strays = [
        json!({"role": "assistant", "content": "Follow-ups", "timestamp": 1_800_000_000}),
        json!({"role": "user", "parentId": "gone", "content": "Lost", "timestamp": 1_800_000_000}),
    ];
    for (stray, named) in strays.iter().flat_map(|stray| [(stray, "stray"), (stray, "missing")]) {
        let mut export = fixtures::open_webui();
        export[0]["chat"]["history"]["messages"]["stray"] = stray.clone();
        export[0]["chat"]["history"]["currentId"] = json!(named);
        let chat = chat(export.to_string());
        assert_eq!(branch(&chat), ["User: How many?[image]", "Assistant: Four."]);
        assert_eq!(chat.entries[chat.corrections.stray_leaf.unwrap()].source_id, "stray");
    }

    let said = |parent, role, text: &str| node(parent, role, json!([text]), json!({}));
    let nodes = json!({"root": {"parent": null}, "a": said("root", "user", "One"), "b": said("a", "assistant", "Two"),
        "empty": said("a", "assistant", ""), "edit": said("root", "user", "Uno")});
    assert_eq!(branch(&chatgpt(nodes.clone(), "empty")), ["User: One", "Assistant: Two"]);
    assert_eq!(branch(&chatgpt(nodes, "edit")), ["User: Uno"], "an edit that awaits its reply is no stray");
}
