//! The second stage of the next request: a snapshot that fits, with what is recalled for it.

use throughline_context::recall::Citation;
use throughline_context::{Assembled, Findings, Tally};

use super::recall::Recalled;
use super::snapshot::Snapshot;
use crate::ground::costs;

pub struct NextRequest {
    pub snapshot: Snapshot,
    pub recalled: Recalled,
    /// What this turn's tools have found in other chats. The snapshot holds its text.
    pub found: Vec<Citation>,
    /// Where the whole chat was read. The snapshot's frame then counts them.
    pub findings: Option<Findings>,
}

impl NextRequest {
    /// Excerpts take only what is free, which a tool's results may have used since they were looked up.
    pub(super) fn new(snapshot: Snapshot, recalled: Recalled, found: Vec<Citation>) -> Self {
        let mut request = Self { snapshot, recalled, found, findings: None };
        if request.sent_tokens() > request.snapshot.frame.budget.usable {
            request.recalled = Recalled::default();
        }
        request
    }

    pub fn tally(&self) -> Tally {
        self.snapshot.frame.measure(&self.snapshot.live).tally + self.recalled.tally
    }

    pub fn sent_tokens(&self) -> u32 {
        self.snapshot.model.calibration.count_request(self.tally())
    }

    pub fn recalled_tokens(&self) -> u32 {
        self.sent_tokens().saturating_sub(self.snapshot.used())
    }

    pub fn assemble(&self) -> Assembled {
        let notes = self.findings.as_ref().map_or("", |findings| &findings.text);
        let brought = format!("{}\n\n{notes}", self.recalled.text);
        let Snapshot { session, frame, live, .. } = &self.snapshot;
        let mut assembled = frame.assemble(live, brought.trim());
        let prompt = &mut assembled.prompt;
        (prompt.thinking, prompt.writing) = (session.options.thinking, session.options.writing);
        prompt.cache_key = session.id.to_string();
        assembled
    }

    /// Those of any findings come first, since the reply's marks count them.
    pub fn citations(&self) -> Vec<Citation> {
        let sources = self.findings.iter().flat_map(|findings| &findings.sources);
        let found = self.found.iter().filter(|found| !self.recalled.citations.contains(found));
        sources.chain(found).chain(&self.recalled.citations).copied().collect()
    }

    /// US dollars, where the model has a price.
    pub fn cost(&self) -> Option<f64> {
        costs::of_next_message(&self.snapshot.model.view, self.sent_tokens())
    }

    /// Present before a chat's first expensive request.
    pub fn memory_limit_to_offer(&self) -> Option<u32> {
        let Snapshot { session, model, .. } = &self.snapshot;
        if session.options.memory_limit.is_some() || session.options.memory_limit_declined {
            return None;
        }
        costs::memory_limit_to_offer(&model.view, self.sent_tokens())
    }
}
