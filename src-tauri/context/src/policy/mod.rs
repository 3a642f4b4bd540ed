//! Every value and every prompt that compaction, the slice and recall go by.

pub(crate) mod prompts;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The `[compaction]` table of the settings. A share is of the room, unless it says otherwise.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct CompactionPolicy {
    pub enabled: bool,
    /// Unset: on for a server on this computer, off for the built-in model, asked once elsewhere.
    pub prepare_in_background: Option<bool>,
    pub allow_new_context: bool,
    /// `provider/model` that writes summaries. Unset: the chat's own.
    pub summary_model: Option<String>,
    /// Share of usable at which a chat compacts.
    pub trigger: f64,
    pub facts_share: f64,
    pub earlier_share: f64,
    pub earlier_max_tokens: u32,
    pub tail_share: f64,
    pub tail_max_tokens: u32,
    pub summary_share: f64,
    pub summary_max_tokens: u32,
    /// Unset: it goes by the room.
    pub recall_max_tokens: Option<u32>,
    /// A model that charges gets as much recalled as one that does not.
    pub recall_more_when_charged: bool,
    pub pass_max_chars: u32,
}

/// Why a policy cannot be used.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum PolicyFault {
    OutOfRange { name: &'static str, lowest: f64, highest: f64 },
    SharesOverTrigger,
}

impl Default for CompactionPolicy {
    fn default() -> Self {
        Self {
            enabled: true,
            prepare_in_background: None,
            allow_new_context: false,
            summary_model: None,
            trigger: 0.9,
            facts_share: 0.2,
            earlier_share: 0.12,
            earlier_max_tokens: 20_000,
            tail_share: 0.2,
            tail_max_tokens: 20_000,
            summary_share: 0.12,
            summary_max_tokens: 8_000,
            recall_max_tokens: None,
            recall_more_when_charged: false,
            pass_max_chars: 80_000,
        }
    }
}

impl CompactionPolicy {
    /// Share of the window kept free, for what our count may miss.
    pub(crate) const MARGIN: f64 = 0.03;
    /// Share of usable that a slice fills, leaving room for the next turn and for recall.
    pub(crate) const SLICE: f64 = 0.7;
    /// Share of usable from which a summary is prepared in the background.
    pub(crate) const PREPARE: f64 = 0.75;
    /// What stays in view of a message that is being answered when the cut falls below it.
    pub(crate) const QUESTION_SHARE: f64 = 0.2;
    pub(crate) const FACTS_MAX_TOKENS: u32 = 4_000;
    /// How far names, numbers and decisions may fill the facts' share.
    pub(crate) const DETAILS_SHARE: f64 = 0.4;
    /// What the tool results of one round may take.
    pub(crate) const TOOL_ROUND_SHARE: f64 = 0.25;
    pub(crate) const TOOL_ROUND_MAX_TOKENS: u32 = 8_000;
    /// The least room in which a chat can go on: a slice's note and a short message.
    pub(crate) const LEAST_ROOM: u32 = 128;
    /// The least that is worth replacing by a summary.
    pub(crate) const LEAST_GAIN: u32 = 32;
    /// What a model that reasons may spend on it in one pass.
    pub(crate) const REASONING_ALLOWANCE: u32 = 4_096;
    /// What recall takes on no evidence, what it may take in any room, and in a large one.
    pub(crate) const RECALL_LEAST_TOKENS: u32 = 440;
    pub(crate) const RECALL_PLAIN_TOKENS: u32 = 3_000;
    pub(crate) const RECALL_MOST_TOKENS: u32 = 12_000;
    pub(crate) const RECALL_SHARE: f64 = 0.4;
    /// How long recall may keep a model on this computer reading.
    pub(crate) const RECALL_SECONDS: f64 = 5.0;

    /// Names the first value that is out of its range.
    pub fn check(&self) -> Result<(), PolicyFault> {
        let ranges = [
            ("trigger", self.trigger, 0.5, 1.0),
            ("facts_share", self.facts_share, 0.0, 0.3),
            ("earlier_share", self.earlier_share, 0.0, 0.3),
            ("tail_share", self.tail_share, 0.0, 0.4),
            ("summary_share", self.summary_share, 0.02, 0.3),
            ("summary_max_tokens", self.summary_max_tokens.into(), 64.0, 64_000.0),
            ("pass_max_chars", self.pass_max_chars.into(), 2_000.0, 2_000_000.0),
        ];
        for (name, value, lowest, highest) in ranges {
            if !(lowest..=highest).contains(&value) {
                return Err(PolicyFault::OutOfRange { name, lowest, highest });
            }
        }
        if self.earlier_share + self.tail_share + self.summary_share > self.trigger {
            return Err(PolicyFault::SharesOverTrigger);
        }
        Ok(())
    }
}
