//! Splits a head into passes, so that every message reaches the summarizer whole and once.

mod inquiry;
mod origins;
mod wording;

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

pub use self::inquiry::{Inquiry, OtherChat};
use self::wording::likely_question;
use crate::admission::spoken;
use crate::budget::share;
use crate::calendar::{DayChanges, HEADING, LONGEST_HEADING, heading};
use crate::chapters::{Reading, Written};
use crate::declining::is_no_rewrite;
use crate::render::{break_before, paragraphs};
use crate::{
    Calendar, Calibration, CompactionPolicy, Entry, EntryId, Image, Sight, Tally, speaker, transcript_text,
};

/// A chunk smaller than this would take passes without end.
const LEAST_CHUNK: u32 = 48;
/// Few providers take fewer in one request.
const MOST_IMAGES: u32 = 8;
/// What a message's label costs, with a part's number.
const LABEL: Tally = Tally::plain(4);
/// The words around a tool call or result in a transcript.
const TOOL_LABEL_TOKENS: u32 = 12;
const PART_LABEL_TOKENS: u32 = 16;

#[derive(Debug, Clone, Default)]
pub struct Summarizer {
    pub window: u32,
    /// The most that the model itself can write.
    pub own_output_limit: Option<u32>,
    pub reasons: bool,
    /// Its thinking has used up the usual allowance.
    pub thinks_long: bool,
    pub vision: bool,
    /// In one request, where a refusal has told.
    pub most_images: Option<u32>,
    pub calibration: Calibration,
    pub pass_max_chars: u32,
    /// Set once a pass has been refused as too long.
    pub chunk_max_chars: Option<usize>,
}

#[derive(Debug, Clone, Default)]
pub struct FoldTask {
    pub previous_summary: String,
    pub focus: Option<String>,
    /// A long message in the head that must be answered from the summary.
    pub being_answered: Option<String>,
    /// The messages above this position were set aside, and the summary already holds later ones.
    pub older_before: u32,
    pub summary_tokens: u32,
    pub aim_tokens: u32,
    /// None where the summarizer is told no dates.
    pub calendar: Option<Calendar>,
    /// Each pass is also asked for a note on its chapter.
    pub takes_notes: bool,
}

/// Saved after each pass. It holds for any fold that starts with the same messages.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FoldProgress {
    fingerprint: u64,
    cursor: Cursor,
    pub summary: String,
    /// No pass is shown these.
    pub notes: Vec<Written>,
    pub passes: u32,
    pub cut_off: bool,
    /// Set by a fold in the background: the cut that it works towards.
    pub prepared_cut: Option<u32>,
    read_tokens: u64,
    /// Of a fold with a question.
    #[serde(skip_serializing_if = "crate::Notes::is_empty")]
    pub found: crate::Notes,
}

impl FoldProgress {
    /// How many tokens a fold of `entries`, none of them excluded, would not have to read again.
    pub fn tokens_spared(&self, task: &FoldTask, summarizer: &Summarizer, entries: &[EntryId]) -> u64 {
        let mut chain = task.fingerprint();
        let mut touched = self.cursor.item + usize::from(self.cursor.byte > 0);
        if !summarizer.can_carry(&task.previous_summary) {
            0.hash(&mut chain);
            touched = touched.saturating_sub(1);
        }
        entries.iter().take(touched).for_each(|entry| entry.hash(&mut chain));
        if chain.finish() == self.fingerprint && summarizer.can_carry(&self.summary) {
            self.read_tokens
        } else {
            0
        }
    }
}

impl FoldTask {
    fn fingerprint(&self) -> DefaultHasher {
        let mut chain = DefaultHasher::new();
        (&self.previous_summary, &self.focus, self.older_before).hash(&mut chain);
        chain
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Cursor {
    item: usize,
    /// Within an item that goes in parts.
    byte: usize,
    parts_done: u32,
}

struct Item {
    label: Cow<'static, str>,
    text: String,
    images: Vec<Image>,
    tally: Tally,
    chars: usize,
    older: bool,
    day: Option<Date>,
    /// Its index among the entries, and its position. None for a summary.
    place: Option<(u32, u32)>,
    /// Of the task, and of the items up to this one.
    fingerprint: u64,
}

pub struct Fold {
    items: Vec<Item>,
    task: FoldTask,
    summarizer: Summarizer,
    output_tokens: u32,
    is_dated: bool,
    inquiring: Option<inquiry::Inquiring>,
    /// How many messages it reads.
    pub messages: u32,
    /// The positions of those that it passes over, since they are excluded.
    pub unread: Vec<u32>,
    pub progress: FoldProgress,
}

pub struct Pass {
    chunk: String,
    images: Vec<Image>,
    image_tokens: u32,
    older: bool,
    /// None unless it reads one unbroken stretch of the chat.
    chapter: Option<Range<u32>>,
    end: Cursor,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct FoldSize {
    pub passes: u32,
    pub input_tokens: u64,
    pub output_tokens: u64,
}

impl Pass {
    pub fn chars(&self) -> usize {
        self.chunk.chars().count()
    }
}

impl FoldSize {
    /// For `tokens` of history that have not been loaded.
    pub fn estimate(tokens: u64, task: FoldTask, summarizer: Summarizer) -> Self {
        // Prose has a little over four characters to a token, and chunks end a little short.
        let fold = Fold::new(&[], task, summarizer);
        let (capacity, chars) = fold.steady_capacity();
        let per_pass = u64::from(capacity).min(chars as u64 / 4) * 19 / 20;
        fold.size(tokens.div_ceil(per_pass.max(1)) as u32, tokens)
    }
}

impl Fold {
    pub fn new(entries: &[Entry], mut task: FoldTask, summarizer: Summarizer) -> Self {
        let limit = summarizer.own_output_limit.unwrap_or(u32::MAX);
        task.summary_tokens = task.summary_tokens.min(summarizer.window / 5).min(limit);
        task.being_answered = task.being_answered.as_deref().map(likely_question);
        let output_tokens = (task.summary_tokens + summarizer.room_to_think()).min(limit);

        let mut chain = task.fingerprint();
        let mut items = Vec::with_capacity(entries.len() + 1);
        let mut summary = task.previous_summary.clone();
        if !summarizer.can_carry(&summary) {
            // Written for a larger model. It is read like a long message, since it is never trimmed.
            let text = std::mem::take(&mut summary);
            0.hash(&mut chain);
            items.push(Item {
                label: "Summary of what came before".into(),
                images: Vec::new(),
                tally: Tally::of(&text) + LABEL + LABEL,
                chars: text.chars().count(),
                older: false,
                day: None,
                place: None,
                fingerprint: chain.finish(),
                text,
            });
        }
        let mut days = DayChanges::default();
        for (entry, index) in entries.iter().zip(0..).filter(|(entry, _)| !entry.excluded) {
            let message = &entry.message;
            let day = task.calendar.as_ref().and_then(|calendar| calendar.date_of(entry.created_at));
            let (heading, heading_chars) =
                days.step(day).map_or((Tally::default(), 0), |_| (HEADING, LONGEST_HEADING.len()));
            let labels = heading + LABEL + Tally::plain(message.tool_traffic() * TOOL_LABEL_TOKENS);
            let tally = |sight| entry.text_tally() + message.attachment_wrapping(sight) + labels;
            let mut sight = Sight::new(summarizer.vision, summarizer.window / 2);
            if tally(sight).fixed > summarizer.window / 4 {
                sight = Sight::default();
            }
            let text = transcript_text(message, sight);
            entry.id.hash(&mut chain);
            items.push(Item {
                label: speaker(message.role).into(),
                images: message.images(sight),
                tally: tally(sight),
                chars: text.chars().count() + heading_chars,
                older: entry.position < task.older_before,
                day,
                place: Some((index, entry.position)),
                fingerprint: chain.finish(),
                text,
            });
        }
        let progress = FoldProgress { summary, ..FoldProgress::default() };
        let unread = entries.iter().filter(|entry| entry.excluded && entry.message.is_spoken());
        let unread = unread.map(|entry| entry.position).collect();
        let is_dated = days.0.is_some();
        Self {
            items,
            task,
            summarizer,
            output_tokens,
            is_dated,
            inquiring: None,
            messages: spoken(entries),
            unread,
            progress,
        }
    }

    /// Goes on from `saved`, if it was made from the same start and nothing that it read has changed.
    pub fn resume(&mut self, saved: &FoldProgress) -> bool {
        let holds = self.fingerprint_at(saved.cursor) == Some(saved.fingerprint)
            && self.summarizer.can_carry(&saved.summary);
        if holds {
            self.progress = saved.clone();
        }
        holds
    }

    /// False once the model has written a summary too large to go on from.
    pub fn can_be_resumed(&self) -> bool {
        self.summarizer.can_carry(&self.progress.summary)
    }

    pub fn is_done(&self) -> bool {
        self.is_past_its_items() && self.excess_of_notes() == 0
    }

    /// Each pass's usage teaches the tokenizer, and the next chunk is sized by that.
    pub fn recalibrate(&mut self, calibration: Calibration) {
        self.summarizer.calibration = calibration;
    }

    /// None where the window has no room for a chunk beside the running summary.
    pub fn next_pass(&self) -> Option<Pass> {
        let (capacity, max_chars) = self.capacity(&self.progress.summary);
        if capacity < LEAST_CHUNK || max_chars < LEAST_CHUNK as usize {
            return None;
        }
        if self.is_past_its_items() {
            return self.condensing_pass();
        }
        let cursor = self.progress.cursor;
        let whole = if cursor.byte == 0 { self.whole_items(cursor.item, capacity, max_chars) } else { &[] };
        if whole.is_empty() {
            return self.next_part(capacity, max_chars);
        }
        let mut days = DayChanges::default();
        let said = |item: &Item| headed(days.step(item.day), format!("{}: {}", item.label, item.text));
        Some(Pass {
            chunk: paragraphs(whole.iter().map(said)),
            images: whole.iter().flat_map(|item| item.images.clone()).collect(),
            image_tokens: whole.iter().map(|item| item.tally.fixed).sum(),
            older: whole[0].older,
            chapter: stretch_of(whole),
            end: Cursor { item: cursor.item + whole.len(), ..Cursor::default() },
        })
    }

    /// Whether `rewritten` is something other than a summary, such as a refusal to write one.
    pub fn is_declined_in(&self, pass: &Pass, rewritten: &str) -> bool {
        is_no_rewrite(rewritten, &self.progress.summary, &pass.chunk)
    }

    /// For a model that gives a note in place of the summary. False if it was not being asked for one.
    pub fn stop_taking_notes(&mut self) -> bool {
        std::mem::take(&mut self.task.takes_notes)
    }

    pub fn advance(&mut self, pass: &Pass, reading: Reading) {
        let mut notes = std::mem::take(&mut self.progress.notes);
        if let Some(positions) = pass.chapter.clone()
            && reading.tells_of(&pass.chunk)
        {
            match notes.last_mut() {
                Some(parts) if parts.positions == positions => parts.text += &format!("\n{}", reading.note),
                _ => notes.push(Written { positions, text: reading.note }),
            }
        }
        let summary = self.keep_found(pass.end, reading.summary, reading.cut_off);
        let found = std::mem::take(&mut self.progress.found);
        let progress = &self.progress;
        self.progress = FoldProgress {
            fingerprint: self.fingerprint_at(pass.end).unwrap_or_default(),
            cursor: pass.end,
            summary,
            notes,
            found,
            passes: progress.passes + 1,
            cut_off: progress.cut_off || reading.cut_off,
            prepared_cut: progress.prepared_cut,
            read_tokens: progress.read_tokens + self.tokens_between(progress.cursor, pass.end),
        };
    }

    /// What is still to do, supposing that each summary fills its budget.
    pub fn remaining(&self) -> FoldSize {
        let (capacity, max_chars) = self.steady_capacity();
        let mut cursor = self.progress.cursor;
        let (mut passes, mut tokens) = (0, 0);
        while let Some(item) = self.items.get(cursor.item) {
            let whole =
                if cursor.byte == 0 { self.whole_items(cursor.item, capacity, max_chars) } else { &[] };
            if whole.is_empty() {
                let left = 1.0 - cursor.byte as f64 / item.text.len().max(1) as f64;
                let parts = (f64::from(self.tokens(item)) / f64::from(capacity))
                    .max(item.chars as f64 / max_chars as f64);
                passes += (left * parts * 1.08).ceil() as u32;
                tokens += (left * f64::from(self.tokens(item))) as u64;
            } else {
                passes += 1;
                tokens += whole.iter().map(|item| u64::from(self.tokens(item))).sum::<u64>();
            }
            cursor = Cursor { item: cursor.item + whole.len().max(1), ..Cursor::default() };
        }
        self.with_notes(self.size(passes, tokens))
    }

    fn tokens(&self, item: &Item) -> u32 {
        self.summarizer.calibration.count(item.tally)
    }

    fn tokens_between(&self, start: Cursor, end: Cursor) -> u64 {
        let within = |cursor: Cursor| {
            let item = self.items.get(cursor.item);
            item.map_or(0, |item| {
                u64::from(self.tokens(item)) * cursor.byte as u64 / item.text.len().max(1) as u64
            })
        };
        let whole: u64 =
            self.items[start.item..end.item].iter().map(|item| u64::from(self.tokens(item))).sum();
        whole + within(end) - within(start)
    }

    fn size(&self, passes: u32, tokens: u64) -> FoldSize {
        let framing =
            self.summarizer.calibration.count_request(self.pass_tally(&self.pass_text("", "", false, false)));
        let summaries = u64::from(passes) * u64::from(self.task.summary_tokens);
        FoldSize {
            passes,
            input_tokens: tokens + summaries + u64::from(passes) * u64::from(framing),
            output_tokens: summaries,
        }
    }

    fn whole_items(&self, from: usize, capacity: u32, max_chars: usize) -> &[Item] {
        let (mut tokens, mut chars, mut images) = (0_u32, 0, 0);
        let most_images = self.summarizer.most_images.unwrap_or(MOST_IMAGES).min(MOST_IMAGES) as usize;
        let fitting = self.items[from..].iter().take_while(|item| {
            let first = tokens == 0;
            tokens = tokens.saturating_add(self.tokens(item));
            chars += item.chars + item.label.len() + 4;
            images += item.images.iter().map(|image| image.pages.len().max(1)).sum::<usize>();
            let fits = tokens <= capacity
                && chars <= max_chars
                && (first || item.images.is_empty() || images <= most_images);
            fits && item.older == self.items[from].older
        });
        &self.items[from..from + fitting.count()]
    }

    fn next_part(&self, capacity: u32, max_chars: usize) -> Option<Pass> {
        let cursor = self.progress.cursor;
        let item = self.items.get(cursor.item)?;
        let (images, image_tokens) =
            if cursor.byte == 0 { (item.images.clone(), item.tally.fixed) } else { (Vec::new(), 0) };
        let rest = &item.text[cursor.byte..];
        let mut lead = self.lead_in(cursor);
        if self.summarizer.calibration.count_text(&lead) > capacity / 4 || lead.len() > max_chars / 4 {
            lead.clear();
        }
        let max_chars = max_chars.saturating_sub(item.label.len() + lead.len()).max(LEAST_CHUNK as usize);
        let within_chars =
            rest.char_indices().nth(max_chars - LEAST_CHUNK as usize).map_or(rest.len(), |(at, _)| at);
        let rest = &rest[..break_before(rest, within_chars)];
        let label = self.summarizer.calibration.count_text(&format!("{}{lead}", item.label));
        let tokens = capacity.checked_sub(PART_LABEL_TOKENS + label + image_tokens)?;
        let length = self.summarizer.calibration.fitting_start(rest, tokens);
        let (byte, parts_done) = (cursor.byte + length, cursor.parts_done + 1);
        let last = byte == item.text.len();
        if length == 0 && !last {
            return None;
        }
        let which = if last { ", the last" } else { "" };
        Some(Pass {
            chunk: headed(
                item.day,
                format!("{} (part {parts_done}{which}): {lead}{}", item.label, &rest[..length]),
            ),
            images,
            image_tokens,
            older: item.older,
            chapter: stretch_of(std::slice::from_ref(item)),
            end: if last {
                Cursor { item: cursor.item + 1, ..Cursor::default() }
            } else {
                Cursor { item: cursor.item, byte, parts_done }
            },
        })
    }

    fn fingerprint_at(&self, cursor: Cursor) -> Option<u64> {
        let last_touched = (cursor.item + usize::from(cursor.byte > 0)).checked_sub(1)?;
        let item = self.items.get(last_touched).filter(|item| item.text.is_char_boundary(cursor.byte))?;
        Some(item.fingerprint)
    }

    /// The tokens and characters that a chunk may have beside `summary`.
    fn capacity(&self, summary: &str) -> (u32, usize) {
        let summarizer = &self.summarizer;
        let framing = summarizer.calibration.count_request(self.pass_tally(&self.longest_framing(summary)));
        let margin = share(summarizer.window, CompactionPolicy::MARGIN);
        // A chunk is text that the calibration has not seen, and a refusal costs more than a shorter chunk.
        let trusted = if summarizer.calibration.is_learned() { 0.95 } else { 0.75 };
        let tokens = summarizer.window.saturating_sub(margin + self.output_tokens + framing);
        let chars = (summarizer.pass_max_chars as usize).saturating_sub(self.framing_chars(summary));
        (share(tokens, trusted), chars.min(summarizer.chunk_max_chars.unwrap_or(usize::MAX)))
    }

    fn steady_capacity(&self) -> (u32, usize) {
        let (tokens, chars) = self.capacity("");
        let summary = self.task.summary_tokens;
        (
            tokens.saturating_sub(summary).max(LEAST_CHUNK),
            chars.saturating_sub(summary as usize * 4).max(chars / 2).max(1),
        )
    }
}

impl Summarizer {
    fn room_to_think(&self) -> u32 {
        match (self.reasons, self.thinks_long) {
            (false, _) => 0,
            (true, false) => CompactionPolicy::REASONING_ALLOWANCE.min(self.window / 4),
            (true, true) => (4 * CompactionPolicy::REASONING_ALLOWANCE).min(self.window * 2 / 5),
        }
    }

    fn can_carry(&self, summary: &str) -> bool {
        self.calibration.count_text(summary) <= self.window / 3
            && summary.chars().count() <= self.pass_max_chars as usize * 3 / 4
    }
}

fn stretch_of(items: &[Item]) -> Option<Range<u32>> {
    let ((first_index, first), (last_index, last)) = (items.first()?.place?, items.last()?.place?);
    (first + last_index - first_index == last).then_some(first..last + 1)
}

fn headed(day: Option<Date>, said: String) -> String {
    match day {
        Some(day) => paragraphs([heading(day), said]),
        None => said,
    }
}
