//! A word's inflected forms meet in its stem. A text is indexed by the stems of the languages that it seems to be
//! in. A query is too short to tell, so it asks for its stem in every language.

use std::borrow::Cow;
use std::sync::LazyLock;

use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::char::is_combining_mark;

use super::words::{folded, is_unspaced, lowered, words};

/// These start a stem in the index, and never a word. English has its own, so that the Norwegian stem of
/// "planet" does not find an English "plan".
const ENGLISH_STEM: char = '§';
const OTHER_STEM: char = '¶';
const SHORTEST_STEM: usize = 3;
/// A longer word is a hash or the like.
const LONGEST_WORD_BYTES: usize = 64;
/// A text of more words than this would hold some of its language's commonest.
const TOO_FEW_TO_TELL: usize = 8;

/// The languages of the Latin script, English first, each with common words that English lacks.
const LATIN: [(Algorithm, &str); 14] = [
    (Algorithm::English, "the and of to is you that it for with this are my what have be can not i we"),
    (
        Algorithm::German,
        "der die das und ist ich nicht ein eine einen mit den dem zu wir für auf mein meine von",
    ),
    (Algorithm::Spanish, "el la los las de que y en un una es por para con mi mis del se su al"),
    (Algorithm::French, "le la les de des et est un une que je pas pour dans du en nous mon mes avec"),
    (Algorithm::Italian, "il la le di che è un una per non con del della sono ho gli mio mia nel"),
    (Algorithm::Portuguese, "os de que é um uma não para com da em meu minha eu na dos por"),
    (Algorithm::Dutch, "de het een en van ik niet dat op te met voor zijn mijn heb"),
    (Algorithm::Swedish, "och att det är jag en ett på som inte med för har av min"),
    (Algorithm::Danish, "og det er jeg en et på som ikke med til har af min"),
    (Algorithm::Norwegian, "og det er jeg en et på som ikke med til har av min"),
    (Algorithm::Finnish, "ja ei se että oli ovat minä minun mutta kun olen tämä myös"),
    (Algorithm::Hungarian, "az és hogy nem egy van meg ez volt csak vagy"),
    (Algorithm::Romanian, "și în de la cu nu este un pe că pentru mai sunt"),
    (Algorithm::Turkish, "ve bir bu için ile da de çok ben ne var değil benim"),
];

/// For each of those words, a bit for each language that has it.
static COMMON_WORDS: LazyLock<FxHashMap<&str, u16>> = LazyLock::new(|| {
    let mut languages = FxHashMap::default();
    for (number, (_, common)) in LATIN.iter().enumerate() {
        for word in common.split(' ') {
            *languages.entry(word).or_default() |= 1 << number;
        }
    }
    languages
});

/// What one word tells of its text's language.
#[derive(Debug, Clone, Copy)]
pub(super) struct Clue {
    common_in: u16,
    is_ascii: bool,
}

impl Clue {
    pub(super) fn of(word: &str) -> Self {
        Self { common_in: COMMON_WORDS.get(&*lowered(word)).copied().unwrap_or(0), is_ascii: word.is_ascii() }
    }
}

/// What a text's words in the Latin script are stemmed as, besides English. Other scripts speak for themselves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Languages {
    /// A bit for each of `LATIN`.
    known: u16,
    /// It may be in a language that has no stemmer.
    unknown: bool,
}

impl Languages {
    const ALL: Self = Self { known: u16::MAX, unknown: true };

    pub fn of(text: &str) -> Self {
        let distinct: FxHashSet<&str> = words(text).map(|(_, word)| word).collect();
        Self::by(distinct.into_iter().map(Clue::of))
    }

    /// From each distinct word of a text.
    pub(super) fn by(clues: impl ExactSizeIterator<Item = Clue>) -> Self {
        let (distinct, mut accented, mut votes) = (clues.len(), 0, [0_u32; LATIN.len()]);
        for Clue { common_in, is_ascii } in clues {
            accented += u32::from(!is_ascii);
            if common_in == 0 {
                continue;
            }
            for (number, count) in votes.iter_mut().enumerate() {
                *count += u32::from(common_in >> number & 1);
            }
        }
        let most = votes.into_iter().max().unwrap_or(0);
        // One word may be chance: "to" and "i" are Polish too.
        if distinct <= TOO_FEW_TO_TELL && most <= 1 {
            return Self::ALL;
        }
        // English is always stemmed, and beside it another language has to show itself twice.
        let least = if votes[0] > 0 { 2 } else { 1 };
        let likely = (1..LATIN.len()).filter(|&number| votes[number] * 2 > most && votes[number] >= least);
        Self { known: likely.map(|number| 1 << number).sum(), unknown: accented > votes[0] }
    }

    /// What the index holds of a word besides the word itself. Some may come twice.
    pub fn stems(self, word: &str) -> Vec<String> {
        let mut stems = Vec::new();
        let Some(first) = word.chars().next() else { return stems };
        if is_unspaced(first) || word.len() < SHORTEST_STEM || word.len() > LONGEST_WORD_BYTES {
            return stems;
        }
        let word = lowered(word);
        let english = stem(Algorithm::English, &word);
        if english != word {
            stems.push(format!("{ENGLISH_STEM}{}", folded(&english)));
        }
        if word.contains(char::is_numeric) {
            return stems;
        }
        let mut add = |stem: &str| {
            if stem.chars().count() >= SHORTEST_STEM {
                stems.push(format!("{OTHER_STEM}{}", folded(stem)));
            }
        };
        let is_latin = word.starts_with(|first| matches!(first, '\0'..='\u{2AF}' | '\u{1E00}'..='\u{1EFF}'));
        match u32::from(first) {
            0x400..=0x52F => add(&stem(Algorithm::Russian, &word.replace('ё', "е"))),
            0x600..=0x6FF => add(&stem(Algorithm::Arabic, &word)),
            0xB80..=0xBFF => add(&stem(Algorithm::Tamil, &word)),
            _ if is_latin => {
                for number in (1..LATIN.len()).filter(|number| self.known >> number & 1 == 1) {
                    add(&stem(LATIN[number].0, &word));
                }
            }
            _ => {}
        }
        if self.unknown || !is_latin {
            add(without_ending(&folded(&word)));
        }
        stems
    }
}

fn stem(algorithm: Algorithm, word: &str) -> Cow<'_, str> {
    Stemmer::create(algorithm).stem(word)
}

/// Most endings are vowels, which serves Polish, Czech, Ukrainian, Greek and Hindi in place of a stemmer.
fn without_ending(word: &str) -> &str {
    if let Some(singular) = ["ים", "ות", "ה"].into_iter().find_map(|ending| word.strip_suffix(ending)) {
        return singular;
    }
    let word = word.strip_suffix(['σ', 'ν']).unwrap_or(word);
    word.trim_end_matches(|last| "aeiouyаеиоуыэюяієьαεηιουω".contains(last) || is_combining_mark(last))
}

/// All that the index may hold where a text has this word, in any of its forms.
pub fn forms(word: &str) -> Vec<String> {
    // With its accents it is only in an index of format 1, which a read-only disk keeps.
    let mut forms = vec![folded(word).into_owned(), lowered(word).into_owned()];
    if !word.starts_with(is_unspaced) {
        let english = folded(&stem(Algorithm::English, &lowered(word))).into_owned();
        forms.extend([format!("{OTHER_STEM}{}", folded(word)), format!("{ENGLISH_STEM}{english}"), english]);
        forms.extend(Languages::ALL.stems(word));
    }
    forms.sort_unstable();
    forms.dedup();
    forms
}
