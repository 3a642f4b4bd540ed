//! Which sentences of a message may be the person's own. What they quote or paste is material.

use std::ops::Range;

/// A longer sentence is too much to carry in every request, and is left to recall.
pub(super) const LONGEST_CHARS: usize = 300;
/// A longer message is mostly pasted. People put their own words at its ends.
const LONGEST_WHOLE_MESSAGE_BYTES: usize = 3_000;
/// "Dr", "Mrs" and "e.g" end no sentence.
const LONGEST_ABBREVIATION: usize = 3;

#[derive(Debug, Clone, PartialEq)]
pub struct Sentence {
    pub bytes: Range<usize>,
    /// It ends in a colon or a line, so what follows may be material that it introduces.
    pub leads_on: bool,
    /// False for the words before a colon, which come again with the rest of their sentence.
    pub is_whole: bool,
}

pub fn sentences(message: &str) -> Vec<Sentence> {
    let mut found = Vec::new();
    for line in own_lines(message) {
        let mut start = line.start;
        for end in sentence_ends(&message[line.clone()]) {
            let end = line.start + end;
            let bytes = trimmed(message, start..end);
            start = end;
            let text = &message[bytes.clone()];
            if text.starts_with(opens_quotation) && text.trim_end_matches(is_stop).ends_with(closes_quotation)
            {
                continue;
            }
            if let Some(colon) =
                [": ", "："].iter().find_map(|mark| Some(text.find(mark)? + mark.trim().len()))
                && colon < text.len()
            {
                found.push(Sentence {
                    bytes: bytes.start..bytes.start + colon,
                    leads_on: true,
                    is_whole: false,
                });
            }
            found.push(Sentence { bytes, leads_on: end == line.end, is_whole: true });
        }
    }
    found.retain(|sentence| {
        let text = &message[sentence.bytes.clone()];
        text.chars().nth(LONGEST_CHARS).is_none() && text.chars().filter(|it| it.is_alphabetic()).count() > 2
    });
    found
}

/// Without code, quoted lines, tables, and the marks of lists.
fn own_lines(message: &str) -> Vec<Range<usize>> {
    let (mut lines, mut start, mut in_code) = (Vec::new(), 0, false);
    let last = message.trim().lines().count().saturating_sub(1);
    let lead = message.len() - message.trim_start().len();
    for (index, line) in message.trim().split_inclusive('\n').enumerate() {
        let bytes = trimmed(message, lead + start..lead + start + line.len());
        start += line.len();
        let text = &message[bytes.clone()];
        let is_in_middle = index != 0 && index != last;
        if text.starts_with("```") || text.starts_with("~~~") {
            in_code = !in_code;
        } else if !in_code && !text.is_empty() && !text.starts_with(['>', '|', '<']) {
            if message.len() > LONGEST_WHOLE_MESSAGE_BYTES
                && (is_in_middle || text.len() > LONGEST_WHOLE_MESSAGE_BYTES)
            {
                // Its opening may still say that the rest is pasted.
                if index == 0 {
                    lines.push(bytes.start..bytes.start + sentence_ends(text)[0]);
                }
                continue;
            }
            lines.push(bytes.start + list_mark(text)..bytes.end);
        }
    }
    lines
}

fn list_mark(line: &str) -> usize {
    let Some((mark, _)) = line.split_once(' ') else { return 0 };
    let is_number = mark.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u8>().is_ok());
    if is_number || ["-", "*", "•", "–"].contains(&mark) { mark.len() + 1 } else { 0 }
}

/// The last is the line's own. Unicode's rules would not part sentences that are typed without capitals.
fn sentence_ends(line: &str) -> Vec<usize> {
    let (mut ends, mut in_quotation) = (Vec::new(), false);
    for (at, character) in line.char_indices() {
        let end = at + character.len_utf8();
        if in_quotation {
            in_quotation = !closes_quotation(character);
        } else if opens_quotation(character) {
            // After a number it stands for inches.
            in_quotation = !line[..at].ends_with(|before: char| before.is_ascii_digit());
        } else if is_stop(character) && end < line.len() {
            let needs_no_space = "。！？".contains(character) && !line[end..].starts_with(is_stop);
            let is_spaced = line[end..].starts_with(char::is_whitespace);
            if needs_no_space || (is_spaced && !(character == '.' && is_abbreviation(&line[..at]))) {
                ends.push(end);
            }
        }
    }
    ends.push(line.len());
    ends
}

fn is_abbreviation(before: &str) -> bool {
    let end = &before[before.ceil_char_boundary(before.len().saturating_sub(16))..];
    let word = end.rsplit(char::is_whitespace).next().unwrap_or_default();
    let is_title = ["Dr", "Mr", "Mrs", "Ms", "St", "Sr", "Sra", "Mme", "Nr", "vs"].contains(&word);
    let is_initial = word.chars().count() == 1 && word.starts_with(char::is_uppercase);
    is_title || is_initial || (word.contains('.') && word.len() <= LONGEST_ABBREVIATION)
}

fn is_stop(character: char) -> bool {
    ".!?…؟।。！？".contains(character)
}

fn opens_quotation(character: char) -> bool {
    "\"“„«「『".contains(character)
}

fn closes_quotation(character: char) -> bool {
    "\"”“»」』".contains(character)
}

fn trimmed(text: &str, bytes: Range<usize>) -> Range<usize> {
    let start = bytes.end - text[bytes.clone()].trim_start().len();
    start..start + text[start..bytes.end].trim_end().len()
}
