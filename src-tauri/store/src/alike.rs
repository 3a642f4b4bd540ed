//! The person's own searches, by meaning.

use crate::index::ids_of;
use crate::{Db, Found, Result, SessionKey};

const MOST_FOUND: usize = 5;
/// One long message may hold many of the best passages.
const MOST_ROWS: usize = 50;
/// The standard deviation of the cosines between a question and passages that have nothing to do with it.
const SPREAD: f32 = 0.022;
/// What is meant leads the median by about 0.11, however many passages there are.
const SURE_LEAD: f32 = 0.09;
/// A passage far behind the best one only dilutes it.
const LEAST_SHARE_OF_BEST: f32 = 0.75;

/// Best first. A model gives even unrelated texts a high cosine, so only the lead over the rest tells.
fn standing_out(mut rows: Vec<(i64, f32)>) -> Vec<i64> {
    let best_first =
        |one: &(i64, f32), other: &(i64, f32)| other.1.total_cmp(&one.1).then(other.0.cmp(&one.0));
    let Some(best) = rows.iter().map(|&(_, cosine)| cosine).max_by(f32::total_cmp) else { return Vec::new() };
    let count = rows.len();
    let (_, median) = *rows.select_nth_unstable_by(count / 2, best_first).1;
    // About the largest of so many draws from a normal distribution.
    let by_chance = SPREAD * (2.0 * (count as f32).ln()).sqrt();
    let least_lead = by_chance.min(SURE_LEAD).max(LEAST_SHARE_OF_BEST * (best - median));
    rows.retain(|&(_, cosine)| cosine - median > least_lead);
    rows.sort_unstable_by(best_first);
    rows.into_iter().take(MOST_ROWS).map(|(row, _)| row).collect()
}

impl Db<'_> {
    /// The few messages that stand out, best first: from every branch of one chat, or of all but the trash.
    pub fn search_by_meaning(
        &self,
        within: Option<SessionKey>,
        model: &str,
        question: &[i8],
    ) -> Result<Vec<Found>> {
        let mut rows = Vec::new();
        for session in self.chats_within(within)? {
            rows.extend(self.likeness(ids_of(session), model, question)?);
        }
        let mut found: Vec<Found> = Vec::new();
        for row in standing_out(rows) {
            let hit = self.hit(row, &[])?;
            if found.iter().all(|earlier| earlier.entry.id != hit.entry.id) {
                found.push(hit);
            }
            if found.len() == MOST_FOUND {
                break;
            }
        }
        Ok(found)
    }
}
