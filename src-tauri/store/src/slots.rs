//! A session's values that are overwritten, the streaming reply among them.

use rusqlite::params;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use throughline_context::recall::Citation;
use throughline_context::{Ending, EntryId, Message, SessionId, Timestamp};

use crate::columns::Json;
use crate::{Db, Loss, Lost, NewEntry, Repair, Result, Session, SessionKey, Store, StoreError};

#[derive(Debug, Clone, Copy)]
pub enum Slot<'a> {
    Reply,
    /// The leaf before a regeneration that has yet to give a reply.
    FormerLeaf,
    /// A fold's progress, by what the fold is for.
    Fold(&'a str),
    Draft,
    Place,
    /// The entry up to which its branch has been read for facts.
    ReadForFacts,
    /// Where it stood before its project took it to the trash.
    FormerShelf,
    /// The person has chosen its project, or none, so no import does.
    Moved,
    /// Compactions in a row that failed or gained nothing.
    Setbacks,
    /// Whether the web and each connector are on. That is consent given here, so no export carries it.
    Switches,
    /// The tools that the model has looked for, newest first.
    FoundTools,
}

impl Slot<'_> {
    pub(crate) fn name(self) -> String {
        match self {
            Self::Reply => "reply".to_owned(),
            Self::FormerLeaf => "former leaf".to_owned(),
            Self::Fold(purpose) => format!("fold {purpose}"),
            Self::Draft => "draft".to_owned(),
            Self::Place => "place".to_owned(),
            Self::ReadForFacts => "read for facts".to_owned(),
            Self::FormerShelf => "former shelf".to_owned(),
            Self::Moved => "moved".to_owned(),
            Self::Setbacks => "setbacks".to_owned(),
            Self::Switches => "switches".to_owned(),
            Self::FoundTools => "found tools".to_owned(),
        }
    }
}

/// A reply that is saved as it grows, and sealed into the tree when it ends or is found after a crash.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PendingReply {
    pub parent: EntryId,
    pub message: Message,
    pub created_at: Timestamp,
    pub model: String,
    #[serde(default)]
    pub citations: Vec<Citation>,
    /// It continues a reply that is pinned.
    #[serde(default)]
    pub pinned: bool,
    /// One for each of its calls, saying what would be true of that call if the app ended now.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub results: Vec<NewEntry>,
}

impl PendingReply {
    /// The reply, and then its results. One that has those has said all that it had to say.
    pub fn sealed(self, ending: Ending) -> Vec<NewEntry> {
        let ending = if self.results.is_empty() { ending } else { Ending::Complete };
        let Self { message, created_at, model, citations, pinned, mut results, .. } = self;
        let entry = NewEntry::new(message, created_at);
        results.insert(0, NewEntry { model: Some(model), ending, citations, pinned, ..entry });
        results
    }
}

impl Db<'_> {
    pub fn slot<T: DeserializeOwned>(&self, session: SessionKey, slot: Slot) -> Result<Option<T>> {
        let sql = "SELECT value FROM slots WHERE session = ?1 AND name = ?2";
        self.first(sql, params![session.0, slot.name()], |row| Ok(row.get::<_, Json<T>>(0)?.0))
    }

    pub fn fill_slot(&self, session: SessionKey, slot: Slot, value: &impl Serialize) -> Result<()> {
        self.run(
            "INSERT OR REPLACE INTO slots VALUES (?1, ?2, ?3)",
            params![session.0, slot.name(), Json(value)],
        )
        .map(drop)
    }

    pub fn clear_slot(&self, session: SessionKey, slot: Slot) -> Result<()> {
        self.run("DELETE FROM slots WHERE session = ?1 AND name = ?2", params![session.0, slot.name()])
            .map(drop)
    }

    pub fn unfinished_sessions(&self) -> Result<Vec<SessionId>> {
        let sql = "SELECT DISTINCT s.id FROM slots CROSS JOIN sessions s ON s.key = slots.session
                   WHERE name IN (?1, ?2) AND s.shelf != 'hidden'";
        self.all(sql, [Slot::Reply.name(), Slot::FormerLeaf.name()], |row| row.get(0).map(SessionId))
    }

    pub fn is_unfinished(&self, session: SessionKey) -> Result<bool> {
        let sql = "SELECT 1 FROM slots WHERE session = ?1 AND name IN (?2, ?3)";
        self.exists(sql, params![session.0, Slot::Reply.name(), Slot::FormerLeaf.name()])
    }

    fn slot_text(&self, session: SessionKey, slot: Slot) -> Result<Option<String>> {
        let sql = "SELECT value FROM slots WHERE session = ?1 AND name = ?2";
        self.first(sql, params![session.0, slot.name()], |row| {
            Ok(String::from_utf8_lossy(row.get_ref(0)?.as_bytes()?).into_owned())
        })
    }

    fn has_entry(&self, session: SessionKey, id: EntryId) -> Result<bool> {
        match self.node(session, id) {
            Err(StoreError::NoSuchMessage { .. }) => Ok(false),
            node => node.map(|_| true),
        }
    }

    /// Gives the text of a reply that has no place in the tree.
    fn finish_turn(&self, session: &Session) -> Result<Option<String>> {
        let key = session.key;
        if let Some(stored) = self.slot_text(key, Slot::Reply)? {
            let Ok(reply) = serde_json::from_str::<PendingReply>(&stored) else { return Ok(Some(stored)) };
            if !self.has_entry(key, reply.parent)? {
                return Ok(Some(reply.message.text));
            }
            let parent = Some(reply.parent);
            let mut last = parent;
            for entry in reply.sealed(Ending::Interrupted) {
                last = Some(self.insert_detached(key, last, &entry)?);
            }
            if session.leaf == parent { self.set_leaf(key, last)? } else { self.announce(key)? }
        } else if let Some(former) = self.slot_text(key, Slot::FormerLeaf)?.and_then(|id| id.parse().ok())
            && self.has_entry(key, EntryId(former))?
        {
            self.set_leaf(key, Some(EntryId(former)))?;
        }
        Ok(None)
    }

    pub fn clear_unfinished(&self, session: SessionKey) -> Result<()> {
        self.clear_slot(session, Slot::Reply)?;
        self.clear_slot(session, Slot::FormerLeaf)
    }
}

impl Store {
    /// Ends what a turn left unfinished: seals its reply, or, where a regeneration brought nothing, goes back
    /// to the reply that it was to replace. A reply that cannot be sealed is set aside in a file, and reported.
    pub fn recover(&self, id: &SessionId, now: Timestamp) -> Result<Option<Repair>> {
        self.write(|db| {
            let session = db.session(id)?;
            let homeless = db.finish_turn(&session)?;
            db.clear_unfinished(session.key)?;
            let Some(text) = homeless else { return Ok(None) };
            let path = self.folder.join(format!("reply-{now}-{}.txt", session.key.0));
            std::fs::write(&path, text)?;
            let lost = Lost::Reply { path: path.display().to_string() };
            let chats = vec![Loss { session: session.id, title: session.title, lost, backup: None }];
            let repair = Repair { chats, ..Repair::default() };
            db.report_repair(&repair)?;
            Ok(Some(repair))
        })
    }
}
