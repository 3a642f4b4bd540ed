//! A search service's answer, as results or as the reason why there are none.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use throughline_models::SearchService;
use throughline_providers::Key;
use ts_rs::TS;
use url::Url;

use crate::WebError;
use crate::links::checked;

pub const RESULTS: usize = 8;
const TITLE_CHARACTERS: usize = 200;
/// Eight of these fit beside a chat in a small window. Ollama sends whole pages.
const SNIPPET_CHARACTERS: usize = 500;
const DETAIL_CHARACTERS: usize = 300;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Found {
    pub title: String,
    pub url: String,
    pub snippet: String,
}

pub fn results(service: SearchService, answer: &Value) -> Result<Vec<Found>, WebError> {
    let (list, snippet) = match service {
        // Brave leaves the list out when it is empty.
        SearchService::Brave if answer["type"] == "search" && answer["web"].is_null() => {
            return Ok(Vec::new());
        }
        SearchService::Brave => (answer["web"].get("results"), "description"),
        SearchService::Tavily | SearchService::Ollama | SearchService::Searxng => {
            (answer.get("results"), "content")
        }
    };
    let list = match list {
        Some(Value::Array(list)) => list.as_slice(),
        Some(Value::Null) => &[],
        _ => return Err(WebError::NotResults { service }),
    };
    if list.is_empty() && answer["unresponsive_engines"].get(0).is_some() {
        return Err(WebError::EnginesDown);
    }
    let mut found: Vec<Found> = Vec::new();
    for result in list {
        let text = |field: &str| result[field].as_str().unwrap_or_default();
        let Some(url) = Url::parse(text("url")).ok().and_then(|url| checked(url).ok()) else { continue };
        if found.iter().any(|earlier| earlier.url == url.as_str()) {
            continue;
        }
        let mut title = plain(text("title"), TITLE_CHARACTERS);
        if title.is_empty() {
            title = url.host_str().unwrap_or_default().to_owned();
        }
        found.push(Found { title, url: url.into(), snippet: plain(text(snippet), SNIPPET_CHARACTERS) });
        if found.len() == RESULTS {
            break;
        }
    }
    Ok(found)
}

pub fn refusal(service: SearchService, status: u16, answer: &Value, key: Option<&Key>) -> WebError {
    let code = answer["error"]["code"].as_str();
    let is_keyless = service == SearchService::Tavily && key.is_none();
    match status {
        403 if service == SearchService::Searxng => WebError::JsonSwitchedOff,
        _ if is_keyless && status < 500 && (status == 429 || code.is_some()) => {
            WebError::KeylessLimit { service }
        }
        // Tavily has the last two for a plan that is used up.
        402 | 429 | 432 | 433 => WebError::RateLimit { service },
        401 | 403 if key.is_some() => WebError::KeyRefused { service },
        401 if is_keyless => WebError::KeyNeeded { service },
        _ if code == Some("SUBSCRIPTION_TOKEN_INVALID") => WebError::KeyRefused { service },
        _ => {
            let places = ["/detail/error", "/error/detail", "/error/message", "/error", "/detail"];
            let mut detail = places
                .iter()
                .find_map(|place| answer.pointer(place)?.as_str())
                .unwrap_or_default()
                .to_owned();
            if let Some(key) = key {
                detail = detail.replace(key.reveal(), "…");
            }
            WebError::SearchFailed { service, status, detail: plain(&detail, DETAIL_CHARACTERS) }
        }
    }
}

/// On one line, and without markup. Only real tags go, so `Vec<String>` stays.
fn plain(text: &str, characters: usize) -> String {
    static INLINE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"</?(?:a|b|code|em|font|i|mark|small|span|strong|u)(?:\s[^<>]*=[^<>]*)?>").unwrap()
    });
    static BLOCK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"</?(?:br|div|h[1-6]|img|li|ol|p|table|td|th|tr|ul)(?:\s[^<>]*=[^<>]*)?\s?/?>").unwrap()
    });
    let text = INLINE.replace_all(text, "");
    let text = BLOCK.replace_all(&text, " ");
    let text = html_escape::decode_html_entities(&text);
    let words = text.split(|it: char| it.is_whitespace() || it.is_control()).filter(|word| !word.is_empty());
    let line = words.take(characters).collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", line[..end].trim_end()),
        None => line,
    }
}
