//! The tree of entries.

use rusqlite::params;
use serde::{Deserialize, Serialize};
use throughline_context::recall::Citation;
use throughline_context::{Ending, Entry, EntryId, Message, Timestamp};

use crate::columns::{Json, Name};
use crate::indexing::Indexer;
use crate::outline::{ENTRY_COLUMNS, Outline, read_outline};
use crate::values::unique_word;
use crate::{Db, Result, SessionKey, StoreError};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct NewEntry {
    pub message: Message,
    /// `message.count_tokens()`, counted before the database is locked, or on another thread.
    pub tokens: u32,
    pub created_at: Option<Timestamp>,
    pub model: Option<String>,
    pub ending: Ending,
    pub citations: Vec<Citation>,
    /// It is a new version of a pinned message, so the pin follows.
    pub pinned: bool,
}

impl NewEntry {
    pub fn new(message: Message, now: Timestamp) -> Self {
        Self { tokens: message.count_tokens(), message, created_at: Some(now), ..Self::default() }
    }
}

/// An entry's place in the tree, with the totals from the root to it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Node {
    pub id: EntryId,
    pub length: u32,
    pub tokens: i64,
    pub messages: u32,
    pub files: u32,
}

impl Node {
    pub fn under(parent: Option<Self>, id: EntryId, message: &Message, tokens: u32) -> Self {
        let above = parent.unwrap_or(Self { id, length: 0, tokens: 0, messages: 0, files: 0 });
        Self {
            id,
            length: above.length + 1,
            tokens: above.tokens + i64::from(tokens),
            messages: above.messages + u32::from(message.is_spoken()),
            files: above.files + message.attachments.len() as u32,
        }
    }
}

impl Db<'_> {
    /// Adds an entry under `parent` and makes it the leaf, provided that the leaf is still `leaf_as_read`.
    pub fn append(
        &self,
        session: SessionKey,
        leaf_as_read: Option<EntryId>,
        parent: Option<EntryId>,
        entry: &NewEntry,
    ) -> Result<EntryId> {
        let sql = "SELECT 1 FROM sessions WHERE key = ?1 AND leaf IS ?2 AND shelf != 'hidden'";
        if !self.exists(sql, params![session.0, leaf_as_read.map(|leaf| leaf.0)])? {
            return Err(StoreError::LeafMoved);
        }
        let id = self.insert_detached(session, parent, entry)?;
        self.set_leaf(session, Some(id))?;
        Ok(id)
    }

    pub(crate) fn insert_detached(
        &self,
        session: SessionKey,
        parent: Option<EntryId>,
        entry: &NewEntry,
    ) -> Result<EntryId> {
        let parent = parent.map(|parent| self.node(session, parent)).transpose()?;
        Ok(self.insert_entry(&mut self.indexer(session)?, parent, entry, &unique_word())?.id)
    }

    pub(crate) fn insert_entry(
        &self,
        indexer: &mut Indexer,
        parent: Option<Node>,
        entry: &NewEntry,
        source_id: &str,
    ) -> Result<Node> {
        let (session, message) = (indexer.session, &entry.message);
        let mut node = Node::under(parent, EntryId(0), message, entry.tokens);
        node.id = EntryId(self.insert(
            "INSERT INTO entries (session, parent, depth, role, spoken, tokens, path_tokens, path_messages, path_files,
                 created_at, model, ending, source_id, text, extra)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15)",
            params![
                session.0,
                parent.map(|parent| parent.id.0),
                node.length - 1,
                Name(message.role),
                message.is_spoken(),
                entry.tokens,
                node.tokens,
                node.messages,
                node.files,
                entry.created_at,
                entry.model,
                Name(entry.ending),
                source_id,
                message.text,
                self.extra_of(session, message)?.map(Json),
            ],
        )?);
        for &citation in &entry.citations {
            self.cite(session, node.id, citation)?;
        }
        if entry.pinned {
            self.pin_entry(session, node.id, entry.created_at.unwrap_or(0))?;
        }
        self.index_new_entry(indexer, node.id, message)?;
        Ok(node)
    }

    pub(crate) fn node(&self, session: SessionKey, id: EntryId) -> Result<Node> {
        let sql = "SELECT depth + 1, path_tokens, path_messages, path_files FROM entries WHERE id = ?1 AND session = ?2";
        let node = self.first(sql, [id.0, session.0], |row| {
            Ok(Node {
                id,
                length: row.get(0)?,
                tokens: row.get(1)?,
                messages: row.get(2)?,
                files: row.get(3)?,
            })
        })?;
        node.ok_or(StoreError::NoSuchMessage { id })
    }

    /// On any branch.
    pub fn outline(&self, session: SessionKey, id: EntryId) -> Result<Outline> {
        let sql = format!("SELECT {ENTRY_COLUMNS} FROM entries e WHERE e.id = ?1 AND e.session = ?2");
        let mut outline =
            self.first(&sql, [id.0, session.0], read_outline)?.ok_or(StoreError::NoSuchMessage { id })?;
        outline.entry.excluded = self.is_excluded(session, id)?;
        Ok(outline)
    }

    /// On any branch.
    pub fn entry(&self, session: SessionKey, id: EntryId) -> Result<Entry> {
        self.with_documents(self.outline(session, id)?)
    }

    /// Oldest first, the entry itself among them.
    pub fn siblings(&self, session: SessionKey, id: EntryId) -> Result<Vec<EntryId>> {
        let sql = "SELECT id FROM entries WHERE session = ?1 AND parent IS (SELECT parent FROM entries WHERE id = ?2)
                   ORDER BY id";
        self.all(sql, [session.0, id.0], |row| row.get(0).map(EntryId))
    }
}
