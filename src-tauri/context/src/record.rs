//! A whole chat outside the database: what importers produce and exporters take.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::facts::Statement;
use crate::recall::Passage;
use crate::render::paragraphs;
use crate::{Ending, Epoch, Expansion, LeftOut, Message, Thinking, Ties, Timestamp, Writing};

/// Where a chat came from. Importing the same source again adds only the entries that are new.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Source {
    /// `chatgpt`, `claude-ai`, `open-webui`, `lm-studio`, `jan`, `claude-code`, `codex`, `pi`,
    /// `gemini`, `grok`, `deepseek`, `librechat`, `openai-messages` or `throughline`.
    pub format: String,
    /// The source's own id, or a hash of content where it has none. Never a file name.
    pub id: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(from = "StoredOptions")]
pub struct ChatOptions {
    pub instructions: Option<String>,
    /// The chat's instructions follow those in Settings, instead of replacing them.
    pub adds_instructions: bool,
    pub recall: bool,
    /// In tokens. Acts as the window where it is the smaller.
    pub memory_limit: Option<u32>,
    pub memory_limit_declined: bool,
    pub thinking: Thinking,
    pub writing: Writing,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct StoredOptions {
    instructions: Option<String>,
    adds_instructions: Option<bool>,
    recall: Option<bool>,
    memory_limit: Option<u32>,
    memory_limit_declined: bool,
    thinking: Thinking,
    writing: Writing,
}

impl From<StoredOptions> for ChatOptions {
    fn from(stored: StoredOptions) -> Self {
        Self {
            // Instructions that were written before there was a choice were written to replace.
            adds_instructions: stored.adds_instructions.unwrap_or(stored.instructions.is_none()),
            instructions: stored.instructions,
            recall: stored.recall.unwrap_or(true),
            memory_limit: stored.memory_limit,
            memory_limit_declined: stored.memory_limit_declined,
            thinking: stored.thinking,
            writing: stored.writing,
        }
    }
}

impl Default for ChatOptions {
    fn default() -> Self {
        Self::replacing_instructions(None)
    }
}

impl ChatOptions {
    pub fn replacing_instructions(instructions: Option<String>) -> Self {
        StoredOptions { instructions, ..StoredOptions::default() }.into()
    }

    /// What the model is told, given the instructions in Settings.
    pub fn instructions_with(&self, general: &str) -> String {
        match &self.instructions {
            Some(own) if self.adds_instructions => paragraphs([general, own.as_str()]),
            Some(own) => own.clone(),
            None => general.to_owned(),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct ChatRecord {
    pub source: Source,
    /// Empty where the source has none; the first message then gives it.
    pub title: String,
    pub created_at: Option<Timestamp>,
    pub updated_at: Option<Timestamp>,
    /// `provider/model`, in our own exports alone. Other apps' model names are labels on entries.
    pub model: Option<String>,
    pub options: ChatOptions,
    /// Its place in the chat list.
    pub pinned: bool,
    pub archived: bool,
    pub ties: Ties,
    /// Every branch. A parent comes before its children, and siblings are oldest first.
    pub entries: Vec<EntryRecord>,
    /// Index of the active leaf in `entries`.
    pub leaf: Option<usize>,
    /// Oldest first.
    pub checkpoints: Vec<CheckpointRecord>,
    /// Oldest first, by index in `entries` and `checkpoints`.
    pub expansions: Vec<Expansion<usize, usize>>,
    pub pins: Vec<PinRecord>,
    /// Oldest first, by index in `entries` and in this list.
    pub facts: Vec<Statement<usize, usize>>,
    pub blobs: Vec<Blob>,
    pub corrections: Corrections,
}

/// Where an earlier import may have read the same source otherwise. Importing again changes a message that is
/// already here only by these, so no export overwrites what it merely disagrees with. Numbers are indices in `entries`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Corrections {
    /// Those whose words or place may be wrong, or that may be missing.
    pub entries: Vec<usize>,
    /// The `source_id` of each call or result that is none, with the entry that holds what it made.
    pub written_out: Vec<(String, usize)>,
    /// What passes for the leaf, and is not.
    pub stray_leaf: Option<usize>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct EntryRecord {
    /// Unique in its chat, and the same in every export of it.
    pub source_id: String,
    pub parent: Option<usize>,
    pub message: Message,
    pub created_at: Option<Timestamp>,
    pub model: Option<String>,
    pub ending: Ending,
    pub excluded: bool,
    /// What a reply was reminded of, or a tool's result quotes. Best first.
    pub citations: Vec<CitationRecord>,
    /// The notes of chapters that end with it.
    pub chapters: Vec<NoteRecord>,
}

/// A chapter's note. An export names its checkpoint by index.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NoteRecord<C = usize> {
    /// The position of the chapter's first entry.
    pub start: u32,
    /// None where the person has taken their edit back.
    pub text: Option<String>,
    /// The positions that were excluded when it was written.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<u32>,
    /// The one whose fold wrote it. None for the person's own.
    pub checkpoint: Option<C>,
}

impl<C: Copy> NoteRecord<C> {
    /// None where its checkpoint has no such name.
    pub fn renamed<D>(&self, name: impl Fn(C) -> Option<D>) -> Option<NoteRecord<D>> {
        let checkpoint = match self.checkpoint {
            Some(checkpoint) => Some(name(checkpoint)?),
            None => None,
        };
        Some(NoteRecord {
            start: self.start,
            text: self.text.clone(),
            unread: self.unread.clone(),
            checkpoint,
        })
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CitationRecord {
    /// The `source_id` of the entry that is cited. It may lead nowhere.
    pub entry: String,
    /// Present where that entry is in another chat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chat: Option<Source>,
    /// None for the whole of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passage: Option<Passage>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct CheckpointRecord {
    /// Index of the last entry that it covers, whose depth is `epoch.coverage.cut() - 1`.
    pub anchor: usize,
    pub created_at: Option<Timestamp>,
    pub epoch: Epoch,
    /// The summary is the person's own.
    pub edited: bool,
    /// A slice that no turn has built on, which a change of window withdraws.
    pub provisional: bool,
    /// Index of the last entry that its summary tells of, where that is below the anchor.
    pub reach: Option<usize>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum PinRecord {
    Entry(usize),
    Note(String),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Blob {
    /// SHA-256 of `bytes`, in hex.
    pub hash: String,
    pub bytes: Vec<u8>,
}

impl ChatRecord {
    /// The names of the files that came with it and could not be read, each once.
    pub fn unread_files(&self) -> BTreeSet<&str> {
        let files = self.entries.iter().flat_map(|entry| &entry.message.attachments);
        let unread = files.filter(|file| file.left_out.contains(&LeftOut::WholeFile));
        unread.map(|file| file.name.as_str()).collect()
    }

    /// Indices of the active branch, root first.
    pub fn active_branch(&self) -> Vec<usize> {
        let mut branch: Vec<usize> =
            std::iter::successors(self.leaf, |&index| self.entries[index].parent).collect();
        branch.reverse();
        branch
    }
}
