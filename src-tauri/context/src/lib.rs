//! What the model is shown, as pure functions of the log, the model and the policy. No I/O.

mod admission;
mod assemble;
mod budget;
mod calendar;
mod calibration;
pub mod chapters;
mod checkpoint;
mod continuation;
mod cut;
mod declining;
mod expansion;
pub mod facts;
mod failure;
mod fold;
mod frame;
mod ids;
mod layout;
mod left_out;
mod live;
mod manner;
mod message;
mod o200k;
mod parts;
mod policy;
mod prompt;
mod reading;
pub mod recall;
mod record;
mod render;
mod reply;
mod sight;
mod step;
mod strips;
mod ties;
mod title;
mod tokens;

pub use admission::{Fit, Shortfall};
pub use assemble::Assembled;
pub use budget::Budget;
pub use calendar::Calendar;
pub use calibration::Calibration;
pub use checkpoint::{Checkpoint, CheckpointKind, Coverage, Epoch, MessageState, Span};
pub use continuation::addition;
pub use cut::Plan;
pub use expansion::Expansion;
pub use failure::{ErrorClass, LocalCause, ModelFlaw, ProviderCause, ProviderError, ServiceName};
pub use fold::{Fold, FoldProgress, FoldSize, FoldTask, Inquiry, OtherChat, Pass, Summarizer};
pub use frame::{Frame, Measure, Overhead, Pin, Setting};
pub use ids::{CheckpointId, EntryId, FactId, PinId, SessionId, Timestamp};
pub use layout::{Layout, Page, PageKind, PageLabel, Table, headings_in};
pub use left_out::LeftOut;
pub use live::Live;
pub use manner::{Thinking, Writing};
pub use message::{
    Attachment, AttachmentContent, Ending, Entry, Message, ProviderData, Role, ToolAnswer, ToolCall,
};
pub use o200k::count_tokens;
pub use parts::{RequestPart, RequestPartKind};
pub use policy::{CompactionPolicy, PolicyFault};
pub use prompt::{Image, Prompt, PromptMessage, ToolSpec};
pub use reading::{Findings, Notes, ReadingReport, with_real_marks};
pub use record::{
    Blob, ChatOptions, ChatRecord, CheckpointRecord, CitationRecord, Corrections, EntryRecord, NoteRecord,
    PinRecord, Source,
};
pub use render::{
    after_documents, briefing, enclose, opening_words, paragraphs, speaker, speaker_of, title_from,
    transcript_text,
};
pub use reply::{Concession, ReplyEvent, StopReason, Usage};
pub use sight::Sight;
pub use step::{Action, Link, Step, StepEnd};
pub use strips::Strips;
pub use ties::{Answered, ChatKind, Ties, Walls};
pub use title::bare_title;
pub use tokens::Tally;
