//! The text of a PDF, from a parser that panics on some files and recurses without limit on others.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use pdf_extract::{Document, Error, Object, ObjectId, PlainTextOutput, dictionary};

use super::error::AttachmentError;
use super::pdf_bounds;
use crate::limits::{MB, PDF_PAGES, PDF_SECONDS};

const DAMAGED: AttachmentError = AttachmentError::DamagedPdf;
/// A stack overflow cannot be caught. Only the part of this that is used takes memory.
const STACK_BYTES: usize = 256 * MB as usize;

/// Some writers put a few bytes before the header, but a text that mentions one is not a PDF.
pub fn is_pdf(bytes: &[u8]) -> bool {
    let near = |range: &[u8], mark: &[u8]| memchr::memmem::find(range, mark).is_some();
    let (head, tail) = (&bytes[..bytes.len().min(1024)], &bytes[bytes.len().saturating_sub(1024)..]);
    bytes.starts_with(b"%PDF-") || (near(head, b"%PDF-") && near(tail, b"startxref"))
}

/// The text, and the byte of it at which each page starts. An empty page starts where the next does.
pub fn text(bytes: &[u8]) -> Result<(String, Vec<u32>), AttachmentError> {
    let bytes = bytes.to_vec();
    let time = Duration::from_secs(PDF_SECONDS);
    let deadline = Instant::now() + time;
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new()
        .name("pdf".into())
        .stack_size(STACK_BYTES)
        .spawn(move || sender.send(extract(&bytes, deadline)))?;
    match receiver.recv_timeout(time) {
        Ok(result) => result,
        Err(RecvTimeoutError::Timeout) => Err(AttachmentError::TOO_COMPLEX),
        Err(RecvTimeoutError::Disconnected) => Err(DAMAGED),
    }
}

fn extract(bytes: &[u8], deadline: Instant) -> Result<(String, Vec<u32>), AttachmentError> {
    pdf_bounds::check_index_streams(bytes)?;
    // Loading opens a file that only restricts printing or copying, whose password is empty.
    let mut document = Document::load_mem(bytes).map_err(|error| match error {
        Error::Decryption(_) | Error::InvalidPassword => AttachmentError::LockedPdf,
        _ => DAMAGED,
    })?;
    if document.is_encrypted() {
        return Err(AttachmentError::LockedPdf);
    }
    pdf_bounds::unpack_streams(&mut document)?;
    let pages = document.get_pages();
    if pages.len() > PDF_PAGES {
        return Err(AttachmentError::TooManyPages { most: PDF_PAGES });
    }

    let mut text = String::new();
    let mut starts = Vec::new();
    let (mut has_text, mut has_failed) = (false, pages.is_empty());
    for (number, page) in pages {
        if Instant::now() > deadline {
            return Err(AttachmentError::TOO_COMPLEX);
        }
        starts.push(text.len());
        let read = || page_text(&mut document, page);
        match catch_unwind(AssertUnwindSafe(read)).ok().flatten() {
            Some(page) if page.trim().is_empty() => continue,
            Some(page) => {
                has_text = true;
                text.push_str(page.trim());
            }
            None => {
                has_failed = true;
                text.push_str(&format!("[Page {number} could not be read.]"));
            }
        }
        text.push_str("\n\n");
    }
    text.truncate(text.trim_end().len());
    let starts = starts.into_iter().map(|start| u32::try_from(start.min(text.len())));
    let starts = starts.collect::<Result<_, _>>().map_err(|_| AttachmentError::TOO_COMPLEX)?;
    match (has_text, has_failed) {
        (true, _) => Ok((text, starts)),
        (false, true) => Err(DAMAGED),
        (false, false) => Err(AttachmentError::ScannedPdf),
    }
}

/// Search would not find "file" in a word that is set with a ligature.
fn spelled_out(text: &str) -> String {
    let glyphs = [('ﬀ', "ff"), ('ﬁ', "fi"), ('ﬂ', "fl"), ('ﬃ', "ffi"), ('ﬄ', "ffl"), ('\0', "")];
    glyphs.iter().fold(text.to_owned(), |text, (glyph, letters)| text.replace(*glyph, letters))
}

fn page_text(document: &mut Document, page: ObjectId) -> Option<String> {
    if !pdf_bounds::page_is_bounded(document, page) {
        return None;
    }
    // The parser lists every page each time it reads one, so it is shown a tree of this one alone.
    let tree = document.add_object(dictionary! {"Type" => "Pages", "Kids" => vec![Object::from(page)]});
    document.catalog_mut().ok()?.set("Pages", tree);
    let mut text = String::new();
    pdf_extract::output_doc_page(document, &mut PlainTextOutput::new(&mut text), 1).ok()?;
    Some(spelled_out(&text))
}
