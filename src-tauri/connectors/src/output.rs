//! What a tool answered, as text and files.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use rmcp::model::{CallToolResult, ContentBlock, ResourceContents};

/// Of one message from a connector, as it is sent.
pub(crate) const MOST_MEGABYTES: u32 = 32;
pub(crate) const MOST_BYTES: usize = (MOST_MEGABYTES as usize) << 20;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Output {
    pub text: String,
    pub files: Vec<OutputFile>,
    /// The tool says that it failed. The text says why.
    pub is_error: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct OutputFile {
    pub name: String,
    pub media_type: String,
    pub bytes: Vec<u8>,
}

impl Output {
    pub(crate) fn new(result: CallToolResult) -> Self {
        let mut output = Self { is_error: result.is_error == Some(true), ..Self::default() };
        let has_text =
            |block: &ContentBlock| matches!(block, ContentBlock::Text(text) if !text.text.is_empty());
        if let Some(structured) = result.structured_content
            && !result.content.iter().any(has_text)
        {
            output.add_text(&structured.to_string());
        }
        for block in result.content {
            output.add(block);
        }
        output
    }

    fn add(&mut self, block: ContentBlock) {
        const UNKNOWN: &str = "[A part of a kind that cannot be read was left out.]";
        match block {
            ContentBlock::Text(text) => self.add_text(&text.text),
            ContentBlock::Image(image) => self.add_file(None, image.mime_type, &image.data),
            ContentBlock::Audio(audio) => self.add_file(None, audio.mime_type, &audio.data),
            ContentBlock::Resource(embedded) => match embedded.resource {
                ResourceContents::TextResourceContents { uri, text, .. } => {
                    self.add_text(&format!("{uri}:\n{text}"))
                }
                ResourceContents::BlobResourceContents { uri, mime_type, blob, .. } => {
                    let media_type = mime_type.unwrap_or_else(|| "application/octet-stream".into());
                    self.add_file(uri.rsplit(['/', '\\']).find(|name| !name.is_empty()), media_type, &blob);
                }
                _ => self.add_text(UNKNOWN),
            },
            ContentBlock::ResourceLink(link) => {
                let (name, description) =
                    (link.title.unwrap_or(link.name), link.description.unwrap_or_default());
                self.add_text(format!("{name} <{}> {description}", link.uri).trim_end());
            }
            _ => self.add_text(UNKNOWN),
        }
    }

    fn add_text(&mut self, text: &str) {
        if !self.text.is_empty() && !text.is_empty() {
            self.text.push_str("\n\n");
        }
        self.text.push_str(text);
    }

    fn add_file(&mut self, name: Option<&str>, media_type: String, base64: &str) {
        let name = name.map(str::to_owned).unwrap_or_else(|| {
            let extension = media_type.split(|letter: char| !letter.is_ascii_alphanumeric()).nth(1);
            format!("result-{}.{}", self.files.len() + 1, extension.unwrap_or("bin"))
        });
        match STANDARD_NO_PAD.decode(base64.replace(['=', '\r', '\n'], "")) {
            Ok(bytes) => self.files.push(OutputFile { name, media_type, bytes }),
            Err(_) => self.add_text(&format!("[The file {name} was damaged, and was left out.]")),
        }
    }
}
