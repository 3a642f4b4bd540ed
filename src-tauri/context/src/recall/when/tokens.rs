//! Parts a text into numbers, the phrases of the tables, and other words.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use super::words::{Word, tables};

/// The most pieces in a phrase of the tables.
const LONGEST_PHRASE: usize = 5;

static MEANINGS: LazyLock<HashMap<String, Vec<Word>>> = LazyLock::new(|| {
    let mut meanings: HashMap<String, Vec<Word>> = HashMap::new();
    for (word, list) in tables() {
        for listed in list.split_whitespace() {
            let (stem, endings) = listed.split_once('+').unwrap_or((listed, ""));
            for ending in endings.split_terminator('+').chain([""]) {
                let phrase = format!("{stem}{ending}").replace('_', " ");
                meanings.entry(key(&pieces(&phrase))).or_default().push(word);
            }
        }
    }
    meanings
});

pub struct Token {
    pub bytes: Range<usize>,
    pub meanings: &'static [Word],
    /// Its value, and how many digits it has.
    pub number: Option<(i16, usize)>,
    /// It has a capital that the end of a sentence before it does not explain.
    pub capital: bool,
}

/// A word, a run of digits, or one other character.
struct Piece {
    bytes: Range<usize>,
    folded: String,
}

pub fn read(text: &str) -> Vec<Token> {
    let pieces = pieces(text);
    let mut tokens = Vec::new();
    let mut index = 0;
    while let Some(piece) = pieces.get(index) {
        let phrase = |length: usize| Some((length, MEANINGS.get(&key(pieces.get(index..index + length)?))?));
        let (length, meanings) = match (1..=LONGEST_PHRASE).rev().find_map(phrase) {
            Some((length, meanings)) => (length, meanings.as_slice()),
            None => (1, [].as_slice()),
        };
        let starts_sentence = index > 0 && ".!?\n".contains(&pieces[index - 1].folded);
        tokens.push(Token {
            bytes: piece.bytes.start..pieces[index + length - 1].bytes.end,
            meanings,
            number: piece.folded.parse().ok().map(|value| (value, piece.folded.len())),
            capital: !starts_sentence && text[piece.bytes.clone()].starts_with(char::is_uppercase),
        });
        index += length;
    }
    let count = |word| tokens.iter().filter(|token| token.meanings.contains(&word)).count();
    if count(Word::French) <= count(Word::Germanic) {
        for token in tokens.iter_mut().filter(|token| token.meanings.contains(&Word::OnlyInFrench)) {
            token.meanings = &[];
        }
    }
    tokens
}

fn key(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| piece.folded.as_str()).collect::<Vec<_>>().join(" ")
}

fn pieces(text: &str) -> Vec<Piece> {
    let is_letter = |letter: char| letter.is_alphabetic() && !('\u{3000}'..='\u{9FFF}').contains(&letter);
    let mut pieces: Vec<Piece> = Vec::new();
    let mut before = ' ';
    for (at, written) in text.char_indices() {
        let (character, end) = (fold(written), at + written.len_utf8());
        let goes_on = (is_letter(before) && is_letter(character))
            || (before.is_ascii_digit() && character.is_ascii_digit());
        match pieces.last_mut() {
            // Arabic joins "and" to the next word, and may write vowels as marks, and stretch a word with a stroke.
            Some(last) if goes_on && last.folded != "و" => {
                last.bytes.end = end;
                if !matches!(character, '\u{640}' | '\u{64B}'..='\u{652}') {
                    last.folded.push(character);
                }
            }
            _ if character.is_whitespace() && character != '\n' => {}
            _ => pieces.push(Piece { bytes: at..end, folded: character.into() }),
        }
        before = character;
    }
    pieces
}

/// Accents stay, since they tell "março" from "Marco".
fn fold(character: char) -> char {
    let digit =
        |zero: char| char::from_digit(u32::from(character) - u32::from(zero), 10).unwrap_or(character);
    match character {
        // Full-width digits and signs.
        '！'..='～' => {
            char::from_u32(u32::from(character) - 0xFEE0).unwrap_or(character).to_ascii_lowercase()
        }
        '۰'..='۹' => digit('۰'),
        '٠'..='٩' => digit('٠'),
        'أ' | 'إ' | 'آ' => 'ا',
        'ى' => 'ي',
        'ة' => 'ه',
        'ё' => 'е',
        '’' => '\'',
        _ => character.to_lowercase().next().unwrap_or(character),
    }
}
