//! What must always hold, in the person's own sentences. No chat model has a part in choosing them.

mod changes;
mod lines;
mod sentences;
mod sorter;
mod weights;

use std::collections::HashMap;

pub use changes::{Known, replaced_by};
pub use lines::Placement;
pub use sentences::{Sentence, sentences};
use serde::{Deserialize, Serialize};
pub use sorter::Found;
use ts_rs::TS;
pub use weights::{ByClass, Class, Weights};

use crate::{EntryId, FactId, Timestamp};

/// The most characters in a line that the person writes. Anything longer is a note to pin.
pub const LONGEST_LINE: usize = 500;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FactKind {
    /// How the model is to answer.
    Instruction,
    /// What the person likes, avoids or cannot have.
    Preference,
    /// A name, a number or a decision.
    Detail,
}

/// One sentence, as it is stored. An export names entries and statements by index.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Statement<E = EntryId, F = FactId> {
    /// None for a line that the person added, or that came along from another chat.
    pub entry: Option<E>,
    /// Its message's. One without a message has that of the newest fresh start above it.
    pub position: u32,
    /// The byte of the message at which `text` starts.
    pub start: u32,
    pub kind: FactKind,
    /// There is little doubt of its kind.
    pub sure: bool,
    /// Empty for a line that the person added.
    pub text: String,
    /// What the person has written in its place. Empty once they have removed it.
    pub wording: Option<String>,
    pub replaces: Option<F>,
    pub said_at: Option<Timestamp>,
}

impl<E, F> Statement<E, F> {
    pub fn in_force(&self) -> &str {
        self.wording.as_deref().unwrap_or(&self.text)
    }

    pub fn is_added(&self) -> bool {
        self.text.is_empty()
    }

    /// It was said in a chat that this one continues.
    pub fn is_carried(&self) -> bool {
        self.entry.is_none() && !self.is_added()
    }

    pub fn linked<D, G>(self, entry: Option<D>, replaces: Option<G>) -> Statement<D, G> {
        let Self { position, start, kind, sure, text, wording, said_at, .. } = self;
        Statement { entry, position, start, kind, sure, text, wording, replaces, said_at }
    }
}

/// A statement that holds.
#[derive(Debug, Clone, PartialEq)]
pub struct Fact {
    pub id: FactId,
    pub statement: Statement,
    /// Those that it replaced, oldest first.
    pub history: Vec<Statement>,
}

impl Fact {
    /// `statements` are those of one branch, oldest first. A withheld one replaces nothing, and leaves no history.
    pub fn from_statements(
        statements: Vec<(FactId, Statement)>,
        is_withheld: impl Fn(EntryId) -> bool,
    ) -> Vec<Self> {
        let mut lines: Vec<Option<Self>> = Vec::new();
        let mut line_of: HashMap<FactId, usize> = HashMap::new();
        for (id, statement) in statements {
            let replaced = statement.replaces.and_then(|older| line_of.get(&older).copied());
            // Nothing overrides the person's own wording.
            let is_open =
                |&line: &usize| lines[line].as_ref().is_none_or(|it| it.statement.wording.is_none());
            let line = replaced.filter(is_open).unwrap_or(lines.len());
            if line == lines.len() {
                lines.push(None);
            }
            line_of.insert(id, line);
            if statement.entry.is_some_and(&is_withheld) {
                continue;
            }
            let mut history = Vec::new();
            if let Some(older) = lines[line].take() {
                history = older.history;
                if !changes::are_same(&older.statement.text, &statement.text) {
                    history.push(older.statement);
                }
            }
            lines[line] = Some(Self { id, statement, history });
        }
        let mut facts: Vec<Self> = lines.into_iter().flatten().collect();
        facts.retain(|fact| !fact.statement.in_force().is_empty());
        facts.sort_by_key(|Self { id, statement, .. }| {
            (statement.is_added(), statement.position, statement.entry, statement.start, *id)
        });
        facts
    }

    /// What it last replaced: the old value where that can be told, or else the whole sentence.
    pub fn was(&self) -> Option<&str> {
        if self.statement.wording.is_some() {
            return None;
        }
        Some(changes::old_value(self.history.last()?, &self.statement))
    }
}
