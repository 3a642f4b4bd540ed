//! The words of a message that are worth looking up.

use std::collections::HashSet;

use super::words::{is_unspaced, lowered, words};

/// Bounds the look-ups for a long message.
const MOST_TERMS: usize = 32;
/// Only the two ends of a long message are read, since that is where people ask.
const END_BYTES: usize = 1_000;
/// A follow-up has few words of its own.
const FOLLOW_UP_TERMS: usize = 3;
const LAST_EXCHANGE_WEIGHT: f64 = 0.5;
const STEM_CHARS: usize = 4;

/// Other languages' common words need no list: they are in most messages, and so weigh little.
const STOP_WORDS: &str = "a about above after again against all also am an and any are as at be because been before \
being below between both but by can could d did didn do does doesn doing don down during each few for from further had \
has have having he hello her here hers herself hi him himself his how i if in into is isn it its itself just ll m me \
more most my myself no nor not now of off ok okay on once only or other our ours out over own please re s same she \
should so some such t than thank thanks that the their theirs them themselves then there these they this those through \
to too under until up ve very was wasn we were what when where which while who whom why will with would yes you your \
yours yourself";
const STOP_CHARACTERS: &str = "的了吗呢吧啊是在我你他她它们这那什么和也就都个请";
/// Words that lean on what was just said.
const LEANING_WORDS: &str = "and also about it its that this they them their those there then he she him her his why \
else und et y и а";
const LEANING_MARKS: [&str; 7] = ["呢", "那", "它", "それ", "その", "は？", "그"];

#[derive(Debug, Clone, PartialEq)]
pub struct Term {
    pub text: String,
    pub weight: f64,
}

/// For a short follow-up such as "and the price?", the last exchange says what it is about.
pub fn terms(message: &str, last_exchange: &[&str]) -> Vec<Term> {
    let own = content_words(message);
    let leans = own.len() <= FOLLOW_UP_TERMS
        && (spaced_words(message).any(|word| is_listed(LEANING_WORDS, &word))
            || LEANING_MARKS.iter().any(|mark| message.contains(mark)));
    let leaned_on = if leans { last_exchange } else { &[] };
    let borrowed = leaned_on.iter().flat_map(|text| content_words(text).into_iter().take(MOST_TERMS / 3));
    let mut seen = HashSet::new();
    own.into_iter()
        .map(|text| Term { text, weight: 1.0 })
        .chain(borrowed.map(|text| Term { text, weight: LAST_EXCHANGE_WEIGHT }))
        .filter(|term| seen.insert(term.text.clone()))
        .collect()
}

/// The indices of the texts that hold any of the query's words, best first. For texts that no index holds.
pub fn best_matches<'a>(query: &str, texts: impl Iterator<Item = &'a str>) -> Vec<usize> {
    let texts: Vec<_> = texts.map(lowered).collect();
    let mut scores = vec![0.0_f64; texts.len()];
    for word in content_words(&query.replace('_', " ")) {
        // Most languages inflect the end of a word.
        let stem_end = word.char_indices().nth(STEM_CHARS).map_or(word.len(), |(at, _)| at);
        for form in [&word[..], &word[..stem_end]] {
            let holding: Vec<usize> = (0..texts.len()).filter(|&index| texts[index].contains(form)).collect();
            let rarity = (1.0 + texts.len() as f64 / holding.len() as f64).ln();
            holding.into_iter().for_each(|index| scores[index] += rarity);
        }
    }
    let mut best: Vec<usize> = (0..texts.len()).filter(|&index| scores[index] > 0.0).collect();
    best.sort_by(|&one, &other| scores[other].total_cmp(&scores[one]));
    best
}

fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn spaced_words(text: &str) -> impl Iterator<Item = String> {
    words(text).filter(|(_, word)| !word.starts_with(is_unspaced)).map(|(_, word)| lowered(word).into_owned())
}

/// Unspaced text has no words to find, so each pair of neighbours stands for one.
fn pairs(text: &str) -> Vec<String> {
    let is_hiragana =
        |character: &String| character.starts_with(|first| ('\u{3040}'..='\u{309F}').contains(&first));
    let mut runs: Vec<Vec<String>> = Vec::new();
    let mut run_end = None;
    for (start, character) in words(text) {
        if !character.starts_with(is_unspaced) || STOP_CHARACTERS.contains(character) {
            continue;
        }
        match runs.last_mut() {
            Some(run) if run_end == Some(start) => run.push(lowered(character).into_owned()),
            _ => runs.push(vec![lowered(character).into_owned()]),
        }
        run_end = Some(start + character.len());
    }
    let mut found = Vec::new();
    for run in runs {
        let meaningful = run.windows(2).filter(|pair| !pair.iter().all(is_hiragana));
        found.extend(meaningful.map(<[String]>::concat));
        // A word of one character, set off by grammar on both sides.
        found.extend(run.split(is_hiragana).filter(|word| word.len() == 1).map(<[String]>::concat));
    }
    found
}

fn content_words(text: &str) -> Vec<String> {
    let start = text.floor_char_boundary(END_BYTES);
    let end = text.ceil_char_boundary(text.len().saturating_sub(END_BYTES).max(start));
    let ends = if end == start { text.to_owned() } else { format!("{} {}", &text[end..], &text[..start]) };
    let mut seen = HashSet::new();
    let spaced = spaced_words(&ends).filter(|word| !is_listed(STOP_WORDS, word));
    let mut found: Vec<String> =
        spaced.chain(pairs(&ends)).filter(|word| seen.insert(word.clone())).collect();
    if found.len() > MOST_TERMS {
        // Longer words are the rarer ones.
        found.sort_by_key(|word| std::cmp::Reverse(word.len()));
        found.truncate(MOST_TERMS);
    }
    found
}
