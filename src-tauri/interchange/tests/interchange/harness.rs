use std::collections::HashSet;
use std::io::{Cursor, Write};
use std::ops::ControlFlow;
use std::path::Path;

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use throughline_context::{ChatRecord, Role};
use throughline_interchange::{
    Bounds, Export, ExportFormat, ExportLabels, Found, ImportError, import_within,
};

pub struct Imported {
    pub chats: Vec<ChatRecord>,
    /// Each as `what: why`.
    pub skipped: Vec<String>,
    pub result: Result<(), ImportError>,
}

impl Imported {
    pub fn error(&self) -> String {
        self.result.as_ref().unwrap_err().to_string()
    }
}

pub fn import_path(path: &Path) -> Imported {
    import_path_within(Bounds::STATED, path)
}

fn import_path_within(bounds: Bounds, path: &Path) -> Imported {
    let (mut chats, mut skipped) = (Vec::new(), Vec::new());
    let result = import_within(bounds, path, &mut |found| {
        match found {
            Found::Chat(chat) => chats.push(chat),
            Found::Skipped { what, why } => skipped.push(format!("{what}: {why}")),
            Found::Progress { done_bytes, total_bytes } => assert!(done_bytes <= total_bytes),
        }
        ControlFlow::Continue(())
    });
    assert_eq!(result.is_ok(), !chats.is_empty());
    Imported { chats, skipped, result }
}

pub fn folder(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

pub fn import_bytes(bytes: impl AsRef<[u8]>) -> Imported {
    import_bytes_within(Bounds::STATED, bytes)
}

pub fn import_bytes_within(bounds: Bounds, bytes: impl AsRef<[u8]>) -> Imported {
    import_path_within(bounds, &folder(&[("file", bytes.as_ref())]).path().join("file"))
}

/// The one chat of a file in which nothing is skipped.
#[track_caller]
pub fn chat(bytes: impl AsRef<[u8]>) -> ChatRecord {
    let mut imported = import_bytes(bytes);
    assert_eq!((imported.chats.len(), &imported.skipped[..]), (1, &[][..]), "{:?}", imported.result);
    assert_well_formed(&imported.chats[0]);
    imported.chats.remove(0)
}

pub fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

/// The active branch, one short line to an entry.
pub fn branch(chat: &ChatRecord) -> Vec<String> {
    let line = |index: usize| {
        let message = &chat.entries[index].message;
        let calls = message.tool_calls.iter().map(|call| format!("<{} {}>", call.name, call.arguments));
        let files = message.attachments.iter().map(|file| format!("[{}]", file.name));
        format!("{:?}: {}{}", message.role, message.text, calls.chain(files).collect::<String>())
    };
    chat.active_branch().into_iter().map(line).collect()
}

/// Each checkpoint's cut and summary.
pub fn summaries(chat: &ChatRecord) -> Vec<(u32, &str)> {
    chat.checkpoints.iter().map(|saved| (saved.epoch.coverage.cut(), saved.epoch.summary.as_str())).collect()
}

pub fn entry_ids(chat: &ChatRecord) -> HashSet<&str> {
    chat.entries.iter().map(|entry| entry.source_id.as_str()).collect()
}

#[track_caller]
pub fn assert_well_formed(chat: &ChatRecord) {
    assert!(!chat.source.id.is_empty() && chat.leaf.is_some());
    assert_eq!(entry_ids(chat).len(), chat.entries.len(), "ids repeat");
    let mut depths = Vec::new();
    for entry in &chat.entries {
        depths.push(entry.parent.map_or(0, |parent| depths[parent] + 1));
        let message = &entry.message;
        let has_words = !message.text.is_empty() || !message.reasoning.is_empty();
        assert!(has_words || !message.tool_calls.is_empty() || !message.attachments.is_empty());
        assert!(message.tool_calls.is_empty() || message.role == Role::Assistant);
        assert_eq!(message.answers.is_some(), message.role == Role::Tool);
        if let Some(answer) = &message.answers {
            let above = std::iter::successors(entry.parent, |&index| chat.entries[index].parent);
            let caller =
                above.map(|index| &chat.entries[index].message).find(|above| above.role != Role::Tool);
            assert!(caller.unwrap().tool_calls.iter().any(|call| call.id == answer.call_id));
        }
        for hash in message.attachments.iter().filter_map(|file| file.blob.as_ref()) {
            assert!(chat.blobs.iter().any(|blob| blob.hash == *hash));
        }
    }
    for checkpoint in &chat.checkpoints {
        assert_eq!(depths[checkpoint.anchor] + 1, checkpoint.epoch.coverage.cut());
    }
}

pub fn exported(format: ExportFormat, chats: &[ChatRecord]) -> String {
    exported_within(Bounds::STATED, format, chats)
}

pub fn exported_within(bounds: Bounds, format: ExportFormat, chats: &[ChatRecord]) -> String {
    let mut bytes = Vec::new();
    let mut export = Export::start(format, ExportLabels::default(), &mut bytes).unwrap().within(bounds);
    chats.iter().for_each(|chat| export.add(chat).unwrap());
    export.finish().unwrap();
    String::from_utf8(bytes).unwrap()
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Makes the directory of a zip state another unpacked size for its first file.
pub fn with_stated_size(mut zip: Vec<u8>, size: u32) -> Vec<u8> {
    let entry = memchr::memmem::find(&zip, b"PK\x01\x02").unwrap();
    zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
    zip
}

/// Deflate blocks that unpack to this many megabytes of `byte`, made without compressing them all.
pub fn deflated_run(byte: u8, megabytes: usize) -> Vec<u8> {
    let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(&vec![byte; 1 << 20]).unwrap();
    encoder.flush().unwrap();
    encoder.get_ref().repeat(megabytes)
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
