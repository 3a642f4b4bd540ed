//! Every limit that docs/import.md states.

use crate::failures::SkipReason;

pub const MB: u64 = 1 << 20;

/// Levels of JSON. serde_json itself gives up at 128.
pub const JSON_DEPTH: u64 = 100;
/// Our own export puts a few levels around provider data, which may have as many as serde_json reads.
pub const OWN_JSON_DEPTH: u64 = 140;
/// Levels of HTML in one of Gemini's replies.
pub const HTML_DEPTH: usize = 40;
/// A chat that is written as one record per message.
pub const LOG_BYTES: u64 = 2048 * MB;
pub const LOG_RECORDS: u64 = 2_000_000;
/// The files of one chat, which are in memory together.
pub const CHAT_FILE_BYTES: u64 = 1024 * MB;
/// A parsed value takes about 100 bytes however short it is written. A chat's provider data may have
/// this many, and one more for each few of its bytes. Providers send a handful with a long signature.
pub const PROVIDER_SPARE_VALUES: u64 = 250_000;
pub const PROVIDER_BYTES_PER_VALUE: u64 = 16;

/// OpenAI's privacy portal sends a zip of zips.
pub const ZIP_DEPTH: usize = 3;
/// Chats pack about 10 to 1. A file made to fill memory packs 1,000 to 1.
pub const UNPACK_RATIO: u64 = 500;
/// Our own export may unpack to this many times as much, which is past all that zip and gzip can reach.
pub const OWN_UNPACK_FACTOR: u64 = 3;
pub const UNPACK_NEVER_BYTES: u64 = 64 * 1024 * MB;

pub const ATTACHMENT_BYTES: u64 = 50 * MB;
/// What a document may unpack to, pictures aside.
pub const DOCUMENT_UNPACKED_BYTES: u64 = 256 * MB;
/// The levels and the nodes of one part of a document, and the cells of a workbook. `anydoc` has the same limits.
pub const DOCUMENT_DEPTH: usize = 256;
pub const DOCUMENT_NODES: u32 = 2_000_000;
pub const TABLE_CELLS: usize = 4_000_000;
pub const IMAGE_PIXELS: u64 = 120_000_000;
pub const PDF_PAGES: usize = 5_000;
/// The letters and forms that one page draws. A dense page has 20,000.
pub const PDF_PAGE_MARKS: usize = 500_000;
/// The text of one document, which the app then holds several times over.
pub const DOCUMENT_TEXT_BYTES: u64 = 100 * MB;
/// What the process that parses a document may take.
pub const READER_BYTES: u64 = 1024 * MB;
pub const READER_SECONDS: u64 = 120;
pub const READERS_AT_ONCE: usize = 2;

/// The limits that tests make small, so as to meet them without gigabytes.
#[derive(Debug, Clone, Copy)]
pub struct Bounds {
    /// One conversation in a JSON file, one line of a log, or one record that we write.
    pub record_bytes: u64,
    pub record_values: u64,
    /// What any file may unpack to, however small it is.
    pub unpacked_bytes: u64,
}

impl Bounds {
    pub const STATED: Self =
        Self { record_bytes: 256 * MB, record_values: 10_000_000, unpacked_bytes: 256 * MB };

    pub(crate) fn hold(&self, bytes: u64, values: u64) -> bool {
        bytes <= self.record_bytes && values <= self.record_values
    }

    pub(crate) fn too_large(&self) -> SkipReason {
        SkipReason::TooLarge {
            megabytes: self.record_bytes / MB,
            million_values: self.record_values / 1_000_000,
        }
    }
}
