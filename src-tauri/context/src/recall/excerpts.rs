//! Fits the best passages into the room that is free, and lays them out in order.

use std::collections::{BTreeMap, HashSet};

use super::{Citation, Passage, Quote, Wishes, passages};
use crate::budget::share;
use crate::policy::prompts;
use crate::render::spoken_text;
use crate::{CompactionPolicy, Entry, EntryId, Frame, Live, Tally, enclose, speaker};

/// After this many passages that did not fit, the room is as full as it will get.
const MOST_MISSES: u32 = 12;
/// Before a model has reported any usage, its tokenizer may count a tenth more than ours.
const TRUSTED_UNCALIBRATED: f64 = 0.94;

#[derive(Debug, Clone, PartialEq)]
struct Excerpt {
    day: Option<String>,
    line: String,
}

pub struct Excerpts<'a> {
    frame: &'a Frame,
    wishes: &'a Wishes,
    already_shown: HashSet<EntryId>,
    free: u32,
    budget: u32,
    tally: Tally,
    misses: u32,
    days: HashSet<String>,
    chosen: BTreeMap<(u32, Option<Passage>), Excerpt>,
    /// What was taken, best first.
    pub citations: Vec<Citation>,
}

impl<'a> Excerpts<'a> {
    /// `reading_speed`, in tokens a second, is given for a model on this computer.
    pub fn new(
        frame: &'a Frame,
        live: &Live,
        wishes: &'a Wishes,
        used: u32,
        reading_speed: Option<f64>,
    ) -> Self {
        let within_patience =
            reading_speed.map_or(u32::MAX, |speed| (speed * CompactionPolicy::RECALL_SECONDS) as u32);
        let trusted = if frame.setting.calibration.is_learned() { 1.0 } else { TRUSTED_UNCALIBRATED };
        let free = share(frame.budget.usable, trusted).saturating_sub(used);
        // An earlier message goes without its attachments, so those can still be recalled.
        let whole = frame.shown_earlier(live).filter(|entry| entry.message.attachments.is_empty());
        Self {
            frame,
            wishes,
            free,
            already_shown: whole.map(|entry| entry.id).collect(),
            budget: free.min(frame.setting.policy.recall_max_tokens).min(within_patience),
            tally: Tally::of(&block("…")),
            misses: 0,
            days: HashSet::new(),
            chosen: BTreeMap::new(),
            citations: Vec::new(),
        }
    }

    pub fn is_full(&self) -> bool {
        self.misses >= MOST_MISSES || self.frame.setting.calibration.count(self.tally) >= self.budget
    }

    /// Takes each whole if it fits, and then as much of the others as does. They may use all the free room.
    pub fn want(&mut self, entries: &[(Entry, Option<String>)]) {
        let usual = std::mem::replace(&mut self.budget, self.free);
        for (entry, day) in entries.iter().filter(|(entry, _)| entry.tokens / 2 <= self.frame.budget.usable) {
            let line = format!("{}: {}", speaker(entry.message.role), spoken_text(&entry.message, false));
            if self.take(entry, None, line, day.clone()) {
                self.already_shown.insert(entry.id);
            }
        }
        for (entry, day) in entries {
            self.misses = 0;
            for passage in passages(&entry.message) {
                let source = entry.message.attachments.get((passage.source as usize).wrapping_sub(1));
                let source = source.map_or(entry.message.text.as_str(), |file| file.text().unwrap_or(""));
                let text = passage.text(&entry.message).to_owned();
                self.offer(entry, &Quote { passage, text, source_bytes: source.len() as u32 }, day.clone());
                if self.misses > 0 {
                    break;
                }
            }
        }
        let taken = if self.chosen.is_empty() { 0 } else { self.frame.setting.calibration.count(self.tally) };
        (self.budget, self.misses) = (usual.saturating_add(taken).min(self.free), 0);
    }

    /// Takes the passage if it may be shown and fits.
    pub fn offer(&mut self, entry: &Entry, quote: &Quote, day: Option<String>) {
        let message = &entry.message;
        let passage = quote.passage;
        let attachment =
            passage.source.checked_sub(1).and_then(|index| message.attachments.get(index as usize));
        let line = format!(
            "{}{}: {}{}{}",
            speaker(message.role),
            attachment.map(|attachment| format!(", in {}", attachment.name)).unwrap_or_default(),
            if passage.start > 0 { "… " } else { "" },
            quote.text,
            if passage.end < quote.source_bytes { " …" } else { "" },
        );
        self.take(entry, Some(passage), line, day);
    }

    fn take(&mut self, entry: &Entry, passage: Option<Passage>, line: String, day: Option<String>) -> bool {
        let citation = Citation { entry: entry.id, passage };
        if entry.excluded
            || !entry.message.is_spoken()
            || self.frame.is_pinned(entry)
            || self.already_shown.contains(&entry.id)
            || self.chosen.contains_key(&(entry.position, passage))
            || self.wishes.bars(citation)
        {
            return false;
        }
        let heading =
            day.as_ref().filter(|day| !self.days.contains(*day)).map(|day| heading(day)).unwrap_or_default();
        let tally = self.tally + Tally::of(&format!("{heading}{line}\n"));
        if self.frame.setting.calibration.count(tally) > self.budget {
            self.misses += 1;
            return false;
        }
        self.tally = tally;
        self.days.extend(day.clone());
        self.chosen.insert((entry.position, passage), Excerpt { day, line });
        self.citations.push(citation);
        true
    }

    /// Empty where nothing was taken.
    pub fn text(&self) -> String {
        let mut lines = String::new();
        let mut headed = HashSet::new();
        for excerpt in self.chosen.values() {
            if let Some(day) = excerpt.day.as_ref().filter(|day| headed.insert(*day)) {
                lines.push_str(&heading(day));
            }
            lines.push_str(&excerpt.line);
            lines.push('\n');
        }
        if lines.is_empty() { lines } else { block(lines.trim_end_matches('\n')) }
    }
}

fn heading(day: &str) -> String {
    format!("[{day}]\n")
}

fn block(lines: &str) -> String {
    format!("{}\n{}", prompts::RECALLED, enclose("recalled", lines))
}
