//! The person's own searches, by meaning.

use crate::index::ids_of;
use crate::{Db, Found, Result, SessionKey};

const MOST_FOUND: usize = 5;
/// One long message may hold many of the best passages.
const MOST_ROWS: usize = 50;
/// How far above the median a passage must lie, in median deviations from it.
const LEAST_DEVIATIONS: f32 = 4.0;
/// And how far, as a share of the best one's lead. Among many passages, some lie far out by chance.
const LEAST_SHARE_OF_LEAD: f32 = 0.7;

fn median(mut values: Vec<f32>) -> f32 {
    let middle = (values.len() - 1) / 2;
    *values.select_nth_unstable_by(middle, f32::total_cmp).1
}

/// Best first. A model gives even unrelated texts a high cosine, so only the distance from the rest tells.
fn standing_out(mut rows: Vec<(i64, f32)>) -> Vec<i64> {
    let cosines = || rows.iter().map(|&(_, cosine)| cosine);
    let Some(best) = cosines().max_by(f32::total_cmp) else { return Vec::new() };
    let usual = median(cosines().collect());
    let deviation = median(cosines().map(|cosine| (cosine - usual).abs()).collect());
    let least = usual + (LEAST_DEVIATIONS * deviation).max(LEAST_SHARE_OF_LEAD * (best - usual));
    rows.retain(|&(_, cosine)| cosine > least);
    rows.sort_unstable_by(|one, other| other.1.total_cmp(&one.1).then(other.0.cmp(&one.0)));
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
