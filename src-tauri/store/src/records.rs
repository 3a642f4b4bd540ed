//! Whole chats in and out.

use std::collections::{BTreeSet, HashMap, HashSet};

use rusqlite::params;
use throughline_context::{
    Blob, ChatRecord, Checkpoint, CheckpointKind, CheckpointRecord, EntryId, EntryRecord, PinRecord, Role,
    SessionId, Timestamp, title_from,
};

use crate::columns::Name;
use crate::entries::{ENTRY_COLUMNS, Node, read_entry};
use crate::{CheckpointMark, Db, NewEntry, Result, Session, SessionKey, Shelf};

#[derive(Debug, Clone, PartialEq)]
pub struct Merged {
    pub session: Session,
    pub added: u32,
}

fn title_from_first_message(record: &ChatRecord) -> String {
    let mut branch = record.active_branch().into_iter().map(|index| &record.entries[index].message);
    let first = branch.clone().find(|message| message.role == Role::User).or_else(|| branch.next());
    first.map(title_from).unwrap_or_default()
}

fn new_entry(entry: &EntryRecord, tokens: u32) -> NewEntry {
    NewEntry {
        tokens,
        message: entry.message.clone(),
        created_at: entry.created_at,
        model: entry.model.clone(),
        ending: entry.ending,
        recalled: Vec::new(),
    }
}

impl Db<'_> {
    /// Adds what is new in the record, and never moves a chat that has gone on here.
    /// `token_counts` has a count for each entry, and is read no further than the last new one.
    pub fn merge(
        &self,
        record: &ChatRecord,
        token_counts: impl Iterator<Item = u32>,
        now: Timestamp,
    ) -> Result<Merged> {
        let existing = self.session_from(&record.source)?;
        let is_new = existing.is_none();
        let session = existing.map_or_else(|| self.create_session(Some(&record.source), now), Ok)?;
        let key = session.key;

        let (nodes, added) = self.merge_entries(key, &record.entries, token_counts)?;
        self.merge_checkpoints(key, record, &nodes, now)?;
        // What the person has decided here about a message or a note stands.
        for (entry, node) in record.entries.iter().zip(&nodes) {
            if entry.excluded && !self.was_ever_steered(key, node.id)? {
                self.set_excluded(key, node.id, true, now)?;
            }
        }
        for pin in &record.pins {
            match pin {
                PinRecord::Entry(index) if !self.was_ever_steered(key, nodes[*index].id)? => {
                    self.pin_entry(key, nodes[*index].id, now)?
                }
                PinRecord::Note(text) if !self.was_ever_noted(key, text)? => self.pin_note(key, text, now)?,
                PinRecord::Entry(_) | PinRecord::Note(_) => {}
            }
        }
        record.blobs.iter().try_for_each(|blob| self.add_blob(key, blob))?;

        let new_leaf = record.leaf.filter(|&leaf| added[leaf]).map(|leaf| nodes[leaf].id);
        let moved = match new_leaf {
            Some(leaf) => self.follow_source(&session, leaf)?,
            None => false,
        };
        let last_spoken =
            record.updated_at.or_else(|| record.entries.iter().filter_map(|entry| entry.created_at).max());
        self.update_session(&session.id, |session| {
            if is_new {
                let untitled = record.title.trim().is_empty();
                session.title =
                    if untitled { title_from_first_message(record) } else { record.title.clone() };
                session.title_chosen = !session.title.is_empty();
                session.created_at = record.created_at.unwrap_or(now);
                session.updated_at = last_spoken.or(record.created_at).unwrap_or(now);
                session.model.clone_from(&record.model);
                session.options.clone_from(&record.options);
                session.pinned = record.pinned;
                session.shelf = if record.archived { Shelf::Archived } else { Shelf::Active };
            } else if moved {
                session.updated_at = session.updated_at.max(last_spoken.unwrap_or(now));
            }
            // Whoever imports a chat expects to see it.
            if session.shelf == Shelf::Trash {
                session.shelf = Shelf::Active;
            }
        })?;
        Ok(Merged {
            session: self.session(&session.id)?,
            added: added.iter().filter(|added| **added).count() as u32,
        })
    }

    /// Gives each entry's place in the tree, and whether it is new.
    fn merge_entries(
        &self,
        key: SessionKey,
        entries: &[EntryRecord],
        token_counts: impl Iterator<Item = u32>,
    ) -> Result<(Vec<Node>, Vec<bool>)> {
        let sql = "SELECT source_id, id FROM entries WHERE session = ?1";
        let known: HashMap<String, i64> = self.all(sql, [key.0], |row| row.try_into())?.into_iter().collect();
        let mut next_passage = self.next_passage(key)?;
        let mut token_counts = token_counts.enumerate();
        let mut nodes: Vec<Node> = Vec::with_capacity(entries.len());
        let mut added = vec![false; entries.len()];
        for (index, source) in entries.iter().enumerate() {
            if let Some(&id) = known.get(&source.source_id) {
                nodes.push(self.node(key, EntryId(id))?);
                continue;
            }
            let (_, tokens) = token_counts.find(|count| count.0 == index).expect("every entry is counted");
            let (parent, entry) = (source.parent.map(|parent| nodes[parent]), new_entry(source, tokens));
            nodes.push(self.insert_entry(key, parent, &entry, &source.source_id, &mut next_passage)?);
            added[index] = true;
        }
        Ok((nodes, added))
    }

    /// Moves to the source's leaf if the chat stands where the last import left it, or on the way there.
    fn follow_source(&self, session: &Session, leaf: EntryId) -> Result<bool> {
        let sql = "SELECT source_leaf IS leaf FROM sessions WHERE key = ?1";
        let untouched = self.first(sql, [session.key.0], |row| row.get(0))? == Some(true);
        let continues =
            |present| Ok::<_, crate::StoreError>(self.newest_leaf_under(session.key, present)? == leaf);
        if !untouched && session.leaf.map(continues).transpose()? == Some(false) {
            return Ok(false);
        }
        self.set_leaf(session.key, Some(leaf))?;
        self.run("UPDATE sessions SET source_leaf = leaf WHERE key = ?1", [session.key.0])?;
        Ok(true)
    }

    fn merge_checkpoints(
        &self,
        key: SessionKey,
        record: &ChatRecord,
        nodes: &[Node],
        now: Timestamp,
    ) -> Result<()> {
        // Undone ones count too, so that importing again does not bring them back.
        let known: HashSet<(i64, CheckpointKind, String)> = self
            .all(
                "SELECT anchor, kind, epoch ->> 'summary' FROM checkpoints WHERE session = ?1
                 UNION SELECT anchor, c.kind, m.text FROM checkpoints c
                 JOIN marks m ON m.session = c.session AND m.kind = 'edit' AND m.subject = c.id WHERE c.session = ?1",
                [key.0],
                |row| Ok((row.get(0)?, row.get::<_, Name<_>>(1)?.0, row.get(2)?)),
            )?
            .into_iter()
            .collect();
        let mut fresh_starts = self.standing_checkpoints(key)?;
        fresh_starts.retain(|(_, own)| own.epoch.kind == CheckpointKind::FreshStart);
        for checkpoint in &record.checkpoints {
            let anchor = nodes[checkpoint.anchor];
            let epoch = &checkpoint.epoch;
            // The source's summary knows nothing of a fresh start that was made here.
            let crosses = |(start, own): &(EntryId, Checkpoint)| {
                let mut above =
                    std::iter::successors(Some(checkpoint.anchor), |&index| record.entries[index].parent);
                epoch.coverage.floor() < own.epoch.coverage.cut()
                    && above.any(|index| nodes[index].id == *start)
            };
            if known.contains(&(anchor.id.0, epoch.kind, epoch.summary.clone()))
                || anchor.length != epoch.coverage.cut()
                || fresh_starts.iter().any(crosses)
            {
                continue;
            }
            let id = self.add_checkpoint_at(key, anchor.id, epoch, checkpoint.created_at.unwrap_or(now))?;
            if checkpoint.edited {
                self.edit_summary(key, id, &epoch.summary, now)?;
            }
            if epoch.kind == CheckpointKind::ResumeSlice && !checkpoint.provisional {
                self.mark_checkpoint(key, id, CheckpointMark::Settled, now)?;
            }
        }
        Ok(())
    }

    pub fn record(&self, id: &SessionId) -> Result<ChatRecord> {
        let session = self.session(id)?;
        let sql = format!(
            "SELECT {ENTRY_COLUMNS}, e.parent, e.source_id FROM entries e WHERE e.session = ?1 ORDER BY e.id"
        );
        let rows = self.all(&sql, params![session.key.0], |row| {
            Ok((read_entry(row)?, row.get::<_, Option<i64>>("parent")?, row.get::<_, String>("source_id")?))
        })?;
        let index_of: HashMap<EntryId, usize> =
            rows.iter().enumerate().map(|(index, row)| (row.0.id, index)).collect();
        let excluded = self.exclusions(session.key)?;
        let attachments = rows.iter().flat_map(|row| &row.0.message.attachments);
        let hashes: BTreeSet<String> = attachments.filter_map(|attachment| attachment.blob.clone()).collect();
        let entries = rows.into_iter().map(|(entry, parent, source_id)| EntryRecord {
            source_id,
            parent: parent.map(|parent| index_of[&EntryId(parent)]),
            message: entry.message,
            created_at: entry.created_at,
            model: entry.model,
            ending: entry.ending,
            excluded: excluded.contains(&entry.id),
            citations: Vec::new(),
        });
        let checkpoints = self.standing_checkpoints(session.key)?.into_iter().map(|(anchor, checkpoint)| {
            let provisional = checkpoint.epoch.kind == CheckpointKind::ResumeSlice
                && !self.is_marked(session.key, checkpoint.id, CheckpointMark::Settled)?;
            Ok(CheckpointRecord {
                anchor: index_of[&anchor],
                created_at: Some(checkpoint.created_at),
                epoch: checkpoint.epoch,
                edited: checkpoint.edited,
                provisional,
            })
        });
        let pins = self.pins(session.key)?.into_iter().map(|pin| match pin.entry {
            Some(entry) => PinRecord::Entry(index_of[&entry]),
            None => PinRecord::Note(pin.message.text),
        });
        Ok(ChatRecord {
            source: session.source,
            title: session.title,
            created_at: Some(session.created_at),
            updated_at: Some(session.updated_at),
            model: session.model,
            options: session.options,
            pinned: session.pinned,
            archived: session.shelf == Shelf::Archived,
            entries: entries.collect(),
            leaf: session.leaf.map(|leaf| index_of[&leaf]),
            checkpoints: checkpoints.collect::<Result<_>>()?,
            pins: pins.collect(),
            blobs: hashes
                .into_iter()
                .map(|hash| Ok(Blob { bytes: self.blob(&hash)?, hash }))
                .collect::<Result<_>>()?,
        })
    }
}
