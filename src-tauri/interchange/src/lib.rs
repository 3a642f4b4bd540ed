//! Chats and files on their way in and out: importers, exporters, and text from documents.
//! Everything here is synchronous and knows no database.

mod attachment;
mod export;
mod failures;
mod fence;
mod import;
mod json;
mod limits;
mod own_format;

pub use attachment::{
    AttachmentError, Reading, page_pictures, read_attachment, read_attachment_file, read_fetched,
    scaled_image, scaled_strips, serve_if_reader,
};
pub use export::{Export, ExportFormat, ExportLabels};
pub use failures::{BrokenRule, FilePlace, ImportError, SkipReason, Skipped};
pub use import::{Found, import, import_within};
pub use limits::Bounds;
