//! The limits that the PDF parser lacks. Running out of memory or stack ends the process, so what
//! would cause either is found beforehand.

use std::io::Read;
use std::sync::LazyLock;

use flate2::read::DeflateDecoder;
use pdf_extract::content::Content;
use pdf_extract::{Dictionary, Document, Object, ObjectId, Stream};
use regex::bytes::Regex;

use super::error::AttachmentError;
use crate::limits::{DOCUMENT_UNPACKED_BYTES, PDF_FORM_DEPTH, PDF_PAGE_BYTES, PDF_PAGE_COMMANDS};

/// The most that one byte of LZW can stand for.
const LZW_RATIO: u64 = 2_731;
/// Drawing even an empty form takes time.
const FORM_OVERHEAD_BYTES: u64 = 64;

/// Loading unpacks the streams that list the file's objects, so these are measured in the raw bytes.
pub fn check_index_streams(bytes: &[u8]) -> Result<(), AttachmentError> {
    static START: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?s-u)/(?:XRef|ObjStm)\b.*?stream[ \t]*(?:\r\n|\n|\r)").unwrap());
    let mut allowance = DOCUMENT_UNPACKED_BYTES;
    for start in START.find_iter(bytes) {
        let mut layer = inflate(&bytes[start.end()..], &mut allowance)?;
        while layer.first() == Some(&0x78) {
            layer = inflate(&layer, &mut allowance)?;
        }
    }
    Ok(())
}

/// As the parser does, takes what a damaged stream gives and ignores its checksum.
fn inflate(zlib: &[u8], allowance: &mut u64) -> Result<Vec<u8>, AttachmentError> {
    let mut bytes = Vec::new();
    let _ =
        DeflateDecoder::new(zlib.get(2..).unwrap_or_default()).take(*allowance + 1).read_to_end(&mut bytes);
    *allowance = allowance.checked_sub(bytes.len() as u64).ok_or(AttachmentError::TOO_COMPLEX)?;
    Ok(bytes)
}

/// Leaves every stream plain, and empties those that hold no text: the parser would unpack each
/// picture and read it as drawing commands.
pub fn unpack_streams(document: &mut Document) -> Result<(), AttachmentError> {
    let mut allowance = DOCUMENT_UNPACKED_BYTES;
    for object in document.objects.values_mut() {
        let Object::Stream(stream) = object else { continue };
        let is_picture =
            stream.dict.get(b"Subtype").and_then(Object::as_name).is_ok_and(|name| name == b"Image");
        let is_unread = is_picture || stream.dict.has_type(b"EmbeddedFile");
        let plain = if is_unread { Vec::new() } else { unpacked(stream, &mut allowance)? };
        stream.set_plain_content(plain);
    }
    Ok(())
}

fn unpacked(stream: &Stream, allowance: &mut u64) -> Result<Vec<u8>, AttachmentError> {
    let mut layer = Stream::new(stream.dict.clone(), stream.content.clone());
    for filter in stream.filters().unwrap_or_default() {
        let is_flate = filter == b"FlateDecode";
        if is_flate && !stream.dict.has(b"DecodeParms") {
            layer.content = inflate(&layer.content, allowance)?;
            continue;
        }
        if is_flate {
            inflate(&layer.content, &mut allowance.clone())?;
        } else if filter == b"LZWDecode"
            && layer.content.len() as u64 * LZW_RATIO > 4 * DOCUMENT_UNPACKED_BYTES
        {
            return Ok(Vec::new());
        }
        layer.dict.set("Filter", Object::Name(filter.to_vec()));
        layer.content = layer.decompressed_content().unwrap_or_default();
        *allowance = allowance.checked_sub(layer.content.len() as u64).ok_or(AttachmentError::TOO_COMPLEX)?;
    }
    Ok(layer.content)
}

/// False where the page is its own ancestor, or draws forms that draw themselves or multiply.
pub fn page_is_bounded(document: &Document, page: ObjectId) -> bool {
    let lineage: Vec<&Dictionary> = std::iter::successors(document.get_dictionary(page).ok(), |node| {
        dictionary(document, node, b"Parent")
    })
    .take(PDF_FORM_DEPTH + 1)
    .collect();
    let streams = document.get_page_contents(page);
    let streams = streams.iter().filter_map(|&id| document.get_object(id).and_then(Object::as_stream).ok());
    let size: u64 = streams.map(|stream| weight(&stream.content)).sum();
    if lineage.len() > PDF_FORM_DEPTH || size > PDF_PAGE_BYTES {
        return false;
    }
    let resources = lineage.iter().find_map(|node| dictionary(document, node, b"Resources"));
    let (Some(resources), Ok(commands)) = (resources, document.get_page_content(page)) else { return true };
    draw(document, &commands, resources, 0, &mut (PDF_PAGE_BYTES - size)).is_some()
}

/// Their bytes, or more where they are very short: a parsed command takes 600 bytes however it is written.
fn weight(commands: &[u8]) -> u64 {
    let words = commands.split(|byte| !byte.is_ascii_alphabetic() && !b"'\"*".contains(byte));
    let count = words.filter(|word| !word.is_empty()).count() as u64;
    (commands.len() as u64).max(count * (PDF_PAGE_BYTES / PDF_PAGE_COMMANDS))
}

/// Follows the forms as the parser will. `None` where it meets a limit.
fn draw(
    document: &Document,
    commands: &[u8],
    resources: &Dictionary,
    depth: usize,
    allowance: &mut u64,
) -> Option<()> {
    if depth > PDF_FORM_DEPTH {
        return None;
    }
    let Some(forms) = dictionary(document, resources, b"XObject") else { return Some(()) };
    if memchr::memmem::find(commands, b"Do").is_none() {
        return Some(());
    }
    let mut drawn = Content::decode(commands).ok()?.operations;
    drawn.retain(|operation| operation.operator == "Do");
    for operation in drawn {
        let name = operation.operands.first()?.as_name().ok()?;
        let form = forms.get_deref(name, document).and_then(Object::as_stream).ok()?;
        *allowance = allowance.checked_sub(weight(&form.content) + FORM_OVERHEAD_BYTES)?;
        let resources = dictionary(document, &form.dict, b"Resources").unwrap_or(resources);
        draw(document, &form.content, resources, depth + 1, allowance)?;
    }
    Some(())
}

fn dictionary<'a>(document: &'a Document, owner: &'a Dictionary, key: &[u8]) -> Option<&'a Dictionary> {
    owner.get_deref(key, document).and_then(Object::as_dict).ok()
}
