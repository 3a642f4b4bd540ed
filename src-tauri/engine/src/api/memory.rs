use serde::Serialize;
use throughline_context::{CheckpointId, RequestPart};
use throughline_models::ModelChoice;
use ts_rs::TS;

use super::files::UnseenPages;

use super::citations::{Recalled, Wanted};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Fits,
    CompactionRequired,
    Reduced,
    /// No model is connected, so there was no admission.
    ReadOnly,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
pub struct Admission {
    pub outcome: Outcome,
    pub used_tokens: u32,
    pub usable_tokens: u32,
    pub window: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ContextReduced {
    pub checkpoint: CheckpointId,
    /// The entry below which the slice's divider is drawn.
    pub position: u32,
    pub set_aside: u32,
    /// Of the model that has no room for the chat.
    pub model_label: String,
    /// Present where it was the chat's memory limit, not that model, that had no room.
    pub memory_limit: Option<u32>,
    /// A connected model in which the chat would fit whole.
    pub would_fit: Option<ModelChoice>,
    /// Null where the summary model is gone.
    pub summarizing: Option<FoldEstimate>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
pub struct ExpansionOffer {
    /// How many would come back.
    pub messages: u32,
    /// All, as far back as any fresh start.
    pub everything: bool,
    /// The window has grown, and the person has not said no: offer it unasked.
    pub is_news: bool,
    /// US dollars for a message, where the model has a price.
    pub cost_now: Option<f64>,
    pub cost_then: Option<f64>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, TS)]
pub struct Expanded {
    /// Zero where nothing changed.
    pub messages: u32,
    pub everything: bool,
    /// US dollars for a message from now on, where the model has a price.
    pub next_cost: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
pub struct FoldEstimate {
    pub steps: u32,
    pub minutes: u32,
    /// US dollars. Null where the model is free, or its price is not known.
    pub cost: Option<f64>,
}

/// What reading everything for a question would take, its answer included.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
pub struct ReadingEstimate {
    pub messages: u32,
    pub files: u32,
    /// The messages and files include those of so many parents and chats of its project.
    pub other_chats: u32,
    pub project_files: u32,
    /// More of those, which are private or kept on this computer.
    pub walled_off: u32,
    /// Those of the files that the model could not be shown.
    pub files_unseen: u32,
    pub pages_unseen: u32,
    pub excluded: u32,
    pub released: u32,
    /// An earlier attempt made these, and `left` does not count them.
    pub steps_done: u32,
    pub left: FoldEstimate,
    pub on_this_computer: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Memory {
    pub used_tokens: u32,
    pub usable_tokens: u32,
    pub trigger_tokens: u32,
    /// Used over usable. It can pass 100.
    pub percent: u32,
    pub trigger_percent: u32,
    pub over_trigger: bool,
    pub compaction_enabled: bool,
    /// It kept failing, and is not tried unasked for a few turns.
    pub compaction_paused: bool,
    /// They add up to `used_tokens`.
    pub parts: Vec<MemoryPart>,
    /// As the model is shown it. Empty for none.
    pub summary: String,
    /// What the draft would recall. It takes only room that is free, so it is no part of `used_tokens`.
    pub recalled_tokens: u32,
    /// What would become of each message that the draft wants.
    pub wanted: Vec<Wanted>,
    /// About how many more messages fit before the trigger.
    pub messages_left: u32,
    /// US dollars for the next message, where the model has a price.
    pub next_cost: Option<f64>,
    /// Present where the draft is larger than the room: ask before sending it.
    pub reading_in_parts: Option<FoldEstimate>,
    /// The draft has an image, and is read in parts, so a model that sees answers without it.
    pub images_crowded_out: bool,
    /// Present where the draft wishes everything read: ask before sending it.
    pub reading_all: Option<ReadingEstimate>,
    /// Present where messages are set aside, unless the summary model is gone.
    pub summarizing_set_aside: Option<FoldEstimate>,
    /// Present before a chat's first expensive send: offer this memory limit.
    pub suggested_memory_limit: Option<u32>,
    /// The draft has an image, and the model cannot see.
    pub images_unseen: bool,
    /// The draft's scanned pages that the model cannot see, or has no room for.
    pub pages_unseen: Vec<UnseenPages>,
    /// The draft's first few links that are not among its files: offer `attach_link`.
    pub unread_links: Vec<String>,
    /// Present where the connectors have too many tools to offer at once, so that the model looks them up.
    pub tools_to_find: Option<u32>,
    /// Last messages that have no reply, and fit only after a compaction. No other figure here counts them.
    pub waiting_messages: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum MemoryPartKind {
    /// Instructions and pins.
    Instructions,
    Tools,
    Facts,
    Summary,
    Earlier,
    Recent,
    Draft,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
pub struct MemoryPart {
    pub kind: MemoryPartKind,
    pub tokens: u32,
    /// Of usable.
    pub percent: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Preview {
    /// Without recalled excerpts.
    pub used_tokens: u32,
    pub sent_tokens: u32,
    pub request: serde_json::Value,
    /// The same request, for reading.
    pub parts: Vec<RequestPart>,
    /// Best first.
    pub recalled: Vec<Recalled>,
    /// Sending would first write a summary, which this request cannot show.
    pub compaction_due: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
pub struct Compacted {
    pub passes: u32,
    pub tokens_before: u32,
    pub tokens_after: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
pub struct Excluded {
    /// A summary was written from it. Redo or Edit takes it out of that too.
    pub held_by_summary: bool,
    /// It was pinned, and no longer is.
    pub unpinned: bool,
}
