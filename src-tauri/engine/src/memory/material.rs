//! What a fold reads.

use throughline_context::{CheckpointKind, Coverage, Entry, Epoch, MessageState, Plan};
use throughline_store::{Db, Result, Session};

use crate::next::snapshot::Snapshot;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Head(CheckpointKind),
    /// The head, ahead of need. Nothing is committed.
    Prepare,
    SetAside {
        and_head: bool,
    },
    /// What the checkpoint in force read.
    Redo,
    /// All that is word for word, for a new chat to start from. Nothing is committed.
    HandOver,
    /// All since any fresh start, with the question that the chat ends in. Nothing is committed.
    ReadAll,
}

pub(super) struct Material {
    /// In order.
    pub entries: Vec<Entry>,
    pub previous_summary: String,
    /// What that summary stands for.
    pub covered: Coverage,
}

pub(super) fn material(db: &Db, snapshot: &Snapshot, purpose: Purpose, plan: &Plan) -> Result<Material> {
    let Snapshot { session, live, .. } = snapshot;
    let coverage = live.coverage();
    let (previous_summary, covered) = match purpose {
        Purpose::Redo => {
            base_of(db, session, &coverage)?.map(|base| (base.summary, base.coverage)).unwrap_or_default()
        }
        _ => (live.summary().to_owned(), coverage.clone()),
    };
    let ranges = match purpose {
        Purpose::SetAside { .. } => coverage.ranges(MessageState::SetAside).collect(),
        _ => coverage.summarized_since(&covered),
    };
    let mut entries = Vec::new();
    for range in ranges {
        entries.extend(db.entries(session.key, range)?);
    }
    entries.extend_from_slice(&live.tail[..plan.head]);
    Ok(Material { entries, previous_summary, covered })
}

/// The checkpoint from which the one in force can be written again. Work on another branch may since have
/// put a fresh start above it or taken one away, and an import may have brought its twin.
fn base_of(db: &Db, session: &Session, redone: &Coverage) -> Result<Option<Epoch>> {
    let mut skip = 1;
    loop {
        match db.checkpoint_in_force(session.key, session.length, skip)?.map(|checkpoint| checkpoint.epoch) {
            Some(Epoch { coverage, .. }) if coverage.floor() != redone.floor() || coverage == *redone => {
                skip += 1
            }
            base => return Ok(base),
        }
    }
}
