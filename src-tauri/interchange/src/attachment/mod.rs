//! A file as a model can take it: an image, or text.

mod error;
mod office;
mod pdf;
mod pdf_bounds;
mod picture;
mod read;
mod reading;
mod text;

pub use error::AttachmentError;
pub(crate) use picture::media_type as image_media_type;
pub use picture::scaled_image;
pub(crate) use read::{blob_hash, read_exported_file};
pub use read::{read_attachment, read_attachment_file};
pub use reading::Reading;
