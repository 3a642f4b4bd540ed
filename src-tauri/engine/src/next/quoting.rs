//! Reads the passages that recall has chosen.

use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::collections::{HashMap, HashSet};

use throughline_context::recall::{Citation, Excerpt, Passage};
use throughline_context::{Entry, EntryId};
use throughline_store::{Db, Outline, Result};

use super::snapshot::Snapshot;

pub struct Quoter<'a> {
    db: &'a Db<'a>,
    snapshot: &'a Snapshot,
    /// The earlier messages that are shown beside the summary. They go without their attachments.
    earlier: HashSet<EntryId>,
    /// A long message may hold many of the passages, and is read once.
    outlines: HashMap<u32, Option<Outline>>,
}

impl<'a> Quoter<'a> {
    pub fn new(db: &'a Db<'a>, snapshot: &'a Snapshot) -> Self {
        let earlier = snapshot.frame.shown_earlier(&snapshot.live).map(|entry| entry.id).collect();
        Self { db, snapshot, earlier, outlines: HashMap::new() }
    }

    /// With no passage, the message's first. None for what may not be shown, or is in the request already.
    pub fn excerpt(
        &mut self,
        position: u32,
        passage: Option<Passage>,
        score: f64,
    ) -> Result<Option<Excerpt>> {
        let Self { db, snapshot, earlier, outlines } = self;
        let outline = match outlines.entry(position) {
            Occupied(read) => read.into_mut(),
            Vacant(unread) => unread.insert(db.outline_at(snapshot.session.key, position)?),
        };
        let Some(outline) = outline.as_ref().filter(|outline| may_show(snapshot, &outline.entry)) else {
            return Ok(None);
        };
        let Some(mut quote) = db.quote(outline, passage)? else { return Ok(None) };
        quote.passage.end = quote.passage.end.min(quote.source_bytes);
        let entry = &outline.entry;
        if (quote.passage.source == 0 && earlier.contains(&entry.id))
            || snapshot.wishes.bars(Citation { entry: entry.id, passage: Some(quote.passage) })
        {
            return Ok(None);
        }
        placed(db, outline, Excerpt::new(entry, quote, snapshot.frame.date_of(entry), score)).map(Some)
    }
}

/// With its page, and the headings of its table.
pub fn placed(db: &Db, outline: &Outline, mut excerpt: Excerpt) -> Result<Excerpt> {
    excerpt.page = db.page_of(outline, &excerpt.quote)?;
    excerpt.headings = db.headings_for(outline, excerpt.quote.passage)?;
    Ok(excerpt)
}

pub fn may_show(snapshot: &Snapshot, entry: &Entry) -> bool {
    !entry.excluded && entry.message.is_spoken() && !snapshot.frame.is_pinned(entry)
}
