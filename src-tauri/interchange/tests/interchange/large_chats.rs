//! Whatever we export, we import. The bounds are made small, so that the chats can be.

use std::io::Write;

use serde_json::{Value, json};
use throughline_context::{
    Attachment, AttachmentContent, ChatRecord, EntryRecord, Message, PinRecord, ProviderData,
};
use throughline_interchange::Bounds;
use throughline_interchange::ExportFormat::Json;

use crate::fixtures;
use crate::harness::{chat, exported, exported_within, import_bytes, import_bytes_within, lines, zipped};

const SMALL: Bounds = Bounds { record_bytes: 4000, record_values: 200, unpacked_bytes: 1000 };

fn ordinary() -> ChatRecord {
    chat(lines(&fixtures::pi()))
}

fn with_messages(messages: impl IntoIterator<Item = Message>) -> ChatRecord {
    let mut chat = ordinary();
    for message in messages {
        let source_id = format!("added {}", chat.entries.len());
        chat.entries.push(EntryRecord { source_id, parent: chat.leaf, message, ..EntryRecord::default() });
        chat.leaf = Some(chat.entries.len() - 1);
    }
    chat
}

fn with_provider_data(data: Value) -> ChatRecord {
    let provider_data = Some(ProviderData { bound_to: "model".into(), data });
    with_messages([Message { provider_data, ..Message::assistant("Signed.") }])
}

fn large_chats() -> Vec<ChatRecord> {
    let content = AttachmentContent::Document { text: "né 世界 ".repeat(3000), pages: vec![0, 4, 4] };
    let document = Attachment::new("a", "text/plain", None, content);
    let mut instructed = ordinary();
    instructed.options.instructions = Some("\"\\".repeat(5000));
    vec![
        with_messages(vec![Message::user("Again."); 100]),
        with_messages([Message { attachments: vec![document; 3], ..Message::user("Read these.") }]),
        with_messages([Message::user("\u{1}".repeat(3000)), Message::assistant("Odd.")]),
        with_provider_data(json!(vec![0; 500])),
        ChatRecord { pins: vec![PinRecord::Entry(0); 500], ..ordinary() },
        ChatRecord { checkpoints: vec![ordinary().checkpoints[0].clone(); 50], ..ordinary() },
        instructed,
    ]
}

/// One to a line, without the commas between them.
fn records(export: &str) -> Vec<&str> {
    let mut records: Vec<&str> = export.lines().skip(1).map(|line| line.trim_end_matches(',')).collect();
    records.pop();
    records
}

fn export_of(records: &[&str]) -> String {
    format!(r#"{{"format":"throughline","version":1,"records":[{}]}}"#, records.join(",\n"))
}

#[test]
fn a_large_chat_carries_on_in_records_that_keep_the_bounds() {
    for chat in large_chats() {
        let chats = [chat, ordinary()];
        let export = exported_within(SMALL, Json, &chats);
        assert!(records(&export).len() > 2);
        // Without their envelope, records are held to the bounds like any other JSON.
        for file in [export.clone(), records(&export).join("\n")] {
            let imported = import_bytes_within(SMALL, file);
            assert_eq!((&imported.chats[..], imported.skipped), (&chats[..], vec![]));
        }
    }
}

#[test]
fn a_chat_that_fits_is_one_record_with_the_same_fields_as_ever() {
    let export = exported_within(SMALL, Json, &[ordinary()]);
    let [record] = records(&export)[..] else { panic!("{export}") };
    let record: Value = serde_json::from_str(record).unwrap();
    let keys = |value: &Value| value.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ");
    assert_eq!(
        keys(&record),
        "source title created_at updated_at model options pinned archived entries leaf checkpoints pins files"
    );
    assert_eq!(keys(&record["entries"][0]), "id parent message created_at model ending excluded");
}

#[test]
fn a_large_chat_that_was_written_as_one_record_is_read() {
    let chats = large_chats();
    let export = exported(Json, &chats);
    assert_eq!(records(&export).len(), chats.len());
    let imported = import_bytes_within(SMALL, export);
    assert_eq!((imported.chats, imported.skipped), (chats, vec![]));
}

#[test]
fn any_missing_record_is_named_and_costs_no_other_chat() {
    for large in large_chats() {
        let export = exported_within(SMALL, Json, &[large.clone(), ordinary()]);
        let all = records(&export);
        for lost in 0..all.len() - 1 {
            let without_one = import_bytes(export_of(&[&all[..lost], &all[lost + 1..]].concat()));
            assert!(!without_one.skipped.is_empty(), "{}", all[lost]);
            let (last, rest) = without_one.chats.split_last().unwrap();
            assert_eq!(*last, ordinary());
            assert!(rest.iter().all(|start| large.entries.starts_with(&start.entries)));
            assert!(lost == 0 || !import_bytes(export_of(&all[..lost])).skipped.is_empty());
        }
    }
}

#[test]
fn the_start_of_a_chat_whose_rest_is_missing_is_kept() {
    let export = exported_within(SMALL, Json, &large_chats()[..1]);
    let imported = import_bytes(export_of(&records(&export)[..2]));
    let kept = imported.chats[0].entries.len();
    assert_eq!(imported.chats[0].leaf, Some(kept - 1));
    assert!(imported.skipped[0].starts_with("“The build”"));
    assert!(imported.skipped[0].contains(&format!("Only its first {kept} messages")));
}

#[test]
fn provider_data_may_be_as_deep_as_a_stored_message_can_hold() {
    let chats = [with_provider_data((0..125).fold(json!(0), |inner, _| json!([inner])))];
    assert_eq!(import_bytes(exported(Json, &chats)).chats, chats);
}

#[test]
fn provider_data_that_would_fill_memory_is_left_out_and_named() {
    let imported = import_bytes(exported(Json, &[with_provider_data(json!(vec![0; 300_000]))]));
    assert_eq!(imported.chats, [with_messages([Message::assistant("Signed.")])]);
    assert!(imported.skipped[0].contains("No text is missing"));
}

#[test]
fn our_export_imports_however_well_it_packs() {
    let chats = [with_messages([Message::user("a".repeat(3_000_000))])];
    let export = exported(Json, &chats);
    let packed = |text: &str| {
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
        gzip.write_all(text.as_bytes()).unwrap();
        [gzip.finish().unwrap(), zipped(&[("chats.json", text.as_bytes())])]
    };
    for file in packed(&export) {
        assert!(import_bytes_within(SMALL, file).chats == chats);
    }
    for file in packed(&export.replacen("throughline", "another", 1)) {
        assert!(import_bytes_within(SMALL, file).error().contains("more than 500 times its size"));
    }
}

#[test]
fn a_zip_in_the_method_that_windows_uses_for_large_files_is_read() {
    let chats = [ordinary()];
    let mut zip = zipped(&[("chats.json", exported(Json, &chats).as_bytes())]);
    // Deflate without its longest repeats is Deflate64 too, which is method 9.
    let entry = memchr::memmem::find(&zip, b"PK\x01\x02").unwrap();
    (zip[8], zip[entry + 10]) = (9, 9);
    assert_eq!(import_bytes(zip).chats, chats);
}
