//! The few words around what a search found, as the person wrote them.

use std::cmp::Reverse;
use std::ops::Range;

use throughline_context::recall::{Languages, words};

use crate::sought::Sought;

const SNIPPET_WORDS: usize = 24;
const WORDS_BEFORE_MATCH: usize = 6;

struct Match {
    /// Which part of the query.
    part: usize,
    words: Range<usize>,
}

/// Pieces of text, each with whether it matched, and how many parts of the query they hold. None for no match.
pub(crate) fn snippet(text: &str, sought: &[Sought]) -> Option<(Vec<(String, bool)>, usize)> {
    let (starts, written): (Vec<usize>, Vec<&str>) = words(text).unzip();
    let languages = Languages::of(text);
    let mut matches = Vec::new();
    for at in 0..written.len() {
        for (part, one) in sought.iter().enumerate() {
            if one.opens(&written[at..], languages) {
                matches.push(Match { part, words: at..at + one.word_count() });
            }
        }
    }
    let around = |found: &Match| {
        let latest = written.len().saturating_sub(SNIPPET_WORDS);
        let first = found.words.start.saturating_sub(WORDS_BEFORE_MATCH).min(latest);
        first..(first + SNIPPET_WORDS).max(found.words.end).min(written.len())
    };
    let within = |shown: Range<usize>| matches.iter().filter(move |found| shown.contains(&found.words.start));
    let parts_in = |shown: &Range<usize>| {
        within(shown.clone()).fold(0_u64, |parts, found| parts | 1 << found.part).count_ones() as usize
    };
    let shown = matches.iter().map(around).min_by_key(|shown| Reverse(parts_in(shown)))?;

    let end_of = |word: usize| starts[word] + written[word].len();
    let mut pieces = Vec::new();
    let mut passed = 0;
    if shown.start > 0 {
        add(&mut pieces, "…", false);
        passed = starts[shown.start];
    }
    for found in within(shown.clone()) {
        let start = starts[found.words.start].max(passed);
        let end = end_of(found.words.end.min(shown.end) - 1).max(passed);
        add(&mut pieces, &text[passed..start], false);
        add(&mut pieces, &text[start..end], true);
        passed = end;
    }
    if shown.end < written.len() {
        add(&mut pieces, &format!("{}…", &text[passed..end_of(shown.end - 1)]), false);
    } else {
        add(&mut pieces, &text[passed..], false);
    }
    Some((pieces, parts_in(&shown)))
}

fn add(pieces: &mut Vec<(String, bool)>, text: &str, matched: bool) {
    match pieces.last_mut() {
        Some((last, same)) if *same == matched => last.push_str(text),
        _ if text.is_empty() => {}
        _ => pieces.push((text.to_owned(), matched)),
    }
}
