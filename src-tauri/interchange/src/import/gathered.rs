//! One message of a source, gathered from the typed parts in which nearly every format writes it.

use std::collections::HashSet;

use base64::Engine;
use base64::engine::DecodePaddingMode;
use base64::engine::general_purpose::{GeneralPurpose, GeneralPurposeConfig};
use throughline_context::{Attachment, AttachmentContent, Blob, Ending, LeftOut, Message, Role, ToolCall};

use crate::attachment::read_exported_file;
use crate::fence::fenced;
use crate::json::Json;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

#[derive(Default)]
pub struct Gathered {
    /// A call's id is empty where the source gives none.
    pub message: Message,
    /// Answers to its own calls or to earlier ones.
    pub results: Vec<ToolResult>,
    pub blobs: Vec<Blob>,
    pub model: Option<String>,
    pub ending: Ending,
    /// The calls, by index, whose work the text shows. They count towards ids, and give no entries.
    pub written_out: HashSet<usize>,
    /// It belongs among the record's `Corrections`.
    pub is_corrected: bool,
}

pub struct ToolResult {
    /// Empty where the source gives none, as is `name`.
    pub call_id: String,
    pub name: String,
    pub text: String,
}

impl Gathered {
    pub fn new(role: Role) -> Self {
        Self { message: Message { role, ..Message::default() }, ..Self::default() }
    }

    /// A turn of the person or of the assistant. `None` for any other role.
    pub fn spoken_by(role: &Json) -> Option<Self> {
        match role.text().trim().to_ascii_lowercase().as_str() {
            "user" | "human" => Some(Self::new(Role::User)),
            "assistant" | "ai" | "model" | "bot" => Some(Self::new(Role::Assistant)),
            _ => None,
        }
    }

    pub fn is_reply(&self) -> bool {
        self.message.role == Role::Assistant
    }

    pub fn say(&mut self, text: &str) {
        append(&mut self.message.text, "\n", text);
    }

    pub fn think(&mut self, text: &str) {
        if self.is_reply() {
            append(&mut self.message.reasoning, "\n\n", text.trim());
        }
    }

    /// An artifact or a canvas, written out under its title. Prose has no `language`.
    pub fn show(&mut self, title: &str, language: Option<&str>, content: &str) {
        self.say(&titled(title, language, content));
    }

    pub fn call(&mut self, id: &Json, name: &str, arguments: &Json) {
        let arguments = match arguments.as_str() {
            Some(written) => written.to_owned(),
            None if arguments.is_null() => "{}".to_owned(),
            None => arguments.compact(),
        };
        self.add_call(id.label().unwrap_or_default(), name, arguments);
    }

    pub fn add_call(&mut self, id: String, name: &str, arguments: String) {
        if self.is_reply() {
            let name = if name.trim().is_empty() { "tool" } else { name };
            self.message.tool_calls.push(ToolCall { id, name: name.to_owned(), arguments });
        }
    }

    pub fn result(&mut self, call_id: &Json, name: &str, output: &Json) {
        let call_id = call_id.label().unwrap_or_default();
        self.results.push(ToolResult { call_id, name: name.to_owned(), text: output_text(output) });
    }

    /// A file that cannot be read is kept by name.
    pub fn attach(&mut self, name: &str, bytes: Option<Vec<u8>>) {
        match bytes.map(|bytes| read_exported_file(name, bytes)) {
            Some(Ok((attachment, blob))) => {
                self.message.attachments.push(attachment);
                self.blobs.push(blob);
            }
            Some(Err(_)) => {
                self.message
                    .attachments
                    .push(Attachment { left_out: vec![LeftOut::WholeFile], ..named_file(name, None) });
            }
            None => self.message.attachments.push(named_file(name, None)),
        }
    }

    /// A document whose text the source has already taken out.
    pub fn attach_text(&mut self, name: &str, text: &str) {
        self.message.attachments.push(named_file(name, Some(text)));
    }

    /// A `data:` address is decoded. Any other is never followed, and gives only a name.
    pub fn attach_address(&mut self, name: Option<&str>, address: &str) {
        if let Some(data) = address.strip_prefix("data:") {
            let bytes = data.split_once(";base64,").map(|(_, base64)| decoded(base64));
            return self.attach(name.unwrap_or("image"), bytes);
        }
        let path = address.split(['?', '#']).next().unwrap_or_default();
        let file_name = path.rsplit(['/', '\\']).find(|part| !part.is_empty());
        self.attach(name.or(file_name).unwrap_or("image"), None);
    }

    /// A string, one part, or a list of parts. Parts of unknown types are passed over.
    pub fn read(&mut self, content: &Json) {
        if let Some(text) = content.as_str() {
            self.say(text);
        } else if let Some(number) = content.as_number() {
            self.say(&number.to_string());
        } else if content.is_object() {
            self.read_part(content);
        } else {
            content.items().for_each(|part| self.read(&part));
        }
    }

    fn read_part(&mut self, part: &Json) {
        let id = part.first_of(&["tool_use_id", "tool_call_id", "toolCallId", "call_id", "callId", "id"]);
        let name = part.first_of(&["name", "tool_name", "toolName"]).text();
        match part["type"].text() {
            "" | "text" | "Text" | "input_text" | "output_text" | "voice_note" | "refusal" => {
                self.say(part_text(part, &["text", "refusal"]));
            }
            "thinking" | "reasoning" => self.think(part_text(part, &["thinking", "reasoning", "text"])),
            "tool_use" | "tool_call" | "toolCall" | "toolCallRequest" => {
                self.call(id, name, part.first_of(&["input", "arguments", "parameters"]));
                if !part["output"].is_null() {
                    self.result(id, name, &part["output"]);
                }
            }
            "tool_result" | "toolCallResult" => self.result(id, name, &part["content"]),
            "image" | "image_url" | "input_image" | "local_image" | "file" | "input_file" | "document" => {
                self.read_file_part(part);
            }
            _ => {}
        }
    }

    fn read_file_part(&mut self, part: &Json) {
        let inner = part.first_of(&["source", "file", "image_url"]);
        let file = if inner.is_object() { inner } else { part };
        let names = ["filename", "name", "title", "fileIdentifier"];
        let name = file.first_of(&names).filled().or(part.first_of(&names).filled());
        let name_or_kind =
            name.unwrap_or(if part["type"].text().contains("image") { "image" } else { "file" });
        match (file["data"].filled(), file.first_of(&["url", "image_url", "file_data", "path"]).filled()) {
            (Some(text), _) if file["type"] == "text" => self.attach_text(name_or_kind, text),
            (Some(base64), _) => self.attach(name_or_kind, Some(decoded(base64))),
            (None, Some(address)) => self.attach_address(name, address),
            (None, None) => self.attach(name_or_kind, None),
        }
    }

    /// Adds the next piece of the same reply.
    pub fn extend(&mut self, piece: Self) {
        self.say(&piece.message.text);
        self.think(&piece.message.reasoning);
        self.message.tool_calls.extend(piece.message.tool_calls);
        self.message.attachments.extend(piece.message.attachments);
        self.results.extend(piece.results);
        self.blobs.extend(piece.blobs);
        self.ending = piece.ending;
    }
}

/// A file that the export does not hold, though it may hold its text.
pub fn named_file(name: &str, text: Option<&str>) -> Attachment {
    let Some(text) = text else {
        return Attachment::new(name, "application/octet-stream", None, AttachmentContent::Absent);
    };
    Attachment::new(
        name,
        "text/plain",
        None,
        AttachmentContent::Document { text: text.to_owned(), pages: Vec::new() },
    )
}

pub fn titled(title: &str, language: Option<&str>, content: &str) -> String {
    let body = language.map_or_else(|| content.trim().to_owned(), |language| fenced(language, content));
    format!("\n**{}**\n\n{body}\n", title.trim())
}

/// Damaged data gives an empty file, which is then named as unreadable.
fn decoded(base64: &str) -> Vec<u8> {
    BASE64.decode(base64.trim()).unwrap_or_default()
}

pub fn append(text: &mut String, separator: &str, more: &str) {
    if !more.trim().is_empty() {
        text.push_str(if text.is_empty() { "" } else { separator });
        text.push_str(more);
    }
}

/// The words of any content, without its files and calls.
pub fn plain_text(content: &Json) -> String {
    let mut gathered = Gathered::default();
    gathered.read(content);
    gathered.message.text
}

/// Jan and OpenAI's Assistants put a part's text one level down.
fn part_text<'a>(part: &'a Json, keys: &[&str]) -> &'a str {
    let text = part.first_of(keys);
    text.as_str().unwrap_or_else(|| text["value"].text())
}

fn output_text(output: &Json) -> String {
    if let Some(text) = output.as_str() {
        return text.to_owned();
    }
    if output.is_array() && output.items().all(|part| part["type"].is_string()) {
        return output.items().map(|part| output_text(&part)).collect::<Vec<_>>().join("\n");
    }
    match output["type"].text() {
        _ if output.is_null() => String::new(),
        kind if kind.ends_with("image") => "[image]".to_owned(),
        kind if kind.ends_with("text") => output["text"].text().to_owned(),
        "knowledge" => ["title", "url", "text"]
            .iter()
            .filter_map(|&key| output[key].filled())
            .collect::<Vec<_>>()
            .join("\n"),
        _ => output.compact(),
    }
}
