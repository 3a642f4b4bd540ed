use serde::{Deserialize, Serialize};
use throughline_context::recall::Citation;
use throughline_context::{
    CheckpointId, CheckpointKind, Ending, EntryId, LeftOut, Link, MessageState, PageKind, ReadingReport,
    Role, Timestamp,
};
use ts_rs::TS;

use super::files::CitedFile;
use super::tools::StepView;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct TimelineEntry {
    pub id: EntryId,
    pub position: u32,
    pub role: Role,
    /// False for tool results, and for replies that only call tools.
    pub spoken: bool,
    pub text: String,
    /// How many characters were cut from the end of `text`.
    pub more_chars: u32,
    /// Present on the line that begins a continued chat: the other's title, which may be empty.
    pub continued_from: Option<String>,
    pub reasoning: String,
    /// A result's own. A reply has those of its calls that no result follows.
    pub steps: Vec<StepView>,
    /// The pages that a reply's turn read, and then those that its searches found.
    pub sources: Vec<Link>,
    pub attachments: Vec<AttachmentView>,
    pub state: MessageState,
    pub pinned: bool,
    /// Damage has cost this message. Its text is only a note for the model.
    pub lost: bool,
    pub created_at: Option<Timestamp>,
    pub model: Option<String>,
    pub ending: Ending,
    /// A reply whose text the person has changed.
    pub edited: bool,
    /// Present where it has siblings.
    pub branch: Option<Branch>,
    /// What was brought back for this reply, best first. `describe_citations` tells more.
    pub recalled: Vec<Citation>,
    /// The best few of those that are in files.
    pub cited_files: Vec<CitedFile>,
    /// The files of whose tables it was shown only some rows.
    pub some_rows_of: Vec<String>,
    /// How many of those are notes and headings of chapters.
    pub recalled_chapters: u32,
    /// How many other chats and project files they are from.
    pub recalled_elsewhere: u32,
    /// Present on a reply for which the whole chat was read.
    pub reading: Option<ReadingReport>,
    /// Drawn below this entry, oldest first.
    pub dividers: Vec<Divider>,
    /// Those that stood below it and were undone.
    pub undone: Vec<Divider>,
}

/// "2 of 3". `reveal_entry` on a neighbour switches to its branch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
pub struct Branch {
    pub number: u32,
    pub count: u32,
    pub previous: Option<EntryId>,
    pub next: Option<EntryId>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Divider {
    pub id: CheckpointId,
    pub kind: CheckpointKind,
    pub summary: String,
    /// How many messages it read, set aside or released.
    pub messages: u32,
    pub passes: u32,
    /// Both zero where they are not known.
    pub tokens_before: u32,
    pub tokens_after: u32,
    pub cut_off: bool,
    pub edited: bool,
    /// Only the one in force can be edited, redone or undone.
    pub in_force: bool,
    pub can_be_edited: bool,
    pub can_be_redone: bool,
    /// It summarized messages that were set aside, which saves nothing.
    pub read_set_aside: bool,
    /// Messages that it covered were brought back, so it stands above where it was made.
    pub cut_back: bool,
    /// Its other versions, newest first.
    pub versions: Vec<SummaryVersion>,
    /// No later summary or fresh start is in the way of `restore_summary`.
    pub can_be_restored: bool,
    pub created_at: Timestamp,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct SummaryVersion {
    /// For `restore_summary`, with the divider's id.
    pub number: u32,
    pub summary: String,
    pub edited: bool,
    pub created_at: Timestamp,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
pub struct EpochMark {
    pub id: CheckpointId,
    pub kind: CheckpointKind,
    /// The entry below which its divider is drawn.
    pub position: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum AttachmentKind {
    Document,
    Image,
    /// An export named it but did not hold it.
    Absent,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct AttachmentView {
    /// Valid in a draft, and in a message that replaces the one that holds it.
    pub id: String,
    pub name: String,
    pub kind: AttachmentKind,
    pub blob: Option<String>,
    /// An image's size in pixels.
    pub size: Option<(u32, u32)>,
    #[serde(default)]
    pub left_out: Vec<LeftOut>,
    /// A document's size.
    #[serde(default)]
    pub extent: Option<Extent>,
    /// An earlier release read it, and `attach_again` may do better.
    #[serde(default)]
    pub can_read_again: bool,
    /// Where on the web it was read.
    #[serde(default)]
    pub url: Option<String>,
    pub tokens: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Extent {
    Pages {
        kind: PageKind,
        count: u32,
    },
    Rows {
        count: u32,
    },
    /// What it would fill, where it has no pages of its own. Zero for less than one.
    AboutPages {
        count: u32,
    },
}
