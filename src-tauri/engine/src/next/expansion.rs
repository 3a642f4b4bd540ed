//! How much of what has left the context a window could hold again. It reads little more than a window's worth.

use throughline_context::{
    Checkpoint, CheckpointId, CheckpointKind, Entry, Epoch, Expansion, Frame, Live, Tally,
};
use throughline_store::{Db, Result, Session};

use super::snapshot::Snapshot;

const PAGE: u32 = 200;

pub struct PlannedExpansion {
    pub expansion: Expansion,
    /// Nothing that could come back stays out.
    pub everything: bool,
    /// The next request afterwards.
    pub used: u32,
}

/// The furthest that a chat can be brought back.
pub struct Beginning {
    cut: u32,
    /// The checkpoint that would then be in force.
    base: Option<(CheckpointId, Epoch)>,
}

impl Beginning {
    /// The newest fresh start, or a summary from another chat, which stands for messages that this one lacks.
    pub fn of(db: &Db, session: &Session, in_force: &Checkpoint) -> Result<Self> {
        let floor = in_force.epoch.coverage.floor();
        for (id, kind, position) in db.checkpoint_places(session.key)?.into_iter().rev() {
            if position + 1 >= floor
                && matches!(kind, CheckpointKind::FreshStart | CheckpointKind::Imported)
                && let Some(Checkpoint { epoch, .. }) = db.checkpoint(session.key, id)?
                && !epoch.can_be_redone()
            {
                return Ok(Self { cut: position + 1, base: Some((id, epoch)) });
            }
        }
        // A fresh start that was undone on another branch still holds for the summaries made after it.
        let base = (floor > 0).then(|| (in_force.id, in_force.epoch.clone().cut_back_to(floor)));
        Ok(Self { cut: floor, base })
    }

    /// The chat from here on, without reading it. It leaves out pictures, and what its script or digits add.
    pub fn estimate(&self, db: &Db, session: &Session) -> Result<Tally> {
        let mut totals = db.totals(session.key, self.cut..session.length)?;
        for id in db.exclusions(session.key)? {
            let entry = db.outline(session.key, id)?.entry;
            if entry.position >= self.cut && db.id_at(session.key, entry.position)? == Some(id) {
                totals.tokens = totals.tokens.saturating_sub(entry.tokens.into());
                totals.messages = totals.messages.saturating_sub(1);
            }
        }
        Ok(Tally { messages: totals.messages, ..Tally::plain(totals.tokens.try_into().unwrap_or(u32::MAX)) })
    }

    /// All that the model would be shown from here on.
    pub fn live(&self, db: &Db, session: &Session) -> Result<Live> {
        let tail = included_entries(db, session, self.cut, session.length)?;
        let floor = self.base.as_ref().map_or(0, |(_, epoch)| epoch.coverage.floor());
        let facts = db.facts(session.key, floor..session.length)?;
        Ok(Live { epoch: self.epoch(), earlier: Vec::new(), tail, facts })
    }

    fn epoch(&self) -> Option<Epoch> {
        self.base.as_ref().map(|(_, epoch)| epoch.clone())
    }
}

/// One that is excluded keeps its place, but its documents are not read.
fn included_entries(db: &Db, session: &Session, start: u32, end: u32) -> Result<Vec<Entry>> {
    let outlines = db.outlines(session.key, start..end)?.into_iter();
    outlines.map(|it| if it.entry.excluded { Ok(it.entry) } else { db.with_documents(it) }).collect()
}

/// The earliest position from which the messages down to the cut might fit, by their stored counts.
fn reach(db: &Db, session: &Session, frame: &Frame, start: u32, mut end: u32) -> Result<u32> {
    let mut tally = Tally::default();
    while end > start {
        let from = end.saturating_sub(PAGE).max(start);
        for outline in db.outlines(session.key, from..end)?.iter().rev() {
            if !outline.entry.excluded {
                tally = tally + Tally::plain(outline.entry.tokens);
            }
            if frame.setting.calibration.count(tally) > frame.budget.window {
                return Ok(outline.entry.position + 1);
            }
        }
        end = from;
    }
    Ok(start)
}

/// None where no message can come back. Where only part can, the summary in force stays beside it: an older
/// one would lack the person's corrections, and may hold what has since been excluded.
pub fn plan(db: &Db, snapshot: &Snapshot) -> Result<Option<PlannedExpansion>> {
    let Snapshot { session, frame, live, .. } = snapshot;
    let (Some(in_force), Some(anchor)) = (&snapshot.checkpoint, session.leaf) else { return Ok(None) };
    let beginning = Beginning::of(db, session, in_force)?;
    let from = reach(db, session, frame, beginning.cut, live.cut())?;
    let older = included_entries(db, session, from, live.cut())?;
    let used_under = |epoch, older: &[Entry]| frame.measure(&live.reaching_back(epoch, older)).used;

    let mut used = u32::MAX;
    if from == beginning.cut {
        used = used_under(beginning.epoch(), &older);
    }
    let everything = used <= frame.budget.trigger;
    let (mut base, mut first) = (beginning.base.map(|(id, _)| id), 0);
    if !everything {
        (base, first) = (Some(in_force.id), frame.first_to_bring_back(live, &older));
        used = used_under(Some(in_force.epoch.clone().cut_back_to(from + first as u32)), &older[first..]);
    }
    let cut = from + first as u32;
    let messages = older[first..].iter().filter(|entry| entry.message.is_spoken() && !entry.excluded).count();
    if messages == 0 || (!everything && cut == beginning.cut) {
        return Ok(None);
    }
    let mut lifted = Vec::new();
    for (id, _, position) in db.checkpoint_places(session.key)? {
        if (position + 1, Some(id)) > (cut, base) && Some(id) != base {
            lifted.push(id);
        }
    }
    let expansion = Expansion {
        anchor,
        newest_entry: db.newest_entry(session.key)?.unwrap_or(anchor),
        base,
        cut,
        lifted,
        messages: messages as u32,
        window: frame.budget.window,
    };
    Ok(Some(PlannedExpansion { expansion, everything, used }))
}
