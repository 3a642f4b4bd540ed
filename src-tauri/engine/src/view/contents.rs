//! A chat's table of contents, and the person's corrections of it.

use throughline_context::chapters::{Chapter, chapters, heading_among, step_for};
use throughline_context::{EntryId, SessionId, opening_words};

use crate::api::{Cause, ChapterView, Result};
use crate::ground::clock::now;
use crate::ground::storage::Storage;

const HEADING_CHARS: usize = 140;
const MOST_NOTE_CHARS: usize = 50_000;
/// A shorter chapter would only repeat the chat.
const LEAST_STEP: u32 = 8;

pub struct Contents {
    pub storage: Storage,
}

impl Contents {
    pub async fn list_chapters(&self, id: SessionId) -> Result<Vec<ChapterView>> {
        self.storage.read(|db| {
            let session = db.session(&id)?;
            let key = session.key;
            let in_force = db.checkpoint_in_force(key, session.length, 0)?;
            let floor = in_force.map_or(0, |in_force| in_force.epoch.coverage.floor());
            let (notes, excluded) = (db.notes(key)?, db.exclusions(key)?);
            let step = step_for(session.length).max(LEAST_STEP);
            let spans = [0..floor, floor..session.length];
            let mut views = Vec::new();
            for Chapter { positions, note } in spans.into_iter().flat_map(|span| chapters(&notes, span, step))
            {
                let mut said = db.first_said(key, &positions)?;
                said.retain(|said| !excluded.contains(&said.entry));
                let heading = heading_among(said);
                let position = match (&note, &heading) {
                    (_, Some(heading)) => heading.position,
                    (Some(_), None) => positions.start,
                    (None, None) => continue,
                };
                let (last, ended_at) = db.dated_at(key, positions.end - 1)?;
                views.push(ChapterView {
                    start: positions.start,
                    end: positions.end,
                    last,
                    position,
                    began_at: db.dated_at(key, positions.start)?.1,
                    ended_at,
                    heading: heading.map(|said| opening_words(&said.text, HEADING_CHARS)).unwrap_or_default(),
                    edited: note.as_ref().is_some_and(|note| note.edited),
                    withheld: note.as_ref().is_some_and(|note| note.withheld),
                    note: note.map(|note| note.text).unwrap_or_default(),
                    released: positions.start < floor,
                });
            }
            Ok(views)
        })
    }

    /// It takes no claim: notes come only by recall, so no fit depends on them.
    pub async fn edit_chapter(
        &self,
        id: SessionId,
        start: u32,
        last: EntryId,
        note: Option<String>,
    ) -> Result<()> {
        let note = note.map(|note| note.trim().to_owned());
        if note.as_ref().is_some_and(|note| note.chars().count() > MOST_NOTE_CHARS) {
            return Err(Cause::ChapterNoteTooLong { most: MOST_NOTE_CHARS }.into());
        }
        self.storage.write(|db| db.edit_note(db.session(&id)?.key, start, last, note, now()))
    }
}
