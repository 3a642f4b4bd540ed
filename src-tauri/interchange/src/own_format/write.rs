//! A chat as one record or, where that would pass the bounds, as several.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use throughline_context::facts::Statement;
use throughline_context::{ChatRecord, Expansion, PinRecord};

use super::records::{Checkpoint, Continuation, Entry, File, Head, NAME, Piece, Pin, VERSION};
use crate::json::count_values;
use crate::limits::Bounds;

pub const CLOSING: &str = "\n]}\n";

pub fn opening() -> String {
    format!(r#"{{"format":"{NAME}","version":{VERSION},"records":["#)
}

pub fn write(out: &mut impl Write, chat: &ChatRecord, is_first: bool, bounds: Bounds) -> io::Result<()> {
    out.write_all(if is_first { b"\n" } else { b",\n" })?;
    for blob in &chat.blobs {
        let file = File { sha256: Cow::Borrowed(&blob.hash), base64: BASE64_STANDARD.encode(&blob.bytes) };
        serde_json::to_writer(&mut *out, &file)?;
        out.write_all(b",\n")?;
    }
    let mut packer = Packer::new(out, chat, bounds)?;
    for entry in &chat.entries {
        let entry = packer.make_room(&Entry {
            id: Cow::Borrowed(&entry.source_id),
            parent: entry.parent,
            message: &entry.message,
            created_at: entry.created_at,
            model: entry.model.clone(),
            ending: entry.ending,
            excluded: entry.excluded,
            citations: Cow::Borrowed(&entry.citations),
            chapters: Cow::Borrowed(&entry.chapters),
        })?;
        packer.record.entries.push(entry);
    }
    for checkpoint in &chat.checkpoints {
        let checkpoint = packer.make_room(&Checkpoint {
            anchor: checkpoint.anchor,
            created_at: checkpoint.created_at,
            epoch: Cow::Borrowed(&checkpoint.epoch),
            edited: checkpoint.edited,
            provisional: checkpoint.provisional,
            reach: checkpoint.reach,
        })?;
        packer.record.checkpoints.push(checkpoint);
    }
    for expansion in &chat.expansions {
        // With the name of the list, which a record has only where it is not empty.
        packer.make_room(&HashMap::from([("expansions", [expansion])]))?;
        packer.record.expansions.push(expansion);
    }
    for pin in &chat.pins {
        let pin = packer.make_room(&match pin {
            PinRecord::Entry(index) => Pin::Entry(*index),
            PinRecord::Note(note) => Pin::Note(note.clone()),
        })?;
        packer.record.pins.push(pin);
    }
    for fact in &chat.facts {
        packer.make_room(&HashMap::from([("facts", [fact])]))?;
        packer.record.facts.push(fact);
    }
    packer.write_record(false)
}

#[derive(Default, Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    head: Option<Head<'a>>,
    #[serde(flatten)]
    continuation: Option<Continuation<'a>>,
    entries: Vec<Box<RawValue>>,
    leaf: Option<usize>,
    checkpoints: Vec<Box<RawValue>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    expansions: Vec<&'a Expansion<usize, usize>>,
    pins: Vec<Box<RawValue>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    facts: Vec<&'a Statement<usize, usize>>,
    /// The hashes of the chat's files, in its first record.
    #[serde(skip_serializing_if = "Option::is_none")]
    files: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    continued: bool,
}

struct Packer<'a, W> {
    out: W,
    chat: &'a ChatRecord,
    bounds: Bounds,
    active_branch: Vec<usize>,
    record: Record<'a>,
    /// No less than the record takes.
    bytes: u64,
    values: u64,
    written_parts: u64,
    written_entries: usize,
}

impl<'a, W: Write> Packer<'a, W> {
    fn new(out: W, chat: &'a ChatRecord, bounds: Bounds) -> io::Result<Self> {
        let head = Head {
            source: Cow::Borrowed(&chat.source),
            title: Cow::Borrowed(&chat.title),
            created_at: chat.created_at,
            updated_at: chat.updated_at,
            model: chat.model.clone(),
            options: Cow::Borrowed(&chat.options),
            pinned: chat.pinned,
            archived: chat.archived,
            ties: chat.ties.clone(),
        };
        let files = chat.blobs.iter().map(|blob| blob.hash.as_str()).collect();
        let mut packer = Self {
            out,
            chat,
            bounds,
            active_branch: chat.active_branch(),
            record: Record::default(),
            bytes: 0,
            values: 0,
            written_parts: 0,
            written_entries: 0,
        };
        packer.begin(Record { head: Some(head), files: Some(files), ..Record::default() })?;
        Ok(packer)
    }

    fn begin(&mut self, record: Record<'a>) -> io::Result<()> {
        // Measured with the longest that these two fields can be.
        self.record = Record { leaf: Some(usize::MAX), continued: true, ..record };
        let json = serde_json::to_string(&self.record)?;
        (self.bytes, self.values) = (json.len() as u64, count_values(&json));
        Ok(())
    }

    /// Begins the next record where this one cannot take `item`, and returns the item as JSON.
    fn make_room(&mut self, item: &impl Serialize) -> io::Result<Box<RawValue>> {
        let item = to_raw_value(item)?;
        let (bytes, values) = (item.get().len() as u64 + 1, count_values(item.get()) + 1);
        if !self.bounds.hold(self.bytes + bytes, self.values + values) {
            self.write_record(true)?;
            self.out.write_all(b",\n")?;
            let continues = Cow::Borrowed(&self.chat.source);
            let continuation = Some(Continuation { continues, part: self.written_parts + 1 });
            self.begin(Record { continuation, ..Record::default() })?;
        }
        self.bytes += bytes;
        self.values += values;
        Ok(item)
    }

    fn write_record(&mut self, continued: bool) -> io::Result<()> {
        self.written_parts += 1;
        self.written_entries += self.record.entries.len();
        // With those before it, each record is a sound chat.
        let written = self.active_branch.partition_point(|&index| index < self.written_entries);
        let mut leaf = self.active_branch[..written].last().copied();
        if continued && leaf.is_none() {
            leaf = self.written_entries.checked_sub(1);
        }
        let record = Record { leaf, continued, ..std::mem::take(&mut self.record) };
        if self.bounds.hold(self.bytes, self.values) {
            return Ok(serde_json::to_writer(&mut self.out, &record)?);
        }
        self.write_pieces(&serde_json::to_string(&record)?)
    }

    fn write_pieces(&mut self, json: &str) -> io::Result<()> {
        // Escaping JSON again at most doubles it.
        let length = (self.bounds.record_bytes / 4).max(1) as usize;
        let mut offset = 0;
        while offset < json.len() {
            if offset > 0 {
                self.out.write_all(b",\n")?;
            }
            let end = json.ceil_char_boundary(offset + length);
            let piece_of = Cow::Borrowed(&self.chat.source);
            let piece =
                Piece { piece_of, offset, total: json.len(), json: Cow::Borrowed(&json[offset..end]) };
            serde_json::to_writer(&mut self.out, &piece)?;
            offset = end;
        }
        Ok(())
    }
}
