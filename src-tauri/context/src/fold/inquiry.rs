//! A fold with a question. Each pass leaves notes in place of a running summary, and further passes condense those
//! only if they outgrow the answer's request.

use std::collections::{HashMap, HashSet};
use std::hash::{Hash, Hasher};

use super::origins::{Origin, items_of};
use super::{Cursor, Fold, FoldSize, FoldTask, Item, Pass, Summarizer};
use crate::calendar::{DayChanges, HEADING, LONGEST_HEADING, heading};
use crate::policy::prompts;
use crate::reading::answering::notes_block;
use crate::reading::lines::{Shown, lines_of};
use crate::reading::marks::mark;
use crate::reading::notes::{Note, Place};
use crate::recall::{Elsewhere, Term, is_long, terms};
use crate::render::paragraphs;
use crate::{Calendar, Entry, EntryId, Findings, Image, ReadingReport, enclose};

/// The most that one pass may write, and that the question may take of it.
const MOST_NOTE_TOKENS: u32 = 4_000;
const MOST_QUESTION_TOKENS: u32 = 2_000;
/// More than any one note takes.
const LEAST_CONDENSED_TOKENS: u32 = 600;

pub struct OtherChat {
    pub elsewhere: Elsewhere,
    pub history: Vec<Entry>,
}

pub struct Inquiry {
    /// These are read first.
    pub others: Vec<OtherChat>,
    /// How many more there are, which a wall keeps out.
    pub walled_off: u32,
    /// The messages above the question, from any fresh start on.
    pub history: Vec<Entry>,
    pub asked: Entry,
    /// What the notes may take of the answer's request.
    pub room: u32,
    /// How many messages are not in `history`: those above a fresh start, and those that damage has cost.
    pub released: u32,
    pub lost: u32,
    pub calendar: Option<Calendar>,
}

pub(super) struct Inquiring {
    question: String,
    terms: Vec<Term>,
    room: u32,
    note_tokens: u32,
    /// One for each item.
    origins: Vec<Origin>,
    /// As if every file were seen.
    reading: ReadingReport,
}

impl Fold {
    pub fn inquiring(inquiry: Inquiry, reader: Summarizer) -> Self {
        let Inquiry { others, walled_off, mut history, mut asked, room, released, lost, calendar } = inquiry;
        let most = (reader.window / 8).min(reader.pass_max_chars / 16).min(MOST_QUESTION_TOKENS);
        let text = asked.message.text.trim();
        let question = if text.is_empty() {
            prompts::NO_QUESTION.to_owned()
        } else {
            reader.calibration.shortened(text, most)
        };
        let summary_tokens = (reader.window / 6).min(MOST_NOTE_TOKENS);
        let mut fold = Self::new(&[], FoldTask { summary_tokens, calendar, ..FoldTask::default() }, reader);
        // No summary is carried from pass to pass.
        let note_tokens = std::mem::take(&mut fold.task.summary_tokens);
        let mut chain = fold.task.fingerprint();
        text.hash(&mut chain);
        let terms = terms(text, &[]);
        // Of the question, only what no pass is shown as the question is read.
        if question == text {
            asked.message.text.clear();
        }
        if !asked.message.text.is_empty() || !asked.message.attachments.is_empty() {
            history.push(asked);
        }
        let (files, chats): (Vec<_>, Vec<_>) =
            others.iter().partition(|other| other.elsewhere == Elsewhere::ProjectFile);
        let count = |excluded| {
            let all = chats.iter().flat_map(|other| &other.history).chain(&history);
            all.filter(|entry| entry.message.is_spoken() && entry.excluded == excluded).count() as u32
        };
        let (read, excluded) = (count(false), count(true));
        let reading = ReadingReport {
            read,
            of: read + lost,
            excluded,
            released,
            other_chats: chats.len() as u32,
            project_files: files.len() as u32,
            walled_off,
            ..ReadingReport::default()
        };
        fold.is_dated = fold.task.calendar.is_some();
        fold.inquiring = Some(Inquiring { question, terms, room, note_tokens, origins: Vec::new(), reading });

        let most_picture_tokens = if fold.summarizer.vision { fold.capacity("").0 * 4 / 5 } else { 0 };
        let (mut origins, mut days) = (Vec::new(), DayChanges::default());
        for (entry, elsewhere) in in_one_row(others, history).filter(|(entry, _)| !entry.excluded) {
            let day = fold.task.calendar.as_ref().and_then(|calendar| calendar.date_of(entry.created_at));
            for (mut item, origin) in items_of(&entry, elsewhere.as_ref(), most_picture_tokens) {
                if days.step(day).is_some() {
                    item.tally = item.tally + HEADING;
                    item.chars += LONGEST_HEADING.len();
                }
                (entry.id, origin.source).hash(&mut chain);
                fold.items.push(Item { day, fingerprint: chain.finish(), ..item });
                origins.push(origin);
            }
        }
        if let Some(inquiring) = &mut fold.inquiring {
            inquiring.origins = origins;
        }
        fold
    }

    /// How many messages and files it reads, those that it has read included.
    pub fn extent(&self) -> (ReadingReport, u32) {
        let Some(Inquiring { origins, reading, .. }) = &self.inquiring else { return Default::default() };
        let files = origins.iter().filter(|origin| origin.source > 0 && !origin.is_page);
        (with_unseen(*reading, origins.iter().filter(|origin| origin.is_unseen)), files.count() as u32)
    }

    /// Before `advance`: takes note of the pass's pictures that could not be sent.
    pub fn lose_pictures(&mut self, pass: &Pass, is_lost: impl Fn(&Image) -> bool) {
        let Some(inquiring) = &mut self.inquiring else { return };
        for index in self.progress.cursor.item..pass.end.item {
            inquiring.origins[index].is_unseen |= self.items[index].images.iter().any(&is_lost);
        }
    }

    /// None until it is done.
    pub fn findings(&self) -> Option<Findings> {
        let Inquiring { origins, reading, .. } = self.inquiring.as_ref()?;
        if !self.is_done() {
            return None;
        }
        let notes = &self.progress.found;
        let (mut sources, mut numbers) = (Vec::new(), HashMap::new());
        let (mut lines, mut days) = (Vec::new(), DayChanges::default());
        for note in &notes.kept {
            lines.extend(days.step(self.items[note.item].day).map(heading));
            let mut marks = String::new();
            for &place in &note.places {
                let citation = origins[place.item].citation(place);
                let number = numbers.entry((citation.entry, citation.passage)).or_insert_with(|| {
                    sources.push(citation);
                    sources.len()
                });
                marks.push_str(&mark(*number));
            }
            lines.push(format!("{} {}", if marks.is_empty() { "-" } else { &marks }, note.said()));
        }

        let unseen: HashSet<usize> = notes.unseen.iter().copied().collect();
        let mut unread: HashSet<EntryId> =
            unseen.iter().map(|&item| &origins[item]).filter(|it| it.is_spoken).map(|it| it.entry).collect();
        for (_, origin) in origins.iter().enumerate().filter(|(item, _)| !unseen.contains(item)) {
            unread.remove(&origin.entry);
        }
        let as_written = notes.kept.iter().filter(|note| !note.is_condensed).count() as u32;
        let reading = ReadingReport {
            read: reading.read - unread.len() as u32,
            steps_cut_off: notes.steps_cut_off,
            notes_condensed: notes.written - as_written,
            sources: sources.len() as u32,
            ..with_unseen(*reading, unseen.iter().map(|&item| &origins[item]))
        };
        Some(Findings { text: notes_block(&lines.join("\n"), &reading), sources, reading })
    }

    /// What a part that starts within a file would lack. Empty in a fold without a question.
    pub(super) fn lead_in(&self, Cursor { item, byte, .. }: Cursor) -> String {
        let Some(inquiring) = &self.inquiring else { return String::new() };
        inquiring.origins[item].lead_in(&self.items[item].text, byte as u32)
    }

    pub(super) fn is_past_its_items(&self) -> bool {
        self.progress.cursor.item == self.items.len()
    }

    /// By how many tokens the notes are too long for the answer's request.
    pub(super) fn excess_of_notes(&self) -> u32 {
        self.inquiring.as_ref().map_or(0, |inquiring| self.tokens_of_notes().saturating_sub(inquiring.room))
    }

    fn tokens_of_notes(&self) -> u32 {
        let (calibration, mut days) = (&self.summarizer.calibration, DayChanges::default());
        let cost = |note: &Note| {
            note.cost(calibration) + calibration.count(days.tally(self.items[note.item].day, HEADING))
        };
        self.progress.found.kept.iter().map(cost).sum()
    }

    fn notes_to_condense(&self) -> Vec<usize> {
        let Some(inquiring) = &self.inquiring else { return Vec::new() };
        // A small excess puts few notes at risk.
        let (tokens, chars) = self.capacity("");
        let tokens = tokens.min(self.excess_of_notes().saturating_mul(3).max(LEAST_CONDENSED_TOKENS));
        // Even with a day's heading for each, those that are spared leave room for others.
        self.progress.found.to_condense(&self.summarizer.calibration, inquiring.room * 2 / 5, (tokens, chars))
    }

    pub(super) fn condensing_pass(&self) -> Option<Pass> {
        let chosen = self.notes_to_condense();
        (!chosen.is_empty()).then(|| Pass {
            chunk: self.progress.found.as_chunk(&chosen),
            images: Vec::new(),
            image_tokens: 0,
            older: false,
            chapter: None,
            end: self.progress.cursor,
        })
    }

    /// Keeps what a pass wrote as notes, and gives the summary to go on from: none, in a fold with a question.
    pub(super) fn keep_found(&mut self, end: Cursor, written: String, cut_off: bool) -> String {
        let Some(Inquiring { origins, terms, note_tokens, .. }) = &self.inquiring else { return written };
        let calibration = &self.summarizer.calibration;
        if self.is_past_its_items() {
            let chosen = self.notes_to_condense();
            let before: u32 =
                chosen.iter().map(|&index| self.progress.found.kept[index].cost(calibration)).sum();
            // Always less than before, so that condensing ends.
            let after =
                before.saturating_sub(self.excess_of_notes().max(1)).max((before / 2).min(*note_tokens));
            self.progress.found.condense(&chosen, &written, after, calibration, terms);
            return String::new();
        }

        let start = self.progress.cursor;
        let shown: Vec<Shown> = (start.item..end.item.max(start.item + 1))
            .map(|index| {
                let (text, origin) = (&self.items[index].text, &origins[index]);
                let text = &text[start.byte..if end.byte > 0 { end.byte } else { text.len() }];
                Shown {
                    number: origin.number,
                    text,
                    is_searched: origin.source > 0 || is_long(origin.bytes as u32),
                }
            })
            .collect();
        let notes = &mut self.progress.found;
        for line in lines_of(&written, &shown) {
            let mut places: Vec<Place> = Vec::new();
            for (index, bytes) in line.places {
                let (item, from) = (start.item + index, start.byte);
                let place = Place { item, start: from + bytes.start, end: from + bytes.end };
                if !places.contains(&place) {
                    places.push(place);
                }
            }
            let item = places.first().map_or(start.item, |place| place.item);
            let has_one_speaker = places.iter().all(|place| origins[place.item].who == origins[item].who);
            let who =
                if has_one_speaker && !places.is_empty() { origins[item].who.clone() } else { String::new() };
            notes.add(Note::new(who, line.text, places, item, terms));
        }
        notes.steps_cut_off += u32::from(cut_off);
        notes.unseen.extend((start.item..end.item).filter(|&item| origins[item].is_unseen));
        String::new()
    }

    /// Adds what the passes of a fold with a question write, and the passes that will condense that.
    pub(super) fn with_notes(&self, size: FoldSize) -> FoldSize {
        let Some(Inquiring { note_tokens, room, .. }) = &self.inquiring else { return size };
        // Most passes find little.
        let written = u64::from(size.passes) * u64::from(note_tokens / 4);
        let excess = (u64::from(self.tokens_of_notes()) + written).saturating_sub(u64::from(*room));
        let capacity = u64::from(self.steady_capacity().0);
        let condensing = excess.div_ceil(capacity.saturating_sub(u64::from(*note_tokens)).max(capacity / 2));
        FoldSize {
            // Only those that are certain are counted as steps.
            passes: size.passes + if self.is_past_its_items() { condensing as u32 } else { 0 },
            input_tokens: size.input_tokens + condensing * capacity + written.min(u64::from(*room)),
            output_tokens: written + condensing * u64::from(*note_tokens),
        }
    }

    /// None in a fold without a question.
    pub(super) fn inquiry_text(&self, chunk: &str) -> Option<String> {
        let Inquiring { question, note_tokens, .. } = self.inquiring.as_ref()?;
        let (tag, request) = if self.is_past_its_items() && !self.items.is_empty() {
            ("notes", prompts::CONDENSE_NOTES)
        } else {
            ("conversation", prompts::TAKE_NOTES)
        };
        let limit = format!("{request} Use at most {} words.", (note_tokens / 2).max(10));
        Some(paragraphs([enclose(tag, chunk), enclose("question", question), limit]))
    }
}

/// Each chat's positions follow the last one's, so that a number names one message.
fn in_one_row(others: Vec<OtherChat>, own: Vec<Entry>) -> impl Iterator<Item = (Entry, Option<Elsewhere>)> {
    let chats = others.into_iter().map(|other| (other.history, Some(other.elsewhere))).chain([(own, None)]);
    let mut next = 0;
    chats.flat_map(move |(history, elsewhere)| {
        let first = next;
        next += history.last().map_or(0, |last| last.position + 1);
        history
            .into_iter()
            .map(move |entry| (Entry { position: first + entry.position, ..entry }, elsewhere.clone()))
    })
}

fn with_unseen<'a>(mut reading: ReadingReport, unseen: impl Iterator<Item = &'a Origin>) -> ReadingReport {
    for origin in unseen {
        if origin.is_page {
            reading.pages_unseen += 1;
        } else {
            reading.files_unseen += 1;
        }
    }
    reading
}
