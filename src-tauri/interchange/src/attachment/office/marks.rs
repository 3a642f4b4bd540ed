//! Marks that travel through `anydoc` inside the text. They are Unicode's noncharacters, which are set
//! apart for a program's own use.

use super::symbols::Font;

/// Alone in a paragraph.
pub const SLIDE: char = '\u{1FFFE}';
/// These three start a footnote that stands in for something else. A comment's mark also ends its author's name.
pub const HEADER: char = '\u{1FFFF}';
pub const FOOTER: char = '\u{2FFFE}';
pub const COMMENT: char = '\u{2FFFF}';
/// The first of the looks. It reads as nothing, so it also serves to fill an empty cell.
pub const PLAIN: char = '\u{FDD0}';

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Position {
    #[default]
    Level,
    Raised,
    Lowered,
}

/// The formatting that changes what text means. Its mark holds until the next, or to the paragraph's end.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Look {
    pub position: Position,
    pub struck: bool,
    pub font: Font,
}

impl Look {
    pub fn mark(self) -> char {
        let index = self.font as u32 * 6 + self.position as u32 * 2 + u32::from(self.struck);
        char::from_u32(PLAIN as u32 + index).unwrap_or(PLAIN)
    }

    fn of_mark(mark: char) -> Option<Self> {
        let index = (mark as usize).checked_sub(PLAIN as usize)?;
        let position = [Position::Level, Position::Raised, Position::Lowered][index % 6 / 2];
        Some(Self { font: *Font::ALL.get(index / 6)?, position, struck: index % 2 == 1 })
    }

    pub fn around(self, text: &str) -> String {
        if self == Self::default() { text.to_owned() } else { format!("{}{text}{PLAIN}", self.mark()) }
    }
}

/// Turns one paragraph's marked text into what the model reads.
#[derive(Default)]
pub struct Line {
    written: String,
    look: Look,
    span: String,
    span_look: Look,
}

impl Line {
    pub fn push_marked(&mut self, text: &str, struck: bool) {
        for character in text.chars() {
            if let Some(look) = Look::of_mark(character) {
                self.look = look;
                continue;
            }
            let look = Look { struck: struck || self.look.struck, font: Font::Ordinary, ..self.look };
            if look != self.span_look {
                self.end_span();
                self.span_look = look;
            }
            self.look.font.write(character, &mut self.span);
        }
    }

    pub fn push_plain(&mut self, text: &str) {
        self.end_span();
        self.written.push_str(text);
    }

    pub fn finish(mut self) -> String {
        self.end_span();
        self.written.trim().to_owned()
    }

    fn end_span(&mut self) {
        let span = std::mem::take(&mut self.span);
        let words = span.trim();
        if words.is_empty() || self.span_look == Look::default() {
            return self.written.push_str(&span);
        }
        let strike = if self.span_look.struck { "~~" } else { "" };
        let is_ordinal = self.written.ends_with(|last: char| last.is_ascii_digit())
            && ["st", "nd", "rd", "th", "er", "re", "ème"].contains(&words);
        let shifted = match self.span_look.position {
            Position::Raised if !is_ordinal => shifted(words, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻", '^'),
            Position::Lowered => shifted(words, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋", '_'),
            _ => words.to_owned(),
        };
        let (before, after) = (&span[..span.len() - span.trim_start().len()], &span[span.trim_end().len()..]);
        self.written.extend([before, strike, &shifted, strike, after]);
    }
}

/// `10⁶` where Unicode has the characters, otherwise `2^(n+1)`. A sign such as ® needs neither.
fn shifted(text: &str, small: &str, operator: char) -> String {
    let small = |character| small.chars().nth("0123456789+-−–".chars().position(|c| c == character)?);
    match text.chars().map(small).collect() {
        Some(text) => text,
        None if text.contains(char::is_alphanumeric) => format!("{operator}({text})"),
        None => text.to_owned(),
    }
}

/// Marked text as the model reads it, on one line.
pub fn flat(marked: &str) -> String {
    let mut line = Line::default();
    line.push_marked(marked, false);
    line.finish().split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn comment(author: &str, marked: &str) -> String {
    match author.trim() {
        "" => format!(" [Comment: {}]", flat(marked)),
        author => format!(" [Comment by {author}: {}]", flat(marked)),
    }
}

pub fn tick(ticked: bool) -> &'static str {
    if ticked { "☒" } else { "☐" }
}

/// Footnotes are counted 1, 2, 3 and endnotes i, ii, iii, as Word does.
pub fn note(number: usize, is_endnote: bool) -> String {
    use anydoc::model::MarkerKind::{Decimal, LowerRoman};
    format!("[^{}]", if is_endnote { LowerRoman } else { Decimal }.ordinal(number as u64))
}
