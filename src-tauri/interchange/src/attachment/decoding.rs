//! From bytes to text.

use std::borrow::Cow;
use std::sync::LazyLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use regex::bytes::Regex;

use super::error::AttachmentError;

/// The encoding is judged by so much, from the first byte that is not ASCII. Judging is slow.
const SAMPLE_BYTES: usize = 256 * 1024;

/// Excel and older programs write the system's code page, and do not say which.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, AttachmentError> {
    match guess(bytes).decode(bytes) {
        (text, ..) if text.contains('\0') => Err(AttachmentError::Unsupported),
        (_, _, true) => Err(AttachmentError::NotUnicode),
        (text, ..) => Ok(text),
    }
}

/// In a browser's order: a byte order mark, what the server says, what the page says, and a guess.
/// A stray byte becomes a replacement mark, since nobody can save a page again.
pub fn decode_fetched<'a>(bytes: &'a [u8], media_type: &str) -> Result<Cow<'a, str>, AttachmentError> {
    static SENT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?i-u)charset\s*=\s*["']?([\w:.-]+)"#).unwrap());
    static WRITTEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?i-u)<(?:meta\s[^>]*?charset|\?xml\s[^>]*?encoding)\s*=\s*["']?([\w:.-]+)"#).unwrap()
    });
    let named =
        |pattern: &Regex, text: &[u8]| Encoding::for_label_no_replacement(&pattern.captures(text)?[1]);
    // Servers add a default of their own to files in UTF-8. Text in another encoding is hardly ever valid as that.
    let encoding = if !bytes.is_ascii() && str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        // A page that can be read this far as ASCII is not in UTF-16, whatever it says.
        let written =
            || named(&WRITTEN, &bytes[..bytes.len().min(SAMPLE_BYTES)]).map(Encoding::output_encoding);
        named(&SENT, media_type.as_bytes()).or_else(written).unwrap_or_else(|| guess(bytes))
    };
    let (text, ..) = encoding.decode(bytes);
    if text.contains('\0') && !media_type.contains("html") {
        return Err(AttachmentError::Unsupported);
    }
    Ok(text)
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let sample = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..sample], sample == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}
