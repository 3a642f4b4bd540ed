//! The text of a Word document: paragraphs, lists, tables and notes, with tracked changes accepted.

use std::io::{BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytes;
use quick_xml::events::Event;
use zip::ZipArchive;

use super::error::AttachmentError;
use crate::limits::DOCUMENT_UNPACKED_BYTES;

pub const MEDIA_TYPE: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
const DAMAGED: AttachmentError = AttachmentError::DamagedDocument;

pub fn text(bytes: &[u8]) -> Result<String, AttachmentError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| DAMAGED)?;
    let find = |name: &str| archive.index_for_name(&format!("word/{name}.xml"));
    // Word on the web writes the second name.
    let body = find("document").or_else(|| find("document2")).ok_or(AttachmentError::Unsupported)?;
    let parts = [Some(body), find("footnotes"), find("endnotes")];

    let mut text = String::new();
    let mut allowance = DOCUMENT_UNPACKED_BYTES;
    for index in parts.into_iter().flatten() {
        let part = archive.by_index(index).map_err(|_| DAMAGED)?;
        let size = part.size();
        allowance = allowance.checked_sub(size).ok_or(AttachmentError::TOO_COMPLEX)?;
        read_part(BufReader::new(DecodeReaderBytes::new(part.take(size))), &mut text).map_err(|_| DAMAGED)?;
    }
    Ok(text.trim().to_owned())
}

fn read_part(xml: impl BufRead, text: &mut String) -> quick_xml::Result<()> {
    let mut reader = quick_xml::Reader::from_reader(xml);
    reader.config_mut().expand_empty_elements = true;
    let (mut buffer, mut passed_over) = (Vec::new(), Vec::new());
    let mut in_text = false;
    let mut open_cells = 0_usize;
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) => match tag.local_name().into_inner() {
                "t" => in_text = true,
                "tab" => text.push('\t'),
                "br" | "cr" => text.push('\n'),
                "noBreakHyphen" => text.push('-'),
                "numPr" => text.push_str("- "),
                "tc" => open_cells += 1,
                // Tab stops, a second copy of each text box, and what tracked changes took away.
                "tabs" | "Fallback" | "del" | "moveFrom" | "pPrChange" => {
                    reader.read_to_end_into(tag.name(), &mut passed_over)?;
                }
                _ => {}
            },
            Event::End(tag) => match tag.local_name().into_inner() {
                "t" => in_text = false,
                "p" => text.push(if open_cells > 0 { ' ' } else { '\n' }),
                "tc" => {
                    open_cells = open_cells.saturating_sub(1);
                    replace_ending(text, " ", " | ");
                }
                "tr" => replace_ending(text, " | ", "\n"),
                _ => {}
            },
            Event::Text(run) if in_text => text.push_str(&run.xml10_content()),
            Event::CData(run) if in_text => text.push_str(&run.xml10_content()),
            Event::GeneralRef(reference) if in_text => match reference.resolve_char_ref()? {
                Some(character) => text.push(character),
                None => text.push_str(quick_xml::escape::resolve_xml_entity(&reference).unwrap_or_default()),
            },
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

fn replace_ending(text: &mut String, ending: &str, replacement: &str) {
    text.truncate(text.strip_suffix(ending).unwrap_or(text).len());
    text.push_str(replacement);
}
