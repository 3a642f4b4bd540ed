//! From the shapes that were drawn to the text that a person would type.

use std::borrow::Cow;

use unicode_bidi::{BidiClass, BidiInfo, Level, bidi_class};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::glyphs::Glyph;

/// Stands for a glyph whose font does not say what it means.
pub const UNKNOWN: &str = "\u{FFFD}";
/// Kerning stays below this, and the tightest spaces above.
pub const WORD_GAP: f64 = 0.15;

/// Search would not find a word that is set with a ligature, or with Arabic's shapes for each position.
pub fn plain(drawn: &str) -> String {
    let mut text = String::with_capacity(drawn.len());
    for letter in drawn.chars() {
        match letter {
            '\u{FEFF}' | '\u{200B}' => {}
            '\u{AD}' => text.push('-'),
            // Where Word's fonts keep the bullets of its lists.
            '\u{F0B7}' | '\u{F0A7}' => text.push('•'),
            '\u{2F00}'..='\u{2FD5}' | '\u{FB00}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}' => {
                text.extend(std::iter::once(letter).nfkc());
            }
            _ if letter.is_whitespace() => text.push(' '),
            _ if letter.is_control() => text.push_str(UNKNOWN),
            _ => text.push(letter),
        }
    }
    text
}

/// Scripts that are written without spaces, and stretched between any two letters.
pub fn is_ideograph(letter: char) -> bool {
    matches!(letter, '\u{2E80}'..='\u{9FFF}' | '\u{FF00}'..='\u{FFEF}')
}

fn runs_leftwards(letter: char) -> bool {
    !letter.is_ascii() && matches!(bidi_class(letter), BidiClass::R | BidiClass::AL)
}

pub fn is_mostly_leftwards(text: impl Iterator<Item = char>) -> bool {
    let votes =
        text.filter(|letter| letter.is_alphabetic()).map(|it| if runs_leftwards(it) { 1 } else { -1 });
    votes.sum::<i64>() > 0
}

/// The text of glyphs that stand side by side, from left to right.
pub fn spelled(glyphs: &[&Glyph]) -> String {
    let is_apart = |last: &Glyph, next: &Glyph| {
        let unspaced = last.text.ends_with(is_ideograph) && next.text.starts_with(is_ideograph);
        let follows = last.order.checked_add(1) == Some(next.order);
        let ends_raised_number = last.baseline < next.baseline - 0.24 * next.size
            && last.size < next.size
            && last.text.starts_with(char::is_numeric)
            && next.text.starts_with(char::is_alphabetic);
        (follows && next.spaces_before > 0)
            || ends_raised_number
            || last.order.max(next.order) == Glyph::FILLED_IN
            || last.gap_to(next) > if unspaced { 0.5 } else { WORD_GAP }
    };
    let mut units: Vec<Cow<str>> = Vec::with_capacity(glyphs.len() * 5 / 4);
    for word in glyphs.chunk_by(|last, next| !is_apart(last, next)) {
        if units.last().is_some_and(|last| !last.ends_with(' ')) && !word[0].text.starts_with(' ') {
            units.push(" ".into());
        }
        let mut rest = word;
        while let [base, after @ ..] = rest {
            units.push(base.text.as_str().into());
            // What follows a subscript is above that, but level with the start of its word.
            let is_raised = |glyph: &Glyph| {
                [*base, word[0]].iter().all(|below| below.baseline - glyph.baseline > 0.24 * below.size)
            };
            let raised = after.iter().take_while(|glyph| is_raised(glyph)).count();
            if raised > 0 {
                units.push(as_power(&after[..raised]).into());
            }
            rest = &after[raised..];
        }
    }
    in_reading_order(&units).trim().to_owned()
}

/// 10⁶ is not 106.
fn as_power(raised: &[&Glyph]) -> String {
    let text: String = raised.iter().map(|glyph| glyph.text.as_str()).collect();
    let small = |letter| "0123456789+-−()".chars().zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾".chars()).find(|it| it.0 == letter);
    if text.contains(char::is_numeric)
        && let Some(power) = text.chars().map(|letter| Some(small(letter)?.1)).collect::<Option<String>>()
    {
        return power;
    }
    let is_ending = ["st", "nd", "rd", "th", "er", "e", "TM"].contains(&text.as_str());
    if is_ending || !text.contains(char::is_alphanumeric) { text } else { format!("^{text}") }
}

/// The rule that orders mixed scripts for the eye also puts them back.
fn in_reading_order(units: &[Cow<str>]) -> String {
    let letters = || units.iter().flat_map(|unit| unit.chars());
    if !letters().any(runs_leftwards) {
        return units.concat();
    }
    let stand_in = |unit: &str| {
        let strong = unit.chars().rfind(|&letter| letter.is_alphanumeric() && !is_combining_mark(letter));
        strong.or(unit.chars().next()).unwrap_or(' ')
    };
    let line: String = units.iter().map(|unit| stand_in(unit)).collect();
    let level = if is_mostly_leftwards(line.chars()) { Level::rtl() } else { Level::ltr() };
    let bidi = BidiInfo::new(&line, Some(level));
    let levels: Vec<Level> = line.char_indices().map(|(at, _)| bidi.levels[at]).collect();
    BidiInfo::reorder_visual(&levels).into_iter().map(|index| &*units[index]).collect()
}
