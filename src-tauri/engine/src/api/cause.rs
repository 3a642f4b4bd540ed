use serde::{Deserialize, Serialize};
use throughline_connectors::ConnectorError;
use throughline_context::ProviderError;
use throughline_interchange::{AttachmentError, ImportError};
use throughline_models::ModelsError;
use throughline_store::StoreError;
use throughline_web::WebError;
use ts_rs::TS;

/// What went wrong, with its figures. `Display` words it for the command line; the app has its own catalog.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Cause {
    #[error("{error}")]
    Store { error: StoreError },
    #[error("{error} The data folder is {folder}.")]
    NotOpened { error: StoreError, folder: String },
    #[error("{error}")]
    Provider { error: ProviderError },
    #[error("{error}")]
    Models { error: ModelsError },
    #[error("{error}")]
    Import { error: ImportError },
    #[error("{error}")]
    Web { error: WebError },
    #[error("{error}")]
    Connector { error: ConnectorError },
    #[error("{name}: {error}")]
    Attachment { name: String, error: AttachmentError },
    #[error("The image: {error}")]
    Picture { error: AttachmentError },
    #[error("{} could not be written: {detail}.", path.as_deref().unwrap_or("Standard output"))]
    Unwritable { path: Option<String>, detail: String },
    #[error("{detail}")]
    Arguments { detail: String },
    #[error("Throughline ran into a fault of its own. What was saved is safe. Please report the problem.")]
    Fault,
    /// A failure that another release kept, in a form that this one does not know.
    #[error("The last reply failed.")]
    Unknown,
    #[error("Cancelled. Nothing was lost.")]
    Cancelled,

    #[error("This chat is busy with a reply or a summary. Wait for it to end, or stop it.")]
    ChatBusy,
    #[error("Another import is still running.")]
    ImportRunning,
    #[error("That model is already being downloaded.")]
    DownloadRunning,
    #[error("No model is connected yet. Connect one in Settings.")]
    NoModel,
    #[error("The model that finds by meaning took too long to answer.")]
    MeaningTooSlow,

    #[error(
        "{} {} tokens, and the instructions ({}), pins ({}), tools ({}) and framing ({}) leave no room for the chat: \
         {} more are needed. Shorten the instructions, remove a pin, or {}.",
        allows(budget.limited), budget.usable, budget.instructions, budget.pins, budget.tools, budget.framing,
        budget.shortfall, more_room(budget.limited)
    )]
    NoRoom { budget: BudgetFigures },
    #[error(
        "This chat is {} tokens too long, and automatic compaction is switched off. {} {}, instructions ({}), pins \
         ({}), tools ({}) and framing ({}) included. Compact the chat, switch compaction on, or {}.",
        budget.shortfall, allows(budget.limited), budget.usable, budget.instructions, budget.pins, budget.tools,
        budget.framing, more_room(budget.limited)
    )]
    ChatTooLong { budget: BudgetFigures },
    #[error(
        "{} {usable} tokens. With this pin, the pins would take {pins} of them, and leave too little room for the \
         conversation. Remove another pin, or pin a shorter note instead.",
        allows(*limited)
    )]
    PinTooLarge {
        pins: u32,
        usable: u32,
        #[serde(default)]
        limited: bool,
    },
    #[error(
        "This message is pinned. With this edit, the pins would take {pins} of the {usable} tokens that this model \
         can read. Shorten it, or unpin it first."
    )]
    PinnedEditTooLarge { pins: u32, usable: u32 },
    #[error("{model}, which was chosen to write summaries, is no longer available.")]
    SummaryModelGone { model: String },

    #[error("There is too little here for a summary to save anything.")]
    TooLittleToCompact,
    #[error("No messages are set aside.")]
    NothingSetAside,
    #[error("Nothing is left that this summary was written from.")]
    NothingToRedo,
    #[error("The model's memory is already empty.")]
    MemoryEmpty,
    #[error("The model's summary was no shorter than the messages, so the chat was left as it is.")]
    SummaryNoShorter,
    #[error(
        "The model cannot take even a small part of the chat beside its summary. Nothing was changed. Try again, or \
         choose another model for summaries in Settings."
    )]
    NoRoomForPass,
    #[error(
        "The model twice gave an empty summary, so the chat was left as it is. Try again, or choose another model for \
         summaries in Settings."
    )]
    EmptySummary,
    #[error(
        "The model twice declined to write the summary, or wrote something else, so the chat was left as it is. Try \
         again, or choose another model for summaries in Settings."
    )]
    SummaryDeclined,
    #[error("The model declined to read a part of the chat. Try again, or choose another model.")]
    ReadingDeclined,
    #[error(
        "The model has too little room to read the chat and answer from its notes. Shorten the instructions, remove a \
         pin, or choose a model with a larger memory."
    )]
    NoRoomToRead,
    #[error("The model ended without giving an answer. Try again.")]
    EmptyReply,

    #[error("This chat has no divider to undo.")]
    NoDivider,
    #[error("No messages have been brought back since the newest divider.")]
    NoExpansion,
    #[error("Only the newest divider can be undone, and that is now another one.")]
    NotNewestDivider,
    #[error("The newest divider has no summary of its own to write again.")]
    NoSummaryToRedo,
    #[error("Only the newest summary can be edited: the model no longer sees the others.")]
    NotNewestSummary,
    #[error(
        "There is room for only the start of the summary, so an edit would lose the rest. Compact first."
    )]
    SummaryShownInPart,
    #[error(
        "This summary is {tokens} tokens long. {} one of {most}. Please shorten it.", allows(*limited)
    )]
    SummaryTooLong {
        tokens: u32,
        most: u32,
        #[serde(default)]
        limited: bool,
    },
    #[error("That version of the summary is not on the branch that is shown.")]
    NoSuchVersion,
    #[error("A newer summary or fresh start is in the way. Undo that first.")]
    NewerDividerInTheWay,
    #[error("A focus can be up to {most} characters long.")]
    FocusTooLong { most: usize },
    #[error("A chapter's note can be up to {most} characters long.")]
    ChapterNoteTooLong { most: usize },
    #[error("A memory limit must be at least {least} tokens.")]
    MemoryLimitTooLow { least: u32 },
    #[error("The title is empty.")]
    EmptyTitle,
    #[error("The note is empty.")]
    EmptyNote,
    #[error("A fact can hold up to {most} characters. Pin a longer note instead.")]
    FactTooLong { most: u32 },
    #[error("This chat no longer has that fact.")]
    NoSuchFact,
    #[error("There is no such project. It may have been deleted.")]
    NoSuchProject,
    #[error("That cannot be done with a temporary chat, a project or a project's file.")]
    NotAChat,
    #[error(
        "A project's instructions and its notes can each be up to {most} characters long. Add more as a file."
    )]
    ProjectTextTooLong { most: u32 },
    #[error("“About me” can be up to {most} characters long. Shorten this, or remove a line in Settings.")]
    AboutMeTooLong { most: u32 },
    #[error("The message is empty.")]
    EmptyMessage,
    #[error("A message can hold up to {most_megabytes} MB of text. Send this one in parts.")]
    MessageTooLong { most_megabytes: usize },
    #[error("That is a tool's traffic, not a message.")]
    NotAMessage,
    #[error("That is not one of your messages on the branch that is shown.")]
    NotYourMessage,
    #[error("That is not a reply on the branch that is shown.")]
    NotAReply,
    #[error("No message is waiting for a reply.")]
    NothingToRetry,
    #[error("No message comes before this reply, so there is nothing to answer.")]
    NothingToAnswer,
    #[error("The chat does not end in a reply that can be continued.")]
    NothingToContinue,
    #[error("That message has already left the queue.")]
    NoLongerQueued,
    #[error("The pasted file could not be read.")]
    PasteUnreadable,
    #[error("An attached file is no longer here. Attach it again.")]
    AttachmentGone,
}

fn allows(limited: bool) -> &'static str {
    if limited { "This chat's memory limit allows" } else { "This model can take" }
}

fn more_room(limited: bool) -> &'static str {
    if limited { "raise the memory limit" } else { "choose a model with a larger memory" }
}

/// In the model's tokens.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct BudgetFigures {
    pub window: u32,
    pub usable: u32,
    pub instructions: u32,
    pub tools: u32,
    pub pins: u32,
    pub framing: u32,
    /// Zero where the overhead alone is too large.
    pub history: u32,
    pub shortfall: u32,
    /// Whether Compact would help.
    pub can_compact: bool,
    /// The window is the chat's memory limit, not the model's own.
    #[serde(default)]
    pub limited: bool,
}
