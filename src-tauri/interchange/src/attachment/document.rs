//! Handing a document to the reader of its kind.

use throughline_context::LeftOut;

use super::error::AttachmentError;
use super::reading::Reading;
use super::{office, pdf, picture, text};
use crate::limits::{DOCUMENT_TEXT_BYTES, MB};

/// Runs in the child.
pub fn parse_document(bytes: &[u8]) -> Result<Reading, AttachmentError> {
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
