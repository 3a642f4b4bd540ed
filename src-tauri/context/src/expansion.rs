//! Bringing messages back into the context, word for word, where a window has room for them.

use serde::{Deserialize, Serialize};

use crate::{CheckpointId, Coverage, Entry, EntryId, Epoch, Frame, Live, Role};

/// Puts checkpoints out of force on one branch, and changes none of them. An export names entries and
/// checkpoints by index.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Expansion<E = EntryId, C = CheckpointId> {
    /// The leaf when it was made.
    pub anchor: E,
    /// The chat's newest entry then. It tells the branches that were already there from those begun since.
    pub newest_entry: E,
    /// The checkpoint that it leaves in force, with its cut no lower than `cut`.
    pub base: Option<C>,
    pub cut: u32,
    pub lifted: Vec<C>,
    /// How many it brought back.
    pub messages: u32,
    /// The window that it was made for.
    pub window: u32,
}

impl<E: Copy, C: Copy> Expansion<E, C> {
    /// None where its entries or its base have no such name.
    pub fn renamed<F, D>(
        &self,
        entry: impl Fn(E) -> Option<F>,
        checkpoint: impl Fn(C) -> Option<D>,
    ) -> Option<Expansion<F, D>> {
        let base = match self.base {
            Some(base) => Some(checkpoint(base)?),
            None => None,
        };
        Some(Expansion {
            anchor: entry(self.anchor)?,
            newest_entry: entry(self.newest_entry)?,
            base,
            cut: self.cut,
            lifted: self.lifted.iter().copied().filter_map(checkpoint).collect(),
            messages: self.messages,
            window: self.window,
        })
    }
}

impl Epoch {
    /// The same summary beside an earlier cut. Its figures are of the cut that it had, so they go.
    #[must_use]
    pub fn cut_back_to(mut self, cut: u32) -> Self {
        if cut >= self.coverage.cut() {
            return self;
        }
        let spans = self.coverage.spans().iter();
        let coverage =
            spans.fold(Coverage::default(), |all, span| all.extended(span.end.min(cut), span.state));
        if cut <= coverage.floor() {
            self.summary.clear();
        }
        self.earlier.retain(|&position| position < cut);
        self.unread.retain(|&position| position < cut);
        Self { coverage, question: None, messages: 0, passes: 0, tokens_before: 0, tokens_after: 0, ..self }
    }
}

impl Live {
    /// The same branch under an earlier cut. `older` are the entries from that cut to the present one.
    #[must_use]
    pub fn reaching_back(&self, epoch: Option<Epoch>, older: &[Entry]) -> Self {
        let kept = epoch.as_ref().map_or(&[][..], |epoch| &epoch.earlier);
        let earlier = self.earlier.iter().filter(|entry| kept.contains(&entry.position)).cloned().collect();
        Self { epoch, earlier, tail: [older, &self.tail].concat(), facts: self.facts.clone() }
    }
}

impl Frame {
    /// How many of `older`, which end at the cut, stay out so that the rest fit beside the summary. It stops short
    /// of the trigger, or the very next message would send them away again.
    pub fn first_to_bring_back(&self, live: &Live, older: &[Entry]) -> usize {
        let limit = self.budget.prepare.midpoint(self.budget.trigger);
        let mut tally = self.measure(live).tally;
        let mut first = older.len();
        for (index, entry) in older.iter().enumerate().rev() {
            tally = tally + self.entry_tally(entry);
            if self.setting.calibration.count_request(tally) > limit {
                break;
            }
            // Such a cut parts no call from its result, and no reply from its question.
            if entry.message.role == Role::User {
                first = index;
            }
        }
        first
    }
}
