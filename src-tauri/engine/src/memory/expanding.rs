//! Giving a model with more room the messages back.

use throughline_context::SessionId;
use throughline_store::{CheckpointMark, Db, Session, StoreError};

use super::admission::Admissions;
use super::slices::{self, settle_slice};
use crate::api::{Cause, Expanded, ExpansionOffer, Result};
use crate::ground::claims::Claims;
use crate::ground::clock::now;
use crate::ground::costs;
use crate::ground::storage::Storage;
use crate::ground::work::WorkList;
use crate::next::expansion::{PlannedExpansion, plan};
use crate::next::planner::Planner;
use crate::next::verdict::Verdict;

pub struct Expanding {
    pub storage: Storage,
    pub planner: Planner,
    pub claims: Claims,
    pub admissions: Admissions,
    pub work: WorkList,
}

impl Expanding {
    fn judge(&self, id: &SessionId) -> Result<Verdict> {
        self.planner.judge(id, self.planner.models.own(&self.storage.session(id)?)?, None)
    }

    pub async fn offer_expansion(&self, id: SessionId) -> Result<Option<ExpansionOffer>> {
        let verdict = self.judge(&id)?;
        let snapshot = &verdict.snapshot;
        let Some(in_force) = &snapshot.checkpoint else { return Ok(None) };
        if verdict.changes_anything() {
            return Ok(None);
        }
        let key = snapshot.session.key;
        let (planned, expansions, declined) = self.storage.read(|db| {
            let declined = db.is_marked(key, in_force.id, CheckpointMark::Declined)?;
            Ok((plan(db, snapshot)?, db.expansions(key, snapshot.session.length)?, declined))
        })?;
        let Some(PlannedExpansion { expansion, everything, used }) = planned else { return Ok(None) };
        let made_for =
            expansions.on_top_of(Some(in_force)).map_or(in_force.epoch.window, |(_, it)| it.window);
        let has_more_room = expansion.window > made_for;
        // In the window that it was cut for, a few messages more would only bring the next compaction nearer.
        if !has_more_room && !everything {
            return Ok(None);
        }
        let cost_of = |used| costs::of_next_message(&snapshot.model.view, used);
        Ok(Some(ExpansionOffer {
            messages: expansion.messages,
            everything,
            // Another app's summary names no window.
            is_news: has_more_room && made_for > 0 && !declined,
            cost_now: cost_of(snapshot.used()),
            cost_then: cost_of(used),
        }))
    }

    pub async fn decline_expansion(&self, id: SessionId) -> Result<()> {
        self.storage.write(|db| decline(db, &db.session(&id)?))
    }

    pub async fn expand(&self, id: SessionId) -> Result<Expanded> {
        let claim = self.claims.claim(&id).await?;
        let mut verdict = self.judge(&id)?;
        verdict.admission()?;
        if verdict.changes_anything() {
            self.storage.write(|db| slices::apply(db, &verdict))?;
            self.admissions.reductions.tell_of_withdrawal(&verdict);
            verdict = self.judge(&id)?;
        }
        let snapshot = &verdict.snapshot;
        let mut expanded = Expanded::default();
        if let Some(PlannedExpansion { expansion, everything, used }) =
            self.storage.read(|db| plan(db, snapshot))?
        {
            self.work.cancel(|work| work.is_preparing(&id));
            self.storage.write(|db| {
                if db.session(&id)?.leaf != snapshot.session.leaf {
                    return Err(StoreError::LeafMoved);
                }
                db.expand(snapshot.session.key, &expansion, now())?;
                settle_slice(db, &id)
            })?;
            let next_cost = costs::of_next_message(&snapshot.model.view, used);
            expanded = Expanded { messages: expansion.messages, everything, next_cost };
        }
        drop(claim);
        self.admissions.admit_again(&id).await?;
        Ok(expanded)
    }

    pub async fn undo_expansion(&self, id: SessionId) -> Result<()> {
        let claim = self.claims.claim(&id).await?;
        if !self.storage.write(|db| take_back(db, &db.session(&id)?))? {
            return Err(Cause::NoExpansion.into());
        }
        drop(claim);
        self.admissions.admit_again(&id).await
    }
}

/// False where there is no expansion, or a checkpoint has been made since.
pub fn take_back(db: &Db, session: &Session) -> throughline_store::Result<bool> {
    let in_force = db.checkpoint_in_force(session.key, session.length, 0)?;
    let expansions = db.expansions(session.key, session.length)?;
    let Some((id, _)) = expansions.on_top_of(in_force.as_ref()) else { return Ok(false) };
    db.take_back_expansion(session.key, *id, now())?;
    decline(db, session).map(|()| true)
}

fn decline(db: &Db, session: &Session) -> throughline_store::Result<()> {
    let Some(in_force) = db.checkpoint_in_force(session.key, session.length, 0)? else { return Ok(()) };
    db.mark_checkpoint(session.key, in_force.id, CheckpointMark::Declined, now())
}
