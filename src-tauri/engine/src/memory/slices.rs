//! Writing what admission has decided.

use throughline_context::{CheckpointId, CheckpointKind, Epoch, SessionId};
use throughline_store::{CheckpointMark, Db, Result, StoreError};

use crate::ground::clock::now;
use crate::next::snapshot::Snapshot;
use crate::next::verdict::Verdict;

pub fn apply(db: &Db, verdict: &Verdict) -> Result<()> {
    let session = &verdict.snapshot.session;
    if db.session(&session.id)?.leaf != session.leaf {
        return Err(StoreError::LeafMoved);
    }
    for &slice in &verdict.withdrawn {
        db.mark_checkpoint(session.key, slice, CheckpointMark::Retracted, now())?;
    }
    for (expansion, _) in &verdict.withdrawn_expansions {
        db.take_back_expansion(session.key, *expansion, now())?;
    }
    if let Some(slice) = &verdict.slice {
        add_slice(db, &verdict.snapshot, slice)?;
    }
    Ok(())
}

pub fn add_slice(db: &Db, snapshot: &Snapshot, slice: &Epoch) -> Result<CheckpointId> {
    let session = &snapshot.session;
    let limited = session.options.memory_limit == Some(slice.window);
    let id = db.add_checkpoint(session.key, &Epoch { limited, ..slice.clone() }, now())?;
    if let Some(built_on) = &snapshot.checkpoint {
        db.inherit_reach(session.key, id, built_on.id, now())?;
    }
    let Epoch { messages, tokens_before, tokens_after, window, .. } = slice;
    tracing::info!(session = %session.id, messages, tokens_before, tokens_after, window, "resume_context_reduced");
    Ok(id)
}

/// Once something is built on the slice in force, a change of window no longer withdraws it.
pub fn settle_slice(db: &Db, id: &SessionId) -> Result<()> {
    let session = db.session(id)?;
    if let Some(in_force) = db.checkpoint_in_force(session.key, session.length, 0)?
        && in_force.epoch.kind == CheckpointKind::ResumeSlice
    {
        db.mark_checkpoint(session.key, in_force.id, CheckpointMark::Settled, now())?;
    }
    Ok(())
}
