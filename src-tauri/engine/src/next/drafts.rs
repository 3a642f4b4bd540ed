//! A message that is not stored yet, and the files that it names.

use throughline_context::{
    Attachment, AttachmentContent, Calibration, EntryId, Message, PageKind, Sight, Tally,
};
use throughline_store::{Db, Outline, Session};

use crate::api::{AttachmentKind, AttachmentView, Cause, Extent, Result, UnseenPages};
use crate::ground::storage::Storage;

/// Some five million tokens.
const MOST_MEGABYTES: usize = 20;
/// Some 450 words.
const TOKENS_PER_PAGE: u32 = 600;
/// Text files that earlier releases took as they stood.
const READ_BETTER: [&str; 5] = [".csv", ".tsv", ".htm", ".html", ".rtf"];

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
pub fn attachment(storage: &Storage, session: &Session, id: &str) -> Result<Attachment> {
    let stored = id
        .split_once(':')
        .and_then(|(entry, index)| Some((EntryId(entry.parse().ok()?), index.parse::<usize>().ok()?)));
    let found = storage.read(|db| match stored {
        Some((entry, index)) => Ok(db.entry(session.key, entry)?.message.attachments.into_iter().nth(index)),
        None => db.staged(session.key, id),
    })?;
    Ok(found.ok_or(Cause::AttachmentGone)?)
}

pub fn unseen_pages(message: &Message, sight: Sight) -> Vec<UnseenPages> {
    let files = message.files_in(sight).map(|(file, sight)| (file, file.scans_in(sight).1));
    let unseen = files.filter(|(_, pages)| !pages.is_empty());
    unseen.map(|(file, pages)| UnseenPages { name: file.name.clone(), pages: pages.to_vec() }).collect()
}

pub fn stored_id(entry: EntryId, source: u32) -> String {
    format!("{}:{}", entry.0, source - 1)
}

/// Whether an earlier release took its text from a file that is still here, and would now be read otherwise.
pub fn can_read_again(file: &Attachment) -> bool {
    let name = file.name.to_lowercase();
    let is_plain =
        file.media_type == "text/plain" && !READ_BETTER.iter().any(|ending| name.ends_with(ending));
    file.text().is_some() && file.layout.is_none() && file.blob.is_some() && !is_plain
}

/// Of a document's text, which need not be at hand.
struct Size {
    bytes: u32,
    pages: u32,
    tokens: u32,
}

fn extent(file: &Attachment, size: &Size) -> Extent {
    let (kind, tables) = (file.page_kind(), file.tables());
    let in_tables: u64 = tables.iter().map(|table| u64::from(table.end.saturating_sub(table.start))).sum();
    let is_tabular =
        kind == PageKind::Sheet || (size.pages == 0 && in_tables * 10 >= u64::from(size.bytes) * 9);
    if is_tabular && !tables.is_empty() {
        Extent::Rows { count: tables.iter().map(|table| table.rows).fold(0, u32::saturating_add) }
    } else if size.pages > 0 {
        Extent::Pages { kind, count: size.pages }
    } else {
        Extent::AboutPages { count: (size.tokens + TOKENS_PER_PAGE / 2) / TOKENS_PER_PAGE }
    }
}

fn view(id: String, attachment: &Attachment, text: Size) -> AttachmentView {
    let (kind, size, extent) = match attachment.content {
        AttachmentContent::Document { .. } => {
            (AttachmentKind::Document, None, Some(extent(attachment, &text)))
        }
        AttachmentContent::Image { width, height } => (AttachmentKind::Image, Some((width, height)), None),
        AttachmentContent::Absent => (AttachmentKind::Absent, None, None),
    };
    AttachmentView {
        id,
        name: attachment.name.clone(),
        kind,
        blob: attachment.blob.clone(),
        size,
        left_out: attachment.all_left_out(),
        extent,
        can_read_again: can_read_again(attachment),
        url: attachment.url.clone(),
        tokens: text.tokens + attachment.image_tokens(),
    }
}

pub fn counted_view(id: String, attachment: &Attachment, calibration: &Calibration) -> AttachmentView {
    let (text, pages) = match &attachment.content {
        AttachmentContent::Document { text, pages } => (text.as_str(), pages.len() as u32),
        AttachmentContent::Image { .. } | AttachmentContent::Absent => ("", 0),
    };
    view(id, attachment, Size { bytes: text.len() as u32, pages, tokens: calibration.count(Tally::of(text)) })
}

/// A page does not count documents again: each gets its share of what its message counted.
pub fn stored_views(db: &Db, outline: &Outline) -> throughline_store::Result<Vec<AttachmentView>> {
    let entry = &outline.entry;
    // A result counted only the start of its document.
    let last =
        if entry.message.kept_document().is_some() { 0 } else { entry.message.attachments.len() as u32 };
    let counted_bytes: u64 = (0..=last).map(|source| u64::from(outline.source_bytes(source))).sum();
    let mut views = Vec::new();
    for (source, attachment) in (1..).zip(&entry.message.attachments) {
        let (bytes, pages) = (outline.source_bytes(source), db.pages_of(outline, source)?.len() as u32);
        let tokens = (u64::from(entry.tokens) * u64::from(bytes) / counted_bytes.max(1)) as u32;
        views.push(view(stored_id(entry.id, source), attachment, Size { bytes, pages, tokens }));
    }
    Ok(views)
}
