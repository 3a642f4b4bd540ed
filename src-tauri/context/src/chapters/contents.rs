//! Dividing a branch into chapters.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::{EntryId, Timestamp};

/// So many are enough to show every part of a chat, and few enough to look through.
const MOST_STRETCHES: u32 = 64;
/// One exchange.
const LEAST_STEP: u32 = 2;
/// "Thanks!" and "Yes, go on" make no heading.
const TELLING_BYTES: usize = 32;

/// What a fold or the person wrote of a stretch.
#[derive(Debug, Clone, PartialEq)]
pub struct Note {
    pub positions: Range<u32>,
    /// A message that was read in parts has a line for each. Empty where the person has removed it.
    pub text: String,
    pub edited: bool,
    /// A message that it was written from is excluded.
    pub withheld: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Chapter {
    pub positions: Range<u32>,
    pub note: Option<Note>,
}

/// The opening of one of the person's messages.
#[derive(Debug, Clone, PartialEq)]
pub struct Said {
    pub entry: EntryId,
    pub position: u32,
    pub created_at: Option<Timestamp>,
    pub text: String,
}

/// Of those that start in `span`, in order. Where folds have read a stretch twice, the first note in `notes` holds,
/// unless it is withheld. The person's note replaces one of the very same stretch, and stands beside any other.
pub fn notes_that_hold(notes: &[Note], span: &Range<u32>) -> Vec<Note> {
    let (edited, mut written): (Vec<&Note>, Vec<&Note>) =
        notes.iter().filter(|note| span.contains(&note.positions.start)).partition(|note| note.edited);
    written.sort_by_key(|note| note.withheld);
    let mut holding: BTreeMap<(u32, u32), &Note> = BTreeMap::new();
    for note in written {
        let Range { start, end } = note.positions;
        let before = holding.range(..(end, 0)).next_back();
        if before.is_none_or(|(_, before)| before.positions.end <= start) {
            holding.insert((start, end), note);
        }
    }
    holding.extend(edited.into_iter().map(|note| ((note.positions.start, note.positions.end), note)));
    holding.into_values().cloned().collect()
}

/// The length of a chapter that has no note. It only ever doubles, so chapters stay put while a chat grows.
pub fn step_for(length: u32) -> u32 {
    length.div_ceil(MOST_STRETCHES).next_power_of_two().max(LEAST_STEP)
}

/// Parts `span` at each multiple of `step`.
pub fn grid(span: Range<u32>, step: u32) -> impl Iterator<Item = Range<u32>> {
    let mut start = span.start;
    std::iter::from_fn(move || {
        let stretch = start..(start + 1).next_multiple_of(step).min(span.end);
        start = stretch.end;
        (!stretch.is_empty()).then_some(stretch)
    })
}

/// They cover `span`.
pub fn chapters(notes: &[Note], span: Range<u32>, step: u32) -> Vec<Chapter> {
    let plain = |gap| grid(gap, step).map(|positions| Chapter { positions, note: None });
    let (mut all, mut start) = (Vec::new(), span.start);
    for note in notes_that_hold(notes, &span) {
        all.extend(plain(start..note.positions.start));
        start = start.max(note.positions.end);
        all.push(Chapter { positions: note.positions.clone(), note: Some(note) });
    }
    all.extend(plain(start..span.end));
    all
}

/// The first that says something, or else the longest.
pub fn heading_among(said: Vec<Said>) -> Option<Said> {
    let worth = |said: &Said| said.text.trim().len().min(TELLING_BYTES);
    said.into_iter().rev().filter(|said| worth(said) > 0).max_by_key(worth)
}
