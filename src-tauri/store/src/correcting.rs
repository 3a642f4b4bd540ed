//! What must change in a chat that an earlier import read wrongly. `reshaping` carries it out.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use throughline_context::{Attachment, AttachmentContent, ChatRecord, EntryId, Message, Role};

use crate::{Db, Result, Session, SessionKey};

pub(crate) type Parents = HashMap<EntryId, Option<EntryId>>;

#[derive(Default)]
pub(crate) struct Correction {
    pub messages: HashMap<EntryId, Message>,
    /// Those that now hold something that no summary has read.
    pub grown: HashSet<EntryId>,
    /// Calls and results that go, each with the entry that holds what it made.
    pub removed: HashMap<EntryId, EntryId>,
    pub old_parents: Parents,
    pub parents: Parents,
    /// For an entry, the corrected reply or tool traffic that follows it in the source.
    pub answers: HashMap<EntryId, EntryId>,
    pub leaf: Option<EntryId>,
    /// The leaf is where the last import left it.
    pub follows_source: bool,
}

impl Correction {
    pub fn is_reshaped(&self) -> bool {
        self.parents != self.old_parents
    }

    /// Parents first, and otherwise oldest first. Entries in a loop are missing.
    pub fn in_order(&self) -> Vec<EntryId> {
        let mut children: HashMap<Option<EntryId>, Vec<_>> = HashMap::new();
        for (&id, &parent) in &self.parents {
            children.entry(parent).or_default().push(Reverse(id));
        }
        let mut ready = BinaryHeap::from(children.remove(&None).unwrap_or_default());
        let mut order = Vec::new();
        while let Some(Reverse(id)) = ready.pop() {
            order.push(id);
            ready.extend(children.remove(&Some(id)).unwrap_or_default());
        }
        order
    }

    /// Hangs each entry where it belongs. `own` are the person's messages that the record does not have.
    fn place(&mut self, record: &ChatRecord, ids: &[EntryId], own: Vec<EntryId>) {
        self.parents = self.old_parents.clone();
        self.parents.retain(|id, _| !self.removed.contains_key(id));
        for parent in self.parents.values_mut() {
            while let Some(removed) = parent.filter(|parent| self.removed.contains_key(parent)) {
                *parent = self.old_parents[&removed];
            }
        }
        let corrected: HashSet<usize> = record.corrections.entries.iter().copied().collect();
        for (index, entry) in record.entries.iter().enumerate() {
            let parent = entry.parent.map(|parent| ids[parent]);
            if corrected.contains(&index) || entry.parent.is_some_and(|parent| corrected.contains(&parent)) {
                self.parents.insert(ids[index], parent);
            }
            if corrected.contains(&index) && entry.message.role != Role::User {
                self.answers.extend(parent.map(|parent| (parent, ids[index])));
            }
        }
        // What the person said where a reply was missing comes after that reply.
        for id in own {
            let Some(above) = self.old_parents[&id] else { continue };
            let above = self.removed.get(&above).copied().unwrap_or(above);
            let last = std::iter::successors(Some(above), |above| self.answers.get(above).copied()).last();
            self.parents.insert(id, last);
        }
        // Links from two exports that disagree can make a loop.
        if self.in_order().len() < self.parents.len() {
            self.parents = self.old_parents.clone();
            self.removed.clear();
        }
    }
}

/// From the root down.
pub(crate) fn branch_to(leaf: Option<EntryId>, parents: &Parents) -> Vec<EntryId> {
    let mut branch: Vec<EntryId> = std::iter::successors(leaf, |id| *parents.get(id)?).collect();
    branch.reverse();
    branch
}

impl Db<'_> {
    /// None where the chat is right as it is. `known` has every entry of the record by now.
    pub(crate) fn correction(
        &self,
        session: &Session,
        record: &ChatRecord,
        known: &HashMap<String, EntryId>,
    ) -> Result<Option<Correction>> {
        let ids: Vec<EntryId> = record.entries.iter().map(|entry| known[&entry.source_id]).collect();
        let (key, corrections) = (session.key, &record.corrections);
        let mut correction = Correction::default();
        self.correct_messages(key, record, &ids, &mut correction)?;
        if correction.messages.is_empty() && *corrections == Default::default() {
            return Ok(None);
        }

        let in_record: HashSet<EntryId> = ids.iter().copied().collect();
        for (source_id, heir) in &corrections.written_out {
            if let Some(id) = known.get(source_id).filter(|id| !in_record.contains(id)) {
                correction.removed.insert(*id, ids[*heir]);
            }
        }
        let mut own = Vec::new();
        let sql = "SELECT id, parent, role = 'user' FROM entries WHERE session = ?1";
        for (id, parent, is_asked) in
            self.all(sql, [key.0], |row| <(i64, Option<i64>, bool)>::try_from(row))?
        {
            let id = EntryId(id);
            correction.old_parents.insert(id, parent.map(EntryId));
            if is_asked && !in_record.contains(&id) && !correction.removed.contains_key(&id) {
                own.push(id);
            }
        }
        correction.place(record, &ids, own);

        correction.follows_source = self.stands_at_source_leaf(key)?;
        correction.leaf = session.leaf.map(|leaf| correction.removed.get(&leaf).copied().unwrap_or(leaf));
        let is_at_stray = corrections.stray_leaf.is_some_and(|stray| Some(ids[stray]) == session.leaf);
        if correction.follows_source
            && (is_at_stray || correction.is_reshaped())
            && let Some(leaf) = record.leaf.map(|leaf| ids[leaf])
            // An older export ends higher up.
            && !branch_to(correction.leaf, &correction.parents).contains(&leaf)
        {
            correction.leaf = Some(leaf);
        }
        if correction.messages.is_empty() && !correction.is_reshaped() && correction.leaf == session.leaf {
            return Ok(None);
        }
        Ok(Some(correction))
    }

    fn correct_messages(
        &self,
        session: SessionKey,
        record: &ChatRecord,
        ids: &[EntryId],
        correction: &mut Correction,
    ) -> Result<()> {
        let corrected: HashSet<usize> = record.corrections.entries.iter().copied().collect();
        for (index, (entry, &id)) in record.entries.iter().zip(ids).enumerate() {
            let (source, is_corrected) = (&entry.message, corrected.contains(&index));
            if !is_corrected && source.attachments.iter().all(is_absent) {
                continue;
            }
            let stored = self.entry(session, id)?.message;
            if stored.role != source.role {
                continue;
            }
            let mut message = stored.clone();
            fill_in_files(&mut message.attachments, &source.attachments, is_corrected);
            if is_corrected {
                message.text.clone_from(&source.text);
                message.reasoning.clone_from(&source.reasoning);
                message.tool_calls.clone_from(&source.tool_calls);
            }
            let bytes = |message: &Message| message.texts().map(str::len).sum::<usize>();
            if bytes(&message) > bytes(&stored) {
                correction.grown.insert(id);
            }
            if message != stored {
                correction.messages.insert(id, message);
            }
        }
        Ok(())
    }
}

fn is_absent(file: &Attachment) -> bool {
    file.content == AttachmentContent::Absent
}

/// A file that was read stays as it was read, and every file keeps its place, by which it is cited.
fn fill_in_files(stored: &mut Vec<Attachment>, source: &[Attachment], may_add: bool) {
    for (file, source) in stored.iter_mut().zip(source) {
        if is_absent(file) && !is_absent(source) && file.name == source.name {
            *file = source.clone();
        }
    }
    if may_add {
        let names: HashSet<String> = stored.iter().map(|file| file.name.clone()).collect();
        stored.extend(source.iter().filter(|file| !names.contains(&file.name)).cloned());
    }
}
