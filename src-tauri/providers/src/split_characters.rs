//! Some servers end an event in the middle of a character, which no JSON parser takes.

use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};

const HIGH: &str = r"\\u[dD][89abAB][0-9a-fA-F]{2}";
const LOW: &str = r"\\u[dD][c-fC-F][0-9a-fA-F]{2}";

static START_AT_AN_END: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(r#"\\\\|({HIGH}|[\xC2-\xDF]|[\xE0-\xEF][\x80-\xBF]?|[\xF0-\xF4][\x80-\xBF]{{0,2}})""#))
});
static REST_AT_A_START: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r#""({LOW}|[\x80-\xBF])"#)));
static ESCAPE: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"(\\\\|{HIGH}{LOW})|{HIGH}|{LOW}")));

fn pattern(source: &str) -> Regex {
    Regex::new(&format!("(?-u){source}")).expect("a valid pattern")
}

/// Holds the start of a character, as half of a surrogate pair or as bytes of UTF-8, until its rest comes.
#[derive(Default)]
pub(crate) struct SplitCharacters(Vec<u8>);

impl SplitCharacters {
    /// A piece that belongs to nothing becomes U+FFFD.
    pub fn mended(&mut self, json: &[u8]) -> String {
        let mut json = json.to_vec();
        if let Some(rest) = REST_AT_A_START.find(&json).map(|found| found.start() + 1) {
            json.splice(rest..rest, std::mem::take(&mut self.0));
        }
        let start = START_AT_AN_END.captures_iter(&json).find_map(|found| Some(found.get(1)?.range()));
        if let Some(start) = start {
            self.0 = json.drain(start).collect();
        }
        let whole_or_replaced =
            |found: &Captures| found.get(1).map_or(&br"\ufffd"[..], |whole| whole.as_bytes()).to_vec();
        String::from_utf8_lossy(&ESCAPE.replace_all(&json, whole_or_replaced)).into_owned()
    }
}
