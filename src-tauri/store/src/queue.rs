//! Messages that wait for their turn.

use rusqlite::{Row, params};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use throughline_context::recall::Wishes;
use ts_rs::TS;

use crate::columns::{Json, Name};
use crate::{Db, Result, SessionKey};

pub(crate) const QUEUE_COLUMNS: &str = "id, hold, agreed, attachments, text, wishes";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct QueuedId(i64);

/// Why a queued message waits for the person.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Hold {
    Stop,
    Failure,
    /// Sending it would take long or cost much.
    Question,
    Restart,
    /// The chat has moved to another branch than the one that it was written for.
    OtherBranch,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Queued<Files> {
    pub id: QueuedId,
    pub hold: Option<Hold>,
    /// The person has agreed to what it will cost.
    pub agreed: bool,
    /// A list whose items each have the `id` of a staged file.
    pub attachments: Files,
    pub text: String,
    pub wishes: Wishes,
}

pub(crate) fn read_queued<Files: DeserializeOwned>(row: &Row) -> rusqlite::Result<Queued<Files>> {
    Ok(Queued {
        id: QueuedId(row.get(0)?),
        hold: row.get::<_, Option<Name<_>>>(1)?.map(|hold| hold.0),
        agreed: row.get(2)?,
        attachments: row.get::<_, Json<_>>(3)?.0,
        text: row.get(4)?,
        wishes: row.get::<_, Json<_>>(5)?.0,
    })
}

impl Db<'_> {
    pub fn enqueue(
        &self,
        session: SessionKey,
        text: &str,
        attachments: &impl Serialize,
        wishes: &Wishes,
    ) -> Result<QueuedId> {
        let sql = "INSERT INTO queue (session, attachments, text, wishes) VALUES (?1, ?2, ?3, ?4)";
        self.insert(sql, params![session.0, Json(attachments), text, Json(wishes)]).map(QueuedId)
    }

    /// Oldest first.
    pub fn queue<Files: DeserializeOwned>(&self, session: SessionKey) -> Result<Vec<Queued<Files>>> {
        let sql = format!("SELECT {QUEUE_COLUMNS} FROM queue WHERE session = ?1 ORDER BY id");
        self.all(&sql, [session.0], read_queued)
    }

    /// The oldest that is not held. A message passes those that are, unless a question about one is open.
    pub fn next_queued<Files: DeserializeOwned>(&self, session: SessionKey) -> Result<Option<Queued<Files>>> {
        let sql = format!(
            "SELECT {QUEUE_COLUMNS} FROM queue WHERE session = ?1 AND (hold IS NULL OR hold = ?2) ORDER BY id LIMIT 1"
        );
        let next = self.first(&sql, params![session.0, Name(Hold::Question)], read_queued)?;
        Ok(next.filter(|next| next.hold.is_none()))
    }

    pub fn unqueue(&self, id: QueuedId) -> Result<()> {
        self.run("DELETE FROM queue WHERE id = ?1", [id.0]).map(drop)
    }

    pub fn hold_for_question(&self, id: QueuedId) -> Result<()> {
        let sql = "UPDATE queue SET hold = ?2 WHERE id = ?1 AND hold IS NULL";
        self.run(sql, params![id.0, Name(Hold::Question)]).map(drop)
    }

    /// Holds those that are not held yet. A change of branch outweighs any earlier reason.
    pub fn hold_queue(&self, session: SessionKey, hold: Hold) -> Result<()> {
        let sql = "UPDATE queue SET hold = ?2 WHERE session = ?1 AND (hold IS NULL OR ?3)";
        self.run(sql, params![session.0, Name(hold), hold == Hold::OtherBranch]).map(drop)
    }

    /// Whether a message is not held, in this chat or in any.
    pub fn is_flowing(&self, session: Option<SessionKey>) -> Result<bool> {
        let sql = "SELECT 1 FROM queue WHERE hold IS NULL AND session = ifnull(?1, session)";
        self.exists(sql, [session.map(|session| session.0)])
    }

    pub fn hold_every_queue(&self) -> Result<()> {
        self.run("UPDATE queue SET hold = ?1 WHERE hold IS NULL", [Name(Hold::Restart)]).map(drop)
    }

    /// Lifts the holds of one kind, or all.
    pub fn release_queue(&self, session: SessionKey, only: Option<Hold>) -> Result<()> {
        let sql = "UPDATE queue SET hold = NULL WHERE session = ?1 AND hold = ifnull(?2, hold)";
        self.run(sql, params![session.0, only.map(Name)]).map(drop)
    }

    pub fn agree_to_cost(&self, session: SessionKey, id: QueuedId) -> Result<()> {
        let sql = "UPDATE queue SET hold = NULL, agreed = 1 WHERE session = ?1 AND id = ?2";
        self.run(sql, [session.0, id.0]).map(drop)
    }
}
