//! Which chats have changed, in this process or another.

use throughline_context::SessionId;

use crate::values::LibraryValue;
use crate::{Db, Result, Session, SessionKey};

/// How far a reader has followed the changes.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Revision {
    generation: Option<String>,
    number: i64,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Changes {
    /// The library was restored or repaired.
    Everything,
    Chats {
        changed: Vec<Session>,
        deleted: Vec<SessionId>,
    },
}

impl Db<'_> {
    /// For what no trigger sees: new entries that did not move the leaf, and what a chat has of another.
    pub fn announce(&self, session: SessionKey) -> Result<()> {
        self.run("UPDATE sessions SET pinned = pinned WHERE key = ?1", [session.0]).map(drop)
    }

    pub fn revision(&self) -> Result<Revision> {
        let sql = "SELECT revision FROM changes ORDER BY revision DESC LIMIT 1";
        Ok(Revision {
            generation: self.value(LibraryValue::Generation)?,
            number: self.first(sql, [], |row| row.get(0))?.unwrap_or(0),
        })
    }

    /// None if nothing has changed. Moves `seen` past what it gives.
    pub fn changes_since(&self, seen: &mut Revision) -> Result<Option<Changes>> {
        let present = self.revision()?;
        if present == *seen {
            return Ok(None);
        }
        let mut changes = Changes::Everything;
        if present.generation == seen.generation {
            let (mut changed, mut deleted) = (Vec::new(), Vec::new());
            let sql = "SELECT session FROM changes WHERE revision > ?1 ORDER BY revision";
            for id in self.all(sql, [seen.number], |row| row.get(0).map(SessionId))? {
                match self.session_if_any(&id)? {
                    Some(session) => changed.push(session),
                    None => deleted.push(id),
                }
            }
            changes = Changes::Chats { changed, deleted };
        }
        *seen = present;
        Ok(Some(changes))
    }
}
