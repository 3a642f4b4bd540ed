//! A request with its protocol's dialect taken off.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::tokens::{count_tokens, scaled};

const MESSAGE_FRAMING: u32 = 4;
const REQUEST_FRAMING: u32 = 3;
const IMAGE_TOKENS: u32 = 255;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    #[default]
    Turn,
    Summary,
    /// A pass that reads for a question.
    Notes,
    Title,
    /// The reply that connecting asks for.
    Trial,
    Count,
    /// Anything that asks about models.
    Listing,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    #[default]
    User,
    Assistant,
    Tool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ToolCall {
    /// In a script, leave it empty to have one made.
    pub id: String,
    pub name: String,
    pub arguments: Value,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Message {
    pub role: Role,
    /// Without the marks that give the date, so that a test can compare it on any day.
    pub text: String,
    #[serde(skip)]
    pub as_sent: String,
    pub images: u32,
    pub tool_calls: Vec<ToolCall>,
    /// The id of the call that a tool result answers; the tool's name where the protocol sent no id.
    pub answers: Option<String>,
    pub reasoning: String,
    pub signature: Option<String>,
    pub cache_marker: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Prompt {
    pub system: String,
    pub messages: Vec<Message>,
    /// The names of the tools on offer.
    pub tools: Vec<String>,
    pub max_output_tokens: Option<u32>,
    #[serde(skip)]
    pub(crate) tool_schemas: String,
}

impl Message {
    pub(crate) fn new(role: Role) -> Self {
        Self { role, ..Self::default() }
    }

    pub(crate) fn tool_result(answers: &str, text: String) -> Self {
        Self { text, answers: Some(answers.into()), ..Self::new(Role::Tool) }
    }

    pub(crate) fn push_text(&mut self, text: &str) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.text.push_str(text);
    }

    pub(crate) fn take_out_dates(&mut self) {
        self.as_sent = std::mem::take(&mut self.text);
        let is_mark = |paragraph: &&str| {
            self.role != Role::Assistant && paragraph.starts_with("[It is now ") && paragraph.ends_with(']')
        };
        self.text = self
            .as_sent
            .split("\n\n")
            .filter(|paragraph| !is_mark(paragraph))
            .collect::<Vec<_>>()
            .join("\n\n");
    }

    fn tokens(&self) -> u32 {
        let call = |call: &ToolCall| count_tokens(&format!("{} {}", call.name, call.arguments));
        let calls: u32 = self.tool_calls.iter().map(call).sum();
        MESSAGE_FRAMING + count_tokens(&self.as_sent) + count_tokens(&self.reasoning) + calls
    }
}

impl Prompt {
    /// The system prompt and every message, a line apart.
    pub fn text(&self) -> String {
        let texts = self.messages.iter().map(|message| message.text.as_str());
        std::iter::once(self.system.as_str()).chain(texts).collect::<Vec<_>>().join("\n")
    }

    pub fn last_text(&self) -> &str {
        self.messages.last().map_or("", |message| &message.text)
    }

    /// What the last user message that has `<tag>…</tag>` holds between them.
    pub fn tagged(&self, tag: &str) -> Option<&str> {
        let from_person = self.messages.iter().rev().filter(|message| message.role == Role::User);
        from_person.into_iter().find_map(|message| {
            let (_, rest) = message.text.split_once(&format!("<{tag}>"))?;
            Some(rest.rsplit_once(&format!("</{tag}>"))?.0)
        })
    }

    pub fn purpose(&self) -> Purpose {
        // A server with no system role gets the instructions in the first message.
        let opening = self
            .messages
            .first()
            .filter(|_| self.system.is_empty())
            .map_or(&self.system, |first| &first.text);
        if opening.starts_with("This is a test of the connection") {
            Purpose::Trial
        } else if opening.starts_with("You keep the running summary") {
            Purpose::Summary
        } else if opening.starts_with("You take notes") {
            Purpose::Notes
        } else if opening.starts_with("You name conversations") {
            Purpose::Title
        } else {
            Purpose::Turn
        }
    }

    /// The tokens before the first message, then those of each message.
    pub(crate) fn token_parts(&self, scale: f64) -> Vec<u32> {
        let system = if self.system.is_empty() { 0 } else { MESSAGE_FRAMING + count_tokens(&self.system) };
        let overhead = scaled(REQUEST_FRAMING + system + count_tokens(&self.tool_schemas), scale);
        let message = |message: &Message| scaled(message.tokens(), scale) + message.images * IMAGE_TOKENS;
        std::iter::once(overhead).chain(self.messages.iter().map(message)).collect()
    }

    /// At each index, a hash of all that comes before that message. The last is of the whole prompt.
    pub(crate) fn prefixes(&self, model: &str) -> Vec<u64> {
        let mut hasher = DefaultHasher::new();
        (model, &self.system, &self.tool_schemas).hash(&mut hasher);
        let mut prefixes = vec![hasher.finish()];
        for message in &self.messages {
            (message.role, &message.as_sent, message.images, &message.answers).hash(&mut hasher);
            for call in &message.tool_calls {
                (&call.name, call.arguments.to_string()).hash(&mut hasher);
            }
            prefixes.push(hasher.finish());
        }
        prefixes
    }
}

/// Valid only after the same prefix. Sixteen hex digits are also valid base64.
pub(crate) fn sign(prefix: u64, reasoning: &str) -> String {
    let mut hasher = DefaultHasher::new();
    (prefix, reasoning).hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
