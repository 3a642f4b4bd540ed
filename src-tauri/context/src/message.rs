//! What the log holds.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{EntryId, Layout, LeftOut, Link, ReadingReport, Step, Timestamp, count_tokens};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    #[default]
    User,
    Assistant,
    /// The result of one tool call.
    Tool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ToolCall {
    pub id: String,
    pub name: String,
    /// As the model wrote them, so not always valid JSON.
    pub arguments: String,
}

/// The call that a tool result answers.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ToolAnswer {
    pub call_id: String,
    pub name: String,
}

/// What a provider wants back unchanged, such as reasoning signatures.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ProviderData {
    /// Fingerprint of the model and of all that preceded the reply, or the model's name where the data outlives
    /// a change to that. It is void under any other.
    pub bound_to: String,
    pub data: serde_json::Value,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Attachment {
    pub name: String,
    pub media_type: String,
    /// SHA-256 of the file, in hex. An export may name a file that it does not hold.
    pub blob: Option<String>,
    pub content: AttachmentContent,
    /// None for a picture, and for text that an earlier release or another app took from the file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub layout: Option<Layout>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<LeftOut>,
    /// Where on the web it was read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum AttachmentContent {
    Document {
        text: String,
        /// The byte of `text` at which each page starts. Empty where the file has no pages.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pages: Vec<u32>,
    },
    Image {
        width: u32,
        height: u32,
    },
    /// Known by name only.
    Absent,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Message {
    pub role: Role,
    pub text: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub reasoning: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tool_calls: Vec<ToolCall>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answers: Option<ToolAnswer>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attachments: Vec<Attachment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provider_data: Option<ProviderData>,
    /// The title of the chat that this one carries on. It is for the screen alone: it may quote a hidden message.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub continued_from: Option<String>,
    /// A reply whose text the person has changed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub edited: bool,
    /// On a reply for which the whole chat was read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reading: Option<ReadingReport>,
    /// On a result, unless an earlier release or another app made it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<Box<Step>>,
    /// On a reply: the pages that its turn read, and then those that its searches found.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<Link>,
}

impl Message {
    pub fn user(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn assistant(text: impl Into<String>) -> Self {
        Self { role: Role::Assistant, text: text.into(), ..Self::default() }
    }

    /// The line with which a chat that carries on another begins.
    pub fn continuing(title: impl Into<String>) -> Self {
        Self { continued_from: Some(title.into()), ..Self::assistant("Continued from another chat.") }
    }

    pub fn tool_result(call: &ToolCall, text: impl Into<String>) -> Self {
        let answers = ToolAnswer { call_id: call.id.clone(), name: call.name.clone() };
        Self { role: Role::Tool, text: text.into(), answers: Some(answers), ..Self::default() }
    }

    /// Whether a person would count it as a message. Tool traffic is not one.
    pub fn is_spoken(&self) -> bool {
        match self.role {
            Role::User => true,
            Role::Assistant => self.tool_calls.is_empty() || !self.text.trim().is_empty(),
            Role::Tool => false,
        }
    }

    /// Whether it ends a turn.
    pub fn is_final_reply(&self) -> bool {
        self.role == Role::Assistant && self.tool_calls.is_empty()
    }

    /// The texts that a request carries for it: its own, its documents' and its calls'.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let kept = usize::from(self.kept_document().is_some());
        let documents = self.attachments[kept..].iter().filter_map(Attachment::text);
        let calls = self.tool_calls.iter().flat_map(|call| [&call.name, &call.arguments]);
        std::iter::once(self.text.as_str()).chain(documents).chain(calls.map(String::as_str))
    }

    /// The size of all its text, a kept document included.
    pub fn bytes(&self) -> usize {
        self.texts().chain(self.kept_document().and_then(Attachment::text)).map(str::len).sum()
    }

    /// The file that a passage's `source` names. Source 0 is the message's own text.
    pub fn attachment(&self, source: u32) -> Option<&Attachment> {
        self.attachments.get(source.checked_sub(1)? as usize)
    }

    pub fn count_tokens(&self) -> u32 {
        self.texts().map(count_tokens).sum()
    }
}

impl Attachment {
    pub fn new(name: &str, media_type: &str, blob: Option<String>, content: AttachmentContent) -> Self {
        let (name, media_type) = (name.into(), media_type.into());
        Self { name, media_type, blob, content, layout: None, left_out: Vec::new(), url: None }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.content {
            AttachmentContent::Document { text, .. } => Some(text),
            AttachmentContent::Image { .. } | AttachmentContent::Absent => None,
        }
    }
}

/// How a reply ended.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    #[default]
    Complete,
    /// The person pressed Stop.
    Stopped,
    /// It reached the output limit.
    CutOff,
    /// The stream broke, or the app ended.
    Interrupted,
}

/// A message in its place on a branch.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    pub id: EntryId,
    /// The number of entries above it.
    pub position: u32,
    pub message: Message,
    /// `message.count_tokens()`, counted once when it was stored.
    pub tokens: u32,
    pub created_at: Option<Timestamp>,
    pub model: Option<String>,
    pub ending: Ending,
    pub excluded: bool,
}
