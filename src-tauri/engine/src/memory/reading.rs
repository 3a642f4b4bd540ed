//! Reading everything for one question. It writes only its own progress.

use throughline_context::Findings;
use throughline_store::{Session, Slot};

use super::job::{Job, Purpose};
use super::passes::Passes;
use crate::api::{Activity, Cause, Result};
use crate::ground::claims::Claim;
use crate::ground::storage::Storage;
use crate::ground::work::WorkList;
use crate::next::reading::{READING_FOLD, reading_from, resumed_reading, saved_reading};
use crate::next::snapshot::Snapshot;

#[derive(Clone)]
pub struct Readings {
    pub storage: Storage,
    pub passes: Passes,
    pub work: WorkList,
}

impl Readings {
    /// Gives the findings, and the snapshot in which they have room.
    pub async fn read_all(&self, claim: &Claim, model: &str) -> Result<(Snapshot, Findings)> {
        let job = Job {
            session: claim.session.clone(),
            model: model.to_owned(),
            purpose: Purpose::ReadAll,
            focus: None,
        };
        // What the passes teach of the model, or a pin made meanwhile, may leave the notes less room.
        loop {
            let snapshot = self.passes.planner.snapshot(&claim.session, model)?;
            self.work.give_way_to(&snapshot.model, None);
            if let Some(findings) = resumed_reading(&self.storage, &snapshot, None)?.findings() {
                claim.running.show(Activity::Replying);
                return with_room_for(snapshot, findings);
            }
            self.passes.run(&job, &claim.running).await?;
        }
    }

    /// For answering a message again without reading again: its findings, if they are kept and still hold.
    pub fn kept(
        &self,
        session: &Session,
        snapshot: impl FnOnce() -> Result<Snapshot>,
    ) -> Result<Option<(Snapshot, Findings)>> {
        // Whatever is in the way of this, an ordinary reply can still be given.
        let Ok(Some(saved)) = saved_reading(&self.storage, session) else { return Ok(None) };
        if saved.found.asked != self.storage.read(|db| db.last_asked(session.key, 0..session.length))? {
            return Ok(None);
        }
        let snapshot = snapshot()?;
        let findings =
            reading_from(&self.storage, &snapshot, Some(&saved), None).ok().and_then(|fold| fold.findings());
        Ok(findings.and_then(|findings| with_room_for(snapshot, findings).ok()))
    }

    pub fn mark_answered(&self, session: &Session) -> Result<()> {
        let Some(mut saved) = saved_reading(&self.storage, session)? else { return Ok(()) };
        self.storage.write(|db| {
            saved.found.asked = db.last_asked(session.key, 0..session.length)?;
            saved.found.answered = true;
            db.fill_slot(session.key, Slot::Fold(READING_FOLD), &saved)
        })
    }
}

fn with_room_for(mut snapshot: Snapshot, findings: Findings) -> Result<(Snapshot, Findings)> {
    snapshot.frame = snapshot.frame.beside_findings(&findings, &mut snapshot.live);
    if snapshot.frame.budget.overflows(snapshot.used()) {
        return Err(Cause::NoRoomToRead.into());
    }
    Ok((snapshot, findings))
}
