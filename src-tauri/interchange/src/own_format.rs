//! Throughline's JSON export, both ways. docs/import.md describes it; exports must open forever.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::{self, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};
use throughline_context::{
    Blob, ChatOptions, ChatRecord, CheckpointRecord, Ending, EntryRecord, Epoch, Message, PinRecord, Source,
    Timestamp,
};

use crate::attachment::blob_hash;

pub const NAME: &str = "throughline";
pub const VERSION: u64 = 1;
pub const CLOSING: &str = "\n]}\n";

pub fn opening() -> String {
    format!(r#"{{"format":"{NAME}","version":{VERSION},"records":["#)
}

/// Files are records of their own, just before their chat, so that no record grows with their number.
#[derive(Serialize, Deserialize)]
struct File<'a> {
    sha256: Cow<'a, str>,
    base64: String,
}

#[derive(Serialize, Deserialize)]
struct Chat<'a> {
    source: Cow<'a, Source>,
    title: Cow<'a, str>,
    created_at: Option<Timestamp>,
    updated_at: Option<Timestamp>,
    model: Option<String>,
    options: Cow<'a, ChatOptions>,
    #[serde(default)]
    pinned: bool,
    #[serde(default)]
    archived: bool,
    entries: Vec<Entry<'a>>,
    leaf: Option<usize>,
    checkpoints: Vec<Checkpoint<'a>>,
    pins: Vec<Pin>,
    /// The hashes of its files.
    files: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Entry<'a> {
    id: Cow<'a, str>,
    parent: Option<usize>,
    message: Cow<'a, Message>,
    created_at: Option<Timestamp>,
    model: Option<String>,
    ending: Ending,
    excluded: bool,
}

#[derive(Serialize, Deserialize)]
struct Checkpoint<'a> {
    anchor: usize,
    created_at: Option<Timestamp>,
    epoch: Cow<'a, Epoch>,
    #[serde(default)]
    edited: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    provisional: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Pin {
    Entry(usize),
    Note(String),
}

pub fn write(out: &mut impl Write, chat: &ChatRecord, is_first: bool) -> io::Result<()> {
    out.write_all(if is_first { b"\n" } else { b",\n" })?;
    for blob in &chat.blobs {
        let file = File { sha256: Cow::Borrowed(&blob.hash), base64: BASE64_STANDARD.encode(&blob.bytes) };
        serde_json::to_writer(&mut *out, &file)?;
        out.write_all(b",\n")?;
    }
    let entries = chat.entries.iter().map(|entry| Entry {
        id: Cow::Borrowed(&entry.source_id),
        parent: entry.parent,
        message: Cow::Borrowed(&entry.message),
        created_at: entry.created_at,
        model: entry.model.clone(),
        ending: entry.ending,
        excluded: entry.excluded,
    });
    let checkpoints = chat.checkpoints.iter().map(|checkpoint| Checkpoint {
        anchor: checkpoint.anchor,
        created_at: checkpoint.created_at,
        epoch: Cow::Borrowed(&checkpoint.epoch),
        edited: checkpoint.edited,
        provisional: checkpoint.provisional,
    });
    let pins = chat.pins.iter().map(|pin| match pin {
        PinRecord::Entry(index) => Pin::Entry(*index),
        PinRecord::Note(note) => Pin::Note(note.clone()),
    });
    let record = Chat {
        source: Cow::Borrowed(&chat.source),
        title: Cow::Borrowed(&chat.title),
        created_at: chat.created_at,
        updated_at: chat.updated_at,
        model: chat.model.clone(),
        options: Cow::Borrowed(&chat.options),
        pinned: chat.pinned,
        archived: chat.archived,
        entries: entries.collect(),
        leaf: chat.leaf,
        checkpoints: checkpoints.collect(),
        pins: pins.collect(),
        files: chat.blobs.iter().map(|blob| blob.hash.clone()).collect(),
    };
    Ok(serde_json::to_writer(out, &record)?)
}

/// The error is a sentence for the import report, here and in `read_chat`.
pub fn read_file(json: &str) -> Result<Blob, String> {
    let file: File = serde_json::from_str(json).map_err(damaged)?;
    let bytes = BASE64_STANDARD.decode(file.base64).map_err(damaged)?;
    if blob_hash(&bytes) != file.sha256 {
        return Err(damaged("an attached file does not match its hash"));
    }
    Ok(Blob { hash: file.sha256.into_owned(), bytes })
}

/// `blobs` are the files that were read since the previous chat.
pub fn read_chat(json: &str, mut blobs: Vec<Blob>) -> Result<ChatRecord, String> {
    let chat: Chat = serde_json::from_str(json).map_err(damaged)?;
    let wanted: HashSet<&String> = chat.files.iter().collect();
    blobs.retain(|blob| wanted.contains(&blob.hash));
    let entries = chat.entries.into_iter().map(|entry| EntryRecord {
        source_id: entry.id.into_owned(),
        parent: entry.parent,
        message: entry.message.into_owned(),
        created_at: entry.created_at,
        model: entry.model,
        ending: entry.ending,
        excluded: entry.excluded,
        citations: Vec::new(),
    });
    let checkpoints = chat.checkpoints.into_iter().map(|checkpoint| CheckpointRecord {
        anchor: checkpoint.anchor,
        created_at: checkpoint.created_at,
        epoch: checkpoint.epoch.into_owned(),
        edited: checkpoint.edited,
        provisional: checkpoint.provisional,
    });
    let pins = chat.pins.into_iter().map(|pin| match pin {
        Pin::Entry(index) => PinRecord::Entry(index),
        Pin::Note(note) => PinRecord::Note(note),
    });
    let record = ChatRecord {
        source: chat.source.into_owned(),
        title: chat.title.into_owned(),
        created_at: chat.created_at,
        updated_at: chat.updated_at,
        model: chat.model,
        options: chat.options.into_owned(),
        pinned: chat.pinned,
        archived: chat.archived,
        entries: entries.collect(),
        leaf: chat.leaf,
        checkpoints: checkpoints.collect(),
        pins: pins.collect(),
        blobs,
    };
    check(&record).map_err(damaged)?;
    Ok(record)
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("It is damaged: {cause}.")
}

fn check(chat: &ChatRecord) -> Result<(), &'static str> {
    let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
    require(!chat.source.id.is_empty(), "it has no id")?;

    let mut ids = HashSet::new();
    let mut depths: Vec<u32> = Vec::with_capacity(chat.entries.len());
    for entry in &chat.entries {
        require(ids.insert(&entry.source_id), "two messages have the same id")?;
        let mut hashes = entry.message.attachments.iter().filter_map(|attachment| attachment.blob.as_ref());
        let is_hash = |hash: &String| hash.len() == 64 && hash.bytes().all(|byte| byte.is_ascii_hexdigit());
        require(hashes.all(is_hash), "an attachment's hash is not a SHA-256")?;
        depths.push(match entry.parent {
            Some(parent) => depths.get(parent).ok_or("a message comes before its parent")? + 1,
            None => 0,
        });
    }
    require(chat.leaf.is_none_or(|leaf| leaf < depths.len()), "its last message is missing")?;

    for CheckpointRecord { anchor, epoch, .. } in &chat.checkpoints {
        let cut = epoch.coverage.cut();
        require(epoch.coverage.is_well_formed(), "a summary's ranges do not adjoin")?;
        require(depths.get(*anchor).is_some_and(|depth| depth + 1 == cut), "a summary is out of place")?;
        let in_order = epoch.earlier.iter().chain([&cut]).is_sorted_by(|above, below| above < below);
        require(in_order, "a summary keeps a message that it does not cover")?;
    }
    let is_missing = |pin: &PinRecord| matches!(pin, PinRecord::Entry(index) if *index >= depths.len());
    require(!chat.pins.iter().any(is_missing), "a pinned message is missing")
}
