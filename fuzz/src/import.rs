//! Any file gives an error or sound chats, and those survive our own export.

use std::collections::HashSet;
use std::ops::ControlFlow;

use throughline_context::{ChatRecord, PinRecord};
use throughline_interchange::{Bounds, Export, ExportFormat, ExportLabels, Found};

pub fn check(bytes: &[u8]) -> bool {
    let chats = chats_in(bytes);
    for chat in &chats {
        assert_sound(chat);
        exported(chat, ExportFormat::Markdown, Bounds::STATED);
        exported(chat, ExportFormat::Html, Bounds::STATED);
        for bounds in [Bounds::STATED, Bounds { record_bytes: 1000, ..Bounds::STATED }] {
            let again = chats_in(&exported(chat, ExportFormat::Json, bounds));
            assert_eq!(again.len(), 1, "our own export was refused");
            assert_eq!((&again[0].entries, again[0].leaf), (&chat.entries, chat.leaf));
        }
    }
    !chats.is_empty()
}

fn chats_in(bytes: &[u8]) -> Vec<ChatRecord> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("export");
    std::fs::write(&path, bytes).unwrap();
    let mut chats = Vec::new();
    let outcome = throughline_interchange::import(&path, &mut |found| {
        if let Found::Chat(chat) = found {
            chats.push(chat);
        }
        ControlFlow::Continue(())
    });
    assert!(outcome.is_err() || !chats.is_empty(), "nothing was imported, and nothing said why");
    chats
}

/// What the store relies on.
fn assert_sound(chat: &ChatRecord) {
    let mut ids = HashSet::new();
    for (index, entry) in chat.entries.iter().enumerate() {
        assert!(entry.parent.is_none_or(|parent| parent < index), "a child comes before its parent");
        assert!(ids.insert(&entry.source_id), "two entries have the id {:?}", entry.source_id);
    }
    let pinned = chat.pins.iter().filter_map(|pin| match pin {
        PinRecord::Entry(index) => Some(*index),
        PinRecord::Note(_) => None,
    });
    let anchors = chat.checkpoints.iter().map(|checkpoint| checkpoint.anchor);
    let corrections = &chat.corrections;
    let heirs = corrections.written_out.iter().map(|(_, heir)| *heir);
    let corrected = corrections.entries.iter().copied().chain(heirs).chain(corrections.stray_leaf);
    assert!(pinned.chain(anchors).chain(corrected).chain(chat.leaf).all(|index| index < chat.entries.len()));
}

fn exported(chat: &ChatRecord, format: ExportFormat, bounds: Bounds) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut export = Export::start(format, ExportLabels::default(), &mut bytes).unwrap().within(bounds);
    export.add(chat).unwrap();
    export.finish().unwrap();
    bytes
}
