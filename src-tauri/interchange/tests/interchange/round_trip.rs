//! Our JSON export gives back exactly what went in, and is checked on the way.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::{collection, option};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use throughline_context::recall::Passage;
use throughline_context::{
    Attachment, AttachmentContent, Blob, ChatOptions, ChatRecord, CheckpointKind, CheckpointRecord,
    CitationRecord, Coverage, Ending, EntryRecord, Epoch, Message, MessageState, PinRecord, ProviderData,
    Source, Thinking, Ties, ToolCall, Walls, Writing, facts,
};
use throughline_interchange::{Bounds, ExportFormat};

use crate::fixtures;
use crate::harness::{chat, exported, exported_within, import_bytes, lines, seeded};

fn text() -> impl Strategy<Value = String> {
    let awkward = ["", " \r\n", "\\ud83d", "\"records\":[", "]}\0\u{FEFF}"].map(String::from).to_vec();
    prop_oneof![any::<String>(), select(awkward)]
}

fn attachment() -> impl Strategy<Value = (Attachment, Option<Blob>)> {
    let content = prop_oneof![
        text().prop_map(|text| AttachmentContent::Document { text, pages: Vec::new() }),
        text().prop_map(|text| AttachmentContent::Document { pages: vec![0, text.len() as u32], text }),
        any::<(u32, u32)>().prop_map(|(width, height)| AttachmentContent::Image { width, height }),
        Just(AttachmentContent::Absent),
    ];
    (text(), text(), content, any::<Option<Vec<u8>>>()).prop_map(|(name, media_type, content, bytes)| {
        let blob = bytes.map(|bytes| Blob { hash: format!("{:x}", Sha256::digest(&bytes)), bytes });
        (Attachment::new(&name, &media_type, blob.as_ref().map(|blob| blob.hash.clone()), content), blob)
    })
}

prop_compose! {
    fn entry()(
        (kind, words, other) in (0..4, text(), text()),
        attachment in option::weighted(0.3, attachment()),
        ending in select(vec![Ending::Complete, Ending::Stopped, Ending::CutOff, Ending::Interrupted]),
        (created_at, model, excluded, parent) in any::<(Option<i64>, Option<String>, bool, Index)>(),
        cited in collection::vec((text(), any::<Option<(u32, u32, u32)>>()), 0..2),
    ) -> (EntryRecord, Index, Option<Blob>) {
        let call = ToolCall { id: "call".into(), name: "recall".into(), arguments: other.clone() };
        let data = ProviderData { bound_to: other.clone(), data: json!([{"signature": other, "n": 0.5}, null]) };
        let mut message = match kind {
            0 => Message::user(words),
            1 => Message { reasoning: other, provider_data: Some(data), ..Message::assistant(words) },
            2 => Message { tool_calls: vec![call], ..Message::assistant(words) },
            _ => Message::tool_result(&call, words),
        };
        let (attachment, blob) = attachment.unzip();
        message.attachments.extend(attachment);
        let citations = cited.into_iter().map(|(entry, passage)| {
            CitationRecord { entry, chat: None, passage: passage.map(|(source, start, end)| Passage { source, start, end }) }
        }).collect();
        let entry = EntryRecord { message, created_at, model, ending, excluded, citations, ..EntryRecord::default() };
        (entry, parent, blob.flatten())
    }
}

fn checkpoint(chat: &ChatRecord, anchor: usize, summary: String, figure: u32) -> CheckpointRecord {
    let cut = std::iter::successors(Some(anchor), |&index| chat.entries[index].parent).count() as u32;
    let coverage = Coverage::default()
        .extended(figure % cut, MessageState::Released)
        .extended(cut, MessageState::Summarized);
    let epoch = Epoch {
        earlier: vec![cut - 1],
        question: Some(summary.clone()),
        passes: figure,
        window: figure / 2,
        cut_off: figure.is_multiple_of(2),
        ..Epoch::new(CheckpointKind::Manual, summary, coverage)
    };
    CheckpointRecord {
        anchor,
        created_at: Some(figure.into()),
        epoch,
        edited: figure.is_multiple_of(2),
        provisional: figure.is_multiple_of(3),
        reach: figure.is_multiple_of(5).then_some(anchor),
    }
}

prop_compose! {
    fn record()(
        (format, id, title, instructions) in (text(), ".+", text(), option::of(text())),
        (created_at, updated_at, model) in any::<(Option<i64>, Option<i64>, Option<String>)>(),
        (recall, memory_limit, memory_limit_declined, leaf) in any::<(bool, Option<u32>, bool, Index)>(),
        entries in collection::vec(entry(), 0..8),
        marks in collection::vec((any::<Index>(), text(), any::<u32>()), 0..3),
    ) -> ChatRecord {
        let (thinking, writing) = if recall { (Thinking::Most, Writing::Precise) } else { Default::default() };
        let options = ChatOptions { instructions, adds_instructions: !recall, recall, memory_limit, memory_limit_declined, thinking, writing };
        let leaf = (!entries.is_empty()).then(|| leaf.index(entries.len()));
        let other = model.clone().map(|id| Source { format: format.clone(), id });
        let walls = Walls { private: recall, across_chats: memory_limit.map(|limit| limit % 2 == 0), ..Walls::default() };
        let ties = Ties { project: other.clone(), continues: other, walls, ..Ties::default() };
        let mut chat = ChatRecord {
            source: Source { format, id }, title, created_at, updated_at, model, options, leaf,
            pinned: recall, archived: memory_limit_declined, ties, ..ChatRecord::default()
        };
        for (index, (entry, parent, blob)) in entries.into_iter().enumerate() {
            let parent = parent.index(index + 1).checked_sub(1);
            chat.entries.push(EntryRecord { source_id: index.to_string(), parent, ..entry });
            chat.blobs.extend(blob);
        }
        for (place, words, figure) in marks {
            chat.pins.push(PinRecord::Note(words.clone()));
            if leaf.is_some() {
                let anchor = place.index(chat.entries.len());
                chat.pins.push(PinRecord::Entry(anchor));
                chat.facts.push(facts::Statement {
                    entry: Some(anchor), position: figure, start: figure / 2, kind: facts::FactKind::Detail, sure: recall,
                    text: words.clone(), wording: chat.model.clone(), replaces: chat.facts.len().checked_sub(1), said_at: created_at,
                });
                chat.checkpoints.push(checkpoint(&chat, anchor, words, figure));
            }
        }
        chat
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_chats_come_back_exactly(chats in collection::vec(record(), 1..4), record_bytes in 100..8000_u64) {
        let bounds = Bounds { record_bytes, ..Bounds::STATED };
        let imported = import_bytes(exported_within(bounds, ExportFormat::Json, &chats));
        prop_assert_eq!((imported.chats, imported.skipped), (chats, vec![]));
    }
}

fn export_with(pointer: &str, value: Value) -> String {
    let chats = [chat(lines(&fixtures::pi())), chat(fixtures::openai().to_string())];
    let mut export: Value = serde_json::from_str(&exported(ExportFormat::Json, &chats)).unwrap();
    *export.pointer_mut(pointer).unwrap() = value;
    format!("{export:#}")
}

#[test]
fn a_newer_format_is_refused_whatever_its_shape() {
    for export in
        [export_with("/version", json!(2)), json!({"format": "throughline", "version": 2}).to_string()]
    {
        assert!(import_bytes(export).error().contains("format 2, from a newer Throughline"));
    }
}

#[test]
fn a_chat_that_breaks_a_rule_is_named_and_the_next_is_read() {
    let cases = [
        ("leaf", json!(99), "last message is missing"),
        ("entries/1/parent", json!(1), "before its parent"),
        ("entries/1/id", json!("1"), "the same id"),
        ("checkpoints/0/anchor", json!(0), "out of place"),
        ("checkpoints/0/anchor", json!(99), "out of place"),
        ("checkpoints/0/epoch/coverage/0/start", json!(1), "do not adjoin"),
        ("checkpoints/0/epoch/earlier", json!([3]), "does not cover"),
        ("pins", json!([{"entry": 99}]), "pinned message is missing"),
        ("pins", json!(5), "summaries or pins is missing"),
        (
            "entries/0/message",
            json!({"attachments": [{"name": "a", "media_type": "", "content": {"kind": "document", "text": "é", "pages": [1]}}]}),
            "pages are out of place",
        ),
        (
            "entries/0/message",
            json!({"attachments": [{"name": "a", "media_type": "", "content": {"kind": "document", "text": "a"},
                "layout": {"tables": [{"start": 0, "end": 2, "rows": 1}]}}]}),
            "tables or pages are out of place",
        ),
    ];
    for (field, value, fault) in cases {
        let imported = import_bytes(export_with(&format!("/records/0/{field}"), value));
        assert_eq!(imported.chats.len(), 1);
        assert!(
            imported.skipped[0].starts_with("“The build”") && imported.skipped[0].contains(fault),
            "{field}"
        );
    }
}

#[test]
fn a_file_that_does_not_match_its_hash_is_left_out_of_its_chat() {
    let imported = import_bytes(export_with("/records/1/base64", json!("AAAA")));
    assert!(imported.skipped[0].contains("does not match its hash"));
    assert_eq!((imported.chats[1].entries.len(), imported.chats[1].blobs.len()), (7, 0));
}
