//! Correcting a chat in place, so that all that the person has said and decided in it still holds.

use std::collections::{HashMap, HashSet};

use rusqlite::params;
use throughline_context::{CheckpointKind, Coverage, EntryId, Epoch, MessageState, Timestamp};

use crate::columns::Json;
use crate::correcting::{Correction, branch_to};
use crate::{Db, Result, Session, SessionKey, Slot, StoreError};

const MOVE_REACH: &str = "UPDATE marks SET text = CAST(?3 AS TEXT) WHERE session = ?1 AND kind = 'reach' AND text = CAST(?2 AS TEXT)";
/// Each moves what names the entry ?2 of the chat ?1 to ?3.
const RENAMINGS: [&str; 7] = [
    "UPDATE entries SET id = ?3 WHERE session = ?1 AND id = ?2",
    "UPDATE checkpoints SET anchor = ?3 WHERE session = ?1 AND anchor = ?2",
    "UPDATE marks SET subject = ?3 WHERE session = ?1 AND kind IN ('pin', 'exclude', 'include', 'wish', 'chapter') AND subject = ?2",
    MOVE_REACH,
    "UPDATE facts SET entry = ?3 WHERE +session = ?1 AND entry = ?2",
    "UPDATE citations SET entry = ?3 WHERE session = ?1 AND entry = ?2",
    "UPDATE citations SET cited_entry = ?3 WHERE +cited_session = ?1 AND cited_entry = ?2",
];

impl Db<'_> {
    pub(crate) fn correct(&self, session: &Session, correction: &Correction, now: Timestamp) -> Result<()> {
        let key = session.key;
        while self.unindex_some(key)? {}
        for (id, message) in &correction.messages {
            let extra = self.extra_of(key, message)?.map(Json);
            self.run(
                "UPDATE entries SET (spoken, tokens, text, extra) = (?2, ?3, ?4, ?5) WHERE id = ?1",
                params![id.0, message.is_spoken(), message.count_tokens(), message.text, extra],
            )?;
            // The words have moved. An empty passage stands for some part of the message.
            self.run(
                "UPDATE citations SET start = 0, end = 0 WHERE cited_entry = ?1 AND source = 0",
                [id.0],
            )?;
            self.find_facts_again(key, *id, &message.text)?;
        }
        for (&id, &heir) in &correction.removed {
            self.remove_in_favour_of(key, id, heir, now)?;
        }
        let floors = self.move_checkpoints(session, correction)?;
        let mut leaf = correction.leaf;
        if correction.is_reshaped() {
            self.move_notes(session, correction)?;
            let renamed = self.rehang(key, correction)?;
            leaf = leaf.map(|leaf| renamed.get(&leaf).copied().unwrap_or(leaf));
            // These go by positions that are no more.
            self.clear_slot(key, Slot::Place)?;
            for (id, _) in self.standing_expansions(key)? {
                self.take_back_expansion(key, id, now)?;
            }
        }
        self.mend_chat(key, &[])?;
        self.move_facts(key, &floors)?;
        // What they have read has changed.
        self.clear_slot(key, Slot::ReadForFacts)?;
        self.run(
            "DELETE FROM slots WHERE session = ?1 AND name GLOB ?2",
            params![key.0, Slot::Fold("*").name()],
        )?;
        self.set_leaf(key, leaf)?;
        if correction.follows_source {
            self.run("UPDATE sessions SET source_leaf = leaf WHERE key = ?1", [key.0])?;
        }
        Ok(())
    }

    fn remove_in_favour_of(&self, key: SessionKey, id: EntryId, heir: EntryId, now: Timestamp) -> Result<()> {
        if self.is_excluded(key, id)? {
            self.set_excluded(key, heir, true, now)?;
        } else if self.is_pinned(key, id)? {
            self.pin_entry(key, heir, now)?;
        }
        self.run(MOVE_REACH, [key.0, id.0, heir.0])?;
        self.run("DELETE FROM entries WHERE id = ?1", [id.0]).map(drop)
    }

    /// Ids must grow down every branch, so all below an entry that was put in gets new ones. Gives those.
    fn rehang(&self, key: SessionKey, correction: &Correction) -> Result<HashMap<EntryId, EntryId>> {
        let mut renamed = HashMap::new();
        for id in correction.in_order() {
            let parent =
                correction.parents[&id].map(|parent| renamed.get(&parent).copied().unwrap_or(parent));
            if parent != correction.old_parents[&id] {
                self.run(
                    "UPDATE entries SET parent = ?2 WHERE id = ?1",
                    params![id.0, parent.map(|parent| parent.0)],
                )?;
            }
            if parent > Some(id) {
                let sql = "UPDATE sqlite_sequence SET seq = max(seq, (SELECT max(id) FROM entries)) + 1
                           WHERE name = 'entries' RETURNING seq";
                let new: i64 = self.first(sql, [], |row| row.get(0))?.ok_or(StoreError::Damaged)?;
                for sql in RENAMINGS {
                    self.run(sql, [key.0, id.0, new])?;
                }
                renamed.insert(id, EntryId(new));
            }
        }
        Ok(renamed)
    }

    /// One that was on the active branch stays on it, and goes on covering the same entries.
    /// Gives the new position after each fresh start, by the old one.
    fn move_checkpoints(&self, session: &Session, correction: &Correction) -> Result<HashMap<u32, u32>> {
        let mut floors = HashMap::new();
        let was_active: HashSet<EntryId> =
            branch_to(session.leaf, &correction.old_parents).into_iter().collect();
        let active: HashSet<EntryId> = branch_to(correction.leaf, &correction.parents).into_iter().collect();
        let sql = "SELECT id, anchor, epoch FROM checkpoints WHERE session = ?1";
        let rows = self.all(sql, [session.key.0], |row| <(i64, i64, Json<Epoch>)>::try_from(row))?;
        for (id, anchor, Json(mut epoch)) in rows {
            let old = branch_to(Some(EntryId(anchor)), &correction.old_parents);
            let stays_active = |id: &&EntryId| was_active.contains(&EntryId(anchor)) && active.contains(id);
            let remains = |id: &&EntryId| correction.parents.contains_key(id);
            let Some(mut anchor) = old.iter().rfind(stays_active).or(old.iter().rfind(remains)).copied()
            else {
                continue;
            };
            // A reply that was missing lies before a fresh start that was made after its question.
            while epoch.kind == CheckpointKind::FreshStart
                && let Some(&reply) = correction.answers.get(&anchor)
                && active.contains(&reply)
                && !was_active.contains(&reply)
            {
                anchor = reply;
            }
            let new = branch_to(Some(anchor), &correction.parents);
            let floor = epoch.coverage.floor();
            move_positions(&mut epoch, &old, &new, &correction.grown);
            if epoch.kind == CheckpointKind::FreshStart
                && (active.contains(&anchor) || !floors.contains_key(&floor))
            {
                floors.insert(floor, epoch.coverage.floor());
            }
            self.run(
                "UPDATE checkpoints SET (anchor, depth, epoch) = (?2, ?3, ?4) WHERE id = ?1",
                params![id, anchor.0, new.len() as u32 - 1, Json(&epoch)],
            )?;
        }
        Ok(floors)
    }
}

/// From the branch `old` to the branch `new`. What the summary has not read counts as set aside.
fn move_positions(epoch: &mut Epoch, old: &[EntryId], new: &[EntryId], grown: &HashSet<EntryId>) {
    let positions = |branch: &[EntryId]| branch.iter().copied().zip(0..).collect::<HashMap<EntryId, u32>>();
    let (before, after) = (positions(old), positions(new));
    let (mut coverage, mut state) = (Coverage::default(), epoch.coverage.state_at(0));
    for (id, end) in new.iter().zip(1..) {
        state = before.get(id).map_or(state, |&position| epoch.coverage.state_at(position));
        let is_unread = state == MessageState::Summarized && (grown.contains(id) || !before.contains_key(id));
        coverage = coverage.extended(end, if is_unread { MessageState::SetAside } else { state });
    }
    epoch.coverage = coverage;
    for list in [&mut epoch.earlier, &mut epoch.unread] {
        *list = list.iter().filter_map(|&position| after.get(old.get(position as usize)?).copied()).collect();
    }
}
