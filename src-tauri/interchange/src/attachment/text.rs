//! Files that are text already.

use throughline_context::LeftOut;

use super::decoding::decode;
use super::error::AttachmentError;
use super::office;
use super::reading::Reading;

/// So many rows are looked at to tell a table from prose.
const SAMPLE_ROWS: usize = 50;

pub fn read(bytes: &[u8]) -> Result<Reading, AttachmentError> {
    let text = decode(bytes)?;
    if office::is_page(&text) {
        let page = office::read_page(&text)?;
        // Of a page that its scripts fill, the source is all there is to read.
        if page.text.lines().nth(1).is_some()
            || (!page.is_blank() && !page.left_out.contains(&LeftOut::Scripts))
        {
            return Ok(page);
        }
    }
    Ok(read_plain(&text))
}

pub fn read_plain(text: &str) -> Reading {
    let mut reading = Reading { text: text.replace("\r\n", "\n"), ..Reading::new("text/plain") };
    if let Some(start) = headings(&reading.text) {
        reading.end_table(start);
    }
    reading
}

/// The byte at which the headings of a CSV start: every row from there on has as many fields.
fn headings(text: &str) -> Option<usize> {
    b",;\t".iter().find_map(|&delimiter| {
        let mut reader = csv::ReaderBuilder::new();
        let reader =
            reader.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
        let rows: Vec<_> = reader.into_records().take(SAMPLE_ROWS).collect::<Result<_, _>>().ok()?;
        let width = rows.last()?.len();
        let filled = |row: &csv::StringRecord| row.iter().filter(|field| !field.is_empty()).count();
        // A title or two may stand above them.
        let first = rows.iter().take(5).position(|row| row.len() == width && filled(row) > 1)?;
        let last = rows[first].get(width - 1)?;
        let is_sentence = last.starts_with(' ') && last.ends_with(['.', '!', '?']);
        if is_sentence || rows.len() < first + 3 || rows[first..].iter().any(|row| row.len() != width) {
            return None;
        }
        let rest = text.get(rows[first].position()?.byte() as usize..)?;
        Some(text.len() - rest.trim_start_matches('\n').len())
    })
}
