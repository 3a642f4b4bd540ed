//! A message that is not stored yet, and the files that it names.

use throughline_context::{Attachment, AttachmentContent, Calibration, EntryId, Message, Tally};
use throughline_store::{Outline, Session};

use crate::api::{AttachmentKind, AttachmentView, Cause, Result};
use crate::ground::storage::Storage;

/// Some five million tokens.
const MOST_MEGABYTES: usize = 20;

/// None where it has neither words nor files.
pub fn draft_message(
    storage: &Storage,
    session: &Session,
    text: String,
    files: &[String],
) -> Result<Option<Message>> {
    if text.len() > MOST_MEGABYTES << 20 {
        return Err(Cause::MessageTooLong { most_megabytes: MOST_MEGABYTES }.into());
    }
    if text.trim().is_empty() && files.is_empty() {
        return Ok(None);
    }
    let attachments = files.iter().map(|id| attachment(storage, session, id)).collect::<Result<_>>()?;
    Ok(Some(Message { attachments, ..Message::user(text) }))
}

/// By the id of a staged file, or one that `stored_views` gave.
fn attachment(storage: &Storage, session: &Session, id: &str) -> Result<Attachment> {
    let stored = id
        .split_once(':')
        .and_then(|(entry, index)| Some((EntryId(entry.parse().ok()?), index.parse::<usize>().ok()?)));
    let found = storage.read(|db| match stored {
        Some((entry, index)) => Ok(db.entry(session.key, entry)?.message.attachments.into_iter().nth(index)),
        None => db.staged(session.key, id),
    })?;
    Ok(found.ok_or(Cause::AttachmentGone)?)
}

fn view(id: String, attachment: &Attachment, tokens: u32) -> AttachmentView {
    let (kind, size) = match attachment.content {
        AttachmentContent::Document { .. } => (AttachmentKind::Document, None),
        AttachmentContent::Image { width, height } => (AttachmentKind::Image, Some((width, height))),
        AttachmentContent::Absent => (AttachmentKind::Absent, None),
    };
    let tokens = tokens + attachment.image_tokens();
    AttachmentView {
        id,
        name: attachment.name.clone(),
        kind,
        blob: attachment.blob.clone(),
        size,
        left_out: attachment.left_out.clone(),
        tokens,
    }
}

pub fn counted_view(id: String, attachment: &Attachment, calibration: &Calibration) -> AttachmentView {
    view(id, attachment, calibration.count(Tally::of(attachment.text().unwrap_or(""))))
}

/// A page does not count documents again: each gets its share of what its message counted.
pub fn stored_views(outline: &Outline) -> Vec<AttachmentView> {
    let entry = &outline.entry;
    let sources = 0..=entry.message.attachments.len() as u32;
    let all_bytes: u64 = sources.map(|source| u64::from(outline.source_bytes(source))).sum();
    let view = |(index, attachment): (u32, _)| {
        let tokens = u64::from(entry.tokens) * u64::from(outline.source_bytes(index + 1)) / all_bytes.max(1);
        view(format!("{}:{index}", entry.id.0), attachment, tokens as u32)
    };
    (0..).zip(&entry.message.attachments).map(view).collect()
}
