//! Finds a question's passages by words, meaning and time, with a bounded number of look-ups however long the chat is.

use std::collections::HashSet;
use std::ops::Range;
use std::slice::from_ref;

use throughline_context::EntryId;
use throughline_context::recall::{
    Hit, Matches, Question, Scores, Term, When, evidence_of_meaning, neighbours, rank,
};
use throughline_local_pipe::Embedder;
use throughline_store::{Db, Result, SessionKey};

use crate::ground::clock::{date_of, times_of, today};

/// A term in more passages than this is common, and only its newest are read.
const MOST_ROWS_PER_TERM: u32 = 1_000;
const MOST_CANDIDATES: usize = 400;
/// Of the person's messages in a time that is named.
const MOST_SAID: u32 = 1_000;
/// How many of the best candidates are also checked for the common terms.
const MOST_PROBED: usize = 40;
/// An excluded message of so many passages could take up a whole look-up, so the look-ups go around it.
const LONG_EXCLUSION: i64 = 200;
/// Where a word's forms are this much commoner than the word, they may be another word: some language stems "heron"
/// as it does "here". The word as written then counts again, by this weight.
const FORMS_PER_SPELLING: u32 = 4;
const SPELLING_WEIGHT: f64 = 0.4;
const MOST_STRETCHES: usize = 16;

/// Rows of the index, newest stretch first.
type Stretches = Vec<Range<i64>>;

/// What may be looked at: positions of a chat's active branch, less what is excluded.
pub struct Scope<'a> {
    db: &'a Db<'a>,
    session: SessionKey,
    positions: Vec<Range<u32>>,
    excluded: HashSet<EntryId>,
    rows: Stretches,
}

pub struct Retrieved {
    /// Best first.
    pub hits: Vec<Hit>,
    /// From 0 to 1.
    pub evidence: f64,
}

impl<'a> Scope<'a> {
    /// `positions` are in order.
    pub fn new(db: &'a Db<'a>, session: SessionKey, positions: Vec<Range<u32>>) -> Result<Self> {
        let excluded = db.exclusions(session)?;
        let mut rows = rows_at(db, session, &positions)?;
        for long in db.rows_of_long_entries(session, &excluded, LONG_EXCLUSION)?.iter().take(MOST_STRETCHES) {
            rows = common(&rows, &[long.end..i64::MAX, 0..long.start]);
        }
        Ok(Self { db, session, positions, excluded, rows })
    }

    /// `vector` is the question's, where the embedding model is at hand.
    pub fn retrieve(&self, question: &Question, vector: Option<&[i8]>) -> Result<Retrieved> {
        let passages = count(&self.rows);
        let (named, is_past) =
            question.when.as_ref().map_or(Ok((Vec::new(), false)), |when| self.rows_in(when))?;
        let matches = self.matches(&question.terms, &named)?;
        let mut scores = Scores::of_words(&matches, passages);
        if !question.cues.remembering {
            scores.keep_only_telling();
        }
        let mut evidence = if is_past { 1.0 } else { question.evidence(&matches, scores.best(), passages) };

        if let Some(vector) = vector {
            let mut likeness = Vec::new();
            for rows in &self.rows {
                likeness.append(&mut self.db.likeness(rows.clone(), Embedder::MODEL, vector)?);
            }
            scores.add_meaning(&likeness, &named, MOST_CANDIDATES);
            evidence = evidence.max(evidence_of_meaning(&likeness));
        }
        let said = newest(&named, MOST_SAID, |rows, limit| self.db.openings_by_the_person(rows, limit))?;
        scores.favour_time(&named, &said);
        let mut hits = self.hits(&scores, MOST_CANDIDATES + said.len())?;
        for position in neighbours(&hits) {
            if self.holds(position)
                && let Some(source_bytes) = self.db.opening_bytes(self.session, position)?
            {
                hits.push(Hit { position, passage: None, score: 0.0, source_bytes });
            }
        }
        Ok(Retrieved { hits: rank(hits), evidence })
    }

    /// By these words alone, best first.
    pub fn holding(&self, terms: &[Term]) -> Result<Vec<Hit>> {
        self.hits(&Scores::of_words(&self.matches(terms, &[])?, count(&self.rows)), MOST_CANDIDATES)
    }

    /// Newest first. Some may be excluded.
    pub fn positions_with_files(&self, most: usize) -> Result<Vec<u32>> {
        let mut found = Vec::new();
        for positions in self.positions.iter().rev() {
            found.append(&mut self.db.positions_with_files(
                self.session,
                positions.clone(),
                most - found.len(),
            )?);
        }
        Ok(found)
    }

    pub fn holds(&self, position: u32) -> bool {
        self.positions.iter().any(|positions| positions.contains(&position))
    }

    /// Also whether any of them are from before today. Questions about anything at all say "today".
    fn rows_in(&self, when: &When) -> Result<(Stretches, bool)> {
        let (positions, is_past) = positions_in(self.db, self.session, when)?;
        let rows = common(&self.rows, &rows_at(self.db, self.session, &positions)?);
        let is_past = is_past && !rows.is_empty();
        Ok((rows, is_past))
    }

    fn hits(&self, scores: &Scores, most: usize) -> Result<Vec<Hit>> {
        let mut hits = Vec::new();
        for (row, score) in scores.best_first() {
            if let Some(found) = self.db.passage_on_branch(self.session, row)?
                && !self.excluded.contains(&found.entry)
                && self.holds(found.position)
            {
                let (position, source_bytes) = (found.position, found.source_bytes);
                hits.push(Hit { position, passage: Some(found.passage), score, source_bytes });
            }
            if hits.len() == most {
                break;
            }
        }
        Ok(hits)
    }

    fn passages_holding(&self, words: &[&str], within: &[Range<i64>], limit: u32) -> Result<Vec<i64>> {
        newest(within, limit, |rows, limit| self.db.passages_holding(words, rows, limit))
    }

    /// One for each term, and then any for their rare spellings.
    fn matches(&self, terms: &[Term], named: &[Range<i64>]) -> Result<Vec<Matches>> {
        let mut matches = Vec::new();
        for term in terms {
            let rows = self.passages_holding(&[&term.text], &self.rows, MOST_ROWS_PER_TERM)?;
            let mut frequency = rows.len() as f64;
            if let Some(&oldest) = rows.get(MOST_ROWS_PER_TERM as usize - 1) {
                frequency *= count(&self.rows) / count(&common(&self.rows, from_ref(&(oldest..i64::MAX))));
            }
            matches.push(Matches { weight: term.weight, frequency, rows });
        }
        self.credit_common_terms(terms, named, &mut matches)?;
        for (index, term) in terms.iter().enumerate() {
            let few = matches[index].rows.len() as u32 / FORMS_PER_SPELLING;
            let rows =
                newest(&self.rows, few, |rows, limit| self.db.passages_spelling(&term.text, rows, limit))?;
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
    fn credit_common_terms(
        &self,
        terms: &[Term],
        named: &[Range<i64>],
        matches: &mut [Matches],
    ) -> Result<()> {
        let is_common = |index: &usize| matches[*index].rows.len() == MOST_ROWS_PER_TERM as usize;
        let (commons, rare): (Vec<usize>, Vec<usize>) = (0..terms.len()).partition(is_common);
        if commons.is_empty() {
            return Ok(());
        }
        let words: Vec<&str> = commons.iter().map(|&index| terms[index].text.as_str()).collect();
        let holding_all = if words.len() > 1 {
            self.passages_holding(&words, &self.rows, MOST_CANDIDATES as u32)?
        } else {
            Vec::new()
        };
        let rare: Vec<Matches> = rare.into_iter().map(|index| matches[index].clone()).collect();
        let probed = Scores::of_words(&rare, count(&self.rows)).best_first();
        for (index, word) in commons.into_iter().zip(words) {
            let oldest_read = matches[index].rows.last().copied().unwrap_or_default();
            let mut older = self.passages_holding(
                &[word],
                &common(named, from_ref(&(0..oldest_read))),
                MOST_ROWS_PER_TERM,
            )?;
            older.extend(&holding_all);
            for &(row, _) in probed.iter().take(MOST_PROBED).filter(|(row, _)| *row < oldest_read) {
                older.extend(self.db.passages_holding(&[word], row..row + 1, 1)?);
            }
            older.sort_unstable();
            older.dedup();
            matches[index].rows.extend(older.into_iter().filter(|row| *row < oldest_read));
        }
        Ok(())
    }
}

/// The runs of the active branch that were written at that time, in order, and whether any of it is before today.
pub fn positions_in(db: &Db, session: SessionKey, when: &When) -> Result<(Vec<Range<u32>>, bool)> {
    let span = db.time_span(session)?;
    let Some((first, last)) = span.and_then(|span| date_of(*span.start()).zip(date_of(*span.end()))) else {
        return Ok((Vec::new(), false));
    };
    let periods = when.periods(first..=last);
    let mut positions = Vec::new();
    for days in &periods {
        positions.append(&mut db.positions_between(session, 0..u32::MAX, times_of(days))?);
    }
    positions.sort_by_key(|positions| positions.start);
    Ok((positions, periods.iter().any(|days| *days.start() < today())))
}

/// Where there are too many stretches, the oldest are taken as one, with what lies between them.
fn rows_at(db: &Db, session: SessionKey, positions: &[Range<u32>]) -> Result<Stretches> {
    let (oldest, rest) = positions.split_at(positions.len().saturating_sub(MOST_STRETCHES));
    let as_one = oldest.first().zip(oldest.last()).map(|(first, last)| first.start..last.end);
    rest.iter().rev().cloned().chain(as_one).map(|positions| db.index_rows_at(session, positions)).collect()
}

fn count(stretches: &[Range<i64>]) -> f64 {
    stretches.iter().map(|rows| rows.end - rows.start).sum::<i64>() as f64
}

fn common(some: &[Range<i64>], others: &[Range<i64>]) -> Stretches {
    let both =
        some.iter().flat_map(|one| others.iter().map(|it| one.start.max(it.start)..one.end.min(it.end)));
    both.filter(|rows| !rows.is_empty()).collect()
}

fn newest(
    stretches: &[Range<i64>],
    limit: u32,
    look_up: impl Fn(Range<i64>, u32) -> Result<Vec<i64>>,
) -> Result<Vec<i64>> {
    let mut found = Vec::new();
    for rows in stretches {
        if found.len() < limit as usize {
            found.append(&mut look_up(rows.clone(), limit - found.len() as u32)?);
        }
    }
    Ok(found)
}
