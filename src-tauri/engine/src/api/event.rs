use serde::Serialize;
use throughline_context::{CheckpointId, CheckpointKind, SessionId};
use throughline_local_pipe::DownloadProgress;
use throughline_store::Repair;
use ts_rs::TS;

use super::activity::Activity;
use super::citations::Fate;
use super::failure::Failure;
use super::memory::{ContextReduced, Outcome};
use super::session::SessionSummary;
use super::tools::StepView;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// What one commit, here or in another process, did to the lists.
    SessionsChanged {
        changed: Vec<SessionSummary>,
        deleted: Vec<SessionId>,
    },
    /// This chat's description and timeline are out of date.
    SessionChanged {
        session: SessionId,
    },
    /// The library was restored or repaired, so all that was read from it is out of date.
    LibraryChanged,
    /// Null once it has ended.
    LibraryWorkChanged {
        work: Option<LibraryWork>,
    },
    /// The open chat went through admission again, after a change to it or to the settings.
    Admitted {
        session: SessionId,
        outcome: Option<Outcome>,
        refusal: Option<Failure>,
    },
    SettingsChanged,
    /// What `read_meaning` gave is out of date.
    MeaningChanged,
    /// A connector's state or tools have changed.
    ConnectorsChanged,
    /// The sign-in that was asked for waits at this address, in a browser.
    SignInPage {
        address: String,
    },
    /// Null once the chat is free for the next message.
    ActivityChanged {
        session: SessionId,
        activity: Option<Activity>,
    },
    /// More of the reply that will stand at `position`. `sequence` counts from 1 within that reply.
    ReplyDelta {
        session: SessionId,
        position: u32,
        sequence: u32,
        text: String,
        reasoning: String,
    },
    TurnFinished {
        session: SessionId,
        /// The person pressed Stop.
        stopped: bool,
    },
    TurnFailed {
        session: SessionId,
        failure: Failure,
    },
    Compacted {
        session: SessionId,
        kind: CheckpointKind,
        messages: u32,
    },
    /// Replayed to listeners that subscribe later.
    ResumeContextReduced {
        session: SessionId,
        reduced: ContextReduced,
    },
    Notice {
        session: Option<SessionId>,
        notice: Notice,
    },
    ImportProgress {
        chats: u32,
        done_bytes: u64,
        total_bytes: u64,
    },
    DownloadProgress {
        progress: DownloadProgress,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum LibraryWork {
    /// Removing every trace of the chats that were in the trash.
    Erasing {
        done: u32,
        total: u32,
    },
    Restoring,
    Repairing,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Notice {
    /// The model called `new_context`. `undo_checkpoint` takes it back.
    ModelStartedFresh { checkpoint: CheckpointId },
    /// The server read less than it was sent, so the window was lowered.
    SilentCut { window: u32 },
    /// The reply to continue is so long that the model was shown only its start and end.
    ContinuedFromPart,
    /// Why some messages that were wanted for this reply are not in its request whole.
    WantedNotWhole { fates: Vec<Fate> },
    /// The messages that `expand` brought back do not fit a smaller window, so the summary stands for them again.
    ExpansionWithdrawn { messages: u32 },
    /// The model was told that these could not be read, and did not see them.
    PicturesUnread { names: Vec<String> },
    /// The provider takes no more pictures in one request, so the model was told only the names of these.
    PicturesLeftOut { names: Vec<String> },
    /// The provider refused larger ones.
    PicturesShrunk { side: u32 },
    /// The account's cap for a minute, or its balance, allows no longer reply.
    ReplyCapped { tokens: u32, by_balance: bool },
    /// The provider refused the chat's choice of how hard to think, or else of how freely to write.
    ChoiceRefused { of_thinking: bool },
    /// The turn went on without the compaction.
    CompactionFailed { failure: Failure },
    /// Compactions in a row failed or gained nothing, so none is made unasked for so many turns.
    CompactionPaused { turns: u32 },
    /// On the command line alone: the summary model is gone, so the chat's own writes.
    SummaryModelReplaced { model: String, instead: String },
    /// Answered by setting `compaction.prepare_in_background`.
    AskToPrepareInBackground,
    /// `read_repair` tells what it cost until that is dismissed.
    Repaired { repair: Repair },
    /// The daily backup was not made. No older one was deleted.
    BackupFailed { failure: Failure },
    /// The question could not be embedded. `read_meaning` tells of it until one is.
    RecalledByWords { failure: Failure },
    /// It did not start, so the turn goes on without its tools.
    ConnectorUnavailable { connector: String, failure: Failure },
    /// The model had called tools so many times in a row that it was offered no more.
    ToolRoundsSpent { rounds: u32 },
    /// On the command line alone: connectors are on, and the model takes no tools.
    ModelHasNoTools,
    /// On the command line alone, which shows no timeline: a call that brought nothing.
    StepFellShort { step: Box<StepView> },
    /// The turn failed, and the disk would not even take that.
    FailureNotKept { failure: Failure },
}
