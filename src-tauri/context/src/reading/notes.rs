//! What the passes of a reading have found. No pass is shown another's notes, so none can drop them.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::lines::{Shown, lines_of};
use crate::recall::{Term, folded, words};
use crate::render::paragraphs;
use crate::{Calibration, EntryId, SessionId, Tally};

/// What a source's mark costs, and a note's number or line break.
const MARK: Tally = Tally { digits: 3, ..Tally::plain(4) };
/// A note that stands for many others keeps so many of their sources.
const MOST_SOURCES: usize = 8;
/// So many letters of a word stand for all its forms.
const STEM_CHARS: usize = 5;

/// Saved with the fold's progress.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    /// The message that they were last used for.
    pub asked: Option<EntryId>,
    /// It has had its reply, so asking again reads again.
    pub answered: bool,
    /// The other chats that are read. Deleting one deletes the notes.
    pub chats: Vec<SessionId>,
    /// They are read as far as this, so that talking in one of them does not start the reading again.
    pub newest_entry: Option<EntryId>,
    /// In the order of the chat.
    pub(crate) kept: Vec<Note>,
    /// How many there were before any was condensed.
    pub(crate) written: u32,
    pub(crate) steps_cut_off: u32,
    /// The fold's items that are files which the model was not shown.
    pub(crate) unseen: Vec<usize>,
}

/// Bytes of one of the fold's items.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Place {
    pub item: usize,
    pub start: usize,
    pub end: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Note {
    /// Empty where it has no one source.
    pub who: String,
    pub text: String,
    pub places: Vec<Place>,
    /// The item at which it stands among the others.
    pub item: usize,
    pub is_condensed: bool,
    /// How often it has been through a pass that condenses.
    rounds: u32,
    /// How much of the question it holds.
    bearing: usize,
    tokens: u32,
}

impl Note {
    pub fn new(who: String, text: String, places: Vec<Place>, item: usize, question: &[Term]) -> Self {
        let letters: String = words(&text).map(|(_, word)| folded(word)).collect();
        let stem = |term: &Term| folded(&term.text).chars().take(STEM_CHARS).collect::<String>();
        let held = question.iter().filter(|term| letters.contains(&stem(term)));
        // Longer words are the rarer ones.
        let bearing = held.map(|term| term.text.len()).sum();
        let mut note = Self { who, text, places, item, is_condensed: false, rounds: 0, bearing, tokens: 0 };
        note.tokens = Tally::of(&note.said()).o200k;
        note
    }

    pub fn said(&self) -> String {
        if self.who.is_empty() { self.text.clone() } else { format!("{}: {}", self.who, self.text) }
    }

    pub fn cost(&self, calibration: &Calibration) -> u32 {
        let marks: Tally = std::iter::repeat_n(MARK, self.places.len().max(1)).sum();
        let characters = Tally::characters(&self.who) + Tally::characters(&self.text);
        calibration.count(Tally::plain(self.tokens + 1) + characters + marks)
    }

    fn worth(&self) -> Reverse<(bool, usize)> {
        Reverse((!self.places.is_empty(), self.bearing))
    }
}

impl Notes {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn add(&mut self, note: Note) {
        if !self.kept.iter().any(|kept| kept.places == note.places && kept.text == note.text) {
            self.written += u32::from(!note.is_condensed);
            self.kept.insert(self.kept.partition_point(|kept| kept.item <= note.item), note);
        }
    }

    /// The notes for a pass that condenses, by index. The best, up to `spared` tokens, never go through one.
    pub(crate) fn to_condense(
        &self,
        calibration: &Calibration,
        spared: u32,
        chunk: (u32, usize),
    ) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.kept.len()).collect();
        order.sort_by_key(|&index| self.kept[index].worth());
        let mut tokens = 0;
        order.retain(|&index| {
            tokens += self.kept[index].cost(calibration);
            tokens > spared
        });
        order.sort_by_key(|&index| (self.kept[index].rounds, index));
        let (mut tokens, mut chars) = (0, 0);
        order.retain(|&index| {
            let note = &self.kept[index];
            tokens += note.cost(calibration);
            chars += note.who.len() + note.text.chars().count() + 10;
            tokens <= chunk.0 && chars <= chunk.1
        });
        order.sort_unstable();
        order
    }

    pub(crate) fn as_chunk(&self, chosen: &[usize]) -> String {
        paragraphs((1..).zip(chosen).map(|(number, &index)| format!("#{number} {}", self.kept[index].said())))
    }

    /// Puts the lines of `reply` in place of the `chosen` notes, within `tokens`. What the model left out is put
    /// back as far as there is room, the best first, and a line that rests on none of them is dropped.
    pub(crate) fn condense(
        &mut self,
        chosen: &[usize],
        reply: &str,
        mut tokens: u32,
        calibration: &Calibration,
        question: &[Term],
    ) {
        let mut old: Vec<Note> = chosen.iter().rev().map(|&index| self.kept.remove(index)).collect();
        old.reverse();
        let rounds = old.iter().map(|note| note.rounds + 1).max().unwrap_or(0);
        let mut fits =
            |note: &Note| tokens.checked_sub(note.cost(calibration)).map(|left| tokens = left).is_some();
        let shown: Vec<Shown> = (1..)
            .zip(&old)
            .map(|(number, note)| Shown { number, text: &note.text, is_searched: false })
            .collect();
        let mut is_covered = vec![false; old.len()];
        for line in lines_of(reply, &shown) {
            let from: Vec<&Note> = line.places.iter().map(|(index, _)| &old[*index]).collect();
            let Some(first) = from.first() else { continue };
            let who = if from.iter().all(|note| note.who == first.who) { first.who.as_str() } else { "" };
            let places = from.iter().flat_map(|note| &note.places).copied().take(MOST_SOURCES).collect();
            let note = Note::new(who.to_owned(), line.text, places, first.item, question);
            if fits(&note) {
                line.places.iter().for_each(|(index, _)| is_covered[*index] = true);
                self.add(Note { is_condensed: true, rounds, ..note });
            }
        }
        let mut left_out: Vec<Note> = old
            .into_iter()
            .zip(is_covered)
            .filter(|(_, is_covered)| !is_covered)
            .map(|(note, _)| note)
            .collect();
        left_out.sort_by_key(Note::worth);
        self.kept.extend(left_out.into_iter().filter(|note| fits(note)).map(|note| Note { rounds, ..note }));
        self.kept.sort_by_key(|note| note.item);
    }
}
