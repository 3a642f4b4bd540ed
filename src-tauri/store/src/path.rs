//! The active branch.

use std::ops::Range;

use rusqlite::params;
use throughline_context::{Checkpoint, Entry, EntryId, Live, Message, Role, Timestamp};

use crate::outline::{ENTRY_COLUMNS, Outline, read_outline};
use crate::{Db, Result, Session, SessionKey};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Totals {
    /// By o200k.
    pub tokens: u64,
    pub messages: u32,
}

impl Db<'_> {
    pub fn entries(&self, session: SessionKey, positions: Range<u32>) -> Result<Vec<Entry>> {
        self.outlines(session, positions)?.into_iter().map(|outline| self.with_documents(outline)).collect()
    }

    pub fn outlines(&self, session: SessionKey, positions: Range<u32>) -> Result<Vec<Outline>> {
        let sql = format!(
            "SELECT {ENTRY_COLUMNS} FROM path p JOIN entries e ON e.id = p.entry
             WHERE p.session = ?1 AND p.depth >= ?2 AND p.depth < ?3 ORDER BY p.depth"
        );
        let mut outlines =
            self.all(&sql, params![session.0, positions.start, positions.end], read_outline)?;
        let excluded = self.exclusions(session)?;
        for Outline { entry, .. } in &mut outlines {
            entry.excluded = excluded.contains(&entry.id);
        }
        Ok(outlines)
    }

    /// Without those that are excluded.
    pub fn included_ids(&self, session: SessionKey, positions: Range<u32>) -> Result<Vec<EntryId>> {
        let sql = "SELECT entry FROM path WHERE session = ?1 AND depth >= ?2 AND depth < ?3 ORDER BY depth";
        let mut ids =
            self.all(sql, params![session.0, positions.start, positions.end], |row| row.get(0).map(EntryId))?;
        let excluded = self.exclusions(session)?;
        ids.retain(|id| !excluded.contains(id));
        Ok(ids)
    }

    pub fn outline_at(&self, session: SessionKey, position: u32) -> Result<Option<Outline>> {
        self.id_at(session, position)?.map(|id| self.outline(session, id)).transpose()
    }

    pub fn id_at(&self, session: SessionKey, position: u32) -> Result<Option<EntryId>> {
        let sql = "SELECT entry FROM path WHERE session = ?1 AND depth = ?2";
        self.first(sql, params![session.0, position], |row| row.get(0).map(EntryId))
    }

    /// What the model is shown of the first `length` entries under `checkpoint`. Nothing else above the cut is read.
    pub fn live(&self, session: SessionKey, checkpoint: Option<&Checkpoint>, length: u32) -> Result<Live> {
        let mut epoch = checkpoint.map(|checkpoint| checkpoint.epoch.clone());
        let mut earlier = Vec::new();
        for &position in epoch.iter().flat_map(|epoch| &epoch.earlier) {
            // These are shown without their attachments.
            earlier.extend(self.outline_at(session, position)?.map(|outline| outline.entry));
        }
        let cut = epoch.as_ref().map_or(0, |epoch| epoch.coverage.cut());
        if let Some(question) = epoch.as_mut().and_then(|epoch| epoch.question.as_mut())
            && self.question_is_withheld(session, cut)?
        {
            question.clear();
        }
        let floor = epoch.as_ref().map_or(0, |epoch| epoch.coverage.floor());
        let mut tail = Vec::new();
        for outline in self.outlines(session, cut..length)? {
            let is_kept_apart = outline.entry.message.kept_document().is_some();
            tail.push(if is_kept_apart { outline.entry } else { self.with_documents(outline)? });
        }
        Ok(Live { epoch, earlier, tail, facts: self.facts(session, floor..length)? })
    }

    /// A checkpoint's question quotes the person's last message above the cut. That message may since
    /// have been excluded, or pinned, which puts it in the request already.
    fn question_is_withheld(&self, session: SessionKey, cut: u32) -> Result<bool> {
        let Some(asked) = self.last_asked(session, 0..cut)? else { return Ok(false) };
        Ok(self.is_excluded(session, asked)? || self.is_pinned(session, asked)?)
    }

    /// The message that awaits its reply, where `live` holds it neither in its tail nor as its question.
    pub fn covered_question(&self, session: SessionKey, live: &Live) -> Result<Option<Entry>> {
        let in_view = live.epoch.as_ref().is_none_or(|epoch| epoch.question.is_some())
            || live.tail.iter().any(|entry| entry.message.role == Role::User);
        if in_view
            || self
                .outline_at(session, live.length() - 1)?
                .is_none_or(|last| last.entry.message.is_final_reply())
        {
            return Ok(None);
        }
        let asked = self.last_asked(session, live.coverage().floor()..live.cut())?;
        asked.map(|asked| self.entry(session, asked)).transpose()
    }

    pub fn last_asked(&self, session: SessionKey, positions: Range<u32>) -> Result<Option<EntryId>> {
        let sql = "SELECT e.id FROM path p JOIN entries e ON e.id = p.entry
                   WHERE p.session = ?1 AND p.depth >= ?2 AND p.depth < ?3 AND e.role = 'user'
                   ORDER BY p.depth DESC LIMIT 1";
        self.first(sql, params![session.0, positions.start, positions.end], |row| row.get(0).map(EntryId))
    }

    /// The replies and results that follow the person's last message, without their documents.
    pub fn since_last_asked(&self, session: &Session) -> Result<Vec<Message>> {
        let asked = self.last_asked(session.key, 0..session.length)?;
        let start = asked.map_or(Ok(0), |asked| self.node(session.key, asked).map(|node| node.length))?;
        let entries = self.outlines(session.key, start..session.length)?.into_iter().map(|it| it.entry);
        Ok(entries.filter(|entry| !entry.excluded).map(|entry| entry.message).collect())
    }

    pub fn totals(&self, session: SessionKey, positions: Range<u32>) -> Result<Totals> {
        let above = |position: u32| -> Result<(i64, u32)> {
            let last = position.checked_sub(1).map(|last| self.id_at(session, last)).transpose()?.flatten();
            Ok(last
                .map(|id| self.node(session, id))
                .transpose()?
                .map_or((0, 0), |node| (node.tokens, node.messages)))
        };
        let (start, end) = (above(positions.start)?, above(positions.end)?);
        Ok(Totals { tokens: (end.0 - start.0).max(0) as u64, messages: end.1.saturating_sub(start.1) })
    }

    /// The newest. They are found by halving, so the messages between them are not read.
    pub fn positions_with_files(
        &self,
        session: SessionKey,
        positions: Range<u32>,
        most: usize,
    ) -> Result<Vec<u32>> {
        let files_above = |position: u32| -> Result<u32> {
            let Some(last) = position.checked_sub(1) else { return Ok(0) };
            self.id_at(session, last)?.map_or(Ok(0), |id| Ok(self.node(session, id)?.files))
        };
        let (mut found, mut waiting) = (Vec::new(), vec![positions]);
        while found.len() < most
            && let Some(Range { start, end }) = waiting.pop()
        {
            if start >= end || files_above(start)? == files_above(end)? {
                continue;
            }
            if end - start == 1 {
                found.push(start);
            } else {
                waiting.extend([start..start.midpoint(end), start.midpoint(end)..end]);
            }
        }
        Ok(found)
    }

    /// Oldest first: those that hold `text`, in ASCII of either case, and all that have files or calls.
    pub fn entries_that_may_hold(&self, session: SessionKey, text: &str) -> Result<Vec<EntryId>> {
        let sql = "SELECT e.id FROM path p JOIN entries e ON e.id = p.entry WHERE p.session = ?1
                   AND (instr(lower(e.text || ifnull(e.extra, '')), lower(?2)) 
                       OR coalesce(e.extra -> 'attachments', e.extra -> 'tool_calls') IS NOT NULL)
                   ORDER BY p.depth";
        self.all(sql, params![session.0, text], |row| row.get(0).map(EntryId))
    }

    pub fn newest_entry_of_all(&self) -> Result<EntryId> {
        Ok(EntryId(self.first("SELECT ifnull(max(id), 0) FROM entries", [], |row| row.get(0))?.unwrap_or(0)))
    }

    pub fn first_position_from(&self, session: SessionKey, at: Timestamp) -> Result<Option<u32>> {
        let sql = "SELECT p.depth FROM path p JOIN entries e ON e.id = p.entry
                   WHERE p.session = ?1 AND e.created_at >= ?2 ORDER BY p.depth LIMIT 1";
        self.first(sql, [session.0, at], |row| row.get(0))
    }

    /// The work goes by how far the new branch parts from the old one.
    pub fn set_leaf(&self, session: SessionKey, leaf: Option<EntryId>) -> Result<()> {
        let node = leaf.map(|leaf| self.node(session, leaf)).transpose()?;
        let (length, messages, files) =
            node.map_or((0, 0, 0), |node| (node.length, node.messages, node.files));
        self.run("DELETE FROM path WHERE session = ?1 AND depth >= ?2", params![session.0, length])?;
        self.run(
            "WITH RECURSIVE new (id, parent, depth) AS (
                 SELECT id, parent, depth FROM entries WHERE id = ?2
                 UNION ALL
                 SELECT e.id, e.parent, e.depth FROM new JOIN entries e ON e.id = new.parent
                 WHERE NOT EXISTS (SELECT 1 FROM path WHERE session = ?1 AND depth = e.depth AND entry = e.id)
             )
             INSERT OR REPLACE INTO path SELECT ?1, depth, id FROM new ORDER BY depth",
            params![session.0, leaf.map(|leaf| leaf.0)],
        )?;
        self.run(
            "UPDATE sessions SET leaf = ?2, length = ?3, messages = ?4, files = ?5 WHERE key = ?1",
            params![session.0, leaf.map(|leaf| leaf.0), length, messages, files],
        )?;
        Ok(())
    }

    /// The entry under `from`, or itself, that was added last. It is always a leaf.
    pub fn newest_leaf_under(&self, session: SessionKey, from: EntryId) -> Result<EntryId> {
        let sql = "WITH RECURSIVE below (id) AS (
                       SELECT ?2 UNION ALL SELECT e.id FROM below JOIN entries e ON e.session = ?1 AND e.parent = below.id
                   ) SELECT max(id) FROM below";
        Ok(self.first(sql, [session.0, from.0], |row| row.get(0).map(EntryId))?.unwrap_or(from))
    }
}
