//! The part of a branch that the model is shown.

use std::collections::HashMap;

use crate::facts::Fact;
use crate::{Coverage, Entry, EntryId, Epoch, Message, Role};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Live {
    /// The checkpoint in force.
    pub epoch: Option<Epoch>,
    /// The entries that `epoch.earlier` names.
    pub earlier: Vec<Entry>,
    /// Every entry from the cut on.
    pub tail: Vec<Entry>,
    /// Those of the tail's messages too, which are listed once a cut passes them.
    pub facts: Vec<Fact>,
}

impl Live {
    pub fn coverage(&self) -> Coverage {
        self.epoch.as_ref().map(|epoch| epoch.coverage.clone()).unwrap_or_default()
    }

    pub fn cut(&self) -> u32 {
        self.epoch.as_ref().map_or(0, |epoch| epoch.coverage.cut())
    }

    /// The number of entries on the branch.
    pub fn length(&self) -> u32 {
        self.position(self.tail.len())
    }

    pub(crate) fn position(&self, index: usize) -> u32 {
        self.cut() + index as u32
    }

    pub fn summary(&self) -> &str {
        self.epoch.as_ref().map_or("", |epoch| &epoch.summary)
    }

    /// What a later checkpoint with the same summary, or one built on it, has not read either.
    pub fn unread(&self) -> Vec<u32> {
        self.epoch.as_ref().map(|epoch| epoch.unread.clone()).unwrap_or_default()
    }

    /// Adds a message that is not stored yet.
    pub fn push_draft(&mut self, message: Message) -> &mut Entry {
        let entry = Entry {
            id: EntryId(0),
            position: self.length(),
            tokens: message.count_tokens(),
            message,
            created_at: None,
            model: None,
            ending: crate::Ending::Complete,
            excluded: false,
        };
        self.tail.push_mut(entry)
    }

    /// The same branch under a later checkpoint.
    #[must_use]
    pub fn under(&self, epoch: Epoch) -> Self {
        let kept = |entry: &&Entry| epoch.earlier.binary_search(&entry.position).is_ok();
        let earlier = self.earlier.iter().chain(&self.tail).filter(kept).cloned().collect();
        let tail = self.tail[(epoch.coverage.cut() - self.cut()) as usize..].to_vec();
        Self { epoch: Some(epoch), earlier, tail, facts: self.facts.clone() }
    }

    /// Whether the model has yet to give its last word.
    pub fn awaits_reply(&self) -> bool {
        match self.tail.last() {
            Some(last) => !last.message.is_final_reply(),
            None => self.epoch.as_ref().is_some_and(|epoch| epoch.question.is_some()),
        }
    }

    /// The index in the tail of the message that is being answered.
    pub fn unanswered(&self) -> Option<usize> {
        if !self.awaits_reply() {
            return None;
        }
        self.tail.iter().rposition(|entry| entry.message.role == Role::User)
    }

    /// For each index of the tail, and its end: whether a cut there keeps every call with its result.
    pub(crate) fn safe_cuts(&self) -> Vec<bool> {
        let mut safe = vec![true; self.tail.len() + 1];
        let mut calls = HashMap::new();
        for (index, entry) in self.tail.iter().enumerate() {
            if entry.message.role == Role::User {
                calls.clear();
            }
            calls.extend(entry.message.tool_calls.iter().map(|call| (&call.id, index)));
            if let Some(called_at) =
                entry.message.answers.as_ref().and_then(|answer| calls.remove(&answer.call_id))
            {
                safe[called_at + 1..=index].fill(false);
            }
        }
        safe
    }
}
