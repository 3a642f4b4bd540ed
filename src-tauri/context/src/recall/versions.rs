//! Which long text a message asks for, and which of its versions.

use std::collections::BTreeMap;

use super::cues::spaced;
use super::ranking::by_message;
use super::repeats::Seen;
use super::{Address, Excerpt, Hit, Passage, is_long};

/// A request often names what its reply does not, so a reply scores as the better of the two, and this of the other.
const FROM_THE_OTHER: f64 = 0.3;
/// A long text that reaches less of the best match of all is not what is asked for.
const IN_QUESTION: f64 = 0.6;
/// A match that reaches this share of the best is as good.
const AS_GOOD: f64 = 0.85;
/// Two texts that have this share in common are versions of one.
const IN_COMMON: f64 = 0.3;
/// So many of the best passages are put in the order of their versions.
pub const MOST_COMPARED: usize = 24;

/// A message's text or one of its documents.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LongText {
    pub address: Address,
    pub whole: Passage,
}

/// The texts of several passages that match as well as anything does, oldest first. Remarks on a draft match as
/// well as the draft, so what is much shorter than the longest is left out.
pub fn best_long_texts(hits: &[Hit], fits: impl Fn(u32) -> bool) -> Vec<LongText> {
    let best = by_message(hits);
    let with_request = |hit: &Hit| {
        let request = hit.address.moved(-1).and_then(|at| best.get(&at)).copied().unwrap_or(0.0);
        hit.score.max(request) + FROM_THE_OTHER * hit.score.min(request)
    };
    let least = hits.iter().map(with_request).fold(0.0, f64::max) * IN_QUESTION;
    let mut scores: BTreeMap<(Address, Passage), f64> = BTreeMap::new();
    for hit in hits.iter().filter(|hit| is_long(hit.source_bytes)) {
        let source = hit.passage.map_or(0, |passage| passage.source);
        let score =
            scores.entry((hit.address, Passage { source, start: 0, end: hit.source_bytes })).or_default();
        *score = score.max(with_request(hit));
    }
    let top = scores.values().copied().fold(0.0, f64::max);
    scores.retain(|(_, whole), score| *score > 0.0 && *score >= least.max(top * AS_GOOD) && fits(whole.end));
    let longest = scores.keys().map(|(_, whole)| whole.end).max().unwrap_or(0);
    let long = scores.into_keys().filter(|(_, whole)| whole.end >= longest / 2);
    long.map(|(address, whole)| LongText { address, whole }).collect()
}

/// Tells the versions of one text from others.
pub struct Original {
    seen: Seen,
    /// Each word that the question gives a number, with that number.
    numbered: Vec<(String, String)>,
}

impl Original {
    pub fn new(text: &str, question: &str) -> Self {
        Self { seen: Seen::of(text), numbered: numbered(question) }
    }

    /// Chapter 3 is no version of chapter 2, however alike they are.
    pub fn has_version(&self, text: &str) -> bool {
        let own = numbered(text);
        let is_another =
            |asked: &(String, String)| !own.contains(asked) && own.iter().any(|(word, _)| *word == asked.0);
        self.seen.share_of(text) >= IN_COMMON && !self.numbered.iter().any(is_another)
    }
}

/// Such as "chapter 2", from the start of a text.
pub fn numbered(text: &str) -> Vec<(String, String)> {
    let text = spaced(&text[..text.floor_char_boundary(400)]);
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let pairs =
        words.windows(2).filter(|pair| pair[0].len() > 3 && !is_number(pair[0]) && is_number(pair[1]));
    pairs.map(|pair| (pair[0].to_owned(), pair[1].to_owned())).collect()
}

/// Where a later passage is a version of a better ranked one, and matches as well, they change places.
pub fn newest_first(ranked: &mut [Excerpt]) {
    for place in 0..ranked.len() {
        let (seen, least) = (Seen::of(&ranked[place].quote.text), ranked[place].score * AS_GOOD);
        for later in place + 1..ranked.len() {
            let other = &ranked[later];
            if other.address > ranked[place].address
                && other.score >= least
                && seen.share_of(&other.quote.text) >= IN_COMMON
            {
                ranked.swap(place, later);
            }
        }
    }
}
