//! A file as a model can take it: an image, or text.

mod docx;
mod pdf;
mod pdf_bounds;
mod picture;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use sha2::{Digest, Sha256};
use throughline_context::{Attachment, AttachmentContent, Blob};

use crate::limits::{ATTACHMENT_BYTES, DOCUMENT_UNPACKED_BYTES, IMAGE_PIXELS, MB, PDF_PAGES};
pub(crate) use picture::media_type as image_media_type;
pub use picture::scaled_image;

#[derive(Debug, thiserror::Error)]
pub enum AttachmentError {
    #[error("The file could not be read: {0}. Check that it is still there and that you may open it.")]
    Unreadable(#[from] io::Error),
    #[error("This is not a file. If it is a folder, attach the files in it.")]
    NotAFile,
    #[error("The file is larger than {} MB. Attach a smaller part of it.", ATTACHMENT_BYTES / MB)]
    TooLarge,
    #[error("The file holds no text. Check that it is the one you meant.")]
    Empty,
    #[error("This kind of file cannot be read. Attach an image, a PDF, a Word (.docx) document or text.")]
    Unsupported,
    #[error("The text is not in UTF-8. Save it again with the encoding UTF-8, and attach that.")]
    NotUnicode,
    #[error("This kind of image cannot be read. Save it as JPEG, PNG, WebP or GIF, and attach that.")]
    UnsupportedImage,
    #[error("The image has more than {} megapixels. Attach a smaller copy.", IMAGE_PIXELS / 1_000_000)]
    TooManyPixels,
    #[error(
        "This is an older Office file, or one locked with a password. \
         Save it as .docx or PDF without a password, and attach that."
    )]
    OldOrLockedOffice,
    #[error(
        "This PDF has no text in it; its pages are probably scanned pictures. \
         Attach the pages as images, or run text recognition (OCR) on it first."
    )]
    ScannedPdf,
    #[error("This PDF is locked with a password. Save or print a copy without one, and attach that.")]
    LockedPdf,
    #[error("This PDF has more than {PDF_PAGES} pages. Attach a part of it.")]
    TooManyPages,
    #[error(
        "The document unpacks to more than {} MB, or takes too long to read. Attach a part of it.",
        DOCUMENT_UNPACKED_BYTES / MB
    )]
    TooComplex,
    #[error("The {0} is damaged or written in a way that cannot be read. Save a new copy, and attach that.")]
    Damaged(&'static str),
}

/// Judges the file by its content. `name` is only a label.
pub fn read_attachment(name: &str, bytes: Vec<u8>) -> Result<(Attachment, Blob), AttachmentError> {
    let (attachment, blob) = read_exported_file(name, bytes)?;
    if attachment.text().is_none() {
        // Better refused now than by the provider on every later turn.
        picture::decode(&blob.bytes)?;
    }
    Ok((attachment, blob))
}

pub fn read_attachment_file(path: &Path) -> Result<(Attachment, Blob), AttachmentError> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(AttachmentError::NotAFile);
    }
    if metadata.len() > ATTACHMENT_BYTES {
        return Err(AttachmentError::TooLarge);
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(ATTACHMENT_BYTES + 1).read_to_end(&mut bytes)?;
    read_attachment(&path.file_name().unwrap_or_default().to_string_lossy(), bytes)
}

/// Reads only the header of an image: an export holds thousands, which a service has already accepted.
pub(crate) fn read_exported_file(name: &str, bytes: Vec<u8>) -> Result<(Attachment, Blob), AttachmentError> {
    if bytes.len() as u64 > ATTACHMENT_BYTES {
        return Err(AttachmentError::TooLarge);
    }
    let (media_type, content) = match picture::media_type(&bytes) {
        Some(media_type) => {
            let (width, height) = picture::upright_size(&bytes)?;
            (media_type, AttachmentContent::Image { width, height })
        }
        None => match document_text(&bytes)? {
            (_, text) if text.trim().is_empty() => return Err(AttachmentError::Empty),
            (media_type, text) => (media_type, AttachmentContent::Document { text, pages: Vec::new() }),
        },
    };
    let hash = blob_hash(&bytes);
    let attachment =
        Attachment { name: name.into(), media_type: media_type.into(), blob: Some(hash.clone()), content };
    Ok((attachment, Blob { hash, bytes }))
}

pub(crate) fn blob_hash(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

fn document_text(bytes: &[u8]) -> Result<(&'static str, String), AttachmentError> {
    if pdf::is_pdf(bytes) {
        return Ok(("application/pdf", pdf::text(bytes)?));
    }
    if bytes.starts_with(b"PK\x03\x04") {
        return Ok((docx::MEDIA_TYPE, docx::text(bytes)?));
    }
    if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err(AttachmentError::OldOrLockedOffice);
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    match (text.contains('\0'), malformed) {
        (true, _) if picture::is_other_image(bytes) => Err(AttachmentError::UnsupportedImage),
        (true, _) => Err(AttachmentError::Unsupported),
        (false, true) => Err(AttachmentError::NotUnicode),
        (false, false) => Ok(("text/plain", text.replace("\r\n", "\n"))),
    }
}
