//! From a draft to a record: loops are cut, hidden nodes vanish, each result follows its
//! call, and summaries find their anchors. Nothing here recurses, as chats are as deep as they are long.

use std::collections::{BTreeMap, HashSet};

use throughline_context::{
    AttachmentContent, Blob, ChatOptions, ChatRecord, CheckpointRecord, Corrections, EntryRecord, Epoch,
    Message, Role, Source, Timestamp,
};

use super::draft::{Body, Draft, Identity, Node, digest};
use super::gathered::{Gathered, append};
use super::leaf::Leaves;

/// No entry is wholly empty.
const EMPTY_RESULT: &str = "[No output.]";

/// `None` where the chat holds nothing to read.
pub fn build(mut draft: Draft) -> Option<ChatRecord> {
    let parents = parents_without_loops(&draft);
    let Shape { roots, children } = Shape::of(&draft.nodes, &parents);
    let mut tree = Tree { last_entry: vec![None; parents.len()], ..Tree::default() };
    let mut depths = vec![0; parents.len()];
    let mut path: Vec<usize> = Vec::new();
    let mut stack: Vec<(usize, Carried)> =
        roots.iter().rev().map(|&root| (root, Carried::default())).collect();
    while let Some((index, mut carried)) = stack.pop() {
        depths[index] = parents[index].map_or(0, |parent| depths[parent] + 1);
        path.truncate(depths[index]);
        path.push(index);
        let mut above = parents[index].and_then(|parent| tree.last_entry[parent]);
        let node = &mut draft.nodes[index];
        match std::mem::take(&mut node.body) {
            Body::Message(gathered) if is_shown(&gathered.message) => {
                above = tree.add_message(above, index, node, *gathered, &mut carried);
            }
            Body::Message(gathered) | Body::LeadIn(gathered) if gathered.is_reply() => {
                carried.lead_in(index, node, *gathered)
            }
            Body::Summary { text, kept_from } => {
                let kept_from = kept_from.filter(|&kept| path.get(depths[kept]) == Some(&kept));
                match kept_from.and_then(|kept| tree.last_entry[parents[kept]?]).or(above) {
                    Some(anchor) => tree.add_checkpoint(anchor, index, node.time, text),
                    None => carried.summary = Some((index, node.time, text)),
                }
            }
            Body::Message(_) | Body::LeadIn(_) | Body::Hidden => {}
        }
        if children[index].len() != 1 || draft.leaf == Some(index) {
            above = tree.add_lead_in_alone(above, &mut carried);
        }
        tree.last_entry[index] = above;
        stack.extend(children[index].iter().rev().map(|&child| (child, std::mem::take(&mut carried))));
    }
    let leaf =
        std::iter::successors(draft.leaf, |&node| parents[node]).find_map(|node| tree.last_entry[node]);
    tree.into_record(draft, leaf)
}

fn is_shown(message: &Message) -> bool {
    !message.text.trim().is_empty() || !message.attachments.is_empty() || !message.tool_calls.is_empty()
}

/// Walks up from the leaf first, so that a loop is cut at the top of the active branch.
fn parents_without_loops(draft: &Draft) -> Vec<Option<usize>> {
    let mut parents: Vec<_> = (0..draft.nodes.len()).map(|node| draft.parent_of(node)).collect();
    let mut reached_in = vec![None; parents.len()];
    for (walk, mut node) in draft.leaf.into_iter().chain(0..parents.len()).enumerate() {
        while reached_in[node].is_none() {
            reached_in[node] = Some(walk);
            parents[node].take_if(|parent| reached_in[*parent] == Some(walk));
            node = parents[node].unwrap_or(node);
        }
    }
    parents
}

/// The nodes that lead to something, siblings oldest first.
struct Shape {
    roots: Vec<usize>,
    children: Vec<Vec<usize>>,
}

impl Shape {
    fn of(nodes: &[Node], parents: &[Option<usize>]) -> Self {
        let mut is_needed = vec![false; nodes.len()];
        for (index, node) in nodes.iter().enumerate() {
            let is_empty = match &node.body {
                Body::Hidden => true,
                Body::Message(gathered) => {
                    !is_shown(&gathered.message) && gathered.message.reasoning.is_empty()
                }
                Body::LeadIn(_) | Body::Summary { .. } => false,
            };
            let mut next = if is_empty { None } else { Some(index) };
            while let Some(node) = next.filter(|&node| !is_needed[node]) {
                is_needed[node] = true;
                next = parents[node];
            }
        }
        let mut shape = Self { roots: Vec::new(), children: vec![Vec::new(); nodes.len()] };
        for node in (0..nodes.len()).filter(|&node| is_needed[node]) {
            parents[node].map_or(&mut shape.roots, |parent| &mut shape.children[parent]).push(node);
        }
        for siblings in shape.children.iter_mut().chain([&mut shape.roots]) {
            if siblings.iter().all(|&node| nodes[node].time.is_some()) {
                siblings.sort_by_key(|&node| nodes[node].time);
            }
        }
        shape
    }
}

/// What waits for an entry further down the branch, each with the node that it came from.
#[derive(Default)]
struct Carried {
    lead_in: Option<(usize, EntryRecord)>,
    /// A summary with nothing above it: the log continues another.
    summary: Option<(usize, Option<Timestamp>, String)>,
}

impl Carried {
    fn lead_in(&mut self, index: usize, node: &Node, gathered: Gathered) {
        let piece = entry(node, gathered);
        match &mut self.lead_in {
            Some((_, earlier)) => {
                append(&mut earlier.message.reasoning, "\n\n", &piece.message.reasoning);
                append(&mut earlier.message.text, "\n\n", &piece.message.text);
                earlier.message.attachments.extend(piece.message.attachments);
            }
            None => self.lead_in = Some((index, piece)),
        }
    }
}

fn entry(node: &Node, gathered: Gathered) -> EntryRecord {
    let mut message = gathered.message;
    if message.text.trim().len() < message.text.len() {
        message.text = message.text.trim().to_owned();
    }
    let model = if message.role == Role::Assistant { gathered.model } else { None };
    EntryRecord {
        source_id: node.id.clone(),
        message,
        created_at: node.time,
        model,
        ending: gathered.ending,
        ..EntryRecord::default()
    }
}

#[derive(Default)]
struct Tree {
    entries: Vec<EntryRecord>,
    /// For each entry: its depth, and the node that it came from.
    origins: Vec<(u32, usize)>,
    /// For each node: the last entry at or above it.
    last_entry: Vec<Option<usize>>,
    /// By node, which is oldest first.
    checkpoints: BTreeMap<usize, CheckpointRecord>,
    entry_ids: HashSet<String>,
    call_ids: HashSet<String>,
    corrected_nodes: HashSet<usize>,
    /// The ids of calls and results that give no entries, each with its node.
    written_out: Vec<(String, usize)>,
}

impl Tree {
    fn add_message(
        &mut self,
        mut above: Option<usize>,
        index: usize,
        node: &mut Node,
        mut gathered: Gathered,
        carried: &mut Carried,
    ) -> Option<usize> {
        if gathered.is_corrected {
            self.corrected_nodes.insert(index);
        }
        let written_out = std::mem::take(&mut gathered.written_out);
        let mut entry = entry(node, gathered);
        if entry.message.role == Role::User {
            above = self.add_lead_in_alone(above, carried);
        } else if let Some((_, EntryRecord { message: mut lead_in, .. })) = carried.lead_in.take() {
            append(&mut lead_in.reasoning, "\n\n", &entry.message.reasoning);
            entry.message.reasoning = lead_in.reasoning;
            append(&mut entry.message.text, "\n\n", &lead_in.text);
            entry.message.attachments.extend(lead_in.attachments);
        }

        let answers = std::mem::take(&mut node.answers);
        if node.calls_came_first && !entry.message.tool_calls.is_empty() {
            let tool_calls = std::mem::take(&mut entry.message.tool_calls);
            let calls = EntryRecord {
                source_id: digest([&entry.source_id, "calls"]),
                message: Message { role: Role::Assistant, tool_calls, ..Message::default() },
                created_at: entry.created_at,
                model: entry.model.clone(),
                ..EntryRecord::default()
            };
            above = self.add_with_results(above, index, calls, answers, &written_out);
            if is_shown(&entry.message) {
                above = Some(self.add(above, index, entry));
            }
        } else {
            above = self.add_with_results(above, index, entry, answers, &written_out);
        }

        if let (Some((node, time, text)), Some(first)) = (carried.summary.take(), above) {
            // A checkpoint needs an anchor, so it takes in the first message and keeps it word for word.
            self.add_checkpoint(first, node, time, text);
            if self.entries[first].message.role == Role::User {
                self.checkpoints
                    .entry(node)
                    .and_modify(|added| added.epoch.earlier = vec![self.origins[first].0]);
            }
        }
        above
    }

    /// With no reply to join, a canvas or an image stands as one. Reasoning alone is dropped.
    fn add_lead_in_alone(&mut self, above: Option<usize>, carried: &mut Carried) -> Option<usize> {
        let lead_in = carried.lead_in.take().filter(|(_, entry)| is_shown(&entry.message));
        lead_in.map(|(node, entry)| self.add(above, node, entry)).or(above)
    }

    fn add_with_results(
        &mut self,
        mut above: Option<usize>,
        node: usize,
        mut entry: EntryRecord,
        mut answers: BTreeMap<usize, String>,
        written_out: &HashSet<usize>,
    ) -> Option<usize> {
        let mut results = Vec::new();
        for (position, mut call) in std::mem::take(&mut entry.message.tool_calls).into_iter().enumerate() {
            if call.id.is_empty() || !self.call_ids.insert(call.id.clone()) {
                call.id = format!("call_{:.24}", digest([entry.source_id.as_str(), &position.to_string()]));
            }
            let is_kept = !written_out.contains(&position);
            if let Some(text) = answers.remove(&position) {
                let text = if text.trim().is_empty() { EMPTY_RESULT.to_owned() } else { text };
                results.push((Message::tool_result(&call, text), is_kept));
            }
            if is_kept {
                entry.message.tool_calls.push(call);
            }
        }
        let (created_at, is_kept) = (entry.created_at, is_shown(&entry.message));
        let mut add = |entry: EntryRecord, is_kept: bool| {
            if !is_kept {
                self.written_out.push((entry.source_id.clone(), node));
                return entry.source_id;
            }
            above = Some(self.add(above, node, entry));
            self.entries[self.entries.len() - 1].source_id.clone()
        };
        let mut last_id = add(entry, is_kept);
        for (message, is_kept) in results {
            // Chained, so that a result which arrives by the next import takes its place in the order.
            let source_id = digest([last_id.as_str(), &message.text]);
            last_id = add(EntryRecord { source_id, message, created_at, ..EntryRecord::default() }, is_kept);
        }
        above
    }

    fn add(&mut self, parent: Option<usize>, node: usize, mut entry: EntryRecord) -> usize {
        while !self.entry_ids.insert(entry.source_id.clone()) {
            entry.source_id = digest([entry.source_id.as_str(), &node.to_string()]);
        }
        self.origins.push((parent.map_or(0, |parent| self.origins[parent].0 + 1), node));
        self.entries.push(EntryRecord { parent, ..entry });
        self.entries.len() - 1
    }

    fn add_checkpoint(&mut self, anchor: usize, node: usize, created_at: Option<Timestamp>, summary: String) {
        let epoch = Epoch::imported(summary.trim().to_owned(), self.origins[anchor].0 + 1);
        self.checkpoints.insert(
            node,
            CheckpointRecord { anchor, created_at, epoch, edited: false, provisional: false, reach: None },
        );
    }

    /// The end of the active branch, and the stray that passes for it, if there is one.
    fn leaf_and_stray(&self, draft: &Draft, given: Option<usize>) -> (Option<usize>, Option<usize>) {
        if given.is_some() && !draft.is_leaf_named {
            return (given, None);
        }
        let leaves = Leaves::of(&self.entries, &self.origins);
        let Some(leaf) = given.or_else(|| leaves.newest(|_| true)) else { return (None, None) };
        match leaves.instead_of(leaf, draft.parent_of(self.origins[leaf].1).is_none()) {
            Some(real) => (Some(real), Some(leaf)),
            None => (Some(leaf), None),
        }
    }

    /// Takes out the source's markup, and gives all entries that are corrected.
    fn tidy(&mut self, tidy: Option<fn(&mut Message) -> bool>) -> Vec<usize> {
        let mut corrected = Vec::new();
        for (index, EntryRecord { message, .. }) in self.entries.iter_mut().enumerate() {
            let had_markup = tidy.is_some_and(|tidy| tidy(message));
            if had_markup {
                let is_empty = !is_shown(message) && message.reasoning.is_empty();
                message.text = if is_empty { EMPTY_RESULT } else { message.text.trim() }.to_owned();
            }
            if had_markup || self.corrected_nodes.contains(&self.origins[index].1) {
                corrected.push(index);
            }
        }
        corrected
    }

    fn into_record(mut self, draft: Draft, leaf: Option<usize>) -> Option<ChatRecord> {
        for reply in self.entries.iter_mut().filter(|entry| entry.message.role == Role::Assistant) {
            reply.model = reply.model.take().or_else(|| draft.default_model.clone());
        }
        let (leaf, stray_leaf) = self.leaf_and_stray(&draft, leaf);
        let messages = || self.entries.iter().map(|entry| &entry.message);
        let files = || messages().flat_map(|message| &message.attachments);
        if messages().all(|message| message.text.is_empty())
            && files().all(|file| file.content == AttachmentContent::Absent)
        {
            return None;
        }
        let ids = self.entries.iter().map(|entry| entry.source_id.as_str());
        let id = match draft.identity {
            Identity::Id(id) => id,
            Identity::Hint(hint) => digest(ids.take(1).chain([hint.as_str()])),
            Identity::Content => {
                let texts = messages().map(|message| message.text.as_str());
                digest(ids.chain(texts).chain([draft.instructions.as_str(), draft.title.as_str()]))
            }
        };
        let in_use: HashSet<&String> = files().filter_map(|file| file.blob.as_ref()).collect();
        let blobs = draft.blobs.into_iter().filter(|(hash, _)| in_use.contains(hash));
        let blobs = blobs.map(|(hash, bytes)| Blob { hash, bytes }).collect();
        let written_out = std::mem::take(&mut self.written_out).into_iter();
        let written_out = written_out.filter_map(|(id, node)| Some((id, self.last_entry[node]?))).collect();
        let corrections = Corrections { entries: self.tidy(draft.tidy), written_out, stray_leaf };
        let times = || self.entries.iter().filter_map(|entry| entry.created_at);
        let instructions = if draft.instructions.is_empty() { None } else { Some(draft.instructions) };
        Some(ChatRecord {
            source: Source { format: draft.format.to_owned(), id },
            title: draft.title.split_whitespace().collect::<Vec<_>>().join(" "),
            created_at: draft.created_at.or_else(|| times().min()),
            updated_at: draft.updated_at.or_else(|| times().max()).or(draft.created_at),
            model: None,
            options: ChatOptions::replacing_instructions(instructions),
            pinned: false,
            archived: false,
            ties: draft.ties,
            leaf,
            entries: self.entries,
            checkpoints: self.checkpoints.into_values().collect(),
            expansions: Vec::new(),
            pins: Vec::new(),
            facts: Vec::new(),
            blobs,
            corrections,
        })
    }
}
