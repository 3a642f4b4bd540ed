//! Pins, exclusions, edits and undos: append-only records beside the tree.

use std::collections::{HashMap, HashSet};

use rusqlite::params;
use throughline_context::{CheckpointId, EntryId, Message, Pin, PinId, Timestamp};

use crate::{Db, Result, SessionKey};

/// Of `marks m`: an exclusion that no later mark lifts.
const EXCLUDING: &str = "m.session = ?1 AND m.kind = 'exclude' AND NOT EXISTS (
    SELECT 1 FROM marks WHERE session = m.session AND kind = 'include' AND subject = m.subject AND id > m.id)";

/// Of `marks m`: a pin that no mark has removed.
const PINNING: &str = "m.session = ?1 AND m.kind = 'pin' AND NOT EXISTS (
    SELECT 1 FROM marks WHERE session = m.session AND kind = 'unpin' AND subject = m.id)";
/// Of `marks m`. A release that let a restore come between two writes may have left one that is not.
const ABOUT_AN_ENTRY: &str = "EXISTS (SELECT 1 FROM entries WHERE id = m.subject AND session = m.session)";

/// A pin with its entry, or with its note.
pub(crate) type PinMark = (PinId, Option<EntryId>, Option<String>);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CheckpointMark {
    /// Undone, redone or withdrawn.
    Retracted,
    /// A turn or compaction has built on this slice, so it is no longer provisional.
    Settled,
    /// The person has dismissed this slice's warning.
    Dismissed,
    /// The person does not want the messages above it back.
    Declined,
}

impl CheckpointMark {
    fn kind(self) -> &'static str {
        match self {
            Self::Retracted => "retract",
            Self::Settled => "settle",
            Self::Dismissed => "dismiss",
            Self::Declined => "decline",
        }
    }
}

impl Db<'_> {
    pub(crate) fn mark(
        &self,
        session: SessionKey,
        kind: &str,
        subject: Option<i64>,
        text: Option<&str>,
        now: Timestamp,
    ) -> Result<()> {
        let sql = "INSERT INTO marks (session, kind, subject, created_at, text) VALUES (?1, ?2, ?3, ?4, ?5)";
        self.run(sql, params![session.0, kind, subject, now, text]).map(drop)
    }

    pub fn mark_checkpoint(
        &self,
        session: SessionKey,
        id: CheckpointId,
        mark: CheckpointMark,
        now: Timestamp,
    ) -> Result<()> {
        if self.is_marked(session, id, mark)? {
            Ok(())
        } else {
            self.mark(session, mark.kind(), Some(id.0), None, now)
        }
    }

    pub fn is_marked(&self, session: SessionKey, id: CheckpointId, mark: CheckpointMark) -> Result<bool> {
        let sql = "SELECT 1 FROM marks m WHERE m.session = ?1 AND m.kind = ?2 AND m.subject = ?3 AND NOT EXISTS (
            SELECT 1 FROM marks WHERE ?2 = 'retract' AND session = ?1 AND kind = 'reinstate' AND subject = ?3 AND id > m.id)";
        self.exists(sql, params![session.0, mark.kind(), id.0])
    }

    pub(crate) fn set_excluded(
        &self,
        session: SessionKey,
        entry: EntryId,
        excluded: bool,
        now: Timestamp,
    ) -> Result<()> {
        self.mark(session, if excluded { "exclude" } else { "include" }, Some(entry.0), None, now)
    }

    /// The tool results that quote a message go with it, and come back with the last that they quote.
    pub fn set_excluded_with_quotations(
        &self,
        session: SessionKey,
        entry: EntryId,
        excluded: bool,
        now: Timestamp,
    ) -> Result<()> {
        self.set_excluded(session, entry, excluded, now)?;
        let exclusions = self.exclusions(session)?;
        for result in self.tool_results_quoting(session, entry)? {
            let withheld =
                self.citations(session, result)?.iter().any(|cited| exclusions.contains(&cited.entry));
            if withheld != exclusions.contains(&result) {
                self.set_excluded(session, result, withheld, now)?;
            }
        }
        Ok(())
    }

    pub fn exclusions(&self, session: SessionKey) -> Result<HashSet<EntryId>> {
        let sql = format!("SELECT m.subject FROM marks m WHERE {EXCLUDING} AND {ABOUT_AN_ENTRY}");
        Ok(self.all(&sql, [session.0], |row| row.get(0).map(EntryId))?.into_iter().collect())
    }

    pub(crate) fn is_excluded(&self, session: SessionKey, entry: EntryId) -> Result<bool> {
        let sql = format!("SELECT 1 FROM marks m WHERE {EXCLUDING} AND m.subject = ?2");
        self.exists(&sql, [session.0, entry.0])
    }

    pub fn is_pinned(&self, session: SessionKey, entry: EntryId) -> Result<bool> {
        self.exists(
            &format!("SELECT 1 FROM marks m WHERE {PINNING} AND m.subject = ?2"),
            [session.0, entry.0],
        )
    }

    /// Pinned or excluded, even if that was taken back.
    pub(crate) fn was_ever_steered(&self, session: SessionKey, entry: EntryId) -> Result<bool> {
        let sql = "SELECT 1 FROM marks WHERE session = ?1 AND kind IN ('pin', 'exclude') AND subject = ?2";
        self.exists(sql, [session.0, entry.0])
    }

    /// Even those that were taken back.
    pub(crate) fn notes_ever_pinned(&self, session: SessionKey) -> Result<HashSet<String>> {
        let sql = "SELECT text FROM marks WHERE session = ?1 AND kind = 'pin' AND text IS NOT NULL";
        Ok(self.all(sql, [session.0], |row| row.get(0))?.into_iter().collect())
    }

    pub fn pin_entry(&self, session: SessionKey, entry: EntryId, now: Timestamp) -> Result<()> {
        if self.is_pinned(session, entry)? {
            return Ok(());
        }
        self.mark(session, "pin", Some(entry.0), None, now)
    }

    pub fn pin_note(&self, session: SessionKey, text: &str, now: Timestamp) -> Result<()> {
        if self.pin_marks(session)?.iter().any(|(_, _, note)| note.as_deref() == Some(text)) {
            return Ok(());
        }
        self.mark(session, "pin", None, Some(text), now)
    }

    pub fn remove_pin(&self, session: SessionKey, pin: PinId, now: Timestamp) -> Result<()> {
        match self.pin_marks(session)?.into_iter().find(|(id, ..)| *id == pin) {
            Some((_, Some(entry), _)) => self.unpin_entry(session, entry, now).map(drop),
            _ => self.mark(session, "unpin", Some(pin.0), None, now),
        }
    }

    /// Its other versions too, or one of them would take its place. False if it was not pinned.
    pub fn unpin_entry(&self, session: SessionKey, entry: EntryId, now: Timestamp) -> Result<bool> {
        if !self.is_pinned(session, entry)? {
            return Ok(false);
        }
        let versions = self.siblings(session, entry)?;
        for (id, pinned, _) in self.pin_marks(session)? {
            if pinned.is_some_and(|pinned| versions.contains(&pinned)) {
                self.mark(session, "unpin", Some(id.0), None, now)?;
            }
        }
        Ok(true)
    }

    /// Of a message's pinned versions one holds: the one that is shown, or else the last to be pinned.
    fn pins_that_hold(&self, session: SessionKey) -> Result<Vec<PinMark>> {
        let sql = "SELECT e.parent, p.entry IS e.id FROM entries e
                   LEFT JOIN path p ON p.session = e.session AND p.depth = e.depth WHERE e.id = ?1";
        let mut holding: Vec<(PinMark, bool)> = Vec::new();
        let mut by_parent: HashMap<Option<i64>, usize> = HashMap::new();
        for mark in self.pin_marks(session)? {
            let place = match mark.1 {
                Some(entry) => self.first(sql, [entry.0], |row| row.try_into())?,
                None => None,
            };
            let Some((parent, is_shown)) = place else {
                holding.push((mark, false));
                continue;
            };
            let index = *by_parent.entry(parent).or_insert(holding.len());
            match holding.get_mut(index) {
                Some((_, true)) => {}
                Some(other) => *other = (mark, is_shown),
                None => holding.push((mark, is_shown)),
            }
        }
        Ok(holding.into_iter().map(|(mark, _)| mark).collect())
    }

    /// Oldest first, from every branch.
    pub fn pins(&self, session: SessionKey) -> Result<Vec<Pin>> {
        let pin = |(id, entry, note): PinMark| {
            let message = match entry {
                Some(entry) => self.entry(session, entry)?.message,
                None => Message::user(note.unwrap_or_default()),
            };
            Ok(Pin { id, entry, message })
        };
        self.pins_that_hold(session)?.into_iter().map(pin).collect()
    }

    pub(crate) fn pin_marks(&self, session: SessionKey) -> Result<Vec<PinMark>> {
        let sql = format!(
            "SELECT m.id, m.subject, m.text FROM marks m WHERE {PINNING} AND (m.subject IS NULL OR {ABOUT_AN_ENTRY})
             ORDER BY m.id"
        );
        self.all(&sql, [session.0], |row| {
            Ok((PinId(row.get(0)?), row.get::<_, Option<i64>>(1)?.map(EntryId), row.get(2)?))
        })
    }
}
