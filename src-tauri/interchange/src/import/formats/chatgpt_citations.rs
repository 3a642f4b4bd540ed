//! ChatGPT's citation markers, as Markdown links. A marker that nothing describes is removed.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::import::markup::link;
use crate::json::Json;

const DELIMITERS: RangeInclusive<char> = '\u{E200}'..='\u{E206}';
const SEPARATOR: char = '\u{E202}';

static MARKER: LazyLock<Regex> = LazyLock::new(|| {
    // The last form is a marker in which a reply was cut off.
    Regex::new(
        r"( ?)(【[^【】†\n]*†[^【】\n]*】|\x{E200}[^\x{E200}\x{E201}]*\x{E201}|\x{E200}[\w\x{E202}]*$)",
    )
    .unwrap()
});

pub fn with_readable_citations(text: String, metadata: &Json) -> String {
    // The first bytes of 【 and of the delimiters.
    if memchr::memchr2(0xE3, 0xEE, text.as_bytes()).is_none() {
        return text;
    }
    let mut references = HashMap::new();
    for reference in metadata["content_references"].items() {
        references.insert(reference["matched_text"].text().to_owned(), reference.detached());
    }
    let mut by_start = HashMap::new();
    for citation in metadata["citations"].items() {
        if let Some(start) = citation["start_ix"].as_u64() {
            by_start.insert(start, citation["metadata"].detached());
        }
    }
    let nothing = Json::null();

    let (mut counted_bytes, mut characters) = (0, 0);
    let readable = MARKER.replace_all(&text, |found: &Captures| {
        let (space, marker) = (&found[1], &found[2]);
        let start = found.get_match().start() + space.len();
        characters += text[counted_bytes..start].chars().count() as u64;
        counted_bytes = start;

        let fields: Vec<&str> =
            marker.trim_matches(|mark| DELIMITERS.contains(&mark)).split(SEPARATOR).collect();
        let reference = references.get(marker).unwrap_or(&nothing);
        if let Some(words) = words_in_sentence(&fields, reference) {
            return format!("{space}{words}");
        }
        let described = by_start.get(&characters).unwrap_or(reference);
        let source = reference["alt"]
            .label()
            .or_else(|| source(described))
            .or_else(|| source(&reference["items"].item(0)));
        let runs_into_word = text[found.get_match().end()..].starts_with(char::is_alphanumeric);
        source.map_or_else(
            || if runs_into_word { space.to_owned() } else { String::new() },
            |source| format!(" {source}"),
        )
    });
    readable.replace(|mark| DELIMITERS.contains(&mark), "")
}

/// Some markers stand for words of the reply itself.
fn words_in_sentence(fields: &[&str], reference: &Json) -> Option<String> {
    match fields {
        [kind, json] if kind.ends_with("entity") => {
            Json::parse(json)?.item(1).label().or_else(|| reference["alt"].label())
        }
        ["url", words, address] if address.starts_with("http") => Some(link(words, address)),
        ["url" | "video" | "link_title", words, ..] => {
            reference["alt"].label().or_else(|| Some((*words).to_owned()))
        }
        _ => None,
    }
}

fn source(described: &Json) -> Option<String> {
    let title = described.first_of(&["title", "name"]).filled();
    let shown = described["url"].filled().map(|address| link(title.unwrap_or("source"), address));
    Some(format!("({})", shown.as_deref().or(title)?))
}
