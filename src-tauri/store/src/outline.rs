//! An entry as its row holds it: with the size of each document, and none of its text.

use rusqlite::Row;
use serde::{Deserialize, Serialize};
use throughline_context::recall::{Passage, Quote, passages};
use throughline_context::{
    Attachment, AttachmentContent, Entry, EntryId, Layout, LeftOut, Link, Message, Page, ProviderData,
    ReadingReport, Role, Step, Table, ToolAnswer, ToolCall, headings_in,
};

use crate::columns::{Json, Name};
use crate::{Db, Result, SessionKey};

/// Of `entries e`.
pub(crate) const ENTRY_COLUMNS: &str =
    "e.id, e.depth, e.role, e.text, e.extra, e.tokens, e.created_at, e.model, e.ending";
/// More than any passage holds.
const OPENING_BYTES: u32 = 4_096;

#[derive(Debug, Clone, PartialEq)]
pub struct Outline {
    /// Its documents are empty.
    pub entry: Entry,
    /// For each attachment that is a document, its hash and length.
    documents: Vec<Option<(String, u32)>>,
}

/// The column `entries.extra`.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Extra {
    #[serde(skip_serializing_if = "String::is_empty")]
    reasoning: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tool_calls: Vec<ToolCall>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answers: Option<ToolAnswer>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    attachments: Vec<StoredAttachment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    provider_data: Option<ProviderData>,
    #[serde(skip_serializing_if = "Option::is_none")]
    continued_from: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    edited: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reading: Option<ReadingReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<Box<Step>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sources: Vec<Link>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct StoredAttachment {
    name: String,
    media_type: String,
    blob: Option<String>,
    content: StoredContent,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    layout: Option<Layout>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    left_out: Vec<LeftOut>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    url: Option<String>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum StoredContent {
    Document { hash: String, bytes: u32 },
    Image { width: u32, height: u32 },
    Absent,
}

pub(crate) fn read_outline(row: &Row) -> rusqlite::Result<Outline> {
    let extra: Extra = row.get::<_, Option<Json<_>>>(4)?.map(|extra| extra.0).unwrap_or_default();
    let unpack = |StoredAttachment { name, media_type, blob, content, layout, left_out, url }| {
        let (content, document) = match content {
            StoredContent::Document { hash, bytes } => {
                (AttachmentContent::Document { text: String::new(), pages: Vec::new() }, Some((hash, bytes)))
            }
            StoredContent::Image { width, height } => (AttachmentContent::Image { width, height }, None),
            StoredContent::Absent => (AttachmentContent::Absent, None),
        };
        (Attachment { name, media_type, blob, content, layout, left_out, url }, document)
    };
    let (attachments, documents) = extra.attachments.into_iter().map(unpack).unzip();
    let mut entry = Entry {
        id: EntryId(row.get(0)?),
        position: row.get(1)?,
        message: Message {
            role: row.get::<_, Name<_>>(2)?.0,
            text: row.get(3)?,
            reasoning: extra.reasoning,
            tool_calls: extra.tool_calls,
            answers: extra.answers,
            attachments,
            provider_data: extra.provider_data,
            continued_from: extra.continued_from,
            edited: extra.edited,
            reading: extra.reading,
            step: extra.step,
            sources: extra.sources,
        },
        tokens: row.get(5)?,
        created_at: row.get(6)?,
        model: row.get(7)?,
        ending: row.get::<_, Name<_>>(8)?.0,
        excluded: false,
    };
    // Earlier releases put the title in the text, where a model could read it.
    if (entry.position, entry.message.role, &entry.model) == (0, Role::Assistant, &None)
        && let Some(title) =
            entry.message.text.strip_prefix("Continued from “").and_then(|rest| rest.strip_suffix("”."))
    {
        entry.message = Message::continuing(title);
    }
    Ok(Outline { entry, documents })
}

impl Outline {
    /// The length of the message's text (source 0), or of its attachment `source - 1`.
    pub fn source_bytes(&self, source: u32) -> u32 {
        match source {
            0 => self.entry.message.text.len() as u32,
            _ => self.document(source).map_or(0, |(_, bytes)| *bytes),
        }
    }

    fn document(&self, source: u32) -> Option<&(String, u32)> {
        self.documents.get(source.checked_sub(1)? as usize)?.as_ref()
    }

    pub(crate) fn documents(&self) -> impl Iterator<Item = &String> {
        self.documents.iter().flatten().map(|(hash, _)| hash)
    }

    pub(crate) fn blobs(&self) -> impl Iterator<Item = &String> {
        self.entry.message.attachments.iter().filter_map(|attachment| attachment.blob.as_ref())
    }
}

impl Db<'_> {
    /// Stores the message's documents, and gives what is left for its row.
    pub(crate) fn extra_of(&self, session: SessionKey, message: &Message) -> Result<Option<Extra>> {
        let mut attachments = Vec::new();
        for Attachment { name, media_type, blob, content, layout, left_out, url } in &message.attachments {
            let content = match content {
                AttachmentContent::Document { text, pages } => {
                    let hash = self.add_document(text, pages)?;
                    self.add_use(session, &hash)?;
                    StoredContent::Document { hash, bytes: text.len() as u32 }
                }
                &AttachmentContent::Image { width, height } => StoredContent::Image { width, height },
                AttachmentContent::Absent => StoredContent::Absent,
            };
            if let Some(blob) = blob {
                self.add_use(session, blob)?;
            }
            let (name, media_type, blob) = (name.clone(), media_type.clone(), blob.clone());
            let (layout, left_out, url) = (layout.clone(), left_out.clone(), url.clone());
            attachments.push(StoredAttachment { name, media_type, blob, content, layout, left_out, url });
        }
        let extra = Extra {
            reasoning: message.reasoning.clone(),
            tool_calls: message.tool_calls.clone(),
            answers: message.answers.clone(),
            attachments,
            provider_data: message.provider_data.clone(),
            continued_from: message.continued_from.clone(),
            edited: message.edited,
            reading: message.reading,
            step: message.step.clone(),
            sources: message.sources.clone(),
        };
        Ok((extra != Extra::default()).then_some(extra))
    }

    pub fn with_documents(&self, Outline { mut entry, documents }: Outline) -> Result<Entry> {
        for (attachment, document) in entry.message.attachments.iter_mut().zip(documents) {
            if let Some((hash, _)) = document {
                attachment.content = self.document(&hash)?;
            }
        }
        Ok(entry)
    }

    /// The byte at which each page of an attachment starts. None where it has no pages.
    pub fn pages_of(&self, outline: &Outline, source: u32) -> Result<Vec<u32>> {
        let Some((hash, _)) = outline.document(source) else { return Ok(Vec::new()) };
        Ok(self.page_starts(hash)?.unwrap_or_default())
    }

    /// The page that holds the first word of a quote: the line break that ends one page may come before it.
    pub fn page_of(&self, outline: &Outline, quote: &Quote) -> Result<Option<Page>> {
        let Quote { passage, text, source_bytes } = quote;
        let Some(file) = outline.entry.message.attachment(passage.source) else { return Ok(None) };
        let blank = if text.trim().is_empty() { 0 } else { text.len() - text.trim_start().len() };
        let starts = self.pages_of(outline, passage.source)?;
        Ok(file.page_at(passage.start + blank as u32, &starts, *source_bytes))
    }

    /// The headings of the table that a passage starts within.
    pub fn headings_for(&self, outline: &Outline, passage: Passage) -> Result<Option<String>> {
        let file = outline.entry.message.attachment(passage.source);
        let table = file.and_then(|file| file.table_around(passage.start));
        let Some((table, (hash, _))) = table.zip(outline.document(passage.source)) else { return Ok(None) };
        let opening =
            self.document_text(hash, table.start..table.start.saturating_add(Table::HEADINGS_BYTES))?;
        Ok(Some(headings_in(&opening).to_owned()))
    }

    /// A passage with its text, or with none given, the entry's first. None where it has no text.
    /// Of a file with no text, such as a picture, it gives the name.
    pub fn quote(&self, outline: &Outline, passage: Option<Passage>) -> Result<Option<Quote>> {
        let text_of = |Passage { source, start, end }| match outline.document(source) {
            Some((hash, _)) => self.document_text(hash, start..end),
            None => {
                let text = if source == 0 { outline.entry.message.text.as_str() } else { "" };
                let end = text.floor_char_boundary(end as usize);
                Ok(text.get(start as usize..end).unwrap_or("").to_owned())
            }
        };
        let passage = match passage {
            Some(passage) => passage,
            None => {
                let mut sources = 0..=outline.documents.len() as u32;
                let source = sources.find(|&source| outline.source_bytes(source) > 0).unwrap_or(0);
                let opening = Message::user(text_of(Passage { source, start: 0, end: OPENING_BYTES })?);
                Passage { source, start: 0, end: passages(&opening).next().map_or(0, |first| first.end) }
            }
        };
        let mut quote =
            Quote { passage, text: text_of(passage)?, source_bytes: outline.source_bytes(passage.source) };
        if (quote.source_bytes, passage.end) == (0, 0)
            && let Some(index) = passage.source.checked_sub(1)
            && let Some(file) = outline.entry.message.attachments.get(index as usize)
        {
            quote.text = format!("[Attached: {}]", file.name);
        }
        Ok((!quote.text.is_empty()).then_some(quote))
    }
}
