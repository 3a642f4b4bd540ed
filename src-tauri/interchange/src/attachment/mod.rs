//! A file as a model can take it: an image, or text.

mod child;
mod docx;
mod error;
mod pdf;
mod picture;
mod read;
mod reading;

pub use child::serve_if_reader;
pub use error::AttachmentError;
pub(crate) use picture::media_type as image_media_type;
pub use picture::scaled_image;
pub(crate) use read::{blob_hash, read_exported_file};
pub use read::{page_pictures, read_attachment, read_attachment_file};
pub use reading::Reading;
