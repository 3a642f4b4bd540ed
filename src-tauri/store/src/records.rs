//! A whole chat, for an export.

use std::collections::{BTreeSet, HashMap};

use rusqlite::params;
use throughline_context::{
    Blob, ChatRecord, CheckpointKind, CheckpointRecord, CitationRecord, Entry, EntryId, EntryRecord,
    PinRecord, SessionId, Source,
};

use crate::citations::read_passage;
use crate::outline::{ENTRY_COLUMNS, read_outline};
use crate::values::unique_word;
use crate::{CheckpointMark, Db, Result, Session, SessionKey, Shelf, StoreError};

impl Db<'_> {
    fn citation_records(&self, session: SessionKey) -> Result<HashMap<EntryId, Vec<CitationRecord>>> {
        let mut by_entry: HashMap<_, Vec<_>> = HashMap::new();
        let sql =
            "SELECT c.entry, ifnull(e.source_id, ''), c.source, c.start, c.end, c.cited_session != c.session,
                          ifnull(s.source_format, ''), ifnull(s.source_id, '')
                   FROM citations c LEFT JOIN sessions s ON s.key = c.cited_session AND s.shelf != 'hidden'
                   LEFT JOIN entries e ON e.id = c.cited_entry AND e.session = s.key
                   WHERE c.session = ?1 AND (e.id IS NOT NULL OR c.cited_session != c.session) ORDER BY c.id";
        self.all(sql, [session.0], |row| {
            let chat = if row.get(5)? { Some(Source { format: row.get(6)?, id: row.get(7)? }) } else { None };
            let citation = CitationRecord { entry: row.get(1)?, chat, passage: read_passage(row, 2)? };
            by_entry.entry(EntryId(row.get(0)?)).or_default().push(citation);
            Ok(())
        })?;
        Ok(by_entry)
    }

    pub fn record(&self, id: &SessionId) -> Result<ChatRecord> {
        let session = self.session(id)?;
        let sql = format!(
            "SELECT {ENTRY_COLUMNS}, e.parent, e.source_id FROM entries e WHERE e.session = ?1 ORDER BY e.id"
        );
        let rows = self.all(&sql, params![session.key.0], |row| {
            Ok((read_outline(row)?, row.get::<_, Option<i64>>("parent")?, row.get::<_, String>("source_id")?))
        })?;
        let index_of: HashMap<EntryId, usize> =
            rows.iter().enumerate().map(|(index, row)| (row.0.entry.id, index)).collect();
        let index_of = |id: EntryId| index_of.get(&id).copied().ok_or(StoreError::Damaged);
        let excluded = self.exclusions(session.key)?;
        let mut citations = self.citation_records(session.key)?;
        let standing = self.standing_checkpoints(session.key)?;
        let mut notes = self.note_records(session.key, standing.iter().map(|(_, it)| it.id))?;
        let hashes: BTreeSet<String> = rows.iter().flat_map(|row| row.0.blobs()).cloned().collect();
        let entries = rows.into_iter().map(|(outline, parent, source_id)| {
            let entry = self.with_documents(outline)?;
            Ok(EntryRecord {
                source_id,
                parent: parent.map(|parent| index_of(EntryId(parent))).transpose()?,
                message: entry.message,
                created_at: entry.created_at,
                model: entry.model,
                ending: entry.ending,
                excluded: excluded.contains(&entry.id),
                citations: citations.remove(&entry.id).unwrap_or_default(),
                chapters: notes.remove(&entry.id).unwrap_or_default(),
            })
        });
        let mut expansions = Vec::new();
        for (_, expansion) in self.standing_expansions(session.key)? {
            let place_of = |id| standing.iter().position(|(_, checkpoint)| checkpoint.id == id);
            expansions.extend(expansion.renamed(|id| index_of(id).ok(), place_of));
        }
        let checkpoints = standing.into_iter().map(|(anchor, checkpoint)| {
            let provisional = checkpoint.epoch.kind == CheckpointKind::ResumeSlice
                && !self.is_marked(session.key, checkpoint.id, CheckpointMark::Settled)?;
            Ok(CheckpointRecord {
                anchor: index_of(anchor)?,
                created_at: Some(checkpoint.created_at),
                epoch: checkpoint.epoch,
                edited: checkpoint.edited,
                provisional,
                reach: self.reach(session.key, checkpoint.id)?.and_then(|reach| index_of(reach).ok()),
            })
        });
        let pins = self.pin_marks(session.key)?.into_iter().map(|(_, entry, note)| match entry {
            Some(entry) => index_of(entry).map(PinRecord::Entry),
            None => Ok(PinRecord::Note(note.unwrap_or_default())),
        });
        Ok(ChatRecord {
            entries: entries.collect::<Result<_>>()?,
            leaf: session.leaf.map(index_of).transpose()?,
            checkpoints: checkpoints.collect::<Result<_>>()?,
            expansions,
            pins: pins.collect::<Result<_>>()?,
            facts: self.fact_records(session.key, |id| index_of(id).ok())?,
            blobs: self.blobs(hashes)?,
            ties: self.ties_of(&session)?,
            ..empty_record(session.clone())
        })
    }

    /// As a chat of that one message.
    pub fn record_of_entry(&self, session: &SessionId, id: EntryId) -> Result<ChatRecord> {
        let session = self.session(session)?;
        let outline = self.outline(session.key, id)?;
        let blobs = self.blobs(outline.blobs().cloned().collect())?;
        let Entry { message, created_at, model, ending, .. } = self.with_documents(outline)?;
        let entry = EntryRecord {
            source_id: unique_word(),
            message,
            created_at,
            model,
            ending,
            ..EntryRecord::default()
        };
        let source = Source { format: session.source.format.clone(), id: unique_word() };
        Ok(ChatRecord { source, entries: vec![entry], leaf: Some(0), blobs, ..empty_record(session) })
    }

    fn blobs(&self, hashes: BTreeSet<String>) -> Result<Vec<Blob>> {
        let mut blobs = Vec::new();
        for hash in hashes {
            match self.blob(&hash) {
                // A salvage has named it as lost, or an import as missing. The message still names the file.
                Err(StoreError::NoSuchFile) => {}
                bytes => blobs.push(Blob { bytes: bytes?, hash }),
            }
        }
        Ok(blobs)
    }
}

fn empty_record(session: Session) -> ChatRecord {
    ChatRecord {
        source: session.source,
        title: session.title,
        created_at: Some(session.created_at),
        updated_at: Some(session.updated_at),
        model: session.model,
        options: session.options,
        pinned: session.pinned,
        archived: session.shelf == Shelf::Archived,
        ..ChatRecord::default()
    }
}
