//! Which branch is the conversation. The leaf that a source names, or the newest, can be a stray.

use throughline_context::{EntryRecord, Role};

pub struct Leaves<'a> {
    entries: &'a [EntryRecord],
    /// For each entry, the node that it came from, which orders those of the same time.
    origins: &'a [(u32, usize)],
    is_parent: Vec<bool>,
    /// For each entry, whether the person has spoken on the branch down to it.
    is_asked: Vec<bool>,
}

impl<'a> Leaves<'a> {
    pub fn of(entries: &'a [EntryRecord], origins: &'a [(u32, usize)]) -> Self {
        let (mut is_parent, mut is_asked) = (vec![false; entries.len()], Vec::new());
        for entry in entries {
            is_asked.push(
                entry.message.role == Role::User || entry.parent.is_some_and(|parent| is_asked[parent]),
            );
            if let Some(parent) = entry.parent {
                is_parent[parent] = true;
            }
        }
        Self { entries, origins, is_parent, is_asked }
    }

    pub fn newest(&self, counts: impl Fn(usize) -> bool) -> Option<usize> {
        let leaves = (0..self.entries.len()).filter(|&index| !self.is_parent[index] && counts(index));
        leaves.max_by_key(|&index| (self.entries[index].created_at, self.origins[index].1))
    }

    /// Where the conversation ends, if not at `leaf`: below it, or on another branch where `leaf` answers
    /// nobody or hangs from nothing.
    pub fn instead_of(&self, leaf: usize, is_detached: bool) -> Option<usize> {
        if self.is_parent[leaf] {
            let mut is_below = Vec::new();
            for entry in self.entries {
                is_below.push(entry.parent.is_some_and(|parent| parent == leaf || is_below[parent]));
            }
            return self.newest(|index| is_below[index]);
        }
        if self.is_asked[leaf] && !is_detached {
            return None;
        }
        self.newest(|index| self.is_asked[index] && self.entries[index].parent.is_some())
    }
}
