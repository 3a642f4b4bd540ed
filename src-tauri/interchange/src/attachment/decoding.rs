//! From bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::error::AttachmentError;

/// The encoding is judged by so much, from the first byte that is not ASCII. Judging is slow.
const SAMPLE_BYTES: usize = 256 * 1024;

/// Excel and older programs write the system's code page, and do not say which.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, AttachmentError> {
    let sample = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..sample], sample == bytes.len());
    match detector.guess(None, Utf8Detection::Allow).decode(bytes) {
        (text, ..) if text.contains('\0') => Err(AttachmentError::Unsupported),
        (_, _, true) => Err(AttachmentError::NotUnicode),
        (text, ..) => Ok(text),
    }
}
