//! What a word is, and which spellings count as the same one. The index, queries and snippets all go by this.

use std::borrow::Cow;

use unicase::UniCase;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Scripts that put no spaces between words, and Korean, whose particles join the word before.
pub(super) fn is_unspaced(character: char) -> bool {
    matches!(u32::from(character),
        0x0E00..=0x0EFF | 0x1000..=0x109F | 0x1100..=0x11FF | 0x1780..=0x17FF | 0x2F00..=0x2FDF | 0x3005..=0x3007 | 0x3040..=0x30FF
        | 0x3130..=0x318F | 0x3400..=0x9FFF | 0xAC00..=0xD7FF | 0xF900..=0xFAFF | 0xFF66..=0xFFDC
        | 0x2_0000..=0x3_FFFF)
}

fn starts_word(character: char) -> bool {
    match character {
        '\0'..='\x7F' => character.is_ascii_alphanumeric(),
        // Apostrophes that Unicode counts as letters.
        'ʻ' | 'ʼ' => false,
        // Radicals, which many PDFs give in place of the characters that look the same.
        '\u{2F00}'..='\u{2FD5}' => true,
        _ => character.is_alphanumeric() && !is_combining_mark(character),
    }
}

/// Marks, invisible joiners, half-width voicing, and the later letters of a Korean syllable.
fn joins_previous(character: char) -> bool {
    !character.is_ascii()
        && (is_combining_mark(character)
            || matches!(u32::from(character), 0xAD | 0x200D | 0x2060 | 0xFF9E | 0xFF9F | 0x1160..=0x11FF))
}

/// Accents, and the vowel signs of Hebrew and Arabic, which people write or leave out as they please.
/// The marks of Indic scripts, Thai and kana make another word, and stay.
fn is_optional(character: char) -> bool {
    match u32::from(character) {
        0xAD | 0x640 | 0x93C | 0x200D | 0x2060 => true,
        0x300..=0x8FF | 0x1AB0..=0x1AFF | 0x1DC0..=0x20FF | 0xFE00..=0xFE2F | 0xE_0100..=0xE_01EF => {
            is_combining_mark(character)
        }
        _ => false,
    }
}

/// Each word as it is written, with the byte at which it starts. In an unspaced script each character is one.
pub fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut characters = text.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, first) = characters.find(|&(_, character)| starts_word(character))?;
        let stands_alone = is_unspaced(first);
        let goes_on = |&(_, next): &(usize, char)| {
            joins_previous(next) || (!stands_alone && starts_word(next) && !is_unspaced(next))
        };
        while characters.next_if(goes_on).is_some() {}
        let end = characters.peek().map_or(text.len(), |&(at, _)| at);
        Some((start, &text[start..end]))
    })
}

/// In lower case and of ordinary width. It keeps its accents, which tell a stemmer what an ending is.
pub(super) fn lowered(word: &str) -> Cow<'_, str> {
    if word.is_ascii() {
        let has_capitals = word.bytes().any(|byte| byte.is_ascii_uppercase());
        return if has_capitals { Cow::Owned(word.to_ascii_lowercase()) } else { Cow::Borrowed(word) };
    }
    let mut lower = word.nfkc().collect::<String>().to_lowercase();
    lower.retain(|character| !is_optional(character));
    Cow::Owned(lower)
}

/// The one spelling that stands for a word in any case and width, with or without its accents.
pub fn folded(word: &str) -> Cow<'_, str> {
    if word.is_ascii() {
        return lowered(word);
    }
    // Some signs decompose into spaces and punctuation, at which the index would part them.
    let is_kept = |character: &char| {
        !is_optional(*character) && (character.is_alphanumeric() || is_combining_mark(*character))
    };
    let bare: String = word.nfkd().filter(is_kept).nfc().collect();
    let mut plain = String::with_capacity(bare.len());
    for character in UniCase::new(bare).to_folded_case().chars() {
        match plain_letters(character) {
            Some(letters) => plain.push_str(letters),
            None => plain.push(plain_digit(character)),
        }
    }
    Cow::Owned(plain)
}

/// Letters that Unicode does not decompose, though people type these in their place.
fn plain_letters(letter: char) -> Option<&'static str> {
    Some(match letter {
        'æ' => "ae",
        'đ' | 'ð' => "d",
        'ħ' => "h",
        'ı' => "i",
        'ł' => "l",
        'ø' => "o",
        'œ' => "oe",
        'ŧ' => "t",
        'þ' => "th",
        'ٱ' => "ا",
        'ى' | 'ی' => "ي",
        'ک' => "ك",
        'ة' => "ه",
        _ => return None,
    })
}

/// Arabic, Persian and Devanagari digits.
fn plain_digit(character: char) -> char {
    let value = |zero: u32| char::from_digit(u32::from(character).checked_sub(zero)?, 10);
    [0x660, 0x6F0, 0x966].into_iter().find_map(value).unwrap_or(character)
}
