//! Reads the passages that recall has chosen.

use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::collections::{HashMap, HashSet};

use throughline_context::recall::{Address, Citation, Excerpt, Passage, Quote};
use throughline_context::{Entry, EntryId};
use throughline_store::{Outline, Result};

use super::scope::Scope;
use super::snapshot::Snapshot;
use super::walls::Tie;

pub struct Quoter<'a> {
    scope: &'a Scope<'a>,
    /// The earlier messages that are shown beside the summary. They go without their attachments.
    earlier: HashSet<EntryId>,
    /// A long message may hold many of the passages, and is read once.
    outlines: HashMap<Address, Option<Outline>>,
}

impl<'a> Quoter<'a> {
    pub fn new(scope: &'a Scope<'a>) -> Self {
        let Snapshot { frame, live, .. } = scope.snapshot;
        Self {
            scope,
            earlier: frame.shown_earlier(live).map(|entry| entry.id).collect(),
            outlines: HashMap::new(),
        }
    }

    /// With no passage, the message's first. None for what may not be shown, or is in the request already.
    pub fn excerpt(
        &mut self,
        address: Address,
        passage: Option<Passage>,
        score: f64,
    ) -> Result<Option<Excerpt>> {
        let Self { scope, earlier, outlines } = self;
        let outline = match outlines.entry(address) {
            Occupied(read) => read.into_mut(),
            Vacant(unread) => unread.insert(scope.outline(address)?),
        };
        let Some(outline) = outline.as_ref().filter(|outline| may_show(scope.snapshot, &outline.entry))
        else {
            return Ok(None);
        };
        let Some(mut quote) = scope.db.quote(outline, passage)? else { return Ok(None) };
        quote.passage.end = quote.passage.end.min(quote.source_bytes);
        let Snapshot { frame, wishes, .. } = scope.snapshot;
        let entry = &outline.entry;
        // A parent's pin has come along as a note.
        let is_carried = || frame.setting.pins.iter().any(|pin| pin.message.text == entry.message.text);
        let is_shown =
            earlier.contains(&entry.id) || (scope.tie(address.chat) == Tie::Parent && is_carried());
        let is_in_shown_start = quote.passage.end as usize <= entry.message.text.len()
            && scope.snapshot.shown_in_part().any(|result| result.id == entry.id);
        if (quote.passage.source == 0 && is_shown)
            || is_in_shown_start
            || wishes.bars(Citation { entry: entry.id, passage: Some(quote.passage) })
        {
            return Ok(None);
        }
        let mut excerpt = placed(scope, address.chat, outline, quote)?;
        excerpt.score = score;
        Ok(Some(excerpt))
    }
}

/// With its chat, its day, its page, and the headings of its table.
pub fn placed(scope: &Scope, chat: u32, outline: &Outline, quote: Quote) -> Result<Excerpt> {
    let session = &scope.bounds(chat)?.session;
    let mut time = outline.entry.created_at;
    if scope.is_file(chat) {
        time = None;
    // A chat that came with no dates at all has that of its import for both.
    } else if chat != scope.own() && session.created_at < session.updated_at {
        time = time.or(Some(session.created_at));
    }
    let day = scope.snapshot.frame.setting.calendar.as_ref().and_then(|calendar| calendar.date_of(time));
    let mut excerpt = Excerpt::new(chat, &outline.entry, quote, day);
    excerpt.elsewhere = scope.elsewhere(chat)?;
    excerpt.page = scope.db.page_of(outline, &excerpt.quote)?;
    excerpt.headings = scope.db.headings_for(outline, excerpt.quote.passage)?;
    Ok(excerpt)
}

fn may_show(snapshot: &Snapshot, entry: &Entry) -> bool {
    let message = &entry.message;
    (message.is_spoken() || message.is_material())
        && message.continued_from.is_none()
        && !snapshot.frame.is_pinned(entry)
}
