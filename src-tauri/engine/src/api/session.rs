use serde::{Deserialize, Serialize};
use throughline_context::recall::{Citation, Wishes};
use throughline_context::{
    ChatKind, ChatOptions, EntryId, Link, PinId, ReadingReport, SessionId, Span, Timestamp,
};
use throughline_models::ModelView;
use throughline_store::{Hold, QueuedId, Shelf};
use ts_rs::TS;

use super::activity::Activity;
use super::failure::Failure;
use super::memory::ContextReduced;
use super::ties::TiesView;
use super::timeline::{AttachmentView, EpochMark};
use super::tools::Switches;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct SessionSummary {
    pub id: SessionId,
    /// Empty until the first message.
    pub title: String,
    /// On the active branch, tool traffic left out.
    pub messages: u32,
    pub files: u32,
    /// The format that it was imported from.
    pub source: Option<String>,
    pub updated_at: Timestamp,
    pub pinned: bool,
    pub shelf: Shelf,
    pub activity: Option<Activity>,
    /// Its last turn failed.
    pub failed: bool,
    /// A list holds projects and their files too.
    pub kind: ChatKind,
    pub project: Option<SessionId>,
    pub private: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct SessionView {
    pub summary: SessionSummary,
    /// Null where no model is connected.
    pub model: Option<ModelView>,
    pub options: ChatOptions,
    pub ties: TiesView,
    pub switches: Switches,
    /// The number of positions on the active branch.
    pub length: u32,
    /// The last entry. When it changes other than by growing, the branch has changed.
    pub leaf: Option<EntryId>,
    /// The state of every position, for the epoch map.
    pub spans: Vec<Span>,
    pub epochs: Vec<EpochMark>,
    pub states: StateCounts,
    pub pins: Vec<PinView>,
    /// The warning to show, until it is dismissed.
    pub reduced: Option<ContextReduced>,
    /// How many messages `expand` brought back, while that can be undone.
    pub brought_back: Option<u32>,
    pub streaming: Option<PartialReply>,
    /// The last message has no whole reply and nothing is running: offer Retry.
    pub unanswered: bool,
    /// Retry would go on reading everything.
    pub retry_reads_all: bool,
    /// Why the last turn failed, or a queued message was refused.
    pub failure: Option<Failure>,
    /// Present with `failure`.
    pub attempt: Option<FailedAttempt>,
    /// The last reply ended early: offer Continue.
    pub can_continue: bool,
    pub draft: Draft,
    /// Oldest first.
    pub queue: Vec<QueuedMessage>,
    pub place: Option<Place>,
    /// Estimates in US dollars, summaries included.
    pub chat_cost: f64,
    pub month_cost: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct FailedAttempt {
    /// The name of the provider that was asked.
    pub provider: Option<String>,
    /// What Retry would ask, where that is not the chat's own model.
    pub other_model: Option<String>,
    pub can_retry: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, TS)]
pub struct StateCounts {
    pub verbatim: u32,
    pub summarized: u32,
    pub set_aside: u32,
    pub released: u32,
    pub excluded: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct PinView {
    pub id: PinId,
    /// Null for a typed note.
    pub entry: Option<EntryId>,
    pub text: String,
    /// The names of its attachments.
    pub files: Vec<String>,
    /// It has a picture of which the model is told only the name.
    pub pictures_unseen: bool,
    /// Its message is not on the branch that is shown.
    pub on_other_branch: bool,
}

/// The reply so far. Deltas with a higher `sequence` continue it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct PartialReply {
    pub position: u32,
    pub sequence: u32,
    pub text: String,
    pub reasoning: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Draft {
    pub text: String,
    pub attachments: Vec<AttachmentView>,
    pub wishes: Wishes,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct QueuedMessage {
    pub id: QueuedId,
    pub text: String,
    pub attachments: Vec<AttachmentView>,
    pub wishes: Wishes,
    /// Null while it only waits for the chat to be free.
    pub hold: Option<Hold>,
}

/// Where the person was reading. No place means the end.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Place {
    pub position: u32,
    /// Pixels from that entry's top to the top of the view.
    pub offset: f64,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct Sent {
    /// Present where the request waited for it.
    pub reply: Option<String>,
    /// Present where the whole chat was read for that reply.
    pub reading: Option<ReadingReport>,
    /// What the marks in such a reply name, from `[#1]` on.
    pub sources: Vec<Citation>,
    /// That reply's sources on the web.
    pub links: Vec<Link>,
}
