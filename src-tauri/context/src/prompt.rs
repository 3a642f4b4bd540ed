//! A request in no provider's dialect.

use serde::{Deserialize, Serialize};

use crate::{Role, Tally, Thinking, ToolAnswer, ToolCall, Writing, count_tokens};

/// Always in the shape that every provider takes: the person speaks first, no two neighbours
/// are both the person's or both the model's, nothing is empty, and each tool call is followed
/// at once by its result.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Prompt {
    /// Empty for none.
    pub system: String,
    pub messages: Vec<PromptMessage>,
    pub tools: Vec<ToolSpec>,
    pub max_output_tokens: u32,
    /// How many leading messages the next request will repeat: a cache marker goes after them.
    pub stable_messages: usize,
    /// Requests with the same key start alike. Empty for one that stands alone.
    pub cache_key: String,
    /// The person takes longer between messages than a cache usually lasts.
    pub has_pauses: bool,
    pub thinking: Thinking,
    pub writing: Writing,
    /// Our estimate of its size. Zero where none was made.
    pub tokens: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct PromptMessage {
    pub role: Role,
    pub text: String,
    pub images: Vec<Image>,
    pub tool_calls: Vec<ToolCall>,
    pub answers: Option<ToolAnswer>,
    /// Present on the tool-calling replies of the turn in progress, and on all where the provider demands it.
    pub reasoning: String,
    /// The reply's `ReplyEvent::ProviderData`, present only where nothing before it has changed.
    pub provider_data: Option<serde_json::Value>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Image {
    /// For saying that it could not be read.
    pub name: String,
    pub blob: String,
    /// Where the blob is a PDF: the pages to show, each of which becomes a picture.
    pub pages: Vec<u32>,
    pub media_type: String,
    /// Empty until the request is about to be sent.
    pub bytes: Vec<u8>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ToolSpec {
    pub name: String,
    pub description: String,
    /// A JSON Schema object.
    pub parameters: serde_json::Value,
}

impl ToolSpec {
    pub fn tally(&self) -> Tally {
        // Providers wrap each schema in a few keys of their own.
        const WRAPPING: u32 = 16;
        let text = format!("{} {} {}", self.name, self.description, self.parameters);
        Tally { tools: count_tokens(&text) + WRAPPING, ..Tally::default() }
    }
}

impl Prompt {
    /// One message from the person, with no tools.
    pub fn single(system: String, text: String, max_output_tokens: u32) -> Self {
        let messages = vec![PromptMessage { text, ..PromptMessage::default() }];
        Self { system, messages, max_output_tokens, ..Self::default() }
    }

    pub fn has_images(&self) -> bool {
        self.messages.iter().any(|message| !message.images.is_empty())
    }
}
