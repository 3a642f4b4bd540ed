//! The notes of chapters, as marks on the last entry of each, and the words that headings are taken from.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use rusqlite::params;
use throughline_context::chapters::{Note, Said, Written};
use throughline_context::{ChatRecord, CheckpointId, EntryId, NoteRecord, Timestamp};

use crate::checkpoints::STANDING;
use crate::columns::Json;
use crate::entries::Node;
use crate::{Db, Result, SessionKey, StoreError};

/// A heading is sought among this many of the person's messages, within so many entries.
const MOST_SAID: u32 = 6;
const MOST_SEARCHED: u32 = 256;
const OPENING_CHARS: u32 = 400;

type Stored = NoteRecord<CheckpointId>;

struct Mark {
    last: EntryId,
    /// Of that entry, where it is on the active branch.
    position: Option<u32>,
    note: Stored,
}

impl Db<'_> {
    /// Of the active branch. They go if `checkpoint` is undone, and come back with it.
    pub fn add_notes(
        &self,
        session: SessionKey,
        checkpoint: CheckpointId,
        notes: &[Written],
        now: Timestamp,
    ) -> Result<()> {
        let excluded = self.excluded_positions(session)?;
        for Written { positions, text } in notes {
            let last = self.id_at(session, positions.end - 1)?.ok_or(StoreError::LeafMoved)?;
            let unread = excluded.range(positions.clone()).copied().collect();
            let note = Stored {
                start: positions.start,
                text: Some(text.clone()),
                unread,
                checkpoint: Some(checkpoint),
            };
            self.add_note(session, last, &note, now)?;
        }
        Ok(())
    }

    /// For the stretch from `start` through `last`, on the active branch. No `text` takes the person's edits back.
    pub fn edit_note(
        &self,
        session: SessionKey,
        start: u32,
        last: EntryId,
        text: Option<String>,
        now: Timestamp,
    ) -> Result<()> {
        let end = self.node(session, last)?.length;
        if start >= end || self.id_at(session, end - 1)? != Some(last) {
            return Err(StoreError::LeafMoved);
        }
        let unread = self.excluded_positions(session)?.range(start..end).copied().collect();
        self.add_note(session, last, &Stored { start, text, unread, checkpoint: None }, now)
    }

    fn add_note(&self, session: SessionKey, last: EntryId, note: &Stored, now: Timestamp) -> Result<()> {
        let sql =
            "INSERT INTO marks (session, kind, subject, created_at, text) VALUES (?1, 'chapter', ?2, ?3, ?4)";
        self.run(sql, params![session.0, last.0, now, Json(note)]).map(drop)
    }

    /// Of the active branch: the person's, newest first, and then those of folds, oldest first. They may overlap.
    pub fn notes(&self, session: SessionKey) -> Result<Vec<Note>> {
        let marks = self.standing_notes(session)?;
        let excluded = if marks.is_empty() { BTreeSet::new() } else { self.excluded_positions(session)? };
        let mut notes = Vec::new();
        for Mark { position, note, .. } in marks {
            let (Some(last), Some(text)) = (position, note.text) else { continue };
            if note.start <= last {
                let withheld = excluded.range(note.start..=last).any(|it| !note.unread.contains(it));
                notes.push(Note {
                    positions: note.start..last + 1,
                    text,
                    edited: note.checkpoint.is_none(),
                    withheld,
                });
            }
        }
        Ok(notes)
    }

    /// On every branch, in that same order. One that damage has spoilt leaves its chapter a heading.
    fn standing_notes(&self, session: SessionKey) -> Result<Vec<Mark>> {
        let sql = "SELECT m.subject, p.depth, m.text FROM marks m CROSS JOIN entries e ON e.id = m.subject
                   LEFT JOIN path p ON p.session = m.session AND p.depth = e.depth AND p.entry = e.id
                   WHERE m.session = ?1 AND m.kind = 'chapter' ORDER BY m.id DESC";
        let marks = self.all(sql, [session.0], |row| {
            let (last, position) = (EntryId(row.get(0)?), row.get(1)?);
            Ok(row.get::<_, Json<Stored>>(2).ok().map(|note| Mark { last, position, note: note.0 }))
        })?;
        if marks.is_empty() {
            return Ok(Vec::new());
        }
        let sql = format!("SELECT c.id FROM checkpoints c WHERE {STANDING}");
        let standing: HashSet<CheckpointId> =
            self.all(&sql, [session.0], |row| row.get(0).map(CheckpointId))?.into_iter().collect();
        let mut marks: Vec<Mark> = marks.into_iter().flatten().collect();
        let mut edited = HashSet::new();
        marks.retain(|Mark { last, note, .. }| match note.checkpoint {
            Some(checkpoint) => standing.contains(&checkpoint),
            None => edited.insert((note.start, *last)) && note.text.is_some(),
        });
        marks.sort_by_key(|mark| mark.note.checkpoint);
        Ok(marks)
    }

    fn excluded_positions(&self, session: SessionKey) -> Result<BTreeSet<u32>> {
        let sql = "SELECT p.depth FROM entries e
                   JOIN path p ON p.session = e.session AND p.depth = e.depth AND p.entry = e.id WHERE e.id = ?1";
        let mut positions = BTreeSet::new();
        for entry in self.exclusions(session)? {
            positions.extend(self.first(sql, [entry.0], |row| row.get::<_, u32>(0))?);
        }
        Ok(positions)
    }

    /// The person's first few messages there, excluded or not. One with no text goes by the name of its file.
    pub fn first_said(&self, session: SessionKey, positions: &Range<u32>) -> Result<Vec<Said>> {
        let end = positions.end.min(positions.start.saturating_add(MOST_SEARCHED));
        self.all(
            "SELECT e.id, p.depth, e.created_at,
                    coalesce(nullif(substr(e.text, 1, ?5), ''), e.extra ->> '$.attachments[0].name', '')
             FROM path p CROSS JOIN entries e ON e.id = p.entry
             WHERE p.session = ?1 AND p.depth >= ?2 AND p.depth < ?3 AND e.role = 'user'
             AND e.source_id NOT GLOB 'lost [0-9]*' ORDER BY p.depth LIMIT ?4",
            params![session.0, positions.start, end, MOST_SAID, OPENING_CHARS],
            |row| {
                let entry = EntryId(row.get(0)?);
                Ok(Said { entry, position: row.get(1)?, created_at: row.get(2)?, text: row.get(3)? })
            },
        )
    }

    /// The entry at a position of the active branch, and when it was written.
    pub fn dated_at(&self, session: SessionKey, position: u32) -> Result<(EntryId, Option<Timestamp>)> {
        let sql = "SELECT e.id, e.created_at FROM path p JOIN entries e ON e.id = p.entry
                   WHERE p.session = ?1 AND p.depth = ?2";
        let found =
            self.first(sql, params![session.0, position], |row| Ok((EntryId(row.get(0)?), row.get(1)?)));
        found?.ok_or(StoreError::LeafMoved)
    }

    /// By their last entry. `checkpoints` are those of the export, in its order.
    pub(crate) fn note_records(
        &self,
        session: SessionKey,
        checkpoints: impl Iterator<Item = CheckpointId>,
    ) -> Result<HashMap<EntryId, Vec<NoteRecord>>> {
        let indices: HashMap<CheckpointId, usize> = checkpoints.zip(0..).collect();
        let mut by_entry: HashMap<_, Vec<_>> = HashMap::new();
        for Mark { last, note, .. } in self.standing_notes(session)? {
            by_entry.entry(last).or_default().extend(note.renamed(|id| indices.get(&id).copied()));
        }
        Ok(by_entry)
    }

    /// A fold's note comes with its checkpoint, if that was `added`. What the person has written here stands.
    pub(crate) fn merge_notes(
        &self,
        session: SessionKey,
        record: &ChatRecord,
        nodes: &[Node],
        added: &HashMap<usize, CheckpointId>,
        now: Timestamp,
    ) -> Result<()> {
        let sql = "SELECT text FROM marks WHERE session = ?1 AND kind = 'chapter' AND subject = ?2";
        for (entry, node) in record.entries.iter().zip(nodes).filter(|(entry, _)| !entry.chapters.is_empty())
        {
            let own = self.all(sql, [session.0, node.id.0], |row| Ok(row.get::<_, Json<Stored>>(0).ok()))?;
            let is_edited = own.iter().flatten().any(|note| note.0.checkpoint.is_none());
            for note in entry.chapters.iter().rev() {
                match note.renamed(|index| added.get(&index).copied()) {
                    Some(note) if note.checkpoint.is_some() || !is_edited => {
                        self.add_note(session, node.id, &note, now)?;
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }
}
