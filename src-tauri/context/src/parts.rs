//! A request as a person reads it. The parts are cut from the prompt itself, so they cannot differ from it.

use serde::Serialize;
use ts_rs::TS;

use crate::render::paragraphs;
use crate::{Assembled, Role, ToolCall};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RequestPartKind {
    Instructions,
    Pins,
    Tools,
    Facts,
    Earlier,
    Summary,
    Recalled,
    Message,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct RequestPart {
    pub kind: RequestPartKind,
    /// Null for what is no message.
    pub role: Option<Role>,
    pub text: String,
    pub tool_calls: Vec<ToolCall>,
}

/// Where text of one kind begins among a prompt's messages.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Seam {
    pub kind: RequestPartKind,
    pub message: usize,
    pub byte: usize,
}

impl Assembled {
    /// In the order in which the model reads them.
    pub fn parts(&self, instructions: &str) -> Vec<RequestPart> {
        let prompt = &self.prompt;
        let mut parts = Vec::new();
        let mut add = |kind, role, text: &str, tool_calls: &[ToolCall]| {
            let text = text.trim_matches('\n');
            if !text.is_empty() || !tool_calls.is_empty() {
                parts.push(RequestPart {
                    kind,
                    role,
                    text: text.to_owned(),
                    tool_calls: tool_calls.to_vec(),
                });
            }
        };
        let (instructions, pins) = prompt.system.split_at(if prompt.system.starts_with(instructions) {
            instructions.len()
        } else {
            0
        });
        add(RequestPartKind::Instructions, None, instructions, &[]);
        add(RequestPartKind::Pins, None, pins, &[]);
        let tools =
            paragraphs(prompt.tools.iter().map(|tool| format!("{}: {}", tool.name, tool.description)));
        add(RequestPartKind::Tools, None, &tools, &[]);

        let mut seams = self.seams.iter().peekable();
        let mut kind = RequestPartKind::Message;
        for (index, message) in prompt.messages.iter().enumerate() {
            let mut start = 0;
            while let Some(seam) = seams.next_if(|seam| seam.message == index) {
                add(kind, Some(message.role), &message.text[start..seam.byte], &[]);
                (kind, start) = (seam.kind, seam.byte);
            }
            add(kind, Some(message.role), &message.text[start..], &message.tool_calls);
        }
        parts
    }
}
