//! Reads what a connector's makers publish: an address, or JSON for some other app's settings.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;
use url::Url;

use crate::PasteProblem;
use crate::launch::reference;

const MOST_KILOBYTES: u32 = 100;
/// The parser calls itself for each, so this guards the stack. A connector takes three.
const MOST_BRACKETS: usize = 200;
const ADDRESS_KEYS: [&str; 3] = ["url", "serverUrl", "httpUrl"];
const OTHER_KEYS: [&str; 8] =
    ["command", "args", "env", "headers", "type", "transport", "name", "description"];

/// The ways in which makers write "put yours here".
static BLANK: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        r"<[\w][\w .:/-]*>",
        r"\$\{[^{}]+\}",
        r"\{\{[\w .-]+\}\}",
        r"(?:/ABSOLUTE)?/path/to\b[^,;]*",
        r"(?:/Users/|/home/|C:\\Users\\)(?:your[_-]?)?(?:user)?name\b[^,;]*",
        r"\b(?:[a-z]+[_-])*your[_-][\w-]+",
    ];
    Regex::new(&format!("(?i){}", forms.join("|"))).expect("the pattern is sound")
});

/// A connector that has been read, and not yet agreed to. It has a `command` or a `url`.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct ConnectorDraft {
    pub name: String,
    pub command: Option<String>,
    pub args: Vec<String>,
    pub url: Option<String>,
    /// A command's variables, or an address's headers.
    pub values: BTreeMap<String, String>,
    pub blanks: Vec<Blank>,
    /// Keys that mean nothing here, such as another app's list of approved tools.
    pub unused: Vec<String>,
}

/// Something that the person has to fill in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Blank {
    /// As it stands in the draft.
    pub text: String,
    pub is_secret: bool,
    pub is_optional: bool,
}

pub fn read_pasted(text: &str) -> Result<Vec<ConnectorDraft>, PasteProblem> {
    if text.len() > MOST_KILOBYTES as usize * 1000 {
        return Err(PasteProblem::TooLong { most_kilobytes: MOST_KILOBYTES });
    }
    let text =
        text.trim().trim_start_matches("```jsonc").trim_start_matches("```json").trim_matches('`').trim();
    let json = match as_address(text) {
        Some(url) => serde_json::json!({ "url": url }),
        None => parse(text)?,
    };
    let mut drafts = Vec::new();
    collect(None, &json, &mut drafts)?;
    if drafts.is_empty() {
        return Err(PasteProblem::NoConnector);
    }
    Ok(drafts)
}

fn as_address(text: &str) -> Option<String> {
    if text.contains(char::is_whitespace) || !text.starts_with(char::is_alphanumeric) {
        return None;
    }
    if text.contains("://") {
        return Some(text.to_owned());
    }
    // People leave out the scheme.
    let is_own = text.starts_with("localhost") || text.starts_with("127.");
    let address = format!("{}://{text}", if is_own { "http" } else { "https" });
    ((is_own || text.contains('.')) && Url::parse(&address).is_ok()).then_some(address)
}

fn parse(text: &str) -> Result<Value, PasteProblem> {
    if text.matches(['{', '[']).count() > MOST_BRACKETS {
        return Err(PasteProblem::Malformed {
            detail: format!("it has more than {MOST_BRACKETS} nested parts"),
        });
    }
    // Makers often show only the lines to put inside a file's braces.
    let fragment = json5::from_str(&format!("{{{text}\n}}"));
    let parsed = if text.starts_with('"') { fragment } else { fragment.or_else(|_| json5::from_str(text)) };
    parsed.map_err(|error| PasteProblem::Malformed { detail: error.to_string() })
}

/// Each app has its own name for the list, so any object with a command or an address counts.
fn collect(name: Option<&str>, json: &Value, drafts: &mut Vec<ConnectorDraft>) -> Result<(), PasteProblem> {
    let Value::Object(fields) = json else { return Ok(()) };
    let url = ADDRESS_KEYS.iter().find_map(|&key| json[key].as_str());
    if url.is_some() || json["command"].is_string() || json["command"].is_array() {
        drafts.push(draft(name.or(json["name"].as_str()), url, fields)?);
        return Ok(());
    }
    fields.iter().try_for_each(|(name, inner)| collect(Some(name), inner, drafts))
}

fn draft(
    name: Option<&str>,
    url: Option<&str>,
    fields: &Map<String, Value>,
) -> Result<ConnectorDraft, PasteProblem> {
    let mut draft = ConnectorDraft { url: url.map(|url| url.trim().to_owned()), ..ConnectorDraft::default() };
    if url.is_none() {
        let mut words = ["command", "args"].into_iter().filter_map(|key| fields.get(key)).flat_map(words);
        (draft.command, draft.args) = (words.next(), words.collect());
    }
    draft.name = name.map_or_else(|| suggested_name(&draft), str::to_owned);
    if ["type", "transport"].iter().any(|&key| fields.get(key).is_some_and(|kind| kind == "sse")) {
        return Err(PasteProblem::RetiredTransport { name: draft.name });
    }
    let (values, unused) =
        if url.is_some() { ("headers", ["env", "command"]) } else { ("env", ["headers", "url"]) };
    for (name, value) in fields.get(values).and_then(Value::as_object).into_iter().flatten() {
        draft.values.insert(name.clone(), word(value));
    }
    for key in fields.keys().map(String::as_str) {
        if unused.contains(&key) || !(ADDRESS_KEYS.contains(&key) || OTHER_KEYS.contains(&key)) {
            draft.unused.push(key.to_owned());
        }
    }
    find_blanks(&mut draft);
    Ok(draft)
}

fn word(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Array(values) => values.iter().map(word).collect(),
        Value::Null => Vec::new(),
        one => vec![word(one)],
    }
}

/// `mcp.example.com` is called `example`, and `npx -y @maker/files@2` is called `files`.
fn suggested_name(draft: &ConnectorDraft) -> String {
    if let Some(url) = &draft.url {
        let address = Url::parse(url).ok();
        let domain = address.as_ref().and_then(Url::domain);
        return domain.and_then(|domain| domain.rsplit('.').take(2).last()).unwrap_or("connector").to_owned();
    }
    let package = draft.args.iter().find(|argument| !argument.starts_with('-')).or(draft.command.as_ref());
    let last = package.and_then(|package| package.rsplit(['/', '\\']).next()).unwrap_or_default();
    last.split(['@', '.']).next().unwrap_or_default().to_owned()
}

fn find_blanks(draft: &mut ConnectorDraft) {
    let mut blanks: Vec<Blank> = Vec::new();
    let mut add = |text: &str, around: &str, is_optional: bool| {
        let around = around.to_lowercase();
        let is_secret =
            ["key", "token", "secret", "password", "auth"].iter().any(|word| around.contains(word));
        if blanks.iter().all(|blank| blank.text != text) {
            blanks.push(Blank { text: text.to_owned(), is_secret, is_optional });
        }
    };
    // Some makers leave a value empty for the person to fill, and some because it is not needed.
    for (name, value) in &mut draft.values {
        let is_empty = value.is_empty();
        if is_empty {
            *value = format!("<{name}>");
        }
        for found in BLANK.find_iter(value) {
            add(found.as_str(), &format!("{name} {value}"), is_empty);
        }
    }
    let mut before = "";
    for word in draft.command.iter().chain(&draft.args).chain(&draft.url) {
        for found in BLANK.find_iter(word) {
            if !draft.values.keys().any(|name| reference(name) == found.as_str()) {
                let lead = word[..found.start()].rsplit(['?', '&', '/']).next().unwrap_or_default();
                add(found.as_str(), &format!("{before} {lead} {}", found.as_str()), false);
            }
        }
        before = if word.starts_with('-') { word } else { "" };
    }
    draft.blanks = blanks;
}
