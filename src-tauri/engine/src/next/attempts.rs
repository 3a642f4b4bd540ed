//! What a turn attempts. It is kept with the turn's failure, so that Retry can attempt the same.

use serde::{Deserialize, Serialize};
use throughline_context::{Ending, Entry, EntryId};
use throughline_store::{Db, Result, Session};

use super::branch::{coverage_of, unanswered_length};
use crate::api::Cause;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    #[default]
    Answer,
    Regenerate(EntryId),
    /// The last reply, which after a failure holds all that was said.
    Continue,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Attempt {
    pub task: Task,
    /// Absent where the chat had none.
    pub model: Option<String>,
    /// The model is not the chat's own, and gives this one reply.
    pub borrowed: bool,
    pub read_all: bool,
}

#[derive(Serialize, Deserialize)]
pub struct KeptFailure {
    pub cause: Cause,
    pub attempt: Attempt,
}

pub fn kept_failure(db: &Db, session: &Session) -> Result<Option<KeptFailure>> {
    let unknown = |_| KeptFailure { cause: Cause::Unknown, attempt: Attempt::default() };
    Ok(db.failure(session.key)?.map(|kept| serde_json::from_value(kept).unwrap_or_else(unknown)))
}

impl Attempt {
    /// The chat's own model is not repeated by name: choosing another is a remedy for many failures.
    pub fn borrowed_model(&self) -> Option<String> {
        if self.borrowed { self.model.clone() } else { None }
    }

    /// Whether repeating it reads the whole chat. Stop and a crash keep no attempt, but the message keeps its wish.
    pub fn reads_all(&self, db: &Db, session: &Session) -> Result<bool> {
        Ok(self.read_all
            || (self.task == Task::Answer && db.last_wishes(session.key, session.length)?.read_all))
    }

    /// What is left to do of it, and how many entries stay above that reply.
    pub fn remainder(&self, db: &Db, session: &Session) -> Result<Option<(Task, u32)>> {
        let position = match self.task {
            Task::Answer => None,
            Task::Regenerate(entry) => position_if_shown(db, session, entry)?,
            Task::Continue => reply_to_continue(db, session)?.map(|reply| reply.position),
        };
        match position {
            // A fresh start has since left it behind, and Retry would bring it back.
            Some(position) if position < coverage_of(db, session)?.floor() => Ok(None),
            Some(position) => Ok(Some((self.task, position))),
            None if self.task == Task::Continue => Ok(None),
            None => Ok(unanswered_length(db, session)?.map(|length| (Task::Answer, length))),
        }
    }
}

pub fn position_if_shown(db: &Db, session: &Session, entry: EntryId) -> Result<Option<u32>> {
    match db.outline(session.key, entry) {
        Ok(outline) if db.id_at(session.key, outline.entry.position)? == Some(entry) => {
            Ok(Some(outline.entry.position))
        }
        // A salvage may have lost it.
        Ok(_) | Err(throughline_store::StoreError::NoSuchMessage { .. }) => Ok(None),
        Err(error) => Err(error),
    }
}

/// The last entry, if it is a reply that ended early and that the model may be shown.
pub fn reply_to_continue(db: &Db, session: &Session) -> Result<Option<Entry>> {
    let Some(leaf) = session.leaf else { return Ok(None) };
    let Entry { message, ending, excluded, position, .. } = db.outline(session.key, leaf)?.entry;
    let ended_early =
        message.is_final_reply() && ending != Ending::Complete && !message.text.trim().is_empty();
    if !ended_early || excluded || position <= coverage_of(db, session)?.floor() {
        return Ok(None);
    }
    db.entry(session.key, leaf).map(Some)
}
