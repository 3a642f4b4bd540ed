//! What stands under a reply that was reminded of files.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use throughline_context::recall::{Citation, Passage};
use throughline_context::{EntryId, SessionId};
use throughline_store::{Db, Outline, Result, Session};

use crate::api::{CitedFile, Spot};
use crate::next::drafts::stored_id;

/// The reply's list has the others.
const MOST_LINKS: usize = 3;
/// Enough to reach a passage's first word.
const OPENING_BYTES: u32 = 100;

pub struct CitedFiles<'a> {
    db: &'a Db<'a>,
    /// Replies in a row mostly cite the same message.
    outlines: HashMap<EntryId, Option<(SessionId, Outline)>>,
}

impl<'a> CitedFiles<'a> {
    pub fn new(db: &'a Db<'a>) -> Self {
        Self { db, outlines: HashMap::new() }
    }

    /// Each page once.
    pub fn best(&mut self, citations: &[Citation]) -> Result<Vec<CitedFile>> {
        let (db, mut best) = (self.db, Vec::<CitedFile>::new());
        for (entry, passage @ Passage { source, start, end }) in in_files(citations).take(MOST_LINKS) {
            let Some((session, outline)) = self.outline(entry)? else { continue };
            let Some(file) = outline.entry.message.attachment(source).filter(|it| it.text().is_some()) else {
                continue;
            };
            let opening = Passage { end: end.min(start.saturating_add(OPENING_BYTES)), ..passage };
            let Some(opening) = db.quote(outline, Some(opening))? else { continue };
            let (session, id, name) = (session.clone(), stored_id(entry, source), file.name.clone());
            let cited = if start == 0 && end >= opening.source_bytes {
                CitedFile { session, id, name, page: None, spot: Spot::From { byte: 0 } }
            } else {
                let page = db.page_of(outline, &opening)?.map(|page| page.label);
                CitedFile { session, id, name, page, spot: Spot::Passage { start, end } }
            };
            if !best.iter().any(|other| other.id == cited.id && other.page == cited.page) {
                best.push(cited);
            }
        }
        Ok(best)
    }

    /// Their names, each once.
    pub fn with_only_some_rows(&mut self, citations: &[Citation]) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for (entry, passage) in in_files(citations) {
            if let Some((_, outline)) = self.outline(entry)?
                && let Some(file) = outline.entry.message.attachment(passage.source)
                && !names.contains(&file.name)
                && file.tables().iter().any(|table| table.is_cut_by(&passage.bytes()))
            {
                names.push(file.name.clone());
            }
        }
        Ok(names)
    }

    /// With its chat. None once that has been deleted.
    fn outline(&mut self, entry: EntryId) -> Result<&Option<(SessionId, Outline)>> {
        let read = |chat: Session| self.db.outline(chat.key, entry).map(|outline| (chat.id, outline));
        Ok(match self.outlines.entry(entry) {
            Entry::Occupied(read) => read.into_mut(),
            Entry::Vacant(unread) => unread.insert(self.db.session_of(entry)?.map(read).transpose()?),
        })
    }
}

fn in_files(citations: &[Citation]) -> impl Iterator<Item = (EntryId, Passage)> {
    let of_messages = citations.iter().filter(|it| it.chapter().is_none());
    of_messages.filter_map(|it| Some((it.entry, it.passage?))).filter(|(_, passage)| passage.source > 0)
}
