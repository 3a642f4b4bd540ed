//! A file as a model can take it: an image, or text.

mod child;
mod decoding;
mod document;
mod error;
mod heic;
mod office;
mod pdf;
mod picture;
mod read;
mod reading;
mod text;
mod web_page;

pub use child::serve_if_reader;
pub use error::AttachmentError;
pub(crate) use picture::for_web_page;
pub use picture::{scaled_image, scaled_strips};
pub(crate) use read::{blob_hash, read_exported_file};
pub use read::{page_pictures, read_attachment, read_attachment_file, read_fetched};
pub use reading::Reading;
