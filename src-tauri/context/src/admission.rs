//! Whether a chat fits a model, and the slice that makes it fit.

use crate::render::spoken_text;
use crate::{CheckpointKind, CompactionPolicy, Entry, Epoch, Frame, Live, MessageState, Role};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    UnderTrigger,
    OverTrigger,
    OverWindow,
}

/// Why a request cannot be made to fit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shortfall {
    /// The instructions, tools and pins leave no room, by this many tokens.
    Overhead(u32),
    /// Compaction is off, and the history is too long by this many.
    History(u32),
}

impl Frame {
    pub fn fit(&self, used: u32) -> Result<Fit, Shortfall> {
        let budget = &self.budget;
        let least = budget.overhead + CompactionPolicy::LEAST_ROOM;
        if least > budget.usable {
            Err(Shortfall::Overhead(least - budget.usable))
        } else if !budget.overflows(used) {
            Ok(if used > budget.trigger { Fit::OverTrigger } else { Fit::UnderTrigger })
        } else if self.setting.policy.enabled {
            Ok(Fit::OverWindow)
        } else {
            Err(Shortfall::History(used - budget.usable))
        }
    }

    /// Whether a request of this size is compacted before it is sent.
    pub fn compaction_is_due(&self, used: u32) -> bool {
        self.setting.policy.enabled && used > self.budget.trigger
    }

    /// For a context that is over the window: the index in the tail of an unanswered message that is to blame.
    /// Its own turn makes room for it by a compaction, so no history is set aside on its account.
    pub fn waiting_for_room(&self, live: &Live) -> Option<usize> {
        let tail = &live.tail;
        let unanswered =
            tail.iter().rposition(|entry| entry.message.role != Role::User).map_or(0, |last| last + 1);
        for (index, entry) in tail.iter().enumerate().skip(unanswered) {
            if self.with_overhead(self.entry_tally(entry)) > self.budget.slice {
                return Some(index);
            }
        }
        // Where no reply is in view, all but the last message are history, as in an imported diary.
        let first = if unanswered == 0 { tail.len().saturating_sub(1) } else { unanswered };
        let mut history = self.measure(live).used;
        for (index, entry) in tail.iter().enumerate().skip(first).rev() {
            history = history.saturating_sub(self.entry_tokens(entry));
            if !self.budget.overflows(history) {
                return Some(index);
            }
        }
        None
    }

    /// Keeps the largest tail that is within the slice's share. It needs no model.
    /// Within a turn, the message being answered stays in view whatever its size.
    pub fn slice(&self, live: &Live, in_turn: bool) -> Epoch {
        let calibration = &self.setting.calibration;
        let suffixes = self.suffix_tallies(live);
        let safe = live.safe_cuts();
        let shown_bytes = Some(calibration.fitting_start(live.summary(), self.budget.summary));
        let slice_at = |index: usize| Epoch {
            shown_bytes,
            unread: live.unread(),
            model: Some(self.setting.model.clone()),
            window: self.budget.window,
            ..Epoch::new(
                CheckpointKind::ResumeSlice,
                live.summary().to_owned(),
                live.coverage().extended(live.position(index), MessageState::SetAside),
            )
        };
        let end = live.tail.len();
        let opening_of =
            |slice: &Epoch| self.facts_tally(live, Some(slice)) + self.opening_tally(Some(slice));
        // The candidates' openings differ only in their facts, of which the last has most.
        let opening = opening_of(&slice_at(end));
        let first_within = |from: usize, opening, limit| {
            (from..end).find(|&index| safe[index] && self.with_overhead(opening + suffixes[index]) <= limit)
        };
        // A checkpoint needs an entry above it.
        let first = usize::from(live.cut() == 0);
        let mut index = first_within(first, opening, self.budget.slice).unwrap_or(end);

        let mut question = None;
        if in_turn {
            match live.unanswered() {
                Some(asked) if index <= asked => {}
                Some(asked)
                    if first_within(asked.max(first), opening_of(&slice_at(asked)), self.budget.usable)
                        == Some(asked) =>
                {
                    index = asked
                }
                _ => {
                    question = self.question_in_view(live);
                    let opening = opening_of(&Epoch { question: question.clone(), ..slice_at(end) });
                    let after = live.unanswered().map_or(first, |asked| asked + 1);
                    index = first_within(after, opening, self.budget.trigger).unwrap_or(end);
                }
            }
        }
        let mut slice = Epoch { question, messages: spoken(&live.tail[..index]), ..slice_at(index) };
        slice.tokens_before = self.measure(live).used;
        slice.tokens_after = self.with_overhead(opening_of(&slice) + suffixes[index]);
        slice
    }

    /// Begins an epoch with nothing in it but, within a turn, that turn. None where that changes nothing.
    pub fn fresh_start(&self, live: &Live, in_turn: bool) -> Option<Epoch> {
        let carried = live.epoch.as_ref().and_then(|epoch| epoch.question.clone());
        let (index, question) = match live.unanswered() {
            Some(asked) if in_turn => (asked, None),
            None if in_turn => (0, carried),
            _ => (live.tail.len(), None),
        };
        let cut = live.position(index);
        if cut == live.coverage().floor() {
            return None;
        }
        let coverage = crate::Coverage::default().extended(cut, MessageState::Released);
        let epoch = Epoch { question, ..Epoch::new(CheckpointKind::FreshStart, String::new(), coverage) };
        Some(self.measured(live, epoch))
    }

    /// What to show of the message being answered, once the cut has passed it.
    pub(crate) fn question_in_view(&self, live: &Live) -> Option<String> {
        let text = match live.unanswered() {
            Some(asked) if live.tail[asked].excluded => return None,
            Some(asked) => spoken_text(&live.tail[asked].message, false),
            None if live.awaits_reply() => live.epoch.as_ref()?.question.clone()?,
            None => return None,
        };
        Some(self.setting.calibration.shortened(&text, self.budget.question))
    }

    /// Shows `asked` again, where the cut passed it before it had to be answered again.
    pub fn restore_question(&self, live: &mut Live, asked: &Entry) {
        let withheld = asked.excluded || self.is_pinned(asked);
        let text = if withheld { String::new() } else { spoken_text(&asked.message, false) };
        if let Some(epoch) = &mut live.epoch {
            epoch.question = Some(self.setting.calibration.shortened(&text, self.budget.question));
        }
        live.earlier.retain(|entry| entry.id != asked.id);
    }

    /// Fills in what the request measures before and after `epoch`.
    pub fn measured(&self, live: &Live, epoch: Epoch) -> Epoch {
        Epoch {
            tokens_before: self.measure(live).used,
            tokens_after: self.measure(&live.under(epoch.clone())).used,
            window: self.budget.window,
            ..epoch
        }
    }
}

pub(crate) fn spoken(entries: &[Entry]) -> u32 {
    entries.iter().filter(|entry| entry.message.is_spoken() && !entry.excluded).count() as u32
}
