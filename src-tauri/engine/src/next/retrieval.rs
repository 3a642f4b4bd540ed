//! Finds a question's passages by words, meaning and time, with a bounded number of look-ups however much there is.

use std::ops::{Range, RangeInclusive};

use throughline_context::Timestamp;
use throughline_context::recall::{
    Address, Hit, Matches, Question, Rows, Scores, Term, When, evidence_of_meaning, neighbours, rank,
};
use throughline_local_pipe::Embedder;
use throughline_store::Result;

use super::scope::Scope;
use crate::ground::clock::{date_of, times_of, today};

/// A term in more passages than this is common, and only its newest are read.
const MOST_ROWS_PER_TERM: u32 = 1_000;
const MOST_CANDIDATES: usize = 400;
/// Of the person's messages in a time that is named.
const MOST_SAID: u32 = 1_000;
/// How many of the best candidates are also checked for the common terms.
const MOST_PROBED: usize = 40;
/// Where a word's forms are this much commoner than the word, they may be another word: some language stems "heron"
/// as it does "here". The word as written then counts again, by this weight.
const FORMS_PER_SPELLING: u32 = 4;
const SPELLING_WEIGHT: f64 = 0.4;
/// Among more rows than this, only a shortlist's vectors are read.
const MOST_READ_WHOLE: i64 = 250_000;
const SHORTLIST: usize = 2_000;
/// Enough to tell what likeness is usual.
const SAMPLE: i64 = 1_000;

pub struct Retrieved {
    /// Best first.
    pub hits: Vec<Hit>,
    /// From 0 to 1.
    pub evidence: f64,
}

/// The times that `when` names within `span`, and whether any of them is before today.
pub fn periods_of(when: &When, span: Option<RangeInclusive<Timestamp>>) -> (Vec<Range<Timestamp>>, bool) {
    let Some((first, last)) = span.and_then(|span| date_of(*span.start()).zip(date_of(*span.end()))) else {
        return (Vec::new(), false);
    };
    let periods = when.periods(first..=last);
    (periods.iter().map(times_of).collect(), periods.iter().any(|days| *days.start() < today()))
}

impl Scope<'_> {
    /// `vector` is the question's, where the embedding model is at hand.
    pub fn retrieve(&self, question: &Question, vector: Option<&[i8]>) -> Result<Retrieved> {
        let passages = self.rows.count() as f64;
        let (periods, is_past) = match &question.when {
            Some(when) => periods_of(when, self.time_span()?),
            None => (Vec::new(), false),
        };
        let named = self.rows_during(&periods)?;
        let matches = self.matches(&question.terms, &named)?;
        let mut scores = Scores::of_words(&matches, passages);
        if !question.cues.remembering {
            scores.keep_only_telling();
        }
        // Questions about anything at all say "today".
        let mut evidence = if is_past && named.count() > 0 {
            1.0
        } else {
            question.evidence(&matches, scores.best(), passages)
        };
        if let Some(vector) = vector {
            evidence = evidence.max(self.add_meaning(&mut scores, vector, &named)?);
        }
        let said = self.db.openings_by_the_person(&named, MOST_SAID)?;
        scores.favour_time(&named, &said);
        scores.weigh(|row| self.chat_of_row(row).map_or(0.0, |chat| self.weight(chat)));
        let mut hits = self.hits(scores.best_first(), MOST_CANDIDATES + said.len())?;
        for address in neighbours(&hits) {
            if self.spans(address)?
                && let Some(source_bytes) = self.db.opening_bytes(self.key(address.chat), address.position)?
            {
                hits.push(Hit { address, passage: None, score: 0.0, source_bytes });
            }
        }
        Ok(Retrieved { hits: rank(hits), evidence })
    }

    /// By these words alone, best first.
    pub fn holding(&self, terms: &[Term]) -> Result<Vec<Hit>> {
        let scores = Scores::of_words(&self.matches(terms, &Rows::default())?, self.rows.count() as f64);
        self.hits(scores.best_first(), MOST_CANDIDATES)
    }

    /// How the person's messages begin, the newest first.
    pub fn openings(&self) -> Result<Vec<Hit>> {
        let rows = self.db.openings_by_the_person(&self.rows, MOST_SAID)?;
        self.hits(rows.into_iter().map(|row| (row, 0.0)).collect(), MOST_CANDIDATES)
    }

    /// Gives the evidence by meaning.
    fn add_meaning(&self, scores: &mut Scores, vector: &[i8], named: &Rows) -> Result<f64> {
        let likeness_of = |rows: &Rows| -> Result<Vec<(i64, f32)>> {
            let mut likeness = Vec::new();
            for rows in rows.stretches() {
                likeness.append(&mut self.db.likeness(rows.clone(), Embedder::MODEL, vector)?);
            }
            Ok(likeness)
        };
        let each = |rows: Vec<i64>| rows.into_iter().map(|row| row..row + 1).collect();
        if self.rows.count() <= MOST_READ_WHOLE {
            let likeness = likeness_of(&self.rows)?;
            scores.add_meaning(&likeness, &likeness, named, MOST_CANDIDATES);
            return Ok(evidence_of_meaning(&likeness));
        }
        let mut chosen = self.db.shortlist(&self.rows, vector, SHORTLIST)?;
        chosen.append(&mut self.db.shortlist(named, vector, MOST_CANDIDATES)?);
        chosen.extend(scores.best_first().into_iter().take(MOST_CANDIDATES).map(|(row, _)| row));
        let likeness = likeness_of(&each(chosen))?;
        scores.add_meaning(&likeness, &likeness_of(&each(self.rows.sample(SAMPLE)))?, named, MOST_CANDIDATES);
        Ok(evidence_of_meaning(&likeness))
    }

    fn hits(&self, best_first: Vec<(i64, f64)>, most: usize) -> Result<Vec<Hit>> {
        let mut hits = Vec::new();
        for (row, score) in best_first {
            if let Some(chat) = self.chat_of_row(row)
                && let Some(found) = self.db.passage_on_branch(self.key(chat), row)?
                && let address = (Address { chat, position: found.position })
                && !self.bounds(chat)?.excluded.contains(&found.entry)
                && self.spans(address)?
            {
                hits.push(Hit {
                    address,
                    passage: Some(found.passage),
                    score,
                    source_bytes: found.source_bytes,
                });
            }
            if hits.len() == most {
                break;
            }
        }
        Ok(hits)
    }

    /// One for each term, and then any for their rare spellings.
    fn matches(&self, terms: &[Term], named: &Rows) -> Result<Vec<Matches>> {
        let mut matches = Vec::new();
        for term in terms {
            let rows = self.db.passages_holding(&[&term.text], &self.rows, MOST_ROWS_PER_TERM)?;
            let mut frequency = rows.len() as f64;
            if let Some(&oldest) = rows.get(MOST_ROWS_PER_TERM as usize - 1) {
                frequency *=
                    self.rows.count() as f64 / self.rows.common(&(oldest..i64::MAX).into()).count() as f64;
            }
            matches.push(Matches { weight: term.weight, frequency, rows });
        }
        self.credit_common_terms(terms, named, &mut matches)?;
        for (index, term) in terms.iter().enumerate() {
            let few = matches[index].rows.len() as u32 / FORMS_PER_SPELLING;
            let rows = self.db.passages_spelling(&term.text, &self.rows, few)?;
            if (1..few as usize).contains(&rows.len()) {
                matches.push(Matches {
                    weight: term.weight * SPELLING_WEIGHT,
                    frequency: rows.len() as f64,
                    rows,
                });
            }
        }
        Ok(matches)
    }

    /// An old passage must not lose to a new one only because the look-up of a common term stopped short of it.
    fn credit_common_terms(&self, terms: &[Term], named: &Rows, matches: &mut [Matches]) -> Result<()> {
        let is_common = |index: &usize| matches[*index].rows.len() == MOST_ROWS_PER_TERM as usize;
        let (commons, rare): (Vec<usize>, Vec<usize>) = (0..terms.len()).partition(is_common);
        if commons.is_empty() {
            return Ok(());
        }
        let words: Vec<&str> = commons.iter().map(|&index| terms[index].text.as_str()).collect();
        let holding_all = if words.len() > 1 {
            self.db.passages_holding(&words, &self.rows, MOST_CANDIDATES as u32)?
        } else {
            Vec::new()
        };
        let rare: Vec<Matches> = rare.into_iter().map(|index| matches[index].clone()).collect();
        let probed = Scores::of_words(&rare, self.rows.count() as f64).best_first();
        // Newer chats must not use up the look-ups of the open one, of its parents or of its project.
        let favoured: Rows = named.stretches().iter().cloned().chain(self.nearer_rows()).collect();
        for (index, word) in commons.into_iter().zip(words) {
            let oldest_read = matches[index].rows.last().copied().unwrap_or_default();
            let unread = favoured.common(&(0..oldest_read).into());
            let mut older = self.db.passages_holding(&[word], &unread, MOST_ROWS_PER_TERM)?;
            older.extend(&holding_all);
            for &(row, _) in probed.iter().take(MOST_PROBED).filter(|(row, _)| *row < oldest_read) {
                older.extend(self.db.passages_holding(&[word], &(row..row + 1).into(), 1)?);
            }
            older.sort_unstable();
            older.dedup();
            matches[index].rows.extend(older.into_iter().filter(|row| *row < oldest_read));
        }
        Ok(())
    }

    /// Those of the chats that are nearer than the farthest kind.
    fn nearer_rows(&self) -> impl Iterator<Item = Range<i64>> {
        let is_nearer = |chat| self.tie(chat) > self.tie(0);
        self.rows
            .stretches()
            .iter()
            .filter(move |rows| self.chat_of_row(rows.start).is_some_and(is_nearer))
            .cloned()
    }
}
