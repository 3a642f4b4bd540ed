//! Knowing a PDF, and opening it.

use hayro::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};

use crate::attachment::error::AttachmentError;

/// Some writers put a few bytes before the header, but a text that mentions one is not a PDF.
pub fn is_pdf(bytes: &[u8]) -> bool {
    let holds = |range: &[u8], mark: &[u8]| memchr::memmem::rfind(range, mark).is_some();
    let head = &bytes[..bytes.len().min(1024)];
    bytes.starts_with(b"%PDF-")
        || (holds(head, b"%PDF-") && holds(bytes, b"endobj") && holds(bytes, b"startxref"))
}

/// A file that only restricts printing or copying has an empty password, and opens.
pub fn open(bytes: &[u8]) -> Result<Pdf, AttachmentError> {
    Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(DecryptionError::InvalidEncryption) | LoadPdfError::Invalid => {
            AttachmentError::DamagedPdf
        }
        LoadPdfError::Decryption(_) => AttachmentError::LockedPdf,
    })
}
