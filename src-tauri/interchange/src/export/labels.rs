//! The words that the readable exports add to a chat.

use serde::Deserialize;
use throughline_context::{Attachment, AttachmentContent, ReadingReport};
use ts_rs::TS;

/// Plain text. What the English has in braces, such as `{name}`, is filled in.
#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
#[serde(default)]
pub struct ExportLabels {
    /// The tag of the language that these are in, such as `de`.
    pub language: String,
    pub right_to_left: bool,
    pub untitled: String,
    pub all_chats: String,
    pub no_chats: String,
    pub unreadable: String,
    pub instructions: String,
    pub pinned_note: String,
    pub you: String,
    pub assistant: String,
    pub tool_result: String,
    pub reasoning: String,
    /// Only its result says whether it ran.
    pub tool_call: String,
    pub sources: String,
    pub attached: String,
    pub attached_image: String,
    pub attached_by_name: String,
    pub summarized: String,
    pub summarized_elsewhere: String,
    pub set_aside: String,
    pub fresh_start: String,
    pub stopped: String,
    pub cut_off: String,
    pub interrupted: String,
    pub edited: String,
    pub pinned: String,
    pub hidden: String,
    pub read_all: String,
    pub read_with_gaps: String,
}

impl Default for ExportLabels {
    fn default() -> Self {
        Self {
            language: "en".into(),
            right_to_left: false,
            untitled: "Untitled chat".into(),
            all_chats: "All chats".into(),
            no_chats: "No chats".into(),
            unreadable: "This chat could not be read, and is left out.".into(),
            instructions: "Instructions".into(),
            pinned_note: "Pinned note".into(),
            you: "You".into(),
            assistant: "Assistant".into(),
            tool_result: "Tool result".into(),
            reasoning: "Reasoning".into(),
            tool_call: "Asked to use {name}".into(),
            sources: "Sources".into(),
            attached: "Attached: {name}".into(),
            attached_image: "Attached: {name} (image, {width} × {height})".into(),
            attached_by_name: "Attached: {name} (known by name only)".into(),
            summarized: "The messages above were summarized".into(),
            summarized_elsewhere: "The messages above were summarized in another app".into(),
            set_aside: "The messages above were set aside to fit the model".into(),
            fresh_start: "Fresh start".into(),
            stopped: "stopped".into(),
            cut_off: "cut off at the length limit".into(),
            interrupted: "interrupted".into(),
            edited: "edited by you".into(),
            pinned: "pinned".into(),
            hidden: "hidden from the model".into(),
            read_all: "Read {read} of {of} messages".into(),
            read_with_gaps: "Read {read} of {of} messages, but some files or notes were left out".into(),
        }
    }
}

impl ExportLabels {
    pub(super) fn title<'a>(&'a self, title: &'a str) -> &'a str {
        if title.trim().is_empty() { &self.untitled } else { title.trim() }
    }

    pub(super) fn tool(&self, name: &str) -> String {
        self.tool_call.replace("{name}", name)
    }

    pub(super) fn reading(&self, reading: &ReadingReport) -> String {
        let label = if reading.is_whole() { &self.read_all } else { &self.read_with_gaps };
        label.replace("{read}", &reading.read.to_string()).replace("{of}", &reading.of.to_string())
    }

    pub(super) fn attachment(&self, attachment: &Attachment) -> String {
        let label = match attachment.content {
            AttachmentContent::Document { .. } => self.attached.clone(),
            AttachmentContent::Image { width, height } => self
                .attached_image
                .replace("{width}", &width.to_string())
                .replace("{height}", &height.to_string()),
            AttachmentContent::Absent => self.attached_by_name.clone(),
        };
        // Last, so that nothing in the name is filled in.
        label.replace("{name}", &attachment.name)
    }
}
