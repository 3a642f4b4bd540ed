//! Excel 97 to 2003 ([MS-XLS]): the records are copied, with nothing hidden and with looks marked.

use std::collections::{HashMap, HashSet};

use super::aside::{Aside, Sheet};
use super::compound::{self, Bytes, Compound};
use super::marks::{self, Look, Position};
use super::symbols::Font;
use super::xls_strings;
use crate::attachment::error::{AttachmentError, DAMAGED, Result};

const START: usize = 0x809;
const END: usize = 0x0A;
const CONTINUE: usize = 0x3C;
const PASSWORD: usize = 0x2F;
const FONT: usize = 0x31;
const STYLE: usize = 0xE0;
const SHEET: usize = 0x85;
const STRINGS: usize = 0xFC;
const ROW: usize = 0x208;
const COLUMNS: usize = 0x7D;
const TEXT_CELL: usize = 0x204;
const SHARED_TEXT_CELL: usize = 0xFD;
const NUMBER_CELL: usize = 0x203;
const SHORT_NUMBER_CELL: usize = 0x27E;
const SHORT_NUMBER_CELLS: usize = 0xBD;
const FORMULA_CELL: usize = 0x06;
const OBJECT: usize = 0x5D;
const OBJECT_TEXT: usize = 0x1B6;
const COMMENT: usize = 0x1C;
const LINK: usize = 0x1B8;
/// What a link's address follows.
const URL_MONIKER: &[u8] = b"\xE0\xC9\xEA\x79\xF9\xBA\xCE\x11\x8C\x82\x00\xAA\x00\x4B\xA9\x0B";

struct Record<'a> {
    kind: usize,
    body: &'a [u8],
    at: usize,
}

#[derive(Default)]
struct Workbook {
    struck_styles: HashSet<usize>,
    marked_strings: HashMap<usize, String>,
    prepared: Vec<u8>,
}

pub fn prepare(file: &mut Compound, aside: &mut Aside) -> Result<Vec<u8>> {
    let stream = file.stream("Workbook").map_err(|_| AttachmentError::OldOrLockedOffice)?;
    if stream.u16(4) != 0x600 {
        return Err(AttachmentError::OldOrLockedOffice);
    }
    let globals = records(&stream, 0)?;
    let mut workbook = Workbook::default();
    let (mut fonts, mut styles) = (Vec::new(), 0);
    for (index, &Record { kind, body, at }) in globals.iter().enumerate() {
        workbook.prepared.extend(stream.part(at, body.len() + 4));
        match kind {
            PASSWORD => return Err(AttachmentError::LockedDocument),
            FONT => {
                // No font has the number 4.
                fonts.resize(fonts.len() + usize::from(fonts.len() == 4), Look::default());
                let position = [Position::Level, Position::Raised, Position::Lowered][body.u16(8) % 3];
                let font = Font::named(&xls_strings::short(body.rest(15), body.u8(14)));
                fonts.push(Look { position, font, struck: body.u8(2) & 8 != 0 });
            }
            STYLE => {
                if fonts.get(body.u16(0)).is_some_and(|look| look.struck) {
                    workbook.struck_styles.insert(styles);
                }
                styles += 1;
            }
            STRINGS => {
                workbook.marked_strings = xls_strings::with_looks(&continued(&globals[index..]), &fonts)
            }
            _ => {}
        }
    }

    let mut unread_bytes = stream.len();
    for Record { body, at, .. } in globals.iter().filter(|it| it.kind == SHEET && it.body.len() >= 8) {
        let name = xls_strings::short(body.rest(7), body.u8(6));
        if body.u8(4) & 3 != 0 {
            aside.hidden_sheets.push(name);
            continue;
        }
        let mut sheet = Sheet { name, ..Sheet::default() };
        let records = records(&stream, body.u32(0))?;
        // Sheets that overlap would multiply the work.
        unread_bytes =
            unread_bytes.checked_sub(records.iter().map(|it| it.body.len() + 4).sum()).ok_or(DAMAGED)?;
        if records[0].body.u16(2) == 0x10 {
            let start = workbook.prepared.len() as u32;
            workbook.prepared[at + 4..at + 8].copy_from_slice(&start.to_le_bytes());
            workbook.copy_sheet(&records, &mut sheet, aside)?;
        } else {
            // A chart or macros. Hiding it keeps it from `anydoc`.
            workbook.prepared[at + 8] = 1;
            aside.objects += 1;
        }
        aside.sheets.push(sheet);
    }
    compound::pack(&[("Workbook", &workbook.prepared)])
}

impl Workbook {
    fn copy_sheet(&mut self, records: &[Record], sheet: &mut Sheet, aside: &mut Aside) -> Result<()> {
        sheet.first_rows.push(0);
        let (mut depth, mut object_kind, mut object_id) = (0, 0, 0);
        let mut object_texts = HashMap::new();
        for (index, &Record { kind, body, .. }) in records.iter().enumerate() {
            let (row, column) = (body.u16(0) as u32, body.u16(2) as u32);
            match kind {
                START => depth += 1,
                END => depth -= 1,
                // Within a chart.
                _ if depth > 1 => {}
                ROW => {
                    sheet.hidden_rows.extend((body.u8(12) & 0x20 != 0).then_some(row..row + 1));
                    continue;
                }
                COLUMNS => {
                    let columns = body.u16(0) as u32..body.u16(2) as u32 + 1;
                    sheet.hidden_columns.extend((body.u8(8) & 1 != 0).then_some(columns));
                    continue;
                }
                TEXT_CELL | SHARED_TEXT_CELL | NUMBER_CELL | SHORT_NUMBER_CELL | FORMULA_CELL => {
                    if self.struck_styles.contains(&body.u16(4)) {
                        sheet.struck.insert((row, column));
                    }
                    if kind == SHARED_TEXT_CELL
                        && let Some(cell) =
                            self.marked_strings.get(&body.u32(6)).and_then(|it| text_cell(body, it))
                    {
                        self.push(TEXT_CELL, &cell)?;
                        continue;
                    }
                }
                SHORT_NUMBER_CELLS => {
                    let cells = (column..).zip(body.rest(4).chunks_exact(6));
                    let struck = cells.filter(|(_, cell)| self.struck_styles.contains(&cell.u16(0)));
                    sheet.struck.extend(struck.map(|(column, _)| (row, column)));
                }
                OBJECT => {
                    (object_kind, object_id) = (body.u16(4), body.u16(6));
                    aside.objects += u32::from(object_kind == 5);
                    aside.pictures += u32::from(object_kind == 8);
                }
                OBJECT_TEXT if body.u16(10) > 0 => match object_kind {
                    0x19 => {
                        let text = xls_strings::continued(&continued(&records[index..])[1..], body.u16(10));
                        object_texts.insert(object_id, text);
                    }
                    // A tick's label is read with it.
                    0x0B => {}
                    _ => aside.objects += 1,
                },
                COMMENT => {
                    let author = xls_strings::short(body.rest(10), body.u16(8));
                    let text = object_texts.remove(&body.u16(6));
                    sheet.additions.extend(text.map(|text| ((row, column), marks::comment(&author, &text))));
                }
                LINK => {
                    if let Some(at) = memchr::memmem::find(body, URL_MONIKER) {
                        let address = body.wide_text(at + 20, body.u32(at + 16) / 2);
                        sheet.additions.push(((row, body.u16(4) as u32), format!(" ({address})")));
                    }
                }
                _ => {}
            }
            self.push(kind, body)?;
            if index == 0 {
                // A real cell in the same place takes over from this one.
                self.push(TEXT_CELL, &text_cell(&[0; 6], &marks::PLAIN.to_string()).ok_or(DAMAGED)?)?;
            }
        }
        Ok(())
    }

    fn push(&mut self, kind: usize, body: &[u8]) -> Result<()> {
        if self.prepared.len() as u64 > crate::limits::DOCUMENT_UNPACKED_BYTES {
            return Err(AttachmentError::TOO_COMPLEX);
        }
        self.prepared.extend([kind as u16, body.len() as u16].map(u16::to_le_bytes).as_flattened());
        self.prepared.extend(body);
        Ok(())
    }
}

/// `cell` starts with a row, a column and a style. `None` where the text is too long for one record.
fn text_cell(cell: &[u8], text: &str) -> Option<Vec<u8>> {
    let mut body = [cell.get(..6)?, &(text.encode_utf16().count() as u16).to_le_bytes(), &[1]].concat();
    body.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    (body.len() <= usize::from(u16::MAX)).then_some(body)
}

/// From the start record at `at` through its end record.
fn records(stream: &[u8], mut at: usize) -> Result<Vec<Record<'_>>> {
    let (mut records, mut depth) = (Vec::new(), 0);
    loop {
        let (kind, length) = (stream.u16(at), stream.u16(at + 2));
        let body = stream.get(at + 4..at + 4 + length).ok_or(DAMAGED)?;
        records.push(Record { kind, body, at });
        at += 4 + length;
        match (kind, depth) {
            (START, _) => depth += 1,
            (_, 0) => return Err(DAMAGED),
            (END, 1) => return Ok(records),
            (END, _) => depth -= 1,
            _ => {}
        }
    }
}

/// The first record's body, and those that continue it.
fn continued<'a>(records: &[Record<'a>]) -> Vec<&'a [u8]> {
    let more = records[1..].iter().take_while(|it| it.kind == CONTINUE).count();
    records[..=more].iter().map(|it| it.body).collect()
}
