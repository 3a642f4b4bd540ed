//! Whether a statement replaces an earlier one. A wrong yes would call a true thing past, so in doubt both stand.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;

use super::{FactKind, Found, Statement, Weights};
use crate::FactId;
use crate::recall::{folded, terms, words};

/// How like its subject a correction must be, and by how much more than it is like anything else.
const SAME_SUBJECT: f32 = 0.55;
const CLEAR_LEAD: f32 = 0.1;
const MOST_WORDS_IN_VALUE: usize = 3;
/// "The rent is" says what a number is of. "Room" or "I paid" does not.
const LEAST_WORDS_BEFORE_NUMBER: usize = 3;

/// A statement that nothing has replaced yet.
pub struct Known {
    pub id: FactId,
    pub kind: FactKind,
    pub text: String,
    pub vector: Vec<i8>,
}

/// `known` is newest first.
pub fn replaced_by(weights: &Weights, text: &str, found: &Found, known: &[Known]) -> Option<FactId> {
    let new = spellings(text);
    for old in known {
        let are_details = old.kind == FactKind::Detail && found.kind == FactKind::Detail;
        let old_words = spellings(&old.text);
        if old_words == new || (are_details && differ_in_a_number(&old_words, &new)) {
            return Some(old.id);
        }
    }
    if !found.changes {
        return None;
    }
    let direction = weights.direction(&found.vector);
    let mut alike: Vec<(f32, &Known)> =
        known.iter().map(|old| (weights.likeness(&direction, &old.vector), old)).collect();
    alike.sort_by(|one, other| other.0.total_cmp(&one.0));
    let &(likeness, old) = alike.first()?;
    if likeness < SAME_SUBJECT || alike.get(1).is_some_and(|second| likeness - second.0 < CLEAR_LEAD) {
        return None;
    }
    let mentioned: HashSet<String> = terms(text, &[]).into_iter().map(|term| term.text).collect();
    let subject = terms(&old.text, &[]);
    let shared = subject.iter().filter(|term| mentioned.contains(&term.text)).count();
    // A second allergy or rule is worded like the first, and ends it only by naming all of it.
    let needed = if old.kind == FactKind::Detail { subject.len().div_ceil(2) } else { subject.len() };
    (shared >= needed.max(1)).then_some(old.id)
}

pub(super) fn are_same(one: &str, other: &str) -> bool {
    spellings(one) == spellings(other)
}

/// The few words of `old` that `new` lacks, where they stand together. Otherwise all of it.
pub(super) fn old_value<'a>(old: &'a Statement, new: &Statement) -> &'a str {
    let text = old.text.as_str();
    let (old_words, new_words) = (spellings(text), spellings(&new.text));
    let mut differing = difference(&old_words, &new_words).0;
    if differing.len() > MOST_WORDS_IN_VALUE {
        let is_gone = |word| !new_words.contains(word);
        let first = old_words.iter().position(is_gone).unwrap_or(0);
        differing = first..old_words.iter().rposition(is_gone).map_or(0, |last| last + 1);
    }
    let is_value =
        (1..=MOST_WORDS_IN_VALUE).contains(&differing.len()) && differing.len() * 2 < old_words.len();
    if old.kind != FactKind::Detail || !is_value {
        return text;
    }
    let places: Vec<(usize, &str)> = words(text).collect();
    let (start, (last, last_word)) = (places[differing.start].0, places[differing.end - 1]);
    // "4,500" is two words, of which one may have stayed the same.
    let is_of_number = |character: char| character.is_numeric() || ",.:$€£¥%".contains(character);
    let start = text[..start].trim_end_matches(is_of_number).len();
    let end = text.len() - text[last + last_word.len()..].trim_start_matches(is_of_number).len();
    text[start..end].trim_matches([',', '.', ':'])
}

fn spellings(text: &str) -> Vec<Cow<'_, str>> {
    words(text).map(|(_, word)| folded(word)).collect()
}

/// What lies between the start and the end that both share, in each.
fn difference(old: &[Cow<str>], new: &[Cow<str>]) -> (Range<usize>, Range<usize>) {
    let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
    let end = ends.take_while(|(old, new)| old == new).count();
    (start..old.len() - end, start..new.len() - end)
}

fn differ_in_a_number(old: &[Cow<str>], new: &[Cow<str>]) -> bool {
    let is_number = |words: &[Cow<str>]| {
        !words.is_empty() && words.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
    };
    let (in_old, in_new) = difference(old, new);
    in_old.start >= LEAST_WORDS_BEFORE_NUMBER.max(old.len() - in_old.end)
        && is_number(&old[in_old])
        && is_number(&new[in_new])
}
