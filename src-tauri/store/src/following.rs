//! Facts and chapters' notes follow their messages when `reshaping` corrects a chat.

use std::collections::{HashMap, HashSet};

use rusqlite::params;
use throughline_context::chapters::LineKind;
use throughline_context::recall::Citation;
use throughline_context::{CheckpointId, EntryId, NoteRecord};

use crate::columns::Json;
use crate::correcting::{Correction, branch_to};
use crate::facts::{COLUMNS, read_statement};
use crate::{Db, Result, Session, SessionKey};

impl Db<'_> {
    /// In the new `text` of their message. One that is not there goes, unless the person reworded or removed it.
    pub(crate) fn find_facts_again(&self, session: SessionKey, entry: EntryId, text: &str) -> Result<()> {
        let sql = format!("SELECT {COLUMNS} FROM facts WHERE entry = ?1 ORDER BY start");
        let facts = self.all(&sql, [entry.0], read_statement)?;
        // No two may start at one byte, even on their way.
        self.run("UPDATE facts SET start = -1 - start WHERE entry = ?1", [entry.0])?;
        let mut taken = HashSet::new();
        for (index, (id, fact)) in facts.into_iter().enumerate() {
            let found = text.match_indices(fact.text.as_str()).map(|(at, _)| at).find(|at| taken.insert(*at));
            if found.is_none() && fact.wording.is_none() {
                self.run(
                    "UPDATE facts SET replaces = (SELECT replaces FROM facts WHERE id = ?2)
                     WHERE session = ?1 AND replaces = ?2",
                    [session.0, id.0],
                )?;
                self.run("DELETE FROM facts WHERE id = ?1", [id.0])?;
                continue;
            }
            // Past the end it quotes nothing, and still goes by its message's branch and exclusion.
            let start = found.unwrap_or(text.len() + index) as i64;
            self.run("UPDATE facts SET start = ?2 WHERE id = ?1", [id.0, start])?;
        }
        Ok(())
    }

    /// Once entries have their new depths. `floors` is for those that have no message.
    pub(crate) fn move_facts(&self, session: SessionKey, floors: &HashMap<u32, u32>) -> Result<()> {
        self.run(
            "UPDATE facts SET position = coalesce((SELECT depth FROM entries e WHERE e.id = facts.entry), position)
             WHERE session = ?1",
            [session.0],
        )?;
        let sql = "SELECT id, position FROM facts WHERE session = ?1 AND entry IS NULL";
        for (id, position) in self.all(sql, [session.0], |row| <(i64, u32)>::try_from(row))? {
            if let Some(floor) = floors.get(&position) {
                self.run("UPDATE facts SET position = ?2 WHERE id = ?1", params![id, floor])?;
            }
        }
        Ok(())
    }

    /// Before entries get new ids. Each goes on telling of the same entries, on the active branch if any stay on it.
    pub(crate) fn move_notes(&self, session: &Session, correction: &Correction) -> Result<()> {
        let was_active: HashSet<EntryId> =
            branch_to(session.leaf, &correction.old_parents).into_iter().collect();
        let active: HashSet<EntryId> = branch_to(correction.leaf, &correction.parents).into_iter().collect();
        let sql = "SELECT id, subject, text FROM marks WHERE session = ?1 AND kind = 'chapter'";
        let marks = self.all(sql, [session.key.0], |row| {
            let (id, last): (i64, i64) = (row.get(0)?, row.get(1)?);
            Ok(row.get::<_, Json<NoteRecord<CheckpointId>>>(2).ok().map(|note| (id, EntryId(last), note.0)))
        })?;
        for (id, last, mut note) in marks.into_iter().flatten() {
            let old = branch_to(Some(last), &correction.old_parents);
            let told = old.get(note.start as usize..).unwrap_or_default();
            let stays_active = |id: &&EntryId| was_active.contains(&last) && active.contains(id);
            let remains = |id: &&EntryId| correction.parents.contains_key(id);
            let Some(last) = told.iter().rfind(stays_active).or(told.iter().rfind(remains)).copied() else {
                self.run("DELETE FROM marks WHERE id = ?1", [id])?;
                continue;
            };
            let new = branch_to(Some(last), &correction.parents);
            let after: HashMap<EntryId, u32> = new.iter().copied().zip(0..).collect();
            let was = Citation::of_chapter(LineKind::Note, told[0], &(note.start..old.len() as u32));
            note.start = told.iter().filter_map(|id| after.get(id).copied()).min().unwrap_or(0);
            note.unread = note
                .unread
                .iter()
                .filter_map(|&position| after.get(old.get(position as usize)?).copied())
                .collect();
            self.run(
                "UPDATE marks SET (subject, text) = (?2, ?3) WHERE id = ?1",
                params![id, last.0, Json(&note)],
            )?;
            if let Some(cited) = was.passage {
                self.run(
                    "UPDATE citations SET (cited_entry, start, end) = (?5, ?6, ?7)
                     WHERE cited_entry = ?1 AND source = ?2 AND start = ?3 AND end = ?4",
                    params![
                        was.entry.0,
                        cited.source,
                        cited.start,
                        cited.end,
                        new[note.start as usize].0,
                        note.start,
                        new.len() as u32
                    ],
                )?;
            }
        }
        Ok(())
    }
}
