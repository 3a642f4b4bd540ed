//! Handing a document to the reader of its kind.

use throughline_context::LeftOut;

use super::decoding::decode_fetched;
use super::error::AttachmentError;
use super::reading::Reading;
use super::{office, pdf, picture, text, web_page};
use crate::limits::{DOCUMENT_TEXT_BYTES, MB};

/// Runs in the child.
pub fn parse_document(bytes: &[u8]) -> Result<Reading, AttachmentError> {
    checked(read_document(bytes)?)
}

/// Runs in the child. Gives a page's title too. Servers mislabel files, so the content is believed first.
pub fn parse_fetched(
    bytes: &[u8],
    url: &str,
    media_type: &str,
) -> Result<(String, Reading), AttachmentError> {
    if let Some(reading) = read_formatted(bytes) {
        return Ok((String::new(), checked(reading?)?));
    }
    let text = decode_fetched(bytes, media_type).map_err(|error| naming_images(error, bytes))?;
    if media_type.to_ascii_lowercase().contains("html") || office::is_page(&text) {
        let (title, reading) = web_page::read(&text, url)?;
        return Ok((title, checked(reading)?));
    }
    Ok((String::new(), checked(text::read_plain(&text))?))
}

fn checked(reading: Reading) -> Result<Reading, AttachmentError> {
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
    read_formatted(bytes).unwrap_or_else(|| text::read(bytes).map_err(|error| naming_images(error, bytes)))
}

/// `None` for text, and for a file of no known kind.
fn read_formatted(bytes: &[u8]) -> Option<Result<Reading, AttachmentError>> {
    if pdf::is_pdf(bytes) { Some(pdf::read(bytes)) } else { office::read(bytes) }
}

fn naming_images(error: AttachmentError, bytes: &[u8]) -> AttachmentError {
    match error {
        AttachmentError::Unsupported if picture::is_other_image(bytes) => AttachmentError::UnsupportedImage,
        error => error,
    }
}
