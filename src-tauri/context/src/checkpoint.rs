//! Checkpoints, and the state in which each leaves the messages above it.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{CheckpointId, Timestamp};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CheckpointKind {
    Auto,
    Manual,
    Overflow,
    ResumeSlice,
    FreshStart,
    Imported,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum MessageState {
    Verbatim,
    Summarized,
    SetAside,
    Released,
    Excluded,
}

/// Positions `start..end` of a branch, all in one state.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Span {
    pub start: u32,
    pub end: u32,
    pub state: MessageState,
}

/// The state of every position above a cut: adjoining spans from 0, neighbours differing in state.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coverage(Vec<Span>);

impl Coverage {
    pub fn spans(&self) -> &[Span] {
        &self.0
    }

    /// The position of the first entry that is kept word for word.
    pub fn cut(&self) -> u32 {
        self.0.last().map_or(0, |span| span.end)
    }

    /// The first position after the newest fresh start.
    pub fn floor(&self) -> u32 {
        self.ranges(MessageState::Released).last().map_or(0, |range| range.end)
    }

    /// Where the newest summarized stretch begins. What is set aside above it is older than the summary.
    pub fn newest_summarized_start(&self) -> u32 {
        self.ranges(MessageState::Summarized).last().map_or(0, |range| range.start)
    }

    pub fn state_at(&self, position: u32) -> MessageState {
        let span = self.0.iter().find(|span| position < span.end);
        span.map_or(MessageState::Verbatim, |span| span.state)
    }

    pub fn ranges(&self, state: MessageState) -> impl Iterator<Item = Range<u32>> + '_ {
        self.0.iter().filter(move |span| span.state == state).map(|span| span.start..span.end)
    }

    /// Moves the cut down to `cut`, leaving what it passes in `state`.
    #[must_use]
    pub fn extended(mut self, cut: u32, state: MessageState) -> Self {
        let start = self.cut();
        match self.0.last_mut() {
            _ if cut <= start => {}
            Some(last) if last.state == state => last.end = cut,
            _ => self.0.push(Span { start, end: cut, state }),
        }
        self
    }

    #[must_use]
    pub fn with_set_aside_summarized(&self) -> Self {
        self.0.iter().fold(Self::default(), |coverage, span| match span.state {
            MessageState::SetAside => coverage.extended(span.end, MessageState::Summarized),
            state => coverage.extended(span.end, state),
        })
    }

    /// Leaves a position that is not summarized as it is.
    #[must_use]
    pub fn with_one_set_aside(&self, position: u32) -> Self {
        self.0.iter().fold(Self::default(), |mut coverage, span| {
            if span.state == MessageState::Summarized && (span.start..span.end).contains(&position) {
                coverage =
                    coverage.extended(position, span.state).extended(position + 1, MessageState::SetAside);
            }
            coverage.extended(span.end, span.state)
        })
    }

    /// What is summarized here, and was not yet under `earlier`.
    pub fn summarized_since(&self, earlier: &Self) -> Vec<Range<u32>> {
        let unread =
            || earlier.ranges(MessageState::SetAside).chain(std::iter::once(earlier.cut()..u32::MAX));
        let overlaps = |read: Range<u32>| {
            unread().map(move |unread| read.start.max(unread.start)..read.end.min(unread.end))
        };
        self.ranges(MessageState::Summarized).flat_map(overlaps).filter(|range| !range.is_empty()).collect()
    }

    /// False for a value from outside that breaks the type's rule.
    pub fn is_well_formed(&self) -> bool {
        let left_context =
            |span: &Span| !matches!(span.state, MessageState::Verbatim | MessageState::Excluded);
        let rebuilt = self.0.iter().fold(Self::default(), |all, span| all.extended(span.end, span.state));
        self.0.iter().all(left_context) && rebuilt == *self
    }
}

/// What a checkpoint records. It names entries by position, which holds on every branch through its anchor.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Epoch {
    pub kind: CheckpointKind,
    pub summary: String,
    pub coverage: Coverage,
    /// How much of the summary a slice had room for. The next fold still starts from all of it.
    #[serde(default)]
    pub shown_bytes: Option<usize>,
    /// The person's earlier messages that stay in the request, oldest first.
    #[serde(default)]
    pub earlier: Vec<u32>,
    /// Messages that a fold passed over while they were excluded. One that is included again is set aside.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<u32>,
    /// The message being answered, shortened if need be, where the cut fell below it.
    #[serde(default)]
    pub question: Option<String>,
    /// How many messages it read, set aside or released.
    #[serde(default)]
    pub messages: u32,
    #[serde(default)]
    pub passes: u32,
    #[serde(default)]
    pub tokens_before: u32,
    #[serde(default)]
    pub tokens_after: u32,
    /// The summary reached the output limit twice.
    #[serde(default)]
    pub cut_off: bool,
    /// The model that wrote the summary, or that the slice was made for.
    #[serde(default)]
    pub model: Option<String>,
    /// The window that it was made for.
    #[serde(default)]
    pub window: u32,
    /// That window was the chat's memory limit, not the model's own.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub limited: bool,
    /// It read messages that were set aside, so the request may have grown by it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub read_set_aside: bool,
}

impl Epoch {
    pub fn new(kind: CheckpointKind, summary: String, coverage: Coverage) -> Self {
        Self {
            kind,
            summary,
            coverage,
            shown_bytes: None,
            earlier: Vec::new(),
            unread: Vec::new(),
            question: None,
            messages: 0,
            passes: 0,
            tokens_before: 0,
            tokens_after: 0,
            cut_off: false,
            model: None,
            window: 0,
            limited: false,
            read_set_aside: false,
        }
    }

    /// The summary as the model sees it.
    pub fn shown_summary(&self) -> &str {
        &self.summary[..self.summary.floor_char_boundary(self.shown_bytes.unwrap_or(usize::MAX))]
    }

    /// `tokens_after`, once `removed` tokens of its summary have given way to `added`. Zero stays: not known.
    pub fn tokens_after_change(&self, removed: u32, added: u32) -> u32 {
        if self.tokens_after == 0 { 0 } else { (self.tokens_after + added).saturating_sub(removed) }
    }

    /// An edit of a summary that a slice shows in part would lose the rest.
    pub fn can_be_edited(&self) -> bool {
        self.shown_summary().len() == self.summary.len()
    }

    /// Whether its summary was written from messages that this chat holds.
    pub fn can_be_redone(&self) -> bool {
        match self.kind {
            CheckpointKind::ResumeSlice | CheckpointKind::FreshStart => false,
            // One that counts messages but made no pass was carried over from another chat.
            CheckpointKind::Imported => self.messages == 0 || self.passes > 0,
            CheckpointKind::Auto | CheckpointKind::Manual | CheckpointKind::Overflow => true,
        }
    }

    /// Another app's summary of the `cut` entries above it.
    pub fn imported(summary: String, cut: u32) -> Self {
        // Some apps keep their summary to themselves. Nothing then stands for those messages.
        let state = if summary.trim().is_empty() { MessageState::SetAside } else { MessageState::Summarized };
        Self::new(CheckpointKind::Imported, summary, Coverage::default().extended(cut, state))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Checkpoint {
    pub id: CheckpointId,
    pub created_at: Timestamp,
    /// With the person's latest edit of the summary applied.
    pub epoch: Epoch,
    pub edited: bool,
    /// An expansion has moved its cut up, so its summary also tells of messages below that.
    pub cut_back: bool,
}
