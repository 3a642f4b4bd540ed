//! Where a compaction cuts, and what it keeps of the head.

use crate::calendar::{DayChanges, HEADING};
use crate::{CheckpointKind, CompactionPolicy, Entry, Epoch, Frame, Live, MessageState, Tally};

/// What the words around a summary cost.
const SUMMARY_WRAPPING: u32 = 24;

#[derive(Debug, Clone, PartialEq)]
pub struct Plan {
    pub kind: CheckpointKind,
    /// How many entries of the live tail are folded.
    pub head: usize,
    /// The output limit of a pass.
    pub summary_tokens: u32,
    /// What the summary should stay under, for the compaction to gain anything.
    pub aim_tokens: u32,
    /// The message being answered is in the head, and this stays in view of it.
    pub question: Option<String>,
    earlier: Vec<u32>,
}

impl Frame {
    /// None where a compaction could gain nothing.
    pub fn plan(&self, live: &Live, kind: CheckpointKind) -> Option<Plan> {
        let budget = &self.budget;
        let count = |tally: Tally| self.setting.calibration.count(tally);
        let suffixes = self.suffix_tallies(live);
        let safe = live.safe_cuts();
        let end = live.tail.len();
        let tail_budget = match kind {
            CheckpointKind::Auto => budget.tail,
            // These must gain something even in a chat that looks short.
            _ => budget.tail.min(count(suffixes[0]) / 2),
        };
        let mut head =
            (0..end).find(|&index| safe[index] && count(suffixes[index]) <= tail_budget).unwrap_or(end);

        let left_beside = |index: usize, limit: u32| {
            limit.saturating_sub(
                self.with_overhead(self.facts_above(live, index) + suffixes[index]) + SUMMARY_WRAPPING,
            )
        };
        if live.awaits_reply() {
            let last_round = (0..end).rev().find(|&index| safe[index]).unwrap_or(0);
            let asked = live.unanswered().filter(|&asked| asked < head);
            match asked {
                Some(asked) if asked == last_round => {
                    let fits_as_it_is =
                        self.measure(live).used <= budget.usable && kind != CheckpointKind::Overflow;
                    if left_beside(asked, budget.usable) >= budget.summary / 2 {
                        head = asked;
                    } else if fits_as_it_is {
                        return None;
                    }
                }
                Some(asked) if left_beside(asked, budget.trigger) >= budget.summary => head = asked,
                // The model should see the results that it has just asked for.
                _ if left_beside(last_round, budget.usable) >= budget.summary + budget.question => {
                    head = head.min(last_round);
                }
                _ => {}
            }
        }
        let plan = self.plan_at(live, kind, head);
        let folds_something = live.tail[..head].iter().any(|entry| !entry.excluded);
        if !folds_something || plan.aim_tokens < CompactionPolicy::LEAST_GAIN / 2 {
            return None;
        }
        Some(plan)
    }

    /// The plan for a cut that was chosen earlier, if that cut is still a safe one.
    pub fn plan_for_cut(&self, live: &Live, cut: u32) -> Option<Plan> {
        let head = cut.checked_sub(live.cut())? as usize;
        let safe = *live.safe_cuts().get(head)? && live.unanswered().is_none_or(|asked| head <= asked);
        if safe { Some(self.plan_at(live, CheckpointKind::Auto, head)) } else { None }
    }

    /// Folds none of the tail: for summarizing what was set aside.
    pub fn plan_in_place(&self, live: &Live) -> Plan {
        Plan {
            kind: CheckpointKind::Manual,
            head: 0,
            summary_tokens: self.budget.summary,
            aim_tokens: self.budget.summary,
            question: live.epoch.as_ref().and_then(|epoch| epoch.question.clone()),
            earlier: live.earlier.iter().map(|entry| entry.position).collect(),
        }
    }

    /// Folds the whole tail, whether or not that gains anything.
    pub fn plan_whole(&self, live: &Live) -> Plan {
        Plan { head: live.tail.len(), question: None, earlier: Vec::new(), ..self.plan_in_place(live) }
    }

    fn plan_at(&self, live: &Live, kind: CheckpointKind, head: usize) -> Plan {
        let budget = &self.budget;
        let calibration = &self.setting.calibration;
        let asked = live.unanswered();
        let stays_in_tail = asked.is_some_and(|asked| asked >= head);
        let question = if stays_in_tail { None } else { self.question_in_view(live) };
        let tail = self.facts_above(live, head) + self.suffix_tallies(live)[head];
        let kept = self.with_overhead(tail + Tally::of(question.as_deref().unwrap_or(""))) + SUMMARY_WRAPPING;
        let summary_tokens = budget.summary.min(budget.usable.saturating_sub(kept)).max(budget.summary / 2);

        let now = self.measure(live);
        let freed = now.used.saturating_sub(kept);
        let earlier_budget = budget
            .earlier
            .min(freed.saturating_sub(now.summary) / 2)
            .min(budget.trigger.saturating_sub(kept + summary_tokens));
        let in_head = live.tail[..head].iter().enumerate().filter(|(index, _)| Some(*index) != asked);
        let candidates = live.earlier.iter().chain(in_head.map(|(_, entry)| entry));
        let earlier = self.newest_within(candidates, earlier_budget);
        let earlier_tokens = calibration.count(self.earlier_tally(earlier.iter().copied()));
        Plan {
            kind,
            head,
            summary_tokens,
            aim_tokens: summary_tokens.min(freed.saturating_sub(earlier_tokens) * 2 / 3),
            question,
            earlier: earlier.iter().map(|entry| entry.position).collect(),
        }
    }

    /// What the facts take under a cut at this index of the tail, if it keeps no earlier message.
    fn facts_above(&self, live: &Live, head: usize) -> Tally {
        let coverage = live.coverage().extended(live.position(head), MessageState::Summarized);
        self.facts_tally(live, Some(&Epoch::new(CheckpointKind::Auto, String::new(), coverage)))
    }

    /// The person's messages, chosen newest first and put back in order.
    fn newest_within<'a>(
        &self,
        entries: impl DoubleEndedIterator<Item = &'a Entry>,
        budget: u32,
    ) -> Vec<&'a Entry> {
        const LIST_WRAPPING: u32 = 20;
        let mut total = Tally::plain(LIST_WRAPPING);
        let (mut chosen, mut days) = (Vec::new(), DayChanges::default());
        for entry in entries.rev().filter(|entry| self.can_be_earlier(entry)) {
            let mut days_with_it = days;
            let alone = entry.earlier_tally() + days_with_it.tally(self.date_of(entry), HEADING);
            if self.setting.calibration.count(total + alone) <= budget {
                (total, days) = (total + alone, days_with_it);
                chosen.push(entry);
            } else if self.setting.calibration.count(alone) <= budget / 2 {
                // One long paste should not crowd out the rest, but an ordinary message ends the list.
                break;
            }
        }
        chosen.reverse();
        chosen
    }
}

impl Plan {
    /// The checkpoint that this plan gives with `summary`.
    pub fn epoch(&self, frame: &Frame, live: &Live, summary: String) -> Epoch {
        let coverage = live.coverage().extended(live.position(self.head), MessageState::Summarized);
        let epoch = Epoch {
            earlier: self.earlier.clone(),
            question: self.question.clone(),
            ..Epoch::new(self.kind, summary, coverage)
        };
        frame.measured(live, epoch)
    }
}
