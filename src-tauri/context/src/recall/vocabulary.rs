//! Turns texts into what the index takes. Folding and stemming are slow, and words repeat, so each is done once.

use rustc_hash::FxHashMap;

use super::forms::{Clue, Languages};
use super::words::{folded, words};

/// It grows with the distinct words that it has met, so keep one for a batch of texts and no longer.
#[derive(Default)]
pub struct Vocabulary {
    places: FxHashMap<Box<str>, usize>,
    known: Vec<Known>,
    /// By a word's place and its text's languages, each with a space after it.
    stems: FxHashMap<(usize, Languages), String>,
    texts: usize,
}

struct Known {
    folded: String,
    clue: Clue,
    last_text: usize,
}

impl Vocabulary {
    /// Parted by spaces: the text's words in order, and then their stems.
    pub fn indexable(&mut self, text: &str) -> String {
        self.texts += 1;
        let mut indexed = String::with_capacity(text.len() * 3 / 2);
        let mut distinct = Vec::new();
        for (_, word) in words(text) {
            let place = self.place_of(word);
            let known = &mut self.known[place];
            indexed.push_str(&known.folded);
            indexed.push(' ');
            if known.last_text != self.texts {
                known.last_text = self.texts;
                distinct.push((place, word));
            }
        }
        let languages = Languages::by(distinct.iter().map(|&(place, _)| self.known[place].clue));
        for (place, word) in distinct {
            indexed.push_str(self.stems.entry((place, languages)).or_insert_with(|| {
                let mut stems = languages.stems(word);
                stems.sort_unstable();
                stems.dedup();
                stems.iter().flat_map(|stem| [stem.as_str(), " "]).collect()
            }));
        }
        indexed
    }

    fn place_of(&mut self, word: &str) -> usize {
        if let Some(&place) = self.places.get(word) {
            return place;
        }
        let (folded, clue) = (folded(word).into_owned(), Clue::of(word));
        self.known.push(Known { folded, clue, last_text: 0 });
        self.places.insert(word.into(), self.known.len() - 1);
        self.known.len() - 1
    }
}
