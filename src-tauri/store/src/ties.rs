//! What ties chats to one another: projects, continuing, and what a chat needs to know of the others.

use std::ops::Range;

use rusqlite::{Row, params};
use throughline_context::{
    Answered, ChatKind, EntryId, SessionId, Source, Ties, Timestamp, Walls, paragraphs,
};

use crate::columns::{Json, Name};
use crate::index::ids_of;
use crate::sessions::{SESSION_COLUMNS, read_session};
use crate::vectors::IS_KEPT;
use crate::{Db, Result, Session, SessionKey, Shelf, Slot};

/// Another chat, with no more than it takes to decide whether it may be drawn on. There may be tens of thousands.
#[derive(Debug, Clone, PartialEq)]
pub struct Neighbour {
    pub key: SessionKey,
    pub kind: ChatKind,
    pub project: Option<SessionId>,
    pub walls: Walls,
    pub answered: Option<Answered>,
    pub created_at: Timestamp,
    pub updated_at: Timestamp,
    pub has_files: bool,
    /// In the index, of every branch.
    pub rows: Range<i64>,
}

#[derive(Debug, Clone, Copy)]
pub enum Among<'a> {
    All,
    /// Its chats and files.
    Project(&'a SessionId),
    Chat(SessionKey),
}

fn read_neighbour(row: &Row) -> rusqlite::Result<Neighbour> {
    let key = SessionKey(row.get(0)?);
    let start = ids_of(key).start;
    Ok(Neighbour {
        key,
        kind: row.get::<_, Option<Name<_>>>(1)?.map(|kind| kind.0).unwrap_or_default(),
        project: row.get::<_, Option<String>>(2)?.map(SessionId),
        walls: row.get::<_, Option<Json<_>>>(3)?.map(|walls| walls.0).unwrap_or_default(),
        answered: row.get::<_, Option<Name<_>>>(4)?.map(|answered| answered.0),
        created_at: row.get(5)?,
        updated_at: row.get(6)?,
        has_files: row.get(7)?,
        rows: start..row.get::<_, Option<i64>>(8)?.unwrap_or(start),
    })
}

impl Db<'_> {
    /// Never one that is in the trash, or empty.
    pub fn neighbours(&self, among: Among) -> Result<Vec<Neighbour>> {
        let sql = |condition: &str| {
            format!(
                "SELECT key, kind, project, walls, answered, created_at, updated_at, files > 0,
                        (SELECT max(id) + 1 FROM passages WHERE id >= key << 32 AND id < (key + 1) << 32)
                 FROM sessions s WHERE {condition} AND {IS_KEPT} AND leaf IS NOT NULL"
            )
        };
        match among {
            Among::All => self.all(&sql("true"), [], read_neighbour),
            Among::Project(project) => self.all(&sql("project = ?1"), [&project.0], read_neighbour),
            Among::Chat(key) => self.all(&sql("key = ?1"), [key.0], read_neighbour),
        }
    }

    fn sessions_where(&self, condition: &str, values: impl rusqlite::Params) -> Result<Vec<Session>> {
        let sql = format!(
            "SELECT {SESSION_COLUMNS} FROM sessions WHERE {condition} AND +shelf != 'hidden' ORDER BY key"
        );
        self.all(&sql, values, read_session)
    }

    /// On any shelf.
    pub fn sessions_of_kind(&self, kind: ChatKind) -> Result<Vec<Session>> {
        self.sessions_where("kind = ?1", [Name(kind)])
    }

    /// Its chats and files, on any shelf.
    pub fn members(&self, project: &SessionId) -> Result<Vec<Session>> {
        self.sessions_where("project = ?1", [&project.0])
    }

    /// On any shelf.
    pub fn continuations(&self, session: &Session) -> Result<Vec<Session>> {
        self.sessions_where("continues = ?1", [Json(&session.source)])
    }

    /// On any shelf.
    pub fn parent_of(&self, session: &Session) -> Result<Option<Session>> {
        session.continues.as_ref().map_or(Ok(None), |source| self.session_from(source))
    }

    /// On any shelf.
    pub fn project_of(&self, session: &Session) -> Result<Option<Session>> {
        session.project.as_ref().map_or(Ok(None), |project| self.session_if_any(project))
    }

    pub fn session_at(&self, key: SessionKey) -> Result<Option<Session>> {
        Ok(self.sessions_where("key = ?1", [key.0])?.pop())
    }

    /// None once it has been deleted for good.
    pub fn session_of(&self, entry: EntryId) -> Result<Option<Session>> {
        Ok(self.sessions_where("key = (SELECT session FROM entries WHERE id = ?1)", [entry.0])?.pop())
    }

    /// A project's notes are its pinned ones.
    pub fn project_notes(&self, project: SessionKey) -> Result<String> {
        Ok(paragraphs(self.pin_marks(project)?.into_iter().filter_map(|(_, _, note)| note)))
    }

    pub fn set_project_notes(&self, project: SessionKey, notes: &str, now: Timestamp) -> Result<()> {
        if self.project_notes(project)? == notes {
            return Ok(());
        }
        for (pin, ..) in self.pin_marks(project)? {
            self.remove_pin(project, pin, now)?;
        }
        if notes.is_empty() { Ok(()) } else { self.pin_note(project, notes, now) }
    }

    /// A project takes its chats and files to the trash, and brings those back. Nothing comes back without its project.
    /// Gives all that went to the trash.
    pub fn shelve(&self, id: &SessionId, shelf: Shelf) -> Result<Vec<SessionId>> {
        let session = self.session(id)?;
        let mut moves = vec![(id.clone(), shelf)];
        self.clear_slot(session.key, Slot::FormerShelf)?;
        for member in self.members(id)? {
            if shelf == Shelf::Trash && member.shelf != Shelf::Trash {
                self.fill_slot(member.key, Slot::FormerShelf, &member.shelf)?;
                moves.push((member.id, shelf));
            } else if shelf != Shelf::Trash
                && let Some(former) = self.slot(member.key, Slot::FormerShelf)?
            {
                self.clear_slot(member.key, Slot::FormerShelf)?;
                moves.push((member.id, former));
            }
        }
        if shelf != Shelf::Trash
            && let Some(project) = self.project_of(&session)?
        {
            moves.push((project.id, Shelf::Active));
        }
        for (id, shelf) in &moves {
            self.update_session(id, |session| session.shelf = *shelf)?;
        }
        Ok(moves.into_iter().filter(|(_, shelf)| *shelf == Shelf::Trash).map(|(id, _)| id).collect())
    }

    pub(crate) fn ties_of(&self, session: &Session) -> Result<Ties> {
        let Session { kind, walls, answered, .. } = *session;
        let project = self.project_of(session)?.map(|project| project.source);
        // What the person has exported is no longer temporary.
        let kind = if kind == ChatKind::Temporary { ChatKind::Chat } else { kind };
        Ok(Ties { kind, project, continues: session.continues.clone(), walls, answered })
    }

    /// An export may name a project before it describes it, or never describe it. It is then named after its first chat.
    pub(crate) fn project_from(&self, source: &Source, now: Timestamp) -> Result<Session> {
        if let Some(known) = self.session_from(source)? {
            return Ok(known);
        }
        let new = self.create_session(now)?;
        let sql = "UPDATE sessions SET kind = ?2, source_format = ?3, source_id = ?4 WHERE key = ?1";
        self.run(sql, params![new.key.0, Name(ChatKind::Project), source.format, source.id])?;
        self.session(&new.id)
    }

    /// What the person has decided here stands. A chat that is new to a deleted project joins it in the trash.
    pub(crate) fn merge_ties(&self, id: &SessionId, ties: &Ties, is_new: bool, now: Timestamp) -> Result<()> {
        let session = self.session(id)?;
        let is_free = session.project.is_none() && self.slot::<bool>(session.key, Slot::Moved)?.is_none();
        let project = match &ties.project {
            Some(source) if is_free && ties.kind != ChatKind::Project => {
                Some(self.project_from(source, now)?)
            }
            _ => None,
        };
        let project =
            project.filter(|it| it.kind == ChatKind::Project && (is_new || it.shelf != Shelf::Trash));
        if let Some(unnamed) = project.as_ref().filter(|project| project.title.is_empty()) {
            self.update_session(&unnamed.id, |project| project.title.clone_from(&session.title))?;
        }
        let joins_trash = project.as_ref().is_some_and(|project| project.shelf == Shelf::Trash);
        if joins_trash {
            self.fill_slot(session.key, Slot::FormerShelf, &session.shelf)?;
        }
        self.update_session(id, |session| {
            if is_new {
                (session.kind, session.walls) = (ties.kind, ties.walls);
                session.continues.clone_from(&ties.continues);
            }
            if joins_trash {
                session.shelf = Shelf::Trash;
            }
            session.answered = session.answered.max(ties.answered);
            session.project = project.map(|project| project.id).or(session.project.take());
        })
    }
}
