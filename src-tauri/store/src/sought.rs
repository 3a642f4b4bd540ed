//! One part of a query: how the index is asked for it, and where a text holds it.

use throughline_context::recall::{Languages, folded, forms, words};

/// A word, or words that must stand side by side.
#[derive(Debug, Clone)]
pub(crate) struct Sought {
    /// Folded, so they hold nothing that means anything to FTS5.
    words: Vec<String>,
    /// Empty where only the words as they stand will do.
    forms: Vec<String>,
    /// Whether the last word may be the start of a longer one.
    pub is_start: bool,
}

impl Sought {
    /// None where the text has no word.
    pub fn as_written(text: &str) -> Option<Self> {
        let folded = words(text).map(|(_, word)| folded(word).into_owned());
        let words: Vec<String> = folded.filter(|word| !word.is_empty()).collect();
        (!words.is_empty()).then_some(Self { words, forms: Vec::new(), is_start: false })
    }

    pub fn in_any_form(text: &str) -> Option<Self> {
        let mut sought = Self::as_written(text)?;
        if let [(_, only)] = words(text).take(2).collect::<Vec<_>>()[..] {
            sought.forms = forms(only);
        }
        Some(sought)
    }

    /// Of its last word.
    pub fn letters(&self) -> usize {
        self.words.last().map_or(0, |word| word.chars().count())
    }

    pub fn word_count(&self) -> usize {
        self.words.len()
    }

    /// For FTS5.
    pub fn exactly(&self) -> String {
        format!("\"{}\"", self.words.join(" "))
    }

    /// For FTS5: with its other forms, and what it starts.
    pub fn loosely(&self) -> String {
        let mut ways = vec![self.exactly() + if self.is_start { "*" } else { "" }];
        let others = self.forms.iter().filter(|form| !self.words.contains(form));
        ways.extend(others.map(|form| format!("\"{form}\"")));
        format!("({})", ways.join(" OR "))
    }

    /// Whether `loosely` finds it at the start of these words of a text.
    pub fn opens(&self, written: &[&str], languages: Languages) -> bool {
        let Some(written) = written.get(..self.words.len()) else { return false };
        let is_same = |(number, (word, sought)): (usize, (&&str, &String))| {
            let may_go_on = self.is_start && number + 1 == self.words.len();
            if may_go_on { folded(word).starts_with(sought) } else { folded(word) == *sought }
        };
        if written.iter().zip(&self.words).enumerate().all(is_same) {
            return true;
        }
        let is_form = |indexed: &str| self.forms.iter().any(|form| form == indexed);
        !self.forms.is_empty()
            && (is_form(&folded(written[0])) || languages.stems(written[0]).iter().any(|stem| is_form(stem)))
    }
}

/// For FTS5, joined by `AND` or `OR`.
pub(crate) fn joined(sought: &[Sought], way: fn(&Sought) -> String, operator: &str) -> String {
    format!("({})", sought.iter().map(way).collect::<Vec<_>>().join(&format!(" {operator} ")))
}
