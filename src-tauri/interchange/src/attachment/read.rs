//! Judging a file by its content, and handing it to the reader of its kind.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use sha2::{Digest, Sha256};
use throughline_context::{Attachment, AttachmentContent, Blob, LeftOut};

use super::child::Job;
use super::error::AttachmentError;
use super::reading::Reading;
use super::{office, pdf, picture, text};
use crate::limits::{ATTACHMENT_BYTES, DOCUMENT_TEXT_BYTES, MB};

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
        return Err(AttachmentError::TOO_LARGE);
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(ATTACHMENT_BYTES + 1).read_to_end(&mut bytes)?;
    read_attachment(&path.file_name().unwrap_or_default().to_string_lossy(), bytes)
}

/// Reads only the header of an image: an export holds thousands, which a service has already accepted.
pub fn read_exported_file(name: &str, bytes: Vec<u8>) -> Result<(Attachment, Blob), AttachmentError> {
    if bytes.len() as u64 > ATTACHMENT_BYTES {
        return Err(AttachmentError::TOO_LARGE);
    }
    let hash = blob_hash(&bytes);
    let attachment = match picture::media_type(&bytes) {
        Some(media_type) => {
            let (width, height) = picture::upright_size(&bytes)?;
            Attachment::new(name, media_type, Some(hash.clone()), AttachmentContent::Image { width, height })
        }
        None => Job::Read.run::<Reading>(&bytes)?.into_attachment(name, Some(hash.clone())),
    };
    Ok((attachment, Blob { hash, bytes }))
}

pub fn blob_hash(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// A JPEG of each of a PDF's `pages`, which count from 1. None for one that cannot be drawn.
pub fn page_pictures(
    pdf: &[u8],
    pages: &[u32],
    max_side: u32,
) -> Result<Vec<Option<Vec<u8>>>, AttachmentError> {
    Job::Draw { pages: pages.to_vec(), max_side }.run(pdf)
}

/// Runs in the child.
pub(super) fn parse_document(bytes: &[u8]) -> Result<Reading, AttachmentError> {
    let reading = read_document(bytes)?;
    if reading.text.len() as u64 > DOCUMENT_TEXT_BYTES {
        return Err(AttachmentError::TooComplex { megabytes: DOCUMENT_TEXT_BYTES / MB });
    }
    let has_scans = reading.left_out.iter().any(|part| matches!(part, LeftOut::ScannedPages { .. }));
    if reading.is_blank() && !has_scans {
        return Err(AttachmentError::Empty);
    }
    Ok(reading)
}

fn read_document(bytes: &[u8]) -> Result<Reading, AttachmentError> {
    if pdf::is_pdf(bytes) {
        return pdf::read(bytes);
    }
    if let Some(reading) = office::read(bytes) {
        return reading;
    }
    match text::read(bytes) {
        Err(AttachmentError::Unsupported) if picture::is_other_image(bytes) => {
            Err(AttachmentError::UnsupportedImage)
        }
        reading => reading,
    }
}
