//! How many tokens recall may take.

use crate::budget::share;
use crate::{CompactionPolicy, Frame};

/// Before a model has reported any usage, its tokenizer may count a tenth more than ours.
const TRUSTED_UNCALIBRATED: f64 = 0.94;

/// What it costs a model to read more.
#[derive(Debug, Clone, Copy, Default)]
pub struct Reader {
    pub charges: bool,
    /// Given for a model on this computer, once it is known.
    pub tokens_per_second: Option<f64>,
    /// The speed rests on one reply, for which the model may have been loading.
    pub timed_once: bool,
}

/// In the model's tokens.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Allowance {
    /// For what the person has picked.
    pub free: u32,
    /// For a message that is asked for whole.
    pub asked: u32,
    /// For what is recalled unasked, on the strongest evidence.
    pub usual: u32,
}

impl Allowance {
    pub fn new(frame: &Frame, used: u32, reader: Reader) -> Self {
        let policy = &frame.setting.policy;
        let trusted = if frame.setting.calibration.is_learned() { 1.0 } else { TRUSTED_UNCALIBRATED };
        let free = share(frame.budget.usable, trusted).saturating_sub(used);
        let (plain, most) = (CompactionPolicy::RECALL_PLAIN_TOKENS, CompactionPolicy::RECALL_MOST_TOKENS);
        let by_default = if reader.charges && !policy.recall_more_when_charged {
            plain
        } else {
            share(frame.budget.room, CompactionPolicy::RECALL_SHARE).clamp(plain, most)
        };
        let within_patience = reader.tokens_per_second.map_or(u32::MAX, |speed| {
            let least = if reader.timed_once { plain } else { CompactionPolicy::RECALL_LEAST_TOKENS };
            ((speed * CompactionPolicy::RECALL_SECONDS) as u32).max(least)
        });
        Self {
            free,
            asked: free.min(policy.recall_max_tokens.unwrap_or(u32::MAX)),
            usual: free.min(policy.recall_max_tokens.unwrap_or(by_default)).min(within_patience),
        }
    }

    /// For pages that are named. One is worth waiting for, even on a slow model.
    pub fn for_pages(&self) -> u32 {
        self.usual.max(self.asked.min(CompactionPolicy::RECALL_PLAIN_TOKENS))
    }

    /// What is left once chapters have `tokens`.
    #[must_use]
    pub fn less(self, tokens: u32) -> Self {
        let [free, asked, usual] = [self.free, self.asked, self.usual].map(|it| it.saturating_sub(tokens));
        Self { free, asked, usual }
    }

    /// `evidence` runs from 0 to 1.
    pub fn warranted(&self, evidence: f64) -> u32 {
        let least = self.usual.min(CompactionPolicy::RECALL_LEAST_TOKENS);
        least + share(self.usual - least, evidence)
    }
}
