//! The request that answers from notes. They take their room from that one request, so nothing is compacted.

use super::{Findings, ReadingReport, with_real_marks};
use crate::budget::share;
use crate::policy::prompts;
use crate::render::enclose;
use crate::{
    Budget, CheckpointKind, CompactionPolicy, Entry, Epoch, Frame, Live, MessageState, Setting, Tally,
};

/// Share of usable that is counted on. The notes are text that the calibration has not seen in a request.
const TRUSTED: f64 = 0.94;
/// What is kept for the summary and the last messages, of the room that the question leaves.
const CONTEXT_SHARE: f64 = 0.15;
/// What the words around a summary, and the line about messages that are not shown, cost.
const OPENING_TOKENS: u32 = 48;

/// `lines` as the model is told of them.
pub(crate) fn notes_block(lines: &str, reading: &ReadingReport) -> String {
    let gaps = if reading.is_whole() { "" } else { prompts::NOTES_HAVE_GAPS };
    if lines.is_empty() {
        return format!("{}{gaps}", prompts::NOTHING_NOTED);
    }
    format!("{}\n{}\n{}{gaps}", prompts::NOTES, enclose("notes", lines), prompts::ANSWER_FROM_NOTES)
}

impl Frame {
    /// The tokens that notes may take in the answer to `asked`, in which `live` ends.
    pub fn room_for_notes(&self, live: &Live, asked: &Entry) -> u32 {
        let frame = self.without_tools();
        let with_gaps = ReadingReport { files_unseen: 1, ..ReadingReport::default() };
        let wrapping = frame.setting.calibration.count_text(&notes_block("…", &with_gaps));
        let all_set_aside = live.coverage().extended(live.length(), MessageState::SetAside);
        let bare = live.under(Epoch::new(CheckpointKind::ResumeSlice, String::new(), all_set_aside));
        let free = share(frame.budget.usable, TRUSTED).saturating_sub(frame.measure(&bare).used + wrapping);
        let question = frame.entry_tokens(asked).min(frame.budget.question);
        let kept = question + OPENING_TOKENS + share(free.saturating_sub(question), CONTEXT_SHARE);
        free.saturating_sub(kept.max(CompactionPolicy::LEAST_ROOM))
    }

    /// A frame whose overhead counts the findings. `live` is sliced to what fits beside them.
    #[must_use]
    pub fn beside_findings(&self, findings: &Findings, live: &mut Live) -> Self {
        let mut frame = self.without_tools();
        frame.overhead_tally = frame.overhead_tally + Tally::of(&findings.text);
        let Setting { window, max_output, policy, calibration, .. } = &frame.setting;
        let narrowed =
            Budget::new(*window, *max_output, calibration.count_request(frame.overhead_tally), policy);
        let question =
            frame.budget.question.min(narrowed.room.saturating_sub(narrowed.summary + OPENING_TOKENS));
        let Budget { overhead, room, trigger, slice, summary, .. } = narrowed;
        frame.budget = Budget { overhead, room, trigger, slice, summary, question, ..frame.budget };
        // An earlier answer's marks name other sources, and the model would copy them.
        for entry in live.tail.iter_mut().filter(|entry| entry.message.reading.is_some()) {
            entry.message.text = with_real_marks(&entry.message.text, 0);
        }
        if frame.measure(live).used > share(frame.budget.usable, TRUSTED) {
            *live = live.under(frame.slice(live, true));
        }
        frame
    }

    /// A tool's results would need the room that the notes have, and one tool changes the chat's memory.
    fn without_tools(&self) -> Self {
        Self::new(Setting { tools: Vec::new(), ..self.setting.clone() })
    }
}
