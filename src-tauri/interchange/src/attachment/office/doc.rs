//! Word 97 to 2003 ([MS-DOC]). Its text is a list of pieces of the file, so a new list can drop some,
//! put in others, and bring notes and text boxes into the body, while each keeps its formatting.

use std::collections::HashMap;
use std::ops::Range;

use super::aside::Aside;
use super::compound::{self, Bytes, Compound};
use super::doc_text::{Character, PIECES, Text, positions, table};
use super::marks::{self, Look};
use super::symbols::{self, Font};
use crate::attachment::error::{AttachmentError, DAMAGED, Result};

/// Where the file's header gives the length of each of its eight stories, which follow each other in the text.
const STORY_LENGTHS: usize = 0x4C;
/// Where it gives the place and the size of a table. The texts' table follows the references'.
const FOOTNOTES: usize = 0xAA;
const COMMENTS: usize = 0xBA;
const ENDNOTES: usize = 0x20A;
const MARGINS: usize = 0xF2;
const AUTHORS: usize = 0x1BA;
const DRAWINGS: usize = 0x22A;
/// The start of the record of a shape that is a picture.
const PICTURE_SHAPE: &[u8] = b"\xB2\x04\x0A\xF0";

enum Step {
    Keep(Character),
    Add(String),
}

#[derive(Default)]
struct Field {
    instruction: String,
    in_result: bool,
    /// What a form's field shows.
    value: Option<String>,
}

pub fn prepare(file: &mut Compound, aside: &mut Aside) -> Result<Vec<u8>> {
    let main = file.stream("WordDocument")?;
    if main.u16(0) != 0xA5EC {
        return Err(AttachmentError::OldOrLockedOffice);
    }
    if main.u16(0x0A) & 0x100 != 0 {
        return Err(AttachmentError::LockedDocument);
    }
    let tables_name = if main.u16(0x0A) & 0x200 == 0 { "0Table" } else { "1Table" };
    let (tables, data) = (file.stream(tables_name)?, file.stream("Data").unwrap_or_default());
    let text = Text::read(&main, &tables)?;
    let mut end = 0;
    let [body, footnotes, margins, _, comments, endnotes, boxes, margin_boxes] =
        std::array::from_fn(|index| {
            let start = end;
            end += main.u32(STORY_LENGTHS + index * 4);
            start..end
        });
    if body.end > text.characters.len() {
        return Err(DAMAGED);
    }
    let items = |at, size| positions(table(&main, &tables, at), size);
    let texts = |at, story: &Range<usize>| {
        let Range { start, end } = *story;
        items(at, 0).map(move |(it, _)| (start + it.start).min(end)..(start + it.end).min(end))
    };
    aside.pictures +=
        memchr::memmem::find_iter(table(&main, &tables, DRAWINGS), PICTURE_SHAPE).count() as u32;
    let unread = text.characters.len();
    let mut word = Word { text: &text, data: &data, aside, references: HashMap::new(), unread };

    // Six separators of notes come first. Then each section has three headers and three footers.
    for (index, range) in texts(MARGINS, &margins).enumerate().skip(6) {
        let text = marks::flat(&word.marked(range)?);
        if matches!(index % 6, 0 | 1 | 4) { &mut word.aside.headers } else { &mut word.aside.footers }
            .push(text);
    }
    let text_boxes = marks::flat(&word.marked(margin_boxes)?);
    word.aside.headers.push(text_boxes);

    let authors = names(table(&main, &tables, AUTHORS)).collect::<Vec<_>>();
    for ((reference, details), range) in items(COMMENTS, 30).zip(texts(COMMENTS + 8, &comments)) {
        let author = authors.get(details.u16(20)).map_or("", String::as_str);
        let comment = marks::comment(author, &word.marked(range)?);
        word.references.insert(reference.start, comment);
    }
    let mut notes = Vec::new();
    for (at, story) in [(FOOTNOTES, footnotes), (ENDNOTES, endnotes)] {
        for (index, ((reference, _), range)) in items(at, 2).zip(texts(at + 8, &story)).enumerate() {
            let mark = marks::note(index + 1, at == ENDNOTES);
            notes.push(Step::Add(format!("{mark}: ")));
            let mut steps = word.steps(range)?.into_iter().peekable();
            while steps
                .next_if(|step| matches!(step, Step::Keep(it) if matches!(it.unit, 2 | 9 | 32)))
                .is_some()
            {}
            notes.extend(steps);
            word.references.insert(reference.start, mark);
        }
    }
    let steps = word.steps(body)?.into_iter().chain(word.steps(boxes)?).chain(notes);

    let (main, tables) = with_pieces(steps, main.clone(), tables.clone())?;
    compound::pack(&[("WordDocument", &main), (tables_name, &tables), ("Data", &data)])
}

struct Word<'a> {
    text: &'a Text,
    data: &'a [u8],
    aside: &'a mut Aside,
    /// What takes the place of the character at a position.
    references: HashMap<usize, String>,
    /// Stories that overlap would multiply the work.
    unread: usize,
}

impl Word<'_> {
    fn steps(&mut self, range: Range<usize>) -> Result<Vec<Step>> {
        let characters = self.text.characters.get(range.clone()).unwrap_or_default();
        self.unread = self.unread.checked_sub(characters.len()).ok_or(DAMAGED)?;
        let (mut steps, mut fields) = (Vec::new(), Vec::<Field>::new());
        let mut written = Look::default();
        for (position, &character) in range.zip(characters) {
            let format = self.text.format(character);
            let in_instruction = fields.last().is_some_and(|field| !field.in_result);
            // The ends of paragraphs, cells and fields stay, even where their text goes.
            let is_structure = matches!(character.unit, 7 | 12 | 13 | 19..=21);
            if !is_structure && !in_instruction && (format.is_deleted || format.is_hidden) {
                self.aside.hidden_text |= !format.is_deleted && character.unit > 32;
                continue;
            }
            let reference = self.references.remove(&position);
            let mut look = format.look;
            if (character.unit < 32 && character.unit != 30) || in_instruction || reference.is_some() {
                look = Look::default();
            } else if format.symbol.is_some() || character.unit == 30 {
                look.font = Font::Ordinary;
            }
            if std::mem::replace(&mut written, look) != look {
                steps.push(Step::Add(look.mark().into()));
            }
            if let Some(text) =
                reference.or(format.symbol.filter(|_| !is_structure).map(|(font, code)| font.sign(code)))
            {
                steps.push(Step::Add(text));
                continue;
            }
            match (character.unit, fields.last_mut()) {
                (1, Some(field)) if format.has_data => {
                    field.value = form_value(self.data.rest(format.data_at))
                }
                (1, Some(field)) if matches!(field.kind(), "EMBED" | "LINK" | "SHAPE") => {}
                (1, _) => self.aside.pictures += u32::from(!format.has_data),
                (19, _) => fields.push(Field::default()),
                (20, Some(field)) => field.in_result = true,
                (21, Some(field)) => {
                    self.aside.objects += u32::from(matches!(field.kind(), "EMBED" | "LINK"));
                    let shown = field.value.take().or_else(|| symbols::of_field(&field.instruction));
                    fields.pop();
                    steps.push(Step::Keep(character));
                    steps.extend(shown.map(Step::Add));
                    continue;
                }
                (unit, Some(field)) if in_instruction => {
                    field.instruction.extend(char::from_u32(unit.into()))
                }
                _ => {}
            }
            if character.unit != 1 {
                steps.push(Step::Keep(character));
            }
        }
        steps.extend((written != Look::default()).then(|| Step::Add(marks::PLAIN.into())));
        Ok(steps)
    }

    /// The marked text of a comment, header or footer.
    fn marked(&mut self, range: Range<usize>) -> Result<String> {
        let mut units = Vec::new();
        // For each open field, where its instruction starts, until that has ended.
        let mut fields = Vec::new();
        for step in self.steps(range)? {
            match step {
                Step::Add(text) => units.extend(text.encode_utf16()),
                Step::Keep(character) => match character.decoded() {
                    19 => fields.push(Some(units.len())),
                    20 => units.truncate(fields.last_mut().and_then(Option::take).unwrap_or(units.len())),
                    21 => units.truncate(fields.pop().flatten().unwrap_or(units.len())),
                    7 | 9..=14 => units.push(32),
                    30 => units.push(u16::from(b'-')),
                    ..32 => {}
                    unit => units.push(unit),
                },
            }
        }
        Ok(String::from_utf16_lossy(&units))
    }
}

impl Field {
    fn kind(&self) -> &str {
        self.instruction.split_whitespace().next().unwrap_or_default()
    }
}

/// Texts that each follow their length.
fn names(mut bytes: &[u8]) -> impl Iterator<Item = String> {
    std::iter::from_fn(move || {
        bytes.first()?;
        let name = bytes.wide_text(2, bytes.u16(0));
        bytes = bytes.rest(2 + bytes.u16(0) * 2);
        Some(name)
    })
}

/// A tick, or the choice from a list ([MS-DOC] 2.9.78).
fn form_value(data: &[u8]) -> Option<String> {
    let field = data.part(0, data.u32(0)).rest(data.u16(4));
    if field.u32(0) != 0xFFFF_FFFF {
        return None;
    }
    let after_text = |at: usize| at + 4 + field.u16(at) * 2;
    let default_at = after_text(10);
    let chosen = match field.u16(4) >> 2 & 31 {
        25 => field.u16(default_at),
        chosen => chosen,
    };
    match field.u16(4) & 3 {
        1 => Some(marks::tick(chosen == 1).to_owned()),
        2 => {
            let list = (0..5).fold(default_at + 2, |at, _| after_text(at));
            names(field.rest(list + 6)).nth(chosen)
        }
        _ => None,
    }
}

/// The two streams, with `steps` as the whole text and as its only story.
fn with_pieces(
    steps: impl Iterator<Item = Step>,
    mut main: Vec<u8>,
    mut tables: Vec<u8>,
) -> Result<(Vec<u8>, Vec<u8>)> {
    let (mut starts, mut pieces) = (Vec::new(), Vec::new());
    let (mut length, mut next) = (0_u32, None);
    // Added text must lie clear of the last run of formatting.
    main.resize(main.len().max(ENDNOTES + 16) + 2, 0);
    for step in steps {
        let (place, modifier, units) = match step {
            Step::Keep(character) => (character.place, character.modifier, 1),
            Step::Add(text) => {
                let place = main.len();
                main.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
                (place as u32, 0, (main.len() - place) as u32 / 2)
            }
        };
        if main.len() as u64 > crate::limits::DOCUMENT_UNPACKED_BYTES {
            return Err(AttachmentError::TOO_COMPLEX);
        }
        if next != Some((place, modifier)) {
            starts.extend(length.to_le_bytes());
            pieces.extend([&[0, 0][..], &place.to_le_bytes(), &modifier.to_le_bytes()].concat());
        }
        length += units;
        next = Some((place + units * 2, modifier));
    }
    if length == 0 {
        return Err(AttachmentError::Empty);
    }
    starts.extend(length.to_le_bytes());

    // The pieces' own formatting stands before their list.
    let old = table(&main, &tables, PIECES);
    let mut formatting = 0;
    while old.u8(formatting) == 1 {
        formatting += 3 + old.u16(formatting + 1);
    }
    let size = ((starts.len() + pieces.len()) as u32).to_le_bytes();
    let list = [old.part(0, formatting), &[2], &size, &starts, &pieces].concat();
    main[STORY_LENGTHS..STORY_LENGTHS + 32].fill(0);
    let numbers = [
        (STORY_LENGTHS, length),
        (PIECES, tables.len() as u32),
        (PIECES + 4, list.len() as u32),
        (FOOTNOTES + 4, 0),
        (ENDNOTES + 4, 0),
    ];
    for (at, number) in numbers {
        main[at..at + 4].copy_from_slice(&number.to_le_bytes());
    }
    tables.extend(list);
    Ok((main, tables))
}
