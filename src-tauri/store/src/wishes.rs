//! What the person asked of recall with a message. It is kept, so that answering again asks the same.

use throughline_context::recall::Wishes;
use throughline_context::{EntryId, Timestamp};

use crate::{Db, Result, SessionKey};

impl Db<'_> {
    pub fn keep_wishes(
        &self,
        session: SessionKey,
        entry: EntryId,
        wishes: &Wishes,
        now: Timestamp,
    ) -> Result<()> {
        if wishes.is_empty() {
            return Ok(());
        }
        let text = serde_json::to_string(wishes).expect("wishes have only string keys");
        self.mark(session, "wish", Some(entry.0), Some(&text), now)
    }

    /// Those of the person's last message among the first `length` entries of the branch.
    pub fn last_wishes(&self, session: SessionKey, length: u32) -> Result<Wishes> {
        let Some(asked) = self.last_asked(session, 0..length)? else { return Ok(Wishes::default()) };
        let sql = "SELECT text FROM marks WHERE session = ?1 AND kind = 'wish' AND subject = ?2";
        let text = self.first(sql, [session.0, asked.0], |row| row.get::<_, String>(0))?;
        // No repair mends this text, so one that is damaged must not bar the chat for good.
        Ok(text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default())
    }
}
