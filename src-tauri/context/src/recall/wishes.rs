//! What the person has said of one message's recall.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Citation;
use crate::EntryId;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Wishes {
    /// These come first, and whole where they fit.
    pub wanted: Vec<EntryId>,
    /// Each bars all that overlaps it.
    pub unwanted: Vec<Citation>,
    /// The whole chat is read for it. This is asked for in sending, so no draft keeps it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub read_all: bool,
}

impl Wishes {
    pub fn is_empty(&self) -> bool {
        self.wanted.is_empty() && self.unwanted.is_empty() && !self.read_all
    }

    pub fn bars(&self, citation: Citation) -> bool {
        let overlaps = |unwanted: &Citation| match (unwanted.passage, citation.passage) {
            (Some(one), Some(other)) => {
                one.source == other.source && one.start < other.end && other.start < one.end
            }
            _ => unwanted.chapter().is_none() && citation.chapter().is_none(),
        };
        self.unwanted.iter().any(|unwanted| unwanted.entry == citation.entry && overlaps(unwanted))
    }

    pub fn add(&mut self, mut more: Self) {
        more.wanted.retain(|entry| !self.wanted.contains(entry));
        more.unwanted.retain(|citation| !self.unwanted.contains(citation));
        self.wanted.append(&mut more.wanted);
        self.unwanted.append(&mut more.unwanted);
    }
}
