//! Whatever is done to an export, nothing panics and every chat that comes out is sound.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};
use throughline_interchange::{ExportFormat, read_attachment};

use crate::harness::{assert_well_formed, chat, exported, import_bytes, lines, seeded, zipped};
use crate::{fixtures, office_maker, pdfs};

fn check(bytes: &[u8]) {
    let mut chats = import_bytes(bytes).chats;
    chats.iter().for_each(assert_well_formed);
    // These are about earlier imports, and no part of the chat.
    chats.iter_mut().for_each(|chat| chat.corrections = Default::default());
    if !chats.is_empty() {
        assert_eq!(import_bytes(exported(ExportFormat::Json, &chats)).chats, chats);
    }
}

/// The JSON pointer of every value.
fn pointers(value: &Value, above: &str, all: &mut Vec<String>) {
    let fields = value.as_object().into_iter().flatten().map(|(key, child)| (key.clone(), child));
    let items =
        value.as_array().into_iter().flatten().enumerate().map(|(index, child)| (index.to_string(), child));
    for (step, child) in fields.chain(items) {
        all.push(format!("{above}/{step}"));
        pointers(child, &format!("{above}/{step}"), all);
    }
}

/// Copies values over each other, which makes loops, repeated ids and swapped roles, or puts odd ones in.
fn with_values_changed(text: &str, changes: &[(Index, Index, bool)]) -> String {
    let odd =
        [json!(null), json!(""), json!(-1), json!(1e300), json!(u64::MAX), json!(2), json!([]), json!({})];
    let mut records: Value =
        serde_json::Deserializer::from_str(text).into_iter::<Value>().flatten().collect();
    for (target, source, is_copy) in changes {
        let mut all = Vec::new();
        pointers(&records, "", &mut all);
        let new =
            if *is_copy { records.pointer(source.get::<String>(&all)).unwrap() } else { source.get(&odd) };
        let new = new.clone();
        *records.pointer_mut(target.get::<String>(&all)).unwrap() = new;
    }
    lines(records.as_array().unwrap())
}

fn with_bytes_changed(files: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![select(&b"{}[]\",:\\\n0"[..]), any::<u8>()];
    let changes = prop::collection::vec((any::<Index>(), 0..3_usize, prop::option::of(byte)), 1..4);
    (select(files), changes).prop_map(|(mut bytes, changes)| {
        for (at, removed, inserted) in changes {
            let at = at.index(bytes.len() - removed);
            bytes.splice(at..at + removed, inserted);
        }
        bytes
    })
}

fn exports_as_bytes() -> Vec<Vec<u8>> {
    let texts = fixtures::all();
    let zip = zipped(&[("a", texts[0].as_bytes())]);
    texts.into_iter().map(String::into_bytes).chain([zip]).collect()
}

fn own_export() -> String {
    exported(ExportFormat::Json, &[chat(lines(&fixtures::pi())), chat(fixtures::openai().to_string())])
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn changed_values(text in select(fixtures::all()), changes in prop::collection::vec(any::<(Index, Index, bool)>(), 1..6)) {
        check(with_values_changed(&text, &changes).as_bytes());
    }

    #[test]
    fn changed_bytes(bytes in with_bytes_changed(exports_as_bytes())) {
        check(&bytes);
    }

    #[test]
    fn what_passes_as_our_export_can_be_drawn(text in Just(own_export()), change in any::<(Index, Index, bool)>()) {
        let chats = import_bytes(with_values_changed(&text, &[change])).chats;
        prop_assert_eq!(exported(ExportFormat::Html, &chats).matches("<article>").count(), chats.len());
    }

    #[test]
    fn changed_attachments(
        bytes in with_bytes_changed(vec![crate::pdf_maker::pdf(&[pdfs::HELLO]), office_maker::docx("<w:p><w:r><w:t>Hi</w:t></w:r></w:p>"), fixtures::png(4, 4)])
    ) {
        if let Ok((attachment, blob)) = read_attachment("file", bytes.clone()) {
            prop_assert_eq!((attachment.blob, blob.bytes), (Some(blob.hash), bytes));
        }
    }
}
