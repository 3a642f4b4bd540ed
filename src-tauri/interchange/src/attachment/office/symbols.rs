//! Fonts that draw other signs in the places of letters: `m` in Symbol is µ.

use std::sync::LazyLock;

use regex::Regex;

/// Codes 0x20 to 0x7E and 0xA0 to 0xFE, by Adobe's Symbol encoding.
const SYMBOL_LOW: &str = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_\
                          ‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼";
const SYMBOL_HIGH: &str = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓\
                           ◊〈®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪\u{FFFD}〉∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭";
/// Stands for a little picture that has no likeness here.
const UNKNOWN: &str = "[symbol]";

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Font {
    #[default]
    Ordinary,
    Symbol,
    Wingdings,
    Wingdings2,
    Webdings,
}

impl Font {
    pub const ALL: [Self; 5] =
        [Self::Ordinary, Self::Symbol, Self::Wingdings, Self::Wingdings2, Self::Webdings];

    pub fn named(name: &str) -> Self {
        match name.trim_matches([' ', '\'', '"']).to_ascii_lowercase().as_str() {
            "symbol" | "symbol1" | "symbolmt" | "symbol mt" => Self::Symbol,
            "wingdings" => Self::Wingdings,
            "wingdings 2" => Self::Wingdings2,
            "webdings" => Self::Webdings,
            _ => Self::Ordinary,
        }
    }

    pub fn write(self, character: char, text: &mut String) {
        // Word keeps these fonts' codes in the private use area.
        let code = match character as usize {
            code @ (0x21..=0xFF | 0xF020..=0xF0FF) if self != Self::Ordinary => code & 0xFF,
            _ => return text.push(character),
        };
        let sign = match (self, code) {
            (_, 0x20) => Some(' '),
            (Self::Symbol, ..0x7F) => SYMBOL_LOW.chars().nth(code - 0x20),
            (Self::Symbol, 0xA0..) if code != 0xF0 => SYMBOL_HIGH.chars().nth(code - 0xA0),
            (Self::Wingdings, 0x6F..=0x72 | 0xA8) | (Self::Wingdings2, 0x2A | 0xA3) => Some('☐'),
            (Self::Wingdings, 0xFE) | (Self::Wingdings2, 0x52) => Some('☑'),
            (Self::Wingdings, 0x78 | 0xFD) | (Self::Wingdings2, 0x51 | 0x53 | 0x54) => Some('☒'),
            (Self::Wingdings, 0xFC) | (Self::Wingdings2, 0x50) | (Self::Webdings, 0x61) => Some('✓'),
            (Self::Wingdings, 0xFB) | (Self::Wingdings2, 0x4F) | (Self::Webdings, 0x72) => Some('✗'),
            (Self::Wingdings, 0x4A..=0x4C) => "☺😐☹".chars().nth(code - 0x4A),
            (Self::Wingdings, 0xDF..=0xE2) => "←→↑↓".chars().nth(code - 0xDF),
            (Self::Wingdings, 0xE7..=0xEA) => "←→↑↓".chars().nth(code - 0xE7),
            (Self::Wingdings, 0xEF..=0xF3) => "⇦⇨⇧⇩⬄".chars().nth(code - 0xEF),
            (Self::Wingdings, 0x6C | 0x6E | 0x9F | 0xA7) => Some('•'),
            (Self::Wingdings, 0x28) => Some('☎'),
            (Self::Wingdings, 0x2A) => Some('✉'),
            _ => None,
        };
        match sign {
            Some(sign) => text.push(sign),
            None => text.push_str(UNKNOWN),
        }
    }

    /// The sign with this code, which was put in as a symbol of this font.
    pub fn sign(self, code: u32) -> String {
        let mut text = String::new();
        match char::from_u32(code) {
            Some('\u{F000}'..='\u{F0FF}') if self == Self::Ordinary => text.push_str(UNKNOWN),
            Some(character) if !character.is_control() => self.write(character, &mut text),
            _ => text.push_str(UNKNOWN),
        }
        text
    }
}

/// What a field such as `SYMBOL 109 \f "Symbol"` shows. Word saves it with no result.
pub fn of_field(instruction: &str) -> Option<String> {
    static FIELD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"^\s*SYMBOL\s+(0x)?(\w+)(?:.*\\f\s*"([^"]*)")?"#).unwrap());
    let found = FIELD.captures(instruction)?;
    let code = u32::from_str_radix(&found[2], if found.get(1).is_some() { 16 } else { 10 }).ok()?;
    Some(Font::named(found.get(3).map_or("", |name| name.as_str())).sign(code))
}
