//! Taking a chapter's note out of a pass's reply, however loosely the model kept to the format.

use std::ops::Range;
use std::sync::LazyLock;

use fancy_regex::Regex;
use serde::{Deserialize, Serialize};

use crate::opening_words;
use crate::recall::terms;

/// Twice what is asked for.
const MOST_CHARS: usize = 500;
/// A note tells of its stretch if one of its words in so many is there.
const WORDS_PER_SHARED_WORD: usize = 5;
/// Words are compared by their start, since a note inflects them in its own way.
const COMPARED_CHARS: usize = 5;

/// The tag, or the label that a model makes of it, or both.
static OPENING: LazyLock<Regex> = LazyLock::new(|| {
    let tag = r"[*`]*(?:<|&lt;|\[)chapter[-_ ]?note(?:>|&gt;|\])[*`]*:?";
    let label = r"^[#*\- ]*chapter[-_ ]note[* ]*(?::\**|$)";
    pattern(&format!(r"{label}(?:\s*{tag})?|{tag}"))
});
static CLOSING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[*`]*(?:<|&lt;|\[)/chapter[-_ ]?note(?:>|&gt;|\]|$)[*`]*"));
/// The rule or fence that set the note apart.
static LEFT_OVER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:\s*(?:```\w*\s*```|^---+))+\s*\z"));

fn pattern(source: &str) -> Regex {
    Regex::new(&format!("(?im){source}")).expect("the pattern is sound")
}

fn find(pattern: &Regex, text: &str) -> Option<Range<usize>> {
    pattern.find(text).ok().flatten().map(|found| found.range())
}

/// A fold's note, until its compaction is committed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Written {
    pub positions: Range<u32>,
    pub text: String,
}

/// What a pass gave.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Reading {
    pub summary: String,
    pub note: String,
    /// The summary is. A reply that is cut off within its note has only lost the note.
    pub cut_off: bool,
}

impl Reading {
    pub fn of(reply: &str, cut_off: bool) -> Self {
        let (mut kept, mut notes, mut rest) = (String::new(), Vec::new(), reply);
        let mut ends_in_note = false;
        while let Some(opening) = find(&OPENING, rest) {
            kept.push_str(&rest[..opening.start]);
            rest = rest[opening.end..].trim_start();
            let paragraph = rest.find("\n\n").unwrap_or(rest.len());
            let closing = find(&CLOSING, rest).unwrap_or(paragraph..paragraph);
            notes.push(without_markers(&rest[..closing.start]));
            rest = &rest[closing.end..];
            ends_in_note = rest.trim().is_empty();
        }
        if notes.is_empty() && find(&CLOSING, reply).is_none() {
            let reply = if cut_off { without_broken_tag(reply) } else { reply };
            return Self { summary: unwrapped(reply).to_owned(), note: String::new(), cut_off };
        }
        kept.push_str(rest);
        let kept = without_markers(&kept);
        let summary = unwrapped(&kept[..find(&LEFT_OVER, &kept).map_or(kept.len(), |found| found.start)]);
        let note = notes.into_iter().rfind(|note| !note.trim().is_empty()).unwrap_or_default();
        if note.chars().count() > MOST_CHARS && note.len() > summary.len() {
            // The summary itself is between the tags.
            let summary = format!("{summary}\n\n{}", note.trim()).trim().to_owned();
            return Self { summary, note: String::new(), cut_off };
        }
        let is_note_cut_off = cut_off && ends_in_note && !summary.is_empty();
        Self {
            summary: summary.to_owned(),
            note: if is_note_cut_off { String::new() } else { opening_words(&note, MOST_CHARS) },
            cut_off: cut_off && !is_note_cut_off,
        }
    }

    /// False for nonsense, and for a copy of the instruction.
    pub(crate) fn tells_of(&self, chunk: &str) -> bool {
        let words = terms(&self.note, &[]);
        if words.is_empty() {
            return false;
        }
        let chunk = chunk.to_lowercase();
        let is_there = |word: &str| chunk.contains(&word.chars().take(COMPARED_CHARS).collect::<String>());
        words.iter().filter(|word| is_there(&word.text)).count() * WORDS_PER_SHARED_WORD >= words.len()
    }
}

fn without_markers(text: &str) -> String {
    OPENING.replace_all(&CLOSING.replace_all(text, ""), "").into_owned()
}

fn without_broken_tag(reply: &str) -> &str {
    match reply.rfind('<') {
        Some(at) if "<chapter-note>".starts_with(reply[at..].trim_end()) => &reply[..at],
        _ => reply,
    }
}

/// A model that is asked for one tag may add the other that it has seen.
fn unwrapped(summary: &str) -> &str {
    let summary = summary.trim();
    match summary.strip_prefix("<summary>") {
        Some(inner) => inner.strip_suffix("</summary>").unwrap_or(inner).trim(),
        None => summary,
    }
}
