//! Telling the formats apart, and taking each through its own step and then `anydoc`.

use anydoc::{ConvertError, Format};

use super::aside::Aside;
use super::compound::Compound;
use super::package::{self, Package};
use super::{doc, docx, epub, odf, pptx, rtf, writer, xls, xlsx};
use crate::attachment::error::{AttachmentError, DAMAGED, Result};
use crate::attachment::reading::Reading;

const OFFICE_XML: &str = "application/vnd.openxmlformats-officedocument";
const OPEN_DOCUMENT: &str = "application/vnd.oasis.opendocument";

/// `None` for a file of another kind.
pub fn read(bytes: &[u8]) -> Option<Result<Reading>> {
    if bytes.starts_with(b"PK\x03\x04") {
        return Some(read_package(bytes));
    }
    if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Some(read_compound(bytes));
    }
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).trim_ascii_start();
    if bytes.starts_with(b"{\\rtf") {
        return Some(convert(Format::Rtf, "application/rtf", |aside| rtf::prepare(bytes, aside)));
    }
    None
}

pub fn read_page(page: &str) -> Result<Reading> {
    convert(Format::Epub, "text/html", |aside| epub::of_page(page, aside))
}

fn read_package(bytes: &[u8]) -> Result<Reading> {
    type Prepare = fn(&Package, &mut Aside) -> Result<Vec<u8>>;
    let archive = package::archive(bytes)?;
    let format = Format::from_bytes(bytes).ok_or(AttachmentError::Unsupported)?;
    let (prepare, media_type): (Prepare, _) = match format {
        Format::Docx => (docx::prepare, format!("{OFFICE_XML}.wordprocessingml.document")),
        Format::Excel => (xlsx::prepare, format!("{OFFICE_XML}.spreadsheetml.sheet")),
        Format::Pptx => (pptx::prepare, format!("{OFFICE_XML}.presentationml.presentation")),
        Format::Odt => (odf::prepare, format!("{OPEN_DOCUMENT}.text")),
        Format::Ods => (odf::prepare, format!("{OPEN_DOCUMENT}.spreadsheet")),
        Format::Odp => (odf::prepare, format!("{OPEN_DOCUMENT}.presentation")),
        Format::Epub => (epub::prepare, "application/epub+zip".to_owned()),
        _ => return Err(AttachmentError::Unsupported),
    };
    convert(format, &media_type, |aside| prepare(&Package::unpack(archive)?, aside))
}

fn read_compound(bytes: &[u8]) -> Result<Reading> {
    let mut file = Compound::open(bytes)?;
    if file.has("EncryptedPackage") {
        return Err(AttachmentError::LockedDocument);
    }
    match Format::from_bytes(bytes) {
        Some(Format::Doc) => {
            convert(Format::Doc, "application/msword", |aside| doc::prepare(&mut file, aside))
        }
        Some(Format::Excel) => {
            convert(Format::Excel, "application/vnd.ms-excel", |aside| xls::prepare(&mut file, aside))
        }
        Some(_) => Err(AttachmentError::OldOrLockedOffice),
        None => Err(AttachmentError::Unsupported),
    }
}

fn convert(
    format: Format,
    media_type: &str,
    prepare: impl FnOnce(&mut Aside) -> Result<Vec<u8>>,
) -> Result<Reading> {
    let mut aside = Aside::default();
    let document = anydoc::to_document(&prepare(&mut aside)?, format).map_err(|error| match error {
        ConvertError::Encrypted => AttachmentError::LockedDocument,
        ConvertError::ResourceLimit { .. } => AttachmentError::TooIntricate,
        _ => DAMAGED,
    })?;
    writer::write(&document, aside, Reading::new(media_type))
}
