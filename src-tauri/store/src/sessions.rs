//! The list of chats.

use std::cmp::Reverse;

use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};
use throughline_context::{Answered, ChatKind, ChatOptions, EntryId, SessionId, Source, Timestamp, Walls};
use ts_rs::TS;

use crate::columns::{Json, Name};
use crate::{Db, Result, StoreError};

/// The source format of a chat that began here.
pub(crate) const OWN_FORMAT: &str = "throughline";
pub(crate) const SESSION_COLUMNS: &str = "key, id, title, title_chosen, created_at, updated_at, leaf, length, messages, files, model, \
    options, shelf, pinned, source_format, source_id, failure IS NOT NULL, kind, project, continues, walls, answered";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SessionKey(pub(crate) i64);

impl SessionKey {
    /// Of the chat that a row of the index belongs to.
    pub fn of_row(row: i64) -> Self {
        Self(row >> 32)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Shelf {
    Active,
    Archived,
    Trash,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Session {
    pub key: SessionKey,
    pub id: SessionId,
    pub title: String,
    pub title_chosen: bool,
    pub created_at: Timestamp,
    pub updated_at: Timestamp,
    pub leaf: Option<EntryId>,
    /// Entries on the active branch.
    pub length: u32,
    pub messages: u32,
    pub files: u32,
    pub model: Option<String>,
    pub options: ChatOptions,
    pub shelf: Shelf,
    pub pinned: bool,
    pub source: Source,
    /// Its last turn failed.
    pub failed: bool,
    pub kind: ChatKind,
    pub project: Option<SessionId>,
    pub continues: Option<Source>,
    pub walls: Walls,
    pub answered: Option<Answered>,
}

impl Session {
    pub fn imported_from(&self) -> Option<&str> {
        (self.source.format != OWN_FORMAT).then_some(&self.source.format)
    }
}

pub(crate) fn read_session(row: &Row) -> rusqlite::Result<Session> {
    Ok(Session {
        key: SessionKey(row.get(0)?),
        id: SessionId(row.get(1)?),
        title: row.get(2)?,
        title_chosen: row.get(3)?,
        created_at: row.get(4)?,
        updated_at: row.get(5)?,
        leaf: row.get::<_, Option<i64>>(6)?.map(EntryId),
        length: row.get(7)?,
        messages: row.get(8)?,
        files: row.get(9)?,
        model: row.get(10)?,
        options: row.get::<_, Json<_>>(11)?.0,
        shelf: row.get::<_, Name<_>>(12)?.0,
        pinned: row.get(13)?,
        source: Source { format: row.get(14)?, id: row.get(15)? },
        failed: row.get(16)?,
        kind: row.get::<_, Option<Name<_>>>(17)?.map(|kind| kind.0).unwrap_or_default(),
        project: row.get::<_, Option<String>>(18)?.map(SessionId),
        continues: row.get::<_, Option<Json<_>>>(19)?.map(|source| source.0),
        walls: row.get::<_, Option<Json<_>>>(20)?.map(|walls| walls.0).unwrap_or_default(),
        answered: row.get::<_, Option<Name<_>>>(21)?.map(|answered| answered.0),
    })
}

pub(crate) fn new_session_id() -> SessionId {
    SessionId(uuid::Uuid::new_v4().to_string())
}

impl Db<'_> {
    pub fn create_session(&self, now: Timestamp) -> Result<Session> {
        let id = new_session_id();
        self.run(
            "INSERT INTO sessions (id, created_at, updated_at, source_format, source_id) VALUES (?1, ?2, ?2, ?3, ?1)",
            params![id.0, now, OWN_FORMAT],
        )?;
        self.session(&id)
    }

    pub fn session(&self, id: &SessionId) -> Result<Session> {
        self.session_if_any(id)?.ok_or_else(|| StoreError::NoSuchChat { id: id.clone() })
    }

    pub fn session_if_any(&self, id: &SessionId) -> Result<Option<Session>> {
        let sql = format!("SELECT {SESSION_COLUMNS} FROM sessions WHERE id = ?1 AND shelf != 'hidden'");
        self.first(&sql, [&id.0], read_session)
    }

    /// Why the chat's last turn failed, as it was given to `set_failure`.
    pub fn failure(&self, session: SessionKey) -> Result<Option<serde_json::Value>> {
        let sql = "SELECT failure FROM sessions WHERE key = ?1 AND failure IS NOT NULL";
        self.first(sql, [session.0], |row| Ok(row.get::<_, Json<_>>(0)?.0))
    }

    pub fn set_failure(&self, session: SessionKey, failure: &impl Serialize) -> Result<()> {
        self.run("UPDATE sessions SET failure = ?2 WHERE key = ?1", params![session.0, Json(failure)])
            .map(drop)
    }

    pub fn clear_failure(&self, session: SessionKey) -> Result<()> {
        self.run("UPDATE sessions SET failure = NULL WHERE key = ?1 AND failure IS NOT NULL", [session.0])
            .map(drop)
    }

    pub(crate) fn session_from(&self, source: &Source) -> Result<Option<Session>> {
        let sql =
            format!("SELECT {SESSION_COLUMNS} FROM sessions WHERE source_format = ?1 AND source_id = ?2");
        self.first(&sql, [&source.format, &source.id], read_session)
    }

    /// Of every kind. Pinned first, then the most recently spoken in.
    pub fn sessions(&self, shelf: Shelf) -> Result<Vec<Session>> {
        self.first_sessions(shelf, u32::MAX)
    }

    /// And every project, since any of those may be in one.
    pub fn first_sessions(&self, shelf: Shelf, limit: u32) -> Result<Vec<Session>> {
        let sql = format!(
            "SELECT {SESSION_COLUMNS} FROM sessions WHERE shelf = ?1 ORDER BY pinned DESC, updated_at DESC, key DESC LIMIT ?2"
        );
        let mut first = self.all(&sql, params![Name(shelf), limit], read_session)?;
        if first.len() == limit as usize {
            let mut later = self.sessions_of_kind(ChatKind::Project)?;
            later.retain(|project| project.shelf == shelf && !first.contains(project));
            later.sort_by_key(|project| Reverse((project.pinned, project.updated_at, project.key)));
            first.append(&mut later);
        }
        Ok(first)
    }

    /// Saves what `change` does to the title, times, model, options, shelf, pin and ties.
    pub fn update_session(&self, id: &SessionId, change: impl FnOnce(&mut Session)) -> Result<()> {
        let before = self.session(id)?;
        let mut session = before.clone();
        change(&mut session);
        if session == before {
            return Ok(());
        }
        self.run(
            "UPDATE sessions SET title = ?2, title_chosen = ?3, created_at = ?4, updated_at = ?5, model = ?6,
                 options = ?7, shelf = ?8, pinned = ?9, kind = nullif(?10, 'chat'), project = ?11, continues = ?12,
                 walls = ?13, answered = ?14 WHERE key = ?1",
            params![
                session.key.0,
                session.title,
                session.title_chosen,
                session.created_at,
                session.updated_at,
                session.model,
                Json(&session.options),
                Name(session.shelf),
                session.pinned,
                Name(session.kind),
                session.project.map(|project| project.0),
                session.continues.map(Json),
                (session.walls != Walls::default()).then_some(Json(session.walls)),
                session.answered.map(Name)
            ],
        )?;
        Ok(())
    }
}
