//! From the records of an export back to whole chats.

use std::collections::HashSet;
use std::mem::take;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;
use serde_json::value::RawValue;
use throughline_context::{Blob, ChatRecord, CheckpointRecord, EntryRecord, Message, PinRecord};

use super::check::check;
use super::records::{Checkpoint, Continuation, Entry, File, Head, NAME, Piece, Pin, VERSION};
use crate::attachment::blob_hash;
use crate::failures::{BrokenRule, ImportError, SkipReason};
use crate::json::{Json, count_values};
use crate::limits::{Bounds, PROVIDER_BYTES_PER_VALUE, PROVIDER_SPARE_VALUES};

pub enum Outcome {
    Chat(Box<ChatRecord>),
    Skipped { title: String, why: SkipReason },
    SkippedFile { why: SkipReason },
}

/// Whether this is the opening of our export. One that is too new is an error.
pub fn is_own_envelope(envelope: &Json) -> Result<bool, ImportError> {
    if envelope["format"] != NAME {
        return Ok(false);
    }
    let version = &envelope["version"];
    // A tool that sorts keys moves the version below the records, where it comes too late.
    if version.is_null() || version.as_u64() == Some(VERSION) {
        return Ok(true);
    }
    Err(ImportError::NewerFormat { version: format!("{:.20}", version.raw()) })
}

#[derive(Default)]
pub struct Reader {
    /// The files of the chat that comes next.
    files: Vec<Blob>,
    open: Option<OpenChat>,
    /// The pieces of a record so far.
    joined: String,
    outcomes: Vec<Outcome>,
}

/// A chat whose records are still coming.
struct OpenChat {
    chat: ChatRecord,
    parts: u64,
    /// How many more values its provider data may have.
    spare_values: u64,
    lost_provider_data: bool,
}

impl Reader {
    /// False where the record is not one of ours.
    pub fn read(&mut self, record: &Json) -> bool {
        let has = |keys: &[&str]| keys.iter().all(|key| record.get(key).is_some());
        if has(&["sha256", "base64"]) {
            self.finish();
            match read_file(record) {
                Ok(blob) => self.files.push(blob),
                Err(why) => self.outcomes.push(Outcome::SkippedFile { why }),
            }
        } else if has(&["source", "entries", "checkpoints"]) {
            self.finish();
            self.read_first_part(record);
        } else if has(&["continues", "part", "entries"]) {
            self.read_further_part(record);
        } else if has(&["piece_of", "offset", "json"]) {
            self.read_piece(record);
        } else {
            return false;
        }
        true
    }

    /// No more of the present chat will come.
    pub fn finish(&mut self) {
        self.drop_pieces();
        let Some(open) = self.open.take() else { return };
        let (title, messages) = (open.chat.title.clone(), open.chat.entries.len());
        if messages == 0 {
            self.skip(&title, SkipReason::StrayPart);
        } else if self.deliver(open) {
            self.skip(&title, SkipReason::RestMissing { messages });
        }
    }

    pub fn take_outcomes(&mut self) -> Vec<Outcome> {
        take(&mut self.outcomes)
    }

    fn read_first_part(&mut self, record: &Json) {
        let opened = OpenChat::new(record, take(&mut self.files));
        match opened.and_then(|mut open| open.add(record).map(|()| open)) {
            Ok(open) => self.carry_on(open, record),
            Err(why) => self.skip(record["title"].text(), why),
        }
    }

    fn read_further_part(&mut self, record: &Json) {
        self.drop_pieces();
        let link = typed::<Continuation>(record.raw());
        let is_next = |open: &mut OpenChat| {
            link.is_ok_and(|link| *link.continues == open.chat.source && link.part == open.parts + 1)
        };
        let Some(mut open) = self.open.take_if(is_next) else {
            self.finish();
            return self.skip("", SkipReason::StrayPart);
        };
        match open.add(record) {
            Ok(()) => self.carry_on(open, record),
            Err(why) => {
                self.skip(&open.chat.title, why);
                self.open = Some(open);
                self.finish();
            }
        }
    }

    fn read_piece(&mut self, record: &Json) {
        let piece = match typed::<Piece>(record.raw()) {
            Ok(piece) => piece,
            Err(why) => return self.skip("", why),
        };
        if piece.offset == 0 {
            self.drop_pieces();
        } else if piece.offset != self.joined.len() {
            self.joined = String::new();
            return self.skip("", SkipReason::StrayPart);
        }
        self.joined.push_str(&piece.json);
        if self.joined.len() < piece.total {
            return;
        }
        let joined = take(&mut self.joined);
        match Json::parse(&joined) {
            Some(record) if record.get("piece_of").is_none() && self.read(&record) => {}
            _ => self.skip("", SkipReason::NotJson),
        }
    }

    fn drop_pieces(&mut self) {
        if !take(&mut self.joined).is_empty() {
            self.skip("", SkipReason::StrayPart);
        }
    }

    fn carry_on(&mut self, open: OpenChat, record: &Json) {
        if record["continued"].is_true() {
            self.open = Some(open);
        } else {
            self.deliver(open);
        }
    }

    /// False where the chat breaks a rule.
    fn deliver(&mut self, OpenChat { chat, lost_provider_data, .. }: OpenChat) -> bool {
        if let Err(cause) = check(&chat) {
            self.skip(&chat.title, SkipReason::BreaksRule { cause });
            return false;
        }
        if lost_provider_data {
            self.skip(&chat.title, SkipReason::ProviderDataTooLarge);
        }
        self.outcomes.push(Outcome::Chat(Box::new(chat)));
        true
    }

    fn skip(&mut self, title: &str, why: SkipReason) {
        self.outcomes.push(Outcome::Skipped { title: title.to_owned(), why });
    }
}

impl OpenChat {
    fn new(record: &Json, mut blobs: Vec<Blob>) -> Result<Self, SkipReason> {
        let head: Head = typed(record.raw())?;
        let wanted: HashSet<&str> = typed(record["files"].raw())?;
        blobs.retain(|blob| wanted.contains(blob.hash.as_str()));
        let chat = ChatRecord {
            source: head.source.into_owned(),
            title: head.title.into_owned(),
            created_at: head.created_at,
            updated_at: head.updated_at,
            model: head.model,
            options: head.options.into_owned(),
            pinned: head.pinned,
            archived: head.archived,
            ties: head.ties,
            blobs,
            ..ChatRecord::default()
        };
        Ok(Self { chat, parts: 0, spare_values: PROVIDER_SPARE_VALUES, lost_provider_data: false })
    }

    /// Item by item, as serde_json would count the record's levels against a message's own.
    fn add(&mut self, record: &Json) -> Result<(), SkipReason> {
        if !["entries", "checkpoints", "pins"].iter().all(|&list| record[list].is_array()) {
            return Err(SkipReason::BreaksRule { cause: BrokenRule::ListMissing });
        }
        for entry in record["entries"].items() {
            let entry: Entry<&RawValue> = typed(entry.raw())?;
            let message = self.message(entry.message.get())?;
            self.chat.entries.push(EntryRecord {
                source_id: entry.id.into_owned(),
                parent: entry.parent,
                message,
                created_at: entry.created_at,
                model: entry.model,
                ending: entry.ending,
                excluded: entry.excluded,
                citations: entry.citations.into_owned(),
                chapters: entry.chapters.into_owned(),
            });
        }
        self.chat.leaf = typed(record["leaf"].raw())?;
        for checkpoint in record["checkpoints"].items() {
            let checkpoint: Checkpoint = typed(checkpoint.raw())?;
            self.chat.checkpoints.push(CheckpointRecord {
                anchor: checkpoint.anchor,
                created_at: checkpoint.created_at,
                epoch: checkpoint.epoch.into_owned(),
                edited: checkpoint.edited,
                provisional: checkpoint.provisional,
                reach: checkpoint.reach,
            });
        }
        for expansion in record["expansions"].items() {
            self.chat.expansions.push(typed(expansion.raw())?);
        }
        for pin in record["pins"].items() {
            self.chat.pins.push(match typed(pin.raw())? {
                Pin::Entry(index) => PinRecord::Entry(index),
                Pin::Note(note) => PinRecord::Note(note),
            });
        }
        for fact in record["facts"].items() {
            self.chat.facts.push(typed(fact.raw())?);
        }
        self.parts += 1;
        Ok(())
    }

    /// Provider data is the one part that becomes a tree of values, so it is held to its size in the file.
    fn message(&mut self, json: &str) -> Result<Message, SkipReason> {
        let message = Json::parse(json).filter(Json::is_object).ok_or(SkipReason::NotJson)?;
        let data = message["provider_data"].raw();
        let values = count_values(data);
        if count_values(json) - values > Bounds::STATED.record_values {
            return Err(Bounds::STATED.too_large());
        }
        let earned = data.len() as u64 / PROVIDER_BYTES_PER_VALUE;
        let Some(spare_values) = (self.spare_values + earned).checked_sub(values) else {
            self.lost_provider_data = true;
            let start = data.as_ptr().addr() - json.as_ptr().addr();
            return typed(&format!("{}null{}", &json[..start], &json[start + data.len()..]));
        };
        self.spare_values = spare_values;
        typed(json)
    }
}

fn read_file(record: &Json) -> Result<Blob, SkipReason> {
    let file: File = typed(record.raw())?;
    let bytes = BASE64_STANDARD.decode(file.base64).map_err(damaged)?;
    if blob_hash(&bytes) != file.sha256 {
        return Err(SkipReason::BreaksRule { cause: BrokenRule::WrongHash });
    }
    Ok(Blob { hash: file.sha256.into_owned(), bytes })
}

fn typed<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, SkipReason> {
    serde_json::from_str(json).map_err(damaged)
}

fn damaged(error: impl std::fmt::Display) -> SkipReason {
    SkipReason::Damaged { detail: format!("{:.200}", error.to_string()) }
}
