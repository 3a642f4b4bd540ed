//! What a message asks to have looked up, and how sure it is that the chat has an answer.

use std::ops::Range;

use jiff::civil::Date;

use super::cues::{Cues, is_cue_word};
use super::ranking::{Matches, rarity};
use super::versions::numbered;
use super::{Breadth, NamedPages, Term, When, terms};

/// Words of time or of asking may be in the answer too, and their absence means nothing.
const ASIDE_WEIGHT: f64 = 0.3;
/// Of "chapter 2", beside its two words.
const NUMBERED_WEIGHT: f64 = 0.8;
const MOST_NUMBERED: usize = 4;
/// A name in this share of the passages is one of the chat's subjects.
const SUBJECT_SHARE: f64 = 0.1;
/// From where the evidence begins to where it is complete: of words, and of the best cosine. The embedding model
/// gives about 0.79 for any two texts.
const OF_WORDS: Range<f64> = 0.65..1.0;
const OF_MEANING: Range<f64> = 0.86..0.9;

#[derive(Debug, Clone)]
pub struct Question {
    pub text: String,
    pub terms: Vec<Term>,
    pub when: Option<When>,
    pub pages: Option<NamedPages>,
    pub cues: Cues,
    /// Present where it asks about the chat as a whole.
    pub breadth: Option<Breadth>,
}

impl Question {
    pub fn new(text: &str, last_exchange: &[&str], today: Date) -> Self {
        let (cues, when) = (Cues::of(text), When::named_in(text, today));
        let mut all = terms(text, last_exchange);
        let timeless = when.as_ref().map(|when| terms(&when.rest, last_exchange));
        for term in &mut all {
            let is_of_time = timeless.as_ref().is_some_and(|rest| rest.iter().all(|it| it.text != term.text));
            if is_of_time || (cues.whole && is_cue_word(&term.text)) {
                term.weight = ASIDE_WEIGHT;
            }
        }
        for (word, number) in numbered(text).into_iter().take(MOST_NUMBERED) {
            if all.iter().any(|term| term.text == word && term.weight == 1.0) {
                all.push(Term { text: format!("{word} {number}"), weight: NUMBERED_WEIGHT });
            }
        }
        Self {
            text: text.to_owned(),
            terms: all,
            when,
            pages: NamedPages::in_text(text),
            cues,
            breadth: Breadth::of(text),
        }
    }

    /// Such as "Thanks!".
    pub fn asks_nothing(&self) -> bool {
        self.terms.is_empty() && self.when.is_none() && !self.cues.remembering && self.breadth.is_none()
    }

    /// From 0 to 1. `matches` go with the terms, and `best` is the best passage's score by words.
    ///
    /// Some word of any question is somewhere in a long chat. But one about something else has words that the chat
    /// has never used, and no passage holds more of its words than chance would put together.
    pub fn evidence(&self, matches: &[Matches], best: f64, passages: f64) -> f64 {
        let is_subject = |(term, found): (&Term, &Matches)| {
            found.frequency >= (passages * SUBJECT_SHARE).max(2.0) && self.has_name(&term.text)
        };
        if self.cues.remembering || self.terms.iter().zip(matches).any(is_subject) {
            return 1.0;
        }
        let (mut used, mut all) = (0.0, 0.0);
        // Borrowed words are the chat's own, and prove nothing.
        for found in matches.iter().filter(|found| found.weight == 1.0) {
            all += rarity(found.frequency, passages);
            if !found.rows.is_empty() {
                used += rarity(found.frequency, passages);
            }
        }
        let known: f64 = if all > 0.0 { used / all } else { 1.0 };
        let strength = known.powi(2) * best / passages.max(2.0).ln();
        how_far(strength, &OF_WORDS)
    }

    /// Whether it writes the word with a capital that no start of a sentence explains.
    fn has_name(&self, word: &str) -> bool {
        let words: Vec<&str> = self.text.split_whitespace().take(200).collect();
        words.windows(2).any(|pair| {
            let name = pair[1].split(|character: char| !character.is_alphanumeric()).next().unwrap_or("");
            !pair[0].ends_with(['.', '?', '!', ':'])
                && name.starts_with(char::is_uppercase)
                && name.to_lowercase() == word
        })
    }
}

/// From 0 to 1, by each embedded passage's cosine.
pub fn evidence_of_meaning(likeness: &[(i64, f32)]) -> f64 {
    how_far(likeness.iter().map(|&(_, cosine)| cosine).fold(0.0, f32::max).into(), &OF_MEANING)
}

fn how_far(value: f64, range: &Range<f64>) -> f64 {
    ((value - range.start) / (range.end - range.start)).clamp(0.0, 1.0)
}
