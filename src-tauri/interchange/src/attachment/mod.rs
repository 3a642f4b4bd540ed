//! A file as a model can take it: an image, or text.

mod docx;
mod error;
mod heic;
mod pdf;
mod pdf_bounds;
mod picture;
mod read;
mod reading;

pub use error::AttachmentError;
pub(crate) use picture::for_web_page;
pub use picture::{scaled_image, scaled_strips};
pub(crate) use read::{blob_hash, read_exported_file};
pub use read::{read_attachment, read_attachment_file};
pub use reading::Reading;
