//! How a model's window is shared out.

use crate::CompactionPolicy;

/// All in the model's own tokens.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Budget {
    pub window: u32,
    /// The request's output limit.
    pub reply: u32,
    pub usable: u32,
    pub overhead: u32,
    pub room: u32,
    pub trigger: u32,
    pub prepare: u32,
    pub slice: u32,
    pub facts: u32,
    /// The part of `facts` beyond which only instructions and preferences are listed.
    pub details: u32,
    pub earlier: u32,
    pub tail: u32,
    pub summary: u32,
    pub question: u32,
    pub tool_round: u32,
}

pub(crate) fn share(tokens: u32, share: f64) -> u32 {
    (f64::from(tokens) * share) as u32
}

impl Budget {
    pub fn new(window: u32, max_output: u32, overhead: u32, policy: &CompactionPolicy) -> Self {
        let reply = max_output.min(window / 4).max(1);
        let usable = window.saturating_sub(reply + share(window, CompactionPolicy::MARGIN));
        let room = usable.saturating_sub(overhead);
        // Under very long instructions a plain share of usable would leave the history nothing.
        let level =
            |of_usable: f64| share(usable, of_usable).max(overhead + share(room, of_usable * 2.0 / 3.0));
        let below_trigger = |of_usable: f64| level(of_usable.min(policy.trigger - 0.1));
        let facts = share(room, policy.facts_share).min(CompactionPolicy::FACTS_MAX_TOKENS);
        Self {
            window,
            reply,
            usable,
            overhead,
            room,
            trigger: level(policy.trigger),
            prepare: below_trigger(CompactionPolicy::PREPARE),
            slice: below_trigger(CompactionPolicy::SLICE),
            facts,
            details: share(facts, CompactionPolicy::DETAILS_SHARE),
            earlier: share(room, policy.earlier_share).min(policy.earlier_max_tokens),
            tail: share(room, policy.tail_share).min(policy.tail_max_tokens),
            summary: share(room, policy.summary_share).min(policy.summary_max_tokens).max(32),
            question: share(room, CompactionPolicy::QUESTION_SHARE),
            tool_round: share(room, CompactionPolicy::TOOL_ROUND_SHARE)
                .min(CompactionPolicy::TOOL_ROUND_MAX_TOKENS),
        }
    }

    /// Whether a request of this size and its reply would pass the window itself, margin and all.
    pub fn overflows(&self, used: u32) -> bool {
        used.saturating_add(self.reply) > self.window
    }
}
