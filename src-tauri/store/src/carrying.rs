//! Facts that go from one chat to another: to those that continue it, and as suggestions for "About me".

use throughline_context::facts::{Fact, Statement};
use throughline_context::{FactId, Timestamp};

use crate::vectors::{IS_KEPT, vector_from};
use crate::{Db, Result, Session, SessionKey};

/// Of `facts`.
pub(crate) const IS_CARRIED: &str = "entry IS NULL AND text != ''";

impl Db<'_> {
    /// Those that `to` lacks, and with `is_new` also the lines that the person added. A pinned message takes its
    /// facts along itself.
    pub fn carry_facts(&self, from: &Session, to: SessionKey, is_new: bool) -> Result<()> {
        for Fact { id, statement, .. } in self.facts(from.key, self.floor(from)?..from.length)? {
            let is_pinned = match (statement.entry, &statement.wording) {
                (Some(entry), None) => self.is_pinned(from.key, entry)?,
                _ => false,
            };
            let sql =
                "SELECT 1 FROM facts WHERE session = ?1 AND entry IS NULL AND text = ?2 AND said_at IS ?3";
            let is_there = || self.exists(sql, (to.0, &statement.text, statement.said_at));
            if is_pinned || (!is_new && (statement.is_added() || is_there()?)) {
                continue;
            }
            let sql = "SELECT vector FROM facts WHERE id = ?1";
            let vector = self.first(sql, [id.0], |row| Ok(vector_from(row.get_ref(0)?.as_blob()?)))?;
            let carried = Statement { position: 0, start: 0, ..statement.linked(None, None) };
            self.add_statement(to, &carried, &vector.unwrap_or_default())?;
        }
        Ok(())
    }

    /// Each chat that goes on from this one, however far down, after the one that it continues.
    pub fn descendants(&self, session: &Session) -> Result<Vec<(Session, Session)>> {
        let (mut pairs, mut waiting) = (Vec::new(), vec![session.clone()]);
        while let Some(parent) = waiting.pop() {
            // An import may have made a circle.
            for child in self.continuations(&parent)?.into_iter().filter(|child| child.key != session.key) {
                waiting.push(child.clone());
                pairs.push((parent.clone(), child));
            }
        }
        Ok(pairs)
    }

    /// Those that have facts to suggest, the most recently spoken in first.
    pub fn chats_with_facts(&self, most: u32) -> Result<Vec<SessionKey>> {
        let sql = format!(
            "SELECT key FROM sessions s WHERE {IS_KEPT} AND kind IS NULL
             AND EXISTS (SELECT 1 FROM facts WHERE session = key AND sure AND entry IS NOT NULL)
             ORDER BY updated_at DESC LIMIT ?1"
        );
        self.all(&sql, [most], |row| row.get(0).map(SessionKey))
    }

    /// The words of those that the person has taken or refused as suggestions.
    pub fn facts_judged(&self) -> Result<Vec<String>> {
        let sql = "SELECT ifnull(f.wording, f.text) FROM marks m CROSS JOIN facts f ON f.id = m.subject WHERE m.kind = 'judge'";
        self.all(sql, [], |row| row.get(0))
    }

    pub fn judge_fact(&self, session: SessionKey, fact: FactId, now: Timestamp) -> Result<()> {
        self.mark(session, "judge", Some(fact.0), None, now)
    }
}
