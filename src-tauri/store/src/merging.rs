//! Storing an imported chat, in transactions that are short however long the chat is.

use std::collections::{HashMap, HashSet};

use rusqlite::params;
use throughline_context::recall::Citation;
use throughline_context::{
    Blob, ChatKind, ChatRecord, Checkpoint, CheckpointId, CheckpointKind, EntryId, PinRecord, Role,
    SessionId, Source, Timestamp, title_from,
};

use crate::columns::Name;
use crate::database::{STEP_BYTES, STEP_ROWS};
use crate::entries::Node;
use crate::locks::{Lock, LockName};
use crate::sessions::new_session_id;
use crate::{CheckpointMark, Db, NewEntry, Result, Session, SessionKey, Shelf, Store, format_2};

#[derive(Debug, Clone, PartialEq)]
pub struct Merged {
    pub session: Session,
    pub added: u32,
    pub mend: Mend,
}

/// Of what an earlier import read wrongly or left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mend {
    Needless,
    Done,
    /// A turn or a compaction holds the chat.
    InUse,
}

/// A record on its way in. A new chat is hidden until the last step, so no crash leaves half of one.
struct Merge<'a> {
    record: &'a ChatRecord,
    id: SessionId,
    /// None until the first step has made the chat.
    key: Option<SessionKey>,
    is_new: bool,
    known: HashMap<String, EntryId>,
    /// For each entry so far, its place in the tree and whether it is new.
    nodes: Vec<(Node, bool)>,
    /// Taken to mend the chat, and held until that is committed.
    claim: Option<Lock>,
}

fn title_from_first_message(record: &ChatRecord) -> String {
    let mut branch = record.active_branch().into_iter().map(|index| &record.entries[index].message);
    let first = branch.clone().find(|message| message.role == Role::User).or_else(|| branch.next());
    first.map(title_from).unwrap_or_default()
}

impl Store {
    /// Adds what is new in the record, makes its corrections, and never moves a chat that has gone on here.
    /// `token_counts` has a count for each entry, and is read no further than the last new one. If it ends
    /// early, so does the merge, with None.
    pub fn merge(
        &self,
        record: &ChatRecord,
        token_counts: impl Iterator<Item = u32>,
        now: Timestamp,
    ) -> Result<Option<Merged>> {
        let hidden = self.locks.wait_for(LockName::Hidden)?;
        let mut merge = self.read(|db| Merge::new(db, record))?;
        let merged = self.merge_in_steps(&mut merge, token_counts, now);
        if let (true, Some(key), Ok(None) | Err(_)) = (merge.is_new, merge.key, &merged) {
            // What this leaves is deleted with the next hidden chats.
            drop(self.delete_hidden(&hidden, key));
        }
        merged
    }

    fn merge_in_steps(
        &self,
        merge: &mut Merge,
        token_counts: impl Iterator<Item = u32>,
        now: Timestamp,
    ) -> Result<Option<Merged>> {
        let record = merge.record;
        let mut token_counts = token_counts.enumerate();
        let (mut blobs, mut entries) =
            (record.blobs.iter().peekable(), record.entries.iter().enumerate().peekable());
        loop {
            // The counts are awaited here, where no transaction is open.
            let (mut step_blobs, mut counts, mut bytes) = (Vec::new(), Vec::new(), 0);
            while let Some(blob) = blobs.next_if(|_| bytes < STEP_BYTES) {
                // Bytes that are not indexed cost far less.
                bytes += blob.bytes.len() / 8;
                step_blobs.push(blob);
            }
            while let Some((index, entry)) =
                entries.next_if(|_| bytes < STEP_BYTES && counts.len() < STEP_ROWS)
            {
                if merge.known.contains_key(&entry.source_id) {
                    counts.push(0);
                    continue;
                }
                let Some((_, tokens)) = token_counts.find(|count| count.0 == index) else { return Ok(None) };
                bytes += entry.message.bytes();
                counts.push(tokens);
            }
            let is_last = blobs.peek().is_none() && entries.peek().is_none();
            let merged = self.write(|db| {
                let key = merge.add(db, &step_blobs, &counts)?;
                if is_last { merge.finish(self, db, key, now).map(Some) } else { Ok(None) }
            })?;
            if is_last {
                return Ok(merged);
            }
        }
    }
}

impl<'a> Merge<'a> {
    fn new(db: &Db, record: &'a ChatRecord) -> Result<Self> {
        let existing = db.session_from(&record.source)?;
        let key = existing.as_ref().map(|session| session.key);
        Ok(Self {
            record,
            id: existing.map_or_else(new_session_id, |session| session.id),
            key,
            is_new: key.is_none(),
            known: db.entries_by_source(key)?,
            nodes: Vec::with_capacity(record.entries.len()),
            claim: None,
        })
    }

    /// The next entries, one for each count.
    fn add(&mut self, db: &Db, blobs: &[&Blob], counts: &[u32]) -> Result<SessionKey> {
        let key = match self.key {
            Some(key) => key,
            None => *self.key.insert(db.create_hidden(&self.id)?),
        };
        for blob in blobs {
            db.add_blob(blob)?;
            db.add_use(key, &blob.hash)?;
        }
        let mut indexer = db.indexer(key)?;
        for (source, &tokens) in self.record.entries[self.nodes.len()..].iter().zip(counts) {
            if let Some(&id) = self.known.get(&source.source_id) {
                self.nodes.push((db.node(key, id)?, false));
                continue;
            }
            let entry = NewEntry {
                tokens,
                message: source.message.clone(),
                created_at: source.created_at,
                model: source.model.clone(),
                ending: source.ending,
                ..NewEntry::default()
            };
            let parent = source.parent.map(|parent| self.nodes[parent].0);
            let node = db.insert_entry(&mut indexer, parent, &entry, &source.source_id)?;
            for citation in &source.citations {
                if citation.chat.is_some() {
                    db.cite_by_source(key, node.id, citation)?;
                } else if let Some(&entry) = self.known.get(&citation.entry) {
                    db.cite(key, node.id, Citation { entry, passage: citation.passage })?;
                }
            }
            self.known.insert(source.source_id.clone(), node.id);
            self.nodes.push((node, true));
            // At once, since an entry of a chat that is already here can be seen before the last step.
            if source.excluded {
                db.set_excluded(key, node.id, true, source.created_at.unwrap_or(0))?;
            }
        }
        Ok(key)
    }

    fn mend(&mut self, store: &Store, db: &Db, now: Timestamp) -> Result<Mend> {
        let session = db.session(&self.id)?;
        let Some(correction) = db.correction(&session, self.record, &self.known)? else {
            return Ok(Mend::Needless);
        };
        self.claim = store.locks.try_for(LockName::Chat(&session.id.0))?;
        if self.claim.is_none() || db.is_unfinished(session.key)? {
            return Ok(Mend::InUse);
        }
        db.correct(&session, &correction, now)?;
        self.known = db.entries_by_source(Some(session.key))?;
        for ((node, _), entry) in self.nodes.iter_mut().zip(&self.record.entries) {
            *node = db.node(session.key, self.known[&entry.source_id])?;
        }
        Ok(Mend::Done)
    }

    fn finish(&mut self, store: &Store, db: &Db, key: SessionKey, now: Timestamp) -> Result<Merged> {
        let (record, is_new) = (self.record, self.is_new);
        if is_new {
            db.run(
                "UPDATE sessions SET shelf = 'active', source_format = ?2, source_id = ?3 WHERE key = ?1",
                params![key.0, record.source.format, record.source.id],
            )?;
        }
        let mend = if is_new { Mend::Needless } else { self.mend(store, db, now)? };
        let session = db.session(&self.id)?;
        let nodes: Vec<Node> = self.nodes.iter().map(|(node, _)| *node).collect();
        let checkpoints = db.merge_checkpoints(key, record, &nodes, now)?;
        db.merge_notes(key, record, &nodes, &checkpoints, now)?;
        // In a chat that is already here, what the model is shown has been decided here.
        if is_new {
            for expansion in &record.expansions {
                let entry = |index: usize| nodes.get(index).map(|node| node.id);
                if let Some(expansion) = expansion.renamed(entry, |index| checkpoints.get(&index).copied()) {
                    db.expand(key, &expansion, now)?;
                }
            }
        }
        db.merge_steering(key, record, &nodes, now)?;
        db.merge_facts(key, record, &nodes)?;
        let mut results = record.entries.iter().filter(|entry| entry.message.role == Role::Tool);
        if results.any(|result| result.citations.is_empty() && result.message.step.is_none()) {
            format_2::cite_by_headings(db.0, key.0)?;
        }
        let moved = match record.leaf.map(|leaf| self.nodes[leaf]) {
            // A chat that a turn holds is going on here.
            Some((leaf, is_added)) if mend == Mend::Done || !store.is_chat_locked(&session) => {
                db.follow_source(&session, leaf.id, is_added)?
            }
            _ => false,
        };
        let last_spoken =
            record.updated_at.or_else(|| record.entries.iter().filter_map(|entry| entry.created_at).max());
        // Until now, only its chats have named it.
        let is_described = session.kind == ChatKind::Project && !session.title_chosen;
        db.update_session(&session.id, |session| {
            if is_described {
                session.title.clone_from(&record.title);
                session.title_chosen = !record.title.is_empty();
                session.walls.private |= record.ties.walls.private;
                if session.options.instructions.is_none() {
                    session.options.clone_from(&record.options);
                }
            }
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
        })?;
        db.merge_ties(&session.id, &record.ties, is_new, now)?;
        let cited = record.entries.iter().flat_map(|entry| &entry.citations);
        let mut sources: Vec<&Source> = cited.filter_map(|citation| citation.chat.as_ref()).collect();
        sources.push(&record.source);
        for source in sources.into_iter().collect::<HashSet<_>>() {
            if let Some(cited) = db.session_from(source)? {
                db.meet_citations(&cited)?;
            }
        }
        let added = self.nodes.iter().filter(|(_, is_added)| *is_added).count() as u32;
        if added > 0 {
            db.announce(key)?;
        }
        Ok(Merged { session: db.session(&session.id)?, added, mend })
    }
}

impl Db<'_> {
    pub(crate) fn entries_by_source(&self, key: Option<SessionKey>) -> Result<HashMap<String, EntryId>> {
        let sql = "SELECT source_id, id FROM entries WHERE session = ?1";
        let entries = self.all(sql, [key.map(|key| key.0)], |row| Ok((row.get(0)?, EntryId(row.get(1)?))))?;
        Ok(entries.into_iter().collect())
    }

    /// Where the last import left the chat. Anywhere else, it has gone on here.
    pub(crate) fn stands_at_source_leaf(&self, key: SessionKey) -> Result<bool> {
        self.exists("SELECT 1 FROM sessions WHERE key = ?1 AND source_leaf IS leaf", [key.0])
    }

    /// What the person has decided here about a message or a note stands.
    fn merge_steering(
        &self,
        key: SessionKey,
        record: &ChatRecord,
        nodes: &[Node],
        now: Timestamp,
    ) -> Result<()> {
        for (entry, node) in record.entries.iter().zip(nodes) {
            if entry.excluded && !self.was_ever_steered(key, node.id)? {
                self.set_excluded(key, node.id, true, now)?;
            }
        }
        let mut notes = self.notes_ever_pinned(key)?;
        for pin in &record.pins {
            match pin {
                PinRecord::Entry(index) if !self.was_ever_steered(key, nodes[*index].id)? => {
                    self.pin_entry(key, nodes[*index].id, now)?
                }
                PinRecord::Note(text) if notes.insert(text.clone()) => {
                    self.mark(key, "pin", None, Some(text), now)?
                }
                PinRecord::Entry(_) | PinRecord::Note(_) => {}
            }
        }
        Ok(())
    }

    /// Moves to the source's leaf if the chat stands on the way there, or, if that leaf is new, where the last
    /// import left it. A leaf that is not new may have come with an import that did not end.
    fn follow_source(&self, session: &Session, leaf: EntryId, is_new: bool) -> Result<bool> {
        let untouched = self.stands_at_source_leaf(session.key)?;
        let follows = match session.leaf {
            None => true,
            Some(present) if present == leaf => false,
            Some(present) => (untouched && is_new) || self.newest_leaf_under(session.key, present)? == leaf,
        };
        if follows {
            self.set_leaf(session.key, Some(leaf))?;
            self.run("UPDATE sessions SET source_leaf = leaf WHERE key = ?1", [session.key.0])?;
        }
        Ok(follows)
    }

    /// Gives those that it added, by their index in the record.
    fn merge_checkpoints(
        &self,
        key: SessionKey,
        record: &ChatRecord,
        nodes: &[Node],
        now: Timestamp,
    ) -> Result<HashMap<usize, CheckpointId>> {
        // Undone ones count too, so that importing again does not bring them back.
        let known: HashSet<(i64, CheckpointKind, String)> = self
            .all(
                "SELECT anchor, kind, epoch ->> 'summary' FROM checkpoints WHERE session = ?1
                 UNION SELECT anchor, c.kind, m.text FROM checkpoints c
                 JOIN marks m ON m.session = c.session AND m.kind = 'edit' AND m.subject = c.id
                 WHERE c.session = ?1 AND m.text IS NOT NULL",
                [key.0],
                |row| Ok((row.get(0)?, row.get::<_, Name<_>>(1)?.0, row.get(2)?)),
            )?
            .into_iter()
            .collect();
        let mut fresh_starts = self.standing_checkpoints(key)?;
        fresh_starts.retain(|(_, own)| own.epoch.kind == CheckpointKind::FreshStart);
        let mut added = HashMap::new();
        for (index, checkpoint) in record.checkpoints.iter().enumerate() {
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
                self.edit_summary(key, id, Some(&epoch.summary), epoch.tokens_after, now)?;
            }
            if epoch.kind == CheckpointKind::ResumeSlice && !checkpoint.provisional {
                self.mark_checkpoint(key, id, CheckpointMark::Settled, now)?;
            }
            if let Some(reach) = checkpoint.reach {
                self.set_reach(key, id, nodes[reach].id, now)?;
            }
            added.insert(index, id);
        }
        Ok(added)
    }
}
