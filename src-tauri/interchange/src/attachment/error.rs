//! Why a file cannot be attached. `Display` is English, for the command line.

use std::io;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::limits::{ATTACHMENT_BYTES, DOCUMENT_UNPACKED_BYTES, IMAGE_PIXELS, MB};

pub type Result<T> = std::result::Result<T, AttachmentError>;

pub const DAMAGED: AttachmentError = AttachmentError::DamagedDocument;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum AttachmentError {
    #[error("The file could not be read: {detail}. Check that it is still there and that you may open it.")]
    Unreadable { detail: String },
    #[error("This is not a file. If it is a folder, attach the files in it.")]
    NotAFile,
    #[error("The file is larger than {megabytes} MB. Attach a smaller part of it.")]
    TooLarge { megabytes: u64 },
    #[error("The file holds no text. Check that it is the one you meant.")]
    Empty,
    #[error(
        "The page has no text until its scripts run, and they are not run here. Open it in a browser, and copy its text."
    )]
    NeedsScripts,
    #[error(
        "This kind of file cannot be read. Attach an image, a PDF, a document, a workbook, slides or text."
    )]
    Unsupported,
    #[error("The text is not in UTF-8. Save it again with the encoding UTF-8, and attach that.")]
    NotUnicode,
    #[error("This kind of image cannot be read. Save it as JPEG, PNG, WebP or GIF, and attach that.")]
    UnsupportedImage,
    #[error("The image has more than {megapixels} megapixels. Attach a smaller copy.")]
    TooManyPixels { megapixels: u64 },
    #[error("This older Office file cannot be read. Save it as .docx, .xlsx, .pptx or PDF, and attach that.")]
    OldOrLockedOffice,
    #[error("This file is locked with a password or against copying. Attach a copy that is not locked.")]
    LockedDocument,
    #[error("The document has too many cells or paragraphs, or nests them too deeply. Attach a part of it.")]
    TooIntricate,
    #[error("This PDF is locked with a password. Save or print a copy without one, and attach that.")]
    LockedPdf,
    #[error("This PDF has more than {most} pages. Attach a part of it.")]
    TooManyPages { most: usize },
    #[error("The document unpacks to more than {megabytes} MB. Attach a part of it.")]
    TooComplex { megabytes: u64 },
    #[error("Reading the document takes more than {megabytes} MB of memory. Attach a part of it.")]
    TooMuchMemory { megabytes: u64 },
    #[error("Reading the document takes more than {seconds} seconds. Attach a part of it.")]
    TooSlow { seconds: u64 },
    #[error("The reader of documents could not be started: {detail}. Start Throughline again.")]
    ReaderNotStarted { detail: String },
    #[error(
        "The image is damaged or written in a way that cannot be read. Save a new copy, and attach that."
    )]
    DamagedImage,
    #[error("The PDF is damaged or written in a way that cannot be read. Save a new copy, and attach that.")]
    DamagedPdf,
    #[error(
        "The document is damaged or written in a way that cannot be read. Save a new copy, and attach that."
    )]
    DamagedDocument,
}

impl AttachmentError {
    pub(super) const TOO_LARGE: Self = Self::TooLarge { megabytes: ATTACHMENT_BYTES / MB };
    pub(super) const TOO_MANY_PIXELS: Self = Self::TooManyPixels { megapixels: IMAGE_PIXELS / 1_000_000 };
    pub(super) const TOO_COMPLEX: Self = Self::TooComplex { megabytes: DOCUMENT_UNPACKED_BYTES / MB };
}

impl From<io::Error> for AttachmentError {
    fn from(error: io::Error) -> Self {
        Self::Unreadable { detail: error.to_string() }
    }
}
