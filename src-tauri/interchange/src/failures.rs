//! Why an import fails, and what it skips. `Display` is English, for the command line.

use std::{fmt, io};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ImportError {
    #[error("The file could not be read: {detail}. Check that it is whole and that you may open it.")]
    Unreadable { detail: String },
    #[error(
        "The file could not be read: it is neither a file nor a folder. \
         Check that it is whole and that you may open it."
    )]
    NotAFileOrFolder,
    #[error(
        "The zip is damaged or incomplete ({detail}). Download it again, or unzip it and import the folder."
    )]
    DamagedZip { detail: String },
    #[error("The zip is locked with a password. Unzip it, and import the folder.")]
    LockedZip,
    #[error(
        "The file unpacks to more than {times} times its size, or to more than {gigabytes} GB. \
         If you trust it, unpack it yourself and import the result."
    )]
    UnpacksTooLarge { times: u64, gigabytes: u64 },
    #[error("Zips lie more than {most} deep inside each other. Unzip them, and import the folder.")]
    NestedTooDeep { most: usize },
    #[error("This export is in format {version}, from a newer Throughline. Update the app to import it.")]
    NewerFormat { version: String },
    #[error(
        "This is Claude's list of downloads (a manifest), which holds no chats. \
         Download the zips that it links to, such as conversations-000.zip, and import those."
    )]
    ClaudeManifest,
    #[error("No chat could be imported. {what} was skipped. {cause}")]
    AllSkipped { what: Skipped, cause: Box<SkipReason> },
    #[error(
        "No chats were found. Choose an export from ChatGPT, Claude, Gemini, Grok, DeepSeek, Open WebUI, \
         LibreChat, LM Studio, Jan, Claude Code, Codex, pi or Throughline (JSON): the zip, its folder or the \
         JSON file."
    )]
    NoChats,
}

impl From<io::Error> for ImportError {
    /// A limit that is met inside a reader travels up as an I/O error.
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::Unreadable { detail: error.to_string() })
    }
}

/// What an import left out. `file` is a path within the chosen folder or zip.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Skipped {
    #[error("{file}{place}")]
    Part { file: String, place: FilePlace },
    #[error("“{title}” ({file}{place})")]
    Chat { title: String, file: String, place: FilePlace },
    #[error("“An attached file” ({file}{place})")]
    AttachedFile { file: String, place: FilePlace },
    #[error("{count} more parts of {file}")]
    MoreParts { count: u64, file: String },
}

/// Where in a file a person would look.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FilePlace {
    Whole,
    Line { number: u64 },
    Item { number: u64 },
}

/// As it follows the name of the file.
impl fmt::Display for FilePlace {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole => Ok(()),
            Self::Line { number } => write!(formatter, ", line {number}"),
            Self::Item { number } => write!(formatter, ", item {number}"),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SkipReason {
    /// A whole file, or the rest of one, could not be read.
    #[error("{cause}")]
    Failed { cause: ImportError },
    #[error("It is not valid JSON.")]
    NotJson,
    #[error("It is cut short. If the file was downloaded, download it again.")]
    CutShort,
    #[error("Its text is not in UTF-8. Save the file again with the encoding UTF-8.")]
    NotUnicode,
    #[error("It is nested more than {most} levels deep.")]
    TooDeep { most: u64 },
    #[error("It is larger than {megabytes} MB, or has more than {million_values} million values.")]
    TooLarge { megabytes: u64, million_values: u64 },
    #[error("It is larger than {gigabytes} GB, or has more than {million_records} million records.")]
    LogTooLarge { gigabytes: u64, million_records: u64 },
    #[error("It holds no messages in a form that Throughline knows.")]
    NotAChat,
    #[error("The file is empty. Download or copy it again.")]
    EmptyFile,
    #[error("The file holds only zeros, as when a download or a copy breaks off. Download or copy it again.")]
    OnlyZeros,
    #[error(
        "It is a web page, such as an error or sign-in page, and holds no chats. Download the export again."
    )]
    WebPage,
    #[error(
        "It holds no chats that Throughline can read. \
         If it is an archive, unpack it first. Otherwise download it again."
    )]
    NotAnExport,
    #[error(
        "It is Gemini's activity as a web page, which cannot be imported. \
         In Google Takeout, choose Multiple formats under My Activity, set Activity records to JSON, and export again."
    )]
    GeminiAsWebPage,
    #[error("It has no messages.")]
    NoMessages,
    #[error("Messages with the role “{role}” were left out. Use user or assistant.")]
    UnknownRole { role: String },
    #[error("Its file “{name}” could not be read, so only the name is kept. The chat itself was imported.")]
    FileUnread { name: String },
    #[error("They are damaged or hold no messages.")]
    DamagedOrEmpty,
    #[error("It is damaged: {detail}.")]
    Damaged { detail: String },
    #[error("It is damaged: {cause}.")]
    BreaksRule { cause: BrokenRule },
    #[error(
        "The rest of this chat is missing or damaged. Only its first {messages} messages were imported, \
         and summaries and pins may be missing."
    )]
    RestMissing { messages: usize },
    #[error("It is a part of a large chat whose other parts are missing or damaged.")]
    StrayPart,
    #[error(
        "Data that a provider kept with its replies was too large, and was left out. No text is missing."
    )]
    ProviderDataTooLarge,
}

/// A rule of our own export.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum BrokenRule {
    #[error("an attached file does not match its hash")]
    WrongHash,
    #[error("it has no id")]
    NoId,
    #[error("its list of messages, summaries or pins is missing")]
    ListMissing,
    #[error("two messages have the same id")]
    RepeatedId,
    #[error("an attachment's hash is not a SHA-256")]
    NotAHash,
    #[error("a document's tables or pages are out of place")]
    PagesOutOfPlace,
    #[error("a message comes before its parent")]
    BeforeParent,
    #[error("its last message is missing")]
    LeafMissing,
    #[error("a summary's ranges do not adjoin")]
    RangesApart,
    #[error("a summary is out of place")]
    SummaryOutOfPlace,
    #[error("a summary keeps a message that it does not cover")]
    KeepsUncovered,
    #[error("a pinned message is missing")]
    PinMissing,
}
