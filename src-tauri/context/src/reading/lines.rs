//! Takes a pass's reply apart, and finds what each line rests on. A model's numbers are believed only where they
//! name something that it was shown, and a line without one is placed by its words.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use fancy_regex::Regex;

use super::marks::{numbers_in, replace_marks};
use crate::policy::prompts;
use crate::recall::{folded, words};
use crate::render::break_before;

/// A longer line becomes several notes, so that any note fits in any pass.
const MOST_NOTE_BYTES: usize = 500;
/// What a note is traced to within a long text: a line, or about a sentence.
const MOST_SPAN_BYTES: usize = 300;

/// A bullet, then any numbers as `#12` or `**#12, #14**`, the speaker, and a colon.
static LEAD: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"^\s*(?:(?:[-*•]|[0-9]{1,2}[.)])\s+)?((?:[(*]*#[0-9]+[)*,;\s]*)*)(?:(?:User|Assistant)?\**([:：])[*\s]*)?";
    Regex::new(pattern).expect("a valid pattern")
});

/// Something that a pass was shown under a number.
pub(crate) struct Shown<'a> {
    pub number: u32,
    pub text: &'a str,
    /// A line is traced to its place within it, and not to all of it.
    pub is_searched: bool,
}

pub(crate) struct Line {
    pub text: String,
    /// Each is an index of what was shown, and bytes of its text.
    pub places: Vec<(usize, Range<usize>)>,
}

struct Span {
    shown: usize,
    bytes: Range<usize>,
    words: HashSet<String>,
}

pub(crate) fn lines_of(reply: &str, shown: &[Shown]) -> Vec<Line> {
    let mut spans = None;
    let mut lines = Vec::new();
    for written in reply.lines() {
        let (text, named) = without_numbers(written, |number| shown.iter().any(|it| it.number == number));
        let said: Vec<&str> = words(&text).map(|(_, word)| word).take(2).collect();
        if said.iter().all(|word| word.eq_ignore_ascii_case(prompts::NO_NOTES)) {
            continue;
        }
        let spans = spans.get_or_insert_with(|| spans_of(shown));
        for bytes in stretches(&text, MOST_NOTE_BYTES) {
            let text = text[bytes].trim().to_owned();
            lines.push(Line { places: places_of(&text, &named, shown, spans), text });
        }
    }
    lines
}

/// A number that names nothing stays as words, since it may be an order's or a room's.
fn without_numbers(line: &str, is_shown: impl Fn(u32) -> bool) -> (String, Vec<u32>) {
    let mut named = Vec::new();
    let line = replace_marks(line, |number| {
        if is_shown(number) {
            named.push(number);
            return String::new();
        }
        format!("#{number}")
    });
    let Ok(Some(lead)) = LEAD.captures(&line) else { return (line.trim().to_owned(), named) };
    let (Some(whole), Some(numbers)) = (lead.get(0), lead.get(1)) else {
        return (line.trim().to_owned(), named);
    };
    let is_label = lead.get(2).is_some() || numbers_in(numbers.as_str()).all(&is_shown);
    named.extend(numbers_in(numbers.as_str()).filter(|&number| is_shown(number)));
    (line[if is_label { whole.end() } else { numbers.start() }..].trim().to_owned(), named)
}

fn stretches(text: &str, most_bytes: usize) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let length = break_before(&text[start..], most_bytes);
        start += length;
        (length > 0).then(|| start - length..start)
    })
}

fn words_of(text: &str) -> HashSet<String> {
    words(text).map(|(_, word)| folded(word).into_owned()).collect()
}

fn spans_of(shown: &[Shown]) -> Vec<Span> {
    let mut spans = Vec::new();
    for (index, Shown { text, is_searched, .. }) in shown.iter().enumerate() {
        let span = |bytes: Range<usize>| Span { shown: index, words: words_of(&text[bytes.clone()]), bytes };
        if !is_searched {
            spans.push(span(0..text.len()));
            continue;
        }
        let mut start = 0;
        for line in text.split_inclusive('\n') {
            let within = stretches(line.trim_end(), MOST_SPAN_BYTES);
            spans.extend(within.map(|bytes| span(start + bytes.start..start + bytes.end)));
            start += line.len();
        }
    }
    spans
}

fn places_of(line: &str, named: &[u32], shown: &[Shown], spans: &[Span]) -> Vec<(usize, Range<usize>)> {
    let said = words_of(line);
    let holders = |word: &String| spans.iter().filter(|span| span.words.contains(word)).count();
    // Rare words count most. Whole numbers keep the sum the same in any order.
    let weights: HashMap<&String, usize> =
        said.iter().map(|word| (word, 10_000 / holders(word).max(1))).collect();
    let shared = |span: &Span| said.intersection(&span.words).count();
    let best = |number: Option<u32>| {
        let among =
            spans.iter().filter(|span| number.is_none_or(|number| shown[span.shown].number == number));
        among.rev().max_by_key(|span| said.intersection(&span.words).map(|word| weights[word]).sum::<usize>())
    };
    let mut found: Vec<&Span> = named.iter().filter_map(|&number| best(Some(number))).collect();
    // Small models give no number, or count their own lines.
    if let Some(quoted) = best(None)
        && shared(quoted) * 2 > said.len()
        && found.iter().all(|span| shared(span) * 2 < shared(quoted))
    {
        found = vec![quoted];
    }
    let place = |span: &Span| match shared(span) {
        0 => (span.shown, 0..shown[span.shown].text.len()),
        _ => (span.shown, span.bytes.clone()),
    };
    found.into_iter().map(place).collect()
}
