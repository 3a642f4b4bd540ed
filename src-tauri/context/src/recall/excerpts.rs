//! Packs the best passages into a budget, without repeats, and lays them out in order.

use std::collections::{BTreeMap, HashSet};

use jiff::civil::Date;

use super::repeats::Seen;
use super::{Address, Citation, Elsewhere, Excerpt, Passage, Quote};
use crate::policy::prompts;
use crate::render::spoken_text;
use crate::{Calibration, Entry, EntryId, Tally, enclose};

/// After this many passages that did not fit, the room is as full as it will get.
const MOST_MISSES: u32 = 12;
/// A passage of which this share is already shown waits until all that is new has had its turn.
const MOSTLY_SEEN: f64 = 0.65;
/// But not the best few, whose small difference may be what is asked about.
const VERSIONS_AT_ONCE: u32 = 2;

pub struct Excerpts<'a> {
    calibration: &'a Calibration,
    tally: Tally,
    /// Each with its chat.
    days: HashSet<(u32, Date)>,
    other_chats: HashSet<u32>,
    /// Files of which the model is told what was left out.
    remarked: HashSet<(EntryId, u32)>,
    seen: Seen,
    /// Messages that were taken with all their attachments.
    complete: HashSet<EntryId>,
    /// Each with its place in the order of taking.
    taken: BTreeMap<(Address, Passage), (usize, Excerpt)>,
}

impl<'a> Excerpts<'a> {
    pub fn new(calibration: &'a Calibration) -> Self {
        Self {
            calibration,
            tally: Tally::of(&block(prompts::RECALLED, "…")),
            days: HashSet::new(),
            other_chats: HashSet::new(),
            remarked: HashSet::new(),
            seen: Seen::default(),
            complete: HashSet::new(),
            taken: BTreeMap::new(),
        }
    }

    pub fn tokens(&self) -> u32 {
        if self.taken.is_empty() { 0 } else { self.calibration.count(self.tally) }
    }

    pub fn entries(&self) -> impl Iterator<Item = EntryId> {
        self.taken.values().map(|(_, excerpt)| excerpt.entry)
    }

    /// False if all the excerpts would then pass `budget`. What overlaps an earlier excerpt is not taken again.
    pub fn take(&mut self, excerpt: Excerpt, budget: u32) -> bool {
        if self.complete.contains(&excerpt.entry) || self.overlaps(&excerpt) {
            return true;
        }
        let chat = excerpt.address.chat;
        let day = excerpt.day.filter(|day| !self.days.contains(&(chat, *day)));
        let remarks = if self.remarked.contains(&excerpt.source()) { "" } else { &excerpt.remarks };
        let mut tally = self.tally + Tally::of(&(heading(day) + remarks + &excerpt.line()));
        if excerpt.elsewhere.is_some() && !self.other_chats.contains(&chat) {
            tally = tally + Tally::of(&chat_heading(&excerpt.elsewhere));
            if self.other_chats.is_empty() {
                tally = tally + Tally::of(prompts::WHICH_HOLDS) + Tally::of(&chat_heading(&None));
            }
        }
        if self.calibration.count(tally) > budget {
            return false;
        }
        self.tally = tally;
        self.days.extend(excerpt.day.map(|day| (chat, day)));
        if excerpt.elsewhere.is_some() {
            self.other_chats.insert(chat);
        }
        self.remarked.insert(excerpt.source());
        self.seen.add(&excerpt.quote.text);
        self.taken.insert((excerpt.address, excerpt.quote.passage), (self.taken.len(), excerpt));
        true
    }

    /// With its documents, and the names of its pictures.
    pub fn take_message(&mut self, chat: u32, entry: &Entry, day: Option<Date>, budget: u32) -> bool {
        let text = spoken_text(&entry.message, false);
        let passage = Passage { source: 0, start: 0, end: text.len() as u32 };
        let quote = Quote { passage, text, source_bytes: passage.end };
        let taken = self.take(Excerpt::new(chat, entry, quote, day), budget);
        if taken {
            self.complete.insert(entry.id);
        }
        taken
    }

    /// As much of its start as fits.
    pub fn take_start(&mut self, mut excerpt: Excerpt, budget: u32) {
        let text = std::mem::take(&mut excerpt.quote.text);
        let wrapping = heading(excerpt.day) + &excerpt.longest_wrapping();
        let left = budget.saturating_sub(self.calibration.count(self.tally + Tally::of(&wrapping)) + 4);
        let end = self.calibration.fitting_start(&text, left);
        if end > 0 {
            excerpt.quote.text = text[..end].to_owned();
            excerpt.quote.passage.end =
                excerpt.quote.source_bytes.min(excerpt.quote.passage.start + end as u32);
            self.take(excerpt, budget);
        }
    }

    /// Reads no more of `ranked` than it needs.
    pub fn fill<E>(
        &mut self,
        ranked: impl Iterator<Item = Result<Excerpt, E>>,
        budget: u32,
    ) -> Result<(), E> {
        let (mut misses, mut versions, mut waiting) = (0, 0, Vec::new());
        for excerpt in ranked {
            let excerpt = excerpt?;
            let seen = self.seen.share_of(&excerpt.quote.text);
            if seen == 1.0 {
                continue;
            }
            versions += u32::from(seen >= MOSTLY_SEEN);
            if seen >= MOSTLY_SEEN && versions > VERSIONS_AT_ONCE {
                waiting.push(excerpt);
            } else if !self.take(excerpt, budget) {
                misses += 1;
                if misses == MOST_MISSES {
                    return Ok(());
                }
            }
        }
        for excerpt in waiting {
            if self.seen.share_of(&excerpt.quote.text) < 1.0 && !self.take(excerpt, budget) {
                break;
            }
        }
        Ok(())
    }

    fn overlaps(&self, Excerpt { address, quote, .. }: &Excerpt) -> bool {
        let Passage { source, start, end } = quote.passage;
        let from = |start| (*address, Passage { source, start, end: 0 });
        self.taken.range(from(0)..from(end)).next_back().is_some_and(|((_, before), _)| before.end > start)
    }

    /// The text, which is empty where nothing was taken, and its citations, best first.
    pub fn finish(self) -> (String, Vec<Citation>) {
        let opening = if self.other_chats.is_empty() {
            prompts::RECALLED.to_owned()
        } else {
            format!("{} {}", prompts::RECALLED_WITH_OTHERS, prompts::WHICH_HOLDS)
        };
        let (lines, citations) = self.lines();
        (if lines.is_empty() { lines } else { block(&opening, &lines) }, citations)
    }

    /// The same, with nothing around them.
    pub fn lines(self) -> (String, Vec<Citation>) {
        let mut joined: Vec<(usize, Excerpt)> = Vec::new();
        for (place, next) in self.taken.into_values() {
            match joined.last_mut() {
                Some((first_place, last)) if last.adjoins(&next) => {
                    last.join(next);
                    *first_place = place.min(*first_place);
                }
                _ => joined.push((place, next)),
            }
        }
        let mut lines = String::new();
        let (mut headed, mut remarked) = (HashSet::new(), HashSet::new());
        let mut last_chat = None;
        for (_, excerpt) in &joined {
            let chat = excerpt.address.chat;
            if last_chat.replace(chat) != Some(chat) && !self.other_chats.is_empty() {
                lines.push_str(&chat_heading(&excerpt.elsewhere));
            }
            lines.push_str(&heading(excerpt.day.filter(|day| headed.insert((chat, *day)))));
            if remarked.insert(excerpt.source()) {
                lines.push_str(&excerpt.remarks);
            }
            lines.push_str(&excerpt.line());
        }
        joined.sort_by_key(|(place, _)| *place);
        let cite = |(_, excerpt): &(usize, Excerpt)| Citation {
            entry: excerpt.entry,
            passage: if self.complete.contains(&excerpt.entry) { None } else { Some(excerpt.quote.passage) },
        };
        (lines.trim_end_matches('\n').to_owned(), joined.iter().map(cite).collect())
    }
}

fn heading(day: Option<Date>) -> String {
    day.map(|day| crate::calendar::heading(day) + "\n").unwrap_or_default()
}

fn chat_heading(elsewhere: &Option<Elsewhere>) -> String {
    format!("[From {}]\n", elsewhere.as_ref().map_or_else(|| prompts::THIS_CHAT.to_owned(), Elsewhere::name))
}

fn block(opening: &str, lines: &str) -> String {
    format!("{opening}\n{}\n{}", enclose("recalled", lines), prompts::USE_RECALLED)
}
