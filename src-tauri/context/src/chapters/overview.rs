//! Chapters in a request: across the whole span for a broad question, and the best few for a narrow one.

use std::collections::HashMap;

use jiff::civil::Date;
use serde::Serialize;
use ts_rs::TS;

use crate::calendar::{DayChanges, heading, in_words};
use crate::policy::prompts;
use crate::recall::{Address, Citation, Matches, Scores, Term, folded, forms, words};
use crate::{Calibration, Role, enclose, speaker};

/// Lines are shortened down to the usual length before any is dropped, and further before they become too few.
const USUAL_TOKENS: u32 = 24;
const LEAST_TOKENS: u32 = 8;
/// With so many, spread evenly, each tenth of a chat has one.
const FEWEST_LINES: usize = 14;
/// What notes leave to headings: two fifths, and no less than the fewest need.
const HEADINGS_LEAST_TOKENS: u32 = 320;
const MOST_MATCHING: usize = 2;
/// Forms of a word start alike, which spares stemming all the others.
const SHARED_START_CHARS: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LineKind {
    Note,
    Heading,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    pub kind: LineKind,
    pub address: Address,
    pub day: Option<Date>,
    pub last_day: Option<Date>,
    pub text: String,
    pub citation: Citation,
}

impl LineKind {
    fn most_tokens(self) -> u32 {
        match self {
            Self::Note => 200,
            Self::Heading => 48,
        }
    }
}

impl Line {
    fn shortened(&self, tokens: u32, calibration: &Calibration) -> Self {
        let end = calibration.fitting_start(&self.text, tokens.min(self.kind.most_tokens()));
        let mark = if end < self.text.len() { "…" } else { "" };
        Self { text: format!("{}{mark}", self.text[..end].trim_end()), ..*self }
    }

    fn label(&self) -> String {
        match (self.kind, self.last_day) {
            (LineKind::Heading, _) => speaker(Role::User).to_owned(),
            (LineKind::Note, Some(last)) if self.last_day != self.day => {
                format!("{}, to {}", prompts::CHAPTER, in_words(last))
            }
            (LineKind::Note, _) => prompts::CHAPTER.to_owned(),
        }
    }
}

/// In the order of the chat.
#[derive(Debug, Clone, Default)]
pub struct Overview(Vec<Line>);

impl Overview {
    /// No more than so many notes can fit.
    pub fn most_notes(budget: u32) -> usize {
        (budget / USUAL_TOKENS) as usize
    }

    /// Headings stand beside notes too: a note may be poor, and one may cover a third of the chat.
    pub fn across(notes: &[Line], headings: &[Line], budget: u32, calibration: &Calibration) -> Self {
        let for_headings = if headings.is_empty() { 0 } else { (budget * 2 / 5).max(HEADINGS_LEAST_TOKENS) };
        Self::default().with_spread(notes, budget.saturating_sub(for_headings), calibration).with_spread(
            headings,
            budget,
            calibration,
        )
    }

    /// Each of `best_first` that fits.
    pub fn of_best(best_first: &[Line], budget: u32, calibration: &Calibration) -> Self {
        let mut overview = Self::default();
        for line in best_first {
            let longer = overview.with([line.shortened(budget / 2, calibration)]);
            if longer.tokens(calibration) <= budget {
                overview = longer;
            }
        }
        overview
    }

    fn with(&self, more: impl IntoIterator<Item = Line>) -> Self {
        let mut lines: Vec<Line> = self.0.iter().cloned().chain(more).collect();
        lines.sort_by_key(|line| (line.address, line.kind));
        Self(lines)
    }

    /// Where not all fit, neighbours are merged, and the first of them stands for the rest.
    fn with_spread(self, lines: &[Line], budget: u32, calibration: &Calibration) -> Self {
        let taken = self.tokens(calibration);
        let (mut count, mut tokens) = (lines.len(), lines.first().map_or(0, |line| line.kind.most_tokens()));
        while count > 0 && taken < budget {
            let all = self.with(evenly(lines, count).map(|line| line.shortened(tokens, calibration)));
            let used = all.tokens(calibration);
            if used <= budget {
                return all;
            }
            let share = f64::from(budget - taken) / f64::from(used - taken);
            let is_few = count <= FEWEST_LINES;
            let least =
                if is_few && lines[0].kind == LineKind::Heading { LEAST_TOKENS } else { USUAL_TOKENS };
            if tokens > least {
                tokens = ((f64::from(tokens) * share.min(0.9)) as u32).max(least);
            } else {
                count = ((count as f64 * share) as usize).max(if is_few { 0 } else { FEWEST_LINES });
            }
        }
        self
    }

    /// With the break that parts it from the excerpts.
    pub fn tokens(&self, calibration: &Calibration) -> u32 {
        if self.0.is_empty() { 0 } else { calibration.count_text(&self.text()) + 2 }
    }

    /// Empty where there are no lines.
    pub fn text(&self) -> String {
        if self.0.is_empty() {
            return String::new();
        }
        let (mut lines, mut days) = (Vec::new(), DayChanges::default());
        for line in &self.0 {
            lines.extend(days.step(line.day).map(heading));
            lines.push(format!("{}: {}", line.label(), line.text));
        }
        format!("{}\n{}", prompts::CHAPTERS, enclose("chapters", &lines.join("\n")))
    }

    pub fn citations(&self) -> Vec<Citation> {
        let mut citations: Vec<Citation> = self.0.iter().map(|line| line.citation).collect();
        citations.dedup();
        citations
    }
}

/// At most `count` of them, from the first on.
pub fn evenly<T>(items: &[T], count: usize) -> impl Iterator<Item = &T> {
    let count = count.min(items.len());
    (0..count).map(move |index| &items[index * items.len() / count])
}

/// The indices of the few texts that hold most of the terms, best first. Rare words count most, as among passages.
pub fn best_matching(texts: &[&str], terms: &[Term]) -> Vec<usize> {
    let sought: Vec<Sought> = terms.iter().map(Sought::new).collect();
    let mut matches: Vec<Matches> =
        terms.iter().map(|term| Matches { weight: term.weight, frequency: 0.0, rows: Vec::new() }).collect();
    let mut terms_by_word: HashMap<&str, Vec<usize>> = HashMap::new();
    for (text, row) in texts.iter().zip(0..) {
        let mut found: Vec<usize> = (0..sought.len()).filter(|&it| sought[it].is_run_in(text)).collect();
        for (_, word) in words(text) {
            let of_word = || (0..sought.len()).filter(|&it| sought[it].has_form(word)).collect();
            found.extend_from_slice(terms_by_word.entry(word).or_insert_with(of_word));
        }
        found.sort_unstable();
        found.dedup();
        for term in found {
            matches[term].frequency += 1.0;
            matches[term].rows.push(row);
        }
    }
    let mut scores = Scores::of_words(&matches, texts.len() as f64);
    scores.keep_only_telling();
    let least = scores.best() / 2.0;
    let best = scores.best_first().into_iter().take(MOST_MATCHING).filter(|(_, score)| *score > least);
    best.map(|(row, _)| row as usize).collect()
}

enum Sought<'a> {
    Word {
        start: String,
        forms: Vec<String>,
    },
    /// Such as a pair of Chinese characters.
    Run(&'a str),
}

impl<'a> Sought<'a> {
    fn new(Term { text, .. }: &'a Term) -> Self {
        if words(text).count() > 1 {
            return Self::Run(text);
        }
        Self::Word { start: folded(text).chars().take(SHARED_START_CHARS).collect(), forms: forms(text) }
    }

    fn is_run_in(&self, text: &str) -> bool {
        matches!(self, Self::Run(run) if text.contains(run))
    }

    fn has_form(&self, word: &str) -> bool {
        let Self::Word { start, forms: wanted } = self else { return false };
        folded(word).starts_with(start.as_str()) && forms(word).iter().any(|form| wanted.contains(form))
    }
}
