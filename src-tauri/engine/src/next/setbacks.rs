//! A compaction that keeps failing, or gains nothing, is not bought again on every turn.

use serde::{Deserialize, Serialize};
use throughline_store::{Db, Result, Session, Slot};

/// By the number of setbacks in a row. One may be bad luck.
const PAUSES_IN_TURNS: [u32; 4] = [0, 4, 8, 16];

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Setbacks {
    /// Another model deserves a try at once.
    summarizer: String,
    count: usize,
    /// How many messages the chat had at the last one.
    messages: u32,
}

impl Setbacks {
    pub fn of(db: &Db, session: &Session, summarizer: String) -> Result<Self> {
        let kept = db.slot::<Self>(session.key, Slot::Setbacks)?.filter(|kept| kept.summarizer == summarizer);
        Ok(kept.unwrap_or(Self { summarizer, ..Self::default() }))
    }

    fn pause_in_turns(&self) -> u32 {
        PAUSES_IN_TURNS[self.count.clamp(1, PAUSES_IN_TURNS.len()) - 1]
    }

    /// The same before a turn's message is stored as after.
    pub fn pause_lasts(&self, session: &Session) -> bool {
        let (turn, pause) = (self.messages / 2, self.pause_in_turns());
        pause > 0 && (turn..=turn + pause).contains(&(session.messages / 2))
    }

    /// Gives the turns for which compaction now pauses.
    pub fn add_one(mut self, db: &Db, session: &Session) -> Result<u32> {
        (self.count, self.messages) = (self.count + 1, session.messages);
        db.fill_slot(session.key, Slot::Setbacks, &self)?;
        Ok(self.pause_in_turns())
    }
}
