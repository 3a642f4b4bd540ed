//! The characters of a Word 97 file ([MS-DOC]), each with where it lies and how it is formatted.

use super::compound::Bytes;
use super::marks::{Look, Position};
use super::symbols::Font;
use crate::attachment::error::{DAMAGED, Result};

/// Where the file's header gives the place and the size of a table.
pub const PIECES: usize = 0x1A2;
const FORMAT_PAGES: usize = 0xFA;
const FONTS: usize = 0x112;
/// Set on the place of a piece that has one byte for each character.
const NARROW: u32 = 1 << 30;

#[derive(Clone, Copy)]
pub struct Character {
    pub unit: u16,
    /// Its place in the main stream, as a piece gives it.
    pub place: u32,
    /// Its piece's own formatting.
    pub modifier: u16,
}

#[derive(Clone, Copy, Default)]
pub struct Format {
    pub look: Look,
    pub is_deleted: bool,
    pub is_hidden: bool,
    /// The font and code of a symbol, for which the text has a stand-in.
    pub symbol: Option<(Font, u32)>,
    /// Whether `data_at` is the place of a field's data, and not of a picture.
    pub has_data: bool,
    pub data_at: usize,
}

pub struct Text {
    pub characters: Vec<Character>,
    /// The byte of the main stream at which each starts.
    formats: Vec<(usize, Format)>,
}

pub fn table<'a>(main: &[u8], tables: &'a [u8], at: usize) -> &'a [u8] {
    tables.part(main.u32(at), main.u32(at + 4))
}

/// A table of positions, and of one item of `size` bytes between each two.
pub fn positions(table: &[u8], size: usize) -> impl Iterator<Item = (std::ops::Range<usize>, &[u8])> {
    let count = table.len().saturating_sub(4) / (4 + size);
    (0..count).map(move |it| {
        (table.u32(it * 4)..table.u32(it * 4 + 4), table.part(count * 4 + 4 + it * size, size))
    })
}

impl Text {
    pub fn read(main: &[u8], tables: &[u8]) -> Result<Self> {
        let mut pieces = table(main, tables, PIECES);
        while pieces.u8(0) == 1 {
            pieces = pieces.rest(3 + pieces.u16(1));
        }
        let mut characters = Vec::new();
        for (range, piece) in positions(pieces.part(5, pieces.u32(1)), 8) {
            let (first, modifier) = (piece.u32(2) as u32 & (2 * NARROW - 1), piece.u16(6) as u16);
            if characters.len() + range.len() > main.len() {
                return Err(DAMAGED);
            }
            for index in 0..range.len() as u32 {
                let place = first + index * 2;
                let unit = match place & NARROW {
                    0 => main.get(byte_of(place)..byte_of(place) + 2).ok_or(DAMAGED)?.u16(0),
                    _ => usize::from(*main.get(byte_of(place)).ok_or(DAMAGED)?),
                };
                characters.push(Character { unit: unit as u16, place, modifier });
            }
        }

        let mut names = table(main, tables, FONTS).rest(4);
        let mut fonts = Vec::new();
        while !names.is_empty() {
            fonts.push(Font::named(&names.part(1, names.u8(0)).wide_text(39, 64)));
            names = names.rest(1 + names.u8(0));
        }
        let mut formats = Vec::new();
        for (_, page) in positions(table(main, tables, FORMAT_PAGES), 4).take(main.len() / 512) {
            let page = main.part((page.u32(0) & 0x3F_FFFF) * 512, 512);
            for (range, offset) in positions(page.part(0, page.u8(511) * 5 + 4), 1) {
                let at = offset.u8(0) * 2;
                let changes = if at == 0 { &[] } else { page.part(at + 1, page.u8(at)) };
                formats.push((range.start, format(changes, &fonts)));
            }
        }
        formats.sort_by_key(|(start, _)| *start);
        Ok(Self { characters, formats })
    }

    pub fn format(&self, character: Character) -> Format {
        let after = self.formats.partition_point(|(start, _)| *start <= byte_of(character.place));
        self.formats[..after].last().map(|(_, format)| *format).unwrap_or_default()
    }
}

impl Character {
    /// In UTF-16.
    pub fn decoded(self) -> u16 {
        if self.place & NARROW == 0 || self.unit < 0x80 {
            return self.unit;
        }
        let byte = [self.unit as u8];
        encoding_rs::WINDOWS_1252.decode(&byte).0.encode_utf16().next().unwrap_or_default()
    }
}

fn byte_of(place: u32) -> usize {
    (if place & NARROW == 0 { place } else { (place - NARROW) / 2 }) as usize
}

fn format(mut changes: &[u8], fonts: &[Font]) -> Format {
    let mut format = Format::default();
    let font = |index: usize| fonts.get(index).copied().unwrap_or_default();
    while changes.len() > 2 {
        let (code, value) = (changes.u16(0), changes.rest(2));
        let is_on = value.u8(0) & 1 == 1;
        match code {
            0x0800 => format.is_deleted = is_on,
            0x0806 => format.has_data = is_on,
            0x083C => format.is_hidden = is_on,
            0x2A48 => {
                format.look.position = [Position::Level, Position::Raised, Position::Lowered][value.u8(0) % 3]
            }
            // Two lines. `anydoc` knows of one.
            0x2A53 => format.look.struck = is_on,
            0x4A4F => format.look.font = font(value.u16(0)),
            0x6A03 => format.data_at = value.u32(0),
            0x6A09 => format.symbol = Some((font(value.u16(0)), value.u16(2) as u32)),
            _ => {}
        }
        changes = value.rest([1, 1, 2, 4, 2, 2, 1 + value.u8(0), 3][code >> 13]);
    }
    format
}
