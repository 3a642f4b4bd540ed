//! Judging a file by its content, as a picture or a document.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use sha2::{Digest, Sha256};
use throughline_context::{Attachment, AttachmentContent, Blob};

use super::child::Job;
use super::error::AttachmentError;
use super::picture;
use super::reading::Reading;
use crate::limits::ATTACHMENT_BYTES;

/// Judges the file by its content. `name` is only a label.
pub fn read_attachment(name: &str, bytes: Vec<u8>) -> Result<(Attachment, Blob), AttachmentError> {
    let (attachment, blob) = read_exported_file(name, bytes)?;
    if attachment.text().is_none() {
        // Better refused now than by the provider on every later turn.
        picture::decode(&blob.bytes)?;
    }
    Ok((attachment, blob))
}

/// A file from the web, with the address that it came from and the media type that its server gave.
/// A page gives its main text, and is named by its title.
pub fn read_fetched(
    url: &str,
    media_type: &str,
    file_name: &str,
    bytes: Vec<u8>,
) -> Result<(Attachment, Blob), AttachmentError> {
    if bytes.len() as u64 > ATTACHMENT_BYTES {
        return Err(AttachmentError::TOO_LARGE);
    }
    if picture::media_type(&bytes).is_some() {
        return read_attachment(file_name, bytes);
    }
    let job = Job::ReadFetched { url: url.into(), media_type: media_type.into() };
    let (title, reading): (String, Reading) = job.run(&bytes)?;
    let hash = blob_hash(&bytes);
    let name = if title.is_empty() { file_name } else { &title };
    Ok((reading.into_attachment(name, Some(hash.clone())), Blob { hash, bytes }))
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
