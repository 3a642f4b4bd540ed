//! The provider's own words, gathered from a body of any shape.

use serde_json::Value;

use crate::Key;

/// Fields that say what went wrong. Others may quote the chat, which must not decide the class.
const PROSE: [&str; 7] = ["error", "errors", "message", "msg", "status_msg", "detail", "raw"];
const LABELS: [&str; 11] = [
    "code",
    "type",
    "status",
    "reason",
    "error_type",
    "n_ctx",
    "quotaId",
    "retryDelay",
    "finish_reason",
    "param",
    "loc",
];
const WRAPPERS: [&str; 9] = [
    "response",
    "choices",
    "x_groq",
    "base_resp",
    "metadata",
    "details",
    "violations",
    "innererror",
    "cause",
];
const MAX_DEPTH: usize = 16;
const MAX_SENTENCE_CHARS: usize = 2000;
const MAX_FIELDS: usize = 32;

#[derive(Default)]
pub(super) struct Words {
    sentences: Vec<String>,
    /// As `name=value`.
    labels: Vec<String>,
    /// An HTTP status given in the body.
    pub status: Option<u16>,
}

impl Words {
    pub fn of(body: &str, key: Option<&Key>) -> Self {
        let mut words = Self::default();
        words.gather("message", &body.into(), key, 0);
        words
    }

    fn gather(&mut self, name: &str, value: &Value, key: Option<&Key>, depth: usize) {
        if depth > MAX_DEPTH || self.sentences.len() + self.labels.len() >= MAX_FIELDS {
            return;
        }
        match value {
            Value::Array(values) => values.iter().for_each(|value| self.gather(name, value, key, depth + 1)),
            Value::Object(fields) if PROSE.contains(&name) || WRAPPERS.contains(&name) => {
                fields.iter().for_each(|(name, value)| self.gather(name, value, key, depth + 1));
            }
            Value::String(text) if PROSE.contains(&name) => match serde_json::from_str(text) {
                // Ollama and OpenRouter pass on another server's JSON as a string.
                Ok(nested @ (Value::Object(_) | Value::Array(_))) => {
                    self.gather(name, &nested, key, depth + 1)
                }
                _ => {
                    let sentence = scrubbed(text, key);
                    if !sentence.is_empty() && !self.sentences.contains(&sentence) {
                        self.sentences.push(sentence);
                    }
                }
            },
            Value::String(_) | Value::Number(_) if LABELS.contains(&name) => {
                let label = value.as_str().map_or_else(|| value.to_string(), |text| scrubbed(text, key));
                if matches!(name, "code" | "status") {
                    self.status =
                        self.status.or(label.parse().ok().filter(|status| (400..600).contains(status)));
                }
                self.labels.push(format!("{name}={label}"));
            }
            _ => {}
        }
    }

    /// All of it in lower case, without the quotation marks in which providers differ.
    pub fn for_matching(&self) -> String {
        let lines: Vec<&str> = self.sentences.iter().chain(&self.labels).map(String::as_str).collect();
        lines.join("\n").to_lowercase().replace(['`', '\'', '"', '\\', '’'], "")
    }

    pub fn detail(&self) -> String {
        if self.sentences.is_empty() { self.labels.join(" ") } else { self.sentences.join(" ") }
    }
}

fn scrubbed(text: &str, key: Option<&Key>) -> String {
    // A placeholder such as `x` or `none` is no secret, and removing it would garble the words.
    const SHORTEST_SECRET: usize = 6;
    let secret = key.map(Key::reveal).filter(|key| key.len() >= SHORTEST_SECRET);
    let text = secret.map_or_else(|| text.to_owned(), |key| text.replace(key, "[key]"));
    text.trim().chars().take(MAX_SENTENCE_CHARS).collect()
}
