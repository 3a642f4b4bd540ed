//! How a chat stands to the others: what it belongs to, what it goes on from, and the walls that the person has set.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Source;

/// A project and each of its files are stored as chats, so that the index, the trash and exports serve them too.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ChatKind {
    #[default]
    Chat,
    /// Erased when it is closed.
    Temporary,
    /// It has no messages. Its title, instructions and pinned notes are the project's.
    Project,
    /// One message, which holds one file of a project.
    File,
}

impl ChatKind {
    pub fn is_spoken_in(self) -> bool {
        matches!(self, Self::Chat | Self::Temporary)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Walls {
    /// Nothing leaves the chat, or the project.
    pub private: bool,
    /// Whether it draws on all chats. None follows the settings.
    pub across_chats: Option<bool>,
    /// It draws on others although it has had a fresh start.
    pub past_fresh_start: bool,
    /// It may be recalled into a request to another computer, though its own turns all stayed on this one.
    pub may_leave: bool,
}

/// Where the turns that were taken in this app have gone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answered {
    OnlyHere,
    Elsewhere,
}

/// In a record. Other chats are named by their source, which is the same in every library.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ties {
    pub kind: ChatKind,
    pub project: Option<Source>,
    pub continues: Option<Source>,
    pub walls: Walls,
    pub answered: Option<Answered>,
}

impl Ties {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
