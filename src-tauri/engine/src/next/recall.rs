//! Looks up what has left the context, with bounded work however long the chat is.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use throughline_context::recall::{
    Citation, Excerpts, Hit, Matches, Term, date_factor, is_telling, rank, score, terms,
};
use throughline_context::{Live, Role, Tally};
use throughline_store::{Db, IndexRange, Result, SessionKey};

use super::attempts::position_if_shown;
use super::snapshot::Snapshot;
use crate::ground::clock::day_of;

/// A term in more passages than this is common, and only its newest are read.
const MOST_ROWS_PER_TERM: u32 = 1_000;
const MOST_CANDIDATES: usize = 400;
/// How many of the best candidates are also checked for the common terms.
const MOST_PROBED: usize = 40;

#[derive(Default)]
pub struct Recalled {
    pub text: String,
    pub tally: Tally,
    pub citations: Vec<Citation>,
}

/// For the message that the snapshot ends in.
pub fn recall(db: &Db, snapshot: &Snapshot) -> Result<Recalled> {
    let Snapshot { session, frame, live, model, wishes, .. } = snapshot;
    let reach = live.coverage().floor()..live.cut();
    if reach.is_empty() || (!session.options.recall && wishes.wanted.is_empty()) {
        return Ok(Recalled::default());
    }
    let speed = if model.view.provider.on_this_computer { model.reading_tokens_per_second } else { None };
    let mut excerpts = Excerpts::new(frame, live, wishes, snapshot.used(), speed);
    let mut wanted = Vec::new();
    for &id in &wishes.wanted {
        if position_if_shown(db, session, id)?.is_some_and(|position| reach.contains(&position)) {
            let entry = db.entry(session.key, id)?;
            let day = day_of(entry.created_at);
            wanted.push((entry, day));
        }
    }
    excerpts.want(&wanted);
    let terms = if session.options.recall { terms_for(live) } else { Vec::new() };
    let mut hits = best_passages(db, session.key, &terms, reach.clone())?;
    hits.retain(|hit| is_telling(hit, reach.len()));
    // A long message may hold many of the hits, and is read once.
    let mut outlines = HashMap::new();
    for hit in rank(hits).into_iter().filter(|hit| reach.contains(&hit.position)) {
        if excerpts.is_full() {
            break;
        }
        let outline = match outlines.entry(hit.position) {
            Entry::Occupied(read) => read.into_mut(),
            Entry::Vacant(unread) => unread.insert(db.outline_at(session.key, hit.position)?),
        };
        if let Some(outline) = outline
            && let Some(quote) = db.quote(outline, hit.passage)?
        {
            excerpts.offer(&outline.entry, &quote, day_of(outline.entry.created_at));
        }
    }
    let text = excerpts.text();
    Ok(Recalled { tally: Tally::of(&text), text, citations: excerpts.citations })
}

fn terms_for(live: &Live) -> Vec<Term> {
    let Some(asked) = live.unanswered() else {
        return terms(live.epoch.as_ref().and_then(|epoch| epoch.question.as_deref()).unwrap_or(""), &[]);
    };
    let before =
        |role| live.tail[..asked].iter().rfind(|entry| entry.message.role == role && !entry.excluded);
    let last_exchange: Vec<&str> = [Role::User, Role::Assistant]
        .into_iter()
        .filter_map(before)
        .map(|entry| entry.message.text.as_str())
        .collect();
    if live.tail[asked].excluded { Vec::new() } else { terms(&live.tail[asked].message.text, &last_exchange) }
}

/// The passages at `positions` of the active branch that best match `terms`, best first.
pub fn best_passages(
    db: &Db,
    session: SessionKey,
    terms: &[Term],
    positions: Range<u32>,
) -> Result<Vec<Hit>> {
    let range = db.index_range(session, positions)?;
    let passages = (range.rows.end - range.rows.start) as f64;
    let mut matches = Vec::new();
    for term in terms {
        let rows = db.passages_holding(&[&term.text], range.rows.clone(), MOST_ROWS_PER_TERM)?;
        let mut frequency = rows.len() as f64;
        if let Some(oldest) = rows.get(MOST_ROWS_PER_TERM as usize - 1) {
            frequency *= passages / (range.rows.end - oldest) as f64;
        }
        matches.push(Matches { weight: term.weight, frequency, rows });
    }
    credit_common_terms(db, &range, terms, &mut matches)?;

    let mut hits = Vec::new();
    for (row, score) in score(&matches, passages) {
        if let Some(found) = db.passage_on_branch(&range, row)? {
            let score = score * day_of(found.created_at).map_or(1.0, |day| date_factor(terms, &day));
            hits.push(Hit { position: found.position, passage: Some(found.passage), score });
        }
        if hits.len() == MOST_CANDIDATES {
            break;
        }
    }
    Ok(hits)
}

/// An old passage must not lose to a new one only because the look-up of a common term stopped short of it.
fn credit_common_terms(db: &Db, range: &IndexRange, terms: &[Term], matches: &mut [Matches]) -> Result<()> {
    let passages = (range.rows.end - range.rows.start) as f64;
    let is_common = |index: &usize| matches[*index].rows.len() == MOST_ROWS_PER_TERM as usize;
    let common: Vec<usize> = (0..terms.len()).filter(is_common).collect();
    if common.is_empty() {
        return Ok(());
    }
    let words: Vec<&str> = common.iter().map(|&index| terms[index].text.as_str()).collect();
    let holding_all = if words.len() > 1 {
        db.passages_holding(&words, range.rows.clone(), MOST_CANDIDATES as u32)?
    } else {
        Vec::new()
    };
    let rare: Vec<Matches> =
        (0..terms.len()).filter(|index| !is_common(index)).map(|index| matches[index].clone()).collect();
    let probed = score(&rare, passages);
    for (&index, word) in common.iter().zip(words) {
        let oldest_read = matches[index].rows.last().copied().unwrap_or_default();
        let mut older = holding_all.clone();
        for &(row, _) in probed.iter().take(MOST_PROBED).filter(|(row, _)| *row < oldest_read) {
            older.extend(db.passages_holding(&[word], row..row + 1, 1)?);
        }
        older.sort_unstable();
        older.dedup();
        matches[index].rows.extend(older.into_iter().filter(|row| *row < oldest_read));
    }
    Ok(())
}
