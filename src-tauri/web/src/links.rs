//! Web addresses as people and models write them.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use url::Url;

use crate::WebError;

/// Servers commonly refuse longer ones.
const ADDRESS_CHARACTERS: usize = 8192;
/// A name with one of these endings is a site even with no `https://` or `www.`.
const SURE_ENDINGS: &str = "com org net edu gov de fr uk eu br ru cn jp";
/// These also end names of files or of things in code, so they need a path after them.
const ENDINGS_BEFORE_A_PATH: &str = "io dev app ai co info me tv int news blog wiki xyz be ly gl gg fm to us ca au nz \
                                     in it es pt nl ch at se no dk fi ee cz ua tr gr ie il kr tw hk sg mx ar cl sa ae eg za";

/// The start of a link, up to its path. Chinese and Japanese put no space after one, so their letters end a name.
static SITE: LazyLock<Regex> = LazyLock::new(|| {
    let unspaced = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}ー";
    let label = format!(r"[[\w\-]--[{unspaced}]]+");
    let host = format!(r"\[[0-9a-fA-F:.]+\]|(?:[{unspaced}]+\.)*{label}(?:\.{label})*");
    let full = format!(r"(?i-u:https?)://(?:[[:word:]:%.~!$&*+=-]+@)?(?:{host})");
    Regex::new(&format!(r"(?:{full}|[a-zA-Z0-9][a-zA-Z0-9-]*(?:\.[a-zA-Z0-9-]+)+)(?::[0-9]+)?")).unwrap()
});

/// Equal to the link that `links_in` finds for the same spelling. Without a scheme it means `https`.
pub fn address(written: &str) -> Result<Url, WebError> {
    let written = written.trim().trim_start_matches('<').trim_end_matches('>');
    if written.starts_with(['/', '\\', '.']) {
        return Err(WebError::NotAnAddress);
    }
    // In `example.org:8080`, the colon ends no scheme.
    let has_scheme = written.split_once(':').is_some_and(|(before, after)| {
        !before.contains(['/', '?', '#', '[']) && !after.starts_with(|it: char| it.is_ascii_digit())
    });
    let parsed = if has_scheme { Url::parse(written) } else { Url::parse(&format!("https://{written}")) };
    checked(parsed.map_err(|_| WebError::NotAnAddress)?)
}

/// `url` without its fragment, if it is of a kind that may be opened.
pub fn checked(mut url: Url) -> Result<Url, WebError> {
    if !matches!(url.scheme(), "http" | "https") {
        return Err(WebError::NotAnAddress);
    }
    if !url.username().is_empty() || url.password().is_some() {
        return Err(WebError::HoldsCredentials);
    }
    url.set_fragment(None);
    if url.as_str().len() > ADDRESS_CHARACTERS {
        return Err(WebError::AddressTooLong { most: ADDRESS_CHARACTERS });
    }
    Ok(url)
}

/// The links that `address` accepts, in order and once each.
pub fn links_in(text: &str) -> Vec<Url> {
    let (mut links, mut seen) = (Vec::new(), HashSet::new());
    let mut position = 0;
    while let Some(found) = SITE.find_at(text, position) {
        let site = found.as_str().trim_end_matches(['_', '-', '.']);
        let (before, after) = (&text[..found.start()], &text[found.start() + site.len()..]);
        position = found.end();
        if !site.contains("://") {
            // In `end.https://…` the scheme was taken for the end of a name.
            let last_word = site.rsplit(['.', '-']).next().unwrap_or(site);
            if after.starts_with("://") {
                position -= last_word.len();
                continue;
            }
            if !is_bare_site(before, site, after) {
                continue;
            }
        }
        let end = found.start() + site.len() + path_length(after, before.chars().next_back());
        position = position.max(end);
        if let Ok(link) = address(&text[found.start()..end])
            && seen.insert(link.clone())
        {
            links.push(link);
        }
    }
    links
}

/// Whether a dotted name is a site, and not a file, a name in code or a part of an email address.
fn is_bare_site(before: &str, site: &str, after: &str) -> bool {
    let continues = |letter: char| letter.is_alphanumeric() && !is_unspaced(letter);
    if before.ends_with(continues) || before.ends_with(['@', '/', '\\', '.', '-', '_', '$']) {
        return false;
    }
    if after.starts_with(continues) || after.starts_with(['@', '(', '_']) {
        return false;
    }
    let name = site.split(':').next().unwrap_or(site);
    let Some((start, ending)) = name.rsplit_once('.') else { return false };
    let is_in = |endings: &str| endings.split(' ').any(|it| it == ending);
    let has_www = start.get(..4).is_some_and(|it| it.eq_ignore_ascii_case("www."));
    has_www || is_in(SURE_ENDINGS) || (after.starts_with('/') && is_in(ENDINGS_BEFORE_A_PATH))
}

/// The bytes of `text` that are a link's path, without the punctuation of the sentence around it.
/// `opener` is the character before the link.
fn path_length(text: &str, opener: Option<char>) -> usize {
    if !text.starts_with(['/', '?', '#']) {
        return 0;
    }
    let (mut length, mut open_brackets, mut previous) = (0, 0, '/');
    for (index, letter) in text.char_indices() {
        let is_enclosed = matches!((opener, letter), (Some('<'), '>') | (Some('"'), '"') | (Some('`'), '`'))
            || (open_brackets == 0 && (opener, letter) == (Some('('), ')'));
        if is_enclosed {
            return index;
        }
        match letter {
            '(' | '[' | '{' => open_brackets += 1,
            ')' | ']' | '}' if open_brackets == 0 => break,
            ')' | ']' | '}' => open_brackets -= 1,
            '\'' if opener == Some('\'') => break,
            ',' | ';' if text[index + 1..].starts_with("http") => break,
            _ if ends_a_link(letter) || (is_unspaced(letter) && previous.is_ascii_alphanumeric()) => break,
            _ => {}
        }
        if !"?!.,:;*'([{".contains(letter) && (letter != '_' || opener != Some('_')) {
            length = index + letter.len_utf8();
        }
        previous = letter;
    }
    length
}

fn ends_a_link(letter: char) -> bool {
    let is_wide_punctuation =
        matches!(letter, '\u{3000}'..='\u{303f}' | '\u{ff00}'..='\u{ff65}') && !letter.is_alphanumeric();
    let is_invisible = letter.is_control()
        || matches!(letter, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    letter.is_whitespace() || is_invisible || is_wide_punctuation || "<>\"`|\\“”„‘’«»…—،؛؟".contains(letter)
}

/// Of a script that runs on after a link with no space.
fn is_unspaced(letter: char) -> bool {
    matches!(letter, '\u{0e00}'..='\u{0e7f}' | '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
}
