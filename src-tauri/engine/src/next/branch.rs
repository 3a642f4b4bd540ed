//! What can be said of the active branch without a model.

use throughline_context::{Coverage, Ending, MessageState, Role};
use throughline_store::{Db, Result, Session};

use crate::api::StateCounts;

/// The state of every position.
pub fn coverage_of(db: &Db, session: &Session) -> Result<Coverage> {
    let in_force = db.checkpoint_in_force(session.key, session.length, 0)?;
    let above_cut = in_force.map(|checkpoint| checkpoint.epoch.coverage).unwrap_or_default();
    Ok(above_cut.extended(session.length, MessageState::Verbatim))
}

impl StateCounts {
    fn of(&mut self, state: MessageState) -> &mut u32 {
        match state {
            MessageState::Verbatim => &mut self.verbatim,
            MessageState::Summarized => &mut self.summarized,
            MessageState::SetAside => &mut self.set_aside,
            MessageState::Released => &mut self.released,
            MessageState::Excluded => &mut self.excluded,
        }
    }
}

pub fn count_states(db: &Db, session: &Session, coverage: &Coverage) -> Result<StateCounts> {
    let mut counts = StateCounts::default();
    for span in coverage.spans() {
        *counts.of(span.state) += db.totals(session.key, span.start..span.end)?.messages;
    }
    for id in db.exclusions(session.key)? {
        let entry = db.outline(session.key, id)?.entry;
        if entry.message.is_spoken() && db.id_at(session.key, entry.position)? == Some(id) {
            *counts.of(coverage.state_at(entry.position)) -= 1;
            counts.excluded += 1;
        }
    }
    Ok(counts)
}

/// Where Retry would answer: after the last entry, or in place of a reply that broke off or said nothing.
pub fn unanswered_length(db: &Db, session: &Session) -> Result<Option<u32>> {
    let Some(leaf) = session.leaf else { return Ok(None) };
    // A fresh start has left it all behind, and Retry would bring it back.
    if let Some(in_force) = db.checkpoint_in_force(session.key, session.length, 0)?
        && in_force.epoch.coverage.floor() == session.length
        && in_force.epoch.question.is_none()
    {
        return Ok(None);
    }
    let last = db.outline(session.key, leaf)?.entry;
    let message = &last.message;
    if message.role != Role::Assistant || !message.tool_calls.is_empty() {
        return Ok(Some(session.length));
    }
    let said_nothing = message.text.trim().is_empty() && message.attachments.is_empty();
    let unfinished = last.ending == Ending::Interrupted || said_nothing;
    Ok((unfinished && last.position > 0).then_some(last.position))
}

/// How many messages the newest expansion brought back, unless a checkpoint has been made since.
pub fn brought_back(db: &Db, session: &Session) -> Result<Option<u32>> {
    let in_force = db.checkpoint_in_force(session.key, session.length, 0)?;
    let expansions = db.expansions(session.key, session.length)?;
    Ok(expansions.on_top_of(in_force.as_ref()).map(|(_, expansion)| expansion.messages))
}
