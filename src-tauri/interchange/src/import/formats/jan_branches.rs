//! Jan's edits and regenerations: lines like any other, which name their parent and their active child.

use std::collections::HashMap;

use crate::import::draft::{Body, Draft, Link};
use crate::json::Json;

/// One for each node, in their order.
pub struct Line {
    id: Option<String>,
    is_reply: bool,
    /// It has the field, even if that is null.
    is_linked: bool,
    parent: Option<String>,
    active_child: Option<String>,
}

impl Line {
    pub fn of(record: &Json, is_reply: bool) -> Self {
        let metadata = &record["metadata"];
        Self {
            id: record["id"].label(),
            is_reply,
            is_linked: metadata.get("parentId").is_some(),
            parent: metadata["parentId"].label(),
            active_child: metadata["activeChildId"].label(),
        }
    }
}

/// Makes a tree of nodes that were added in a row.
pub fn relink(draft: &mut Draft, lines: &[Line], active_root: Option<String>) {
    if !lines.iter().any(|line| line.is_linked) {
        return;
    }
    let by_id: HashMap<&String, usize> =
        lines.iter().enumerate().filter_map(|(node, line)| Some((line.id.as_ref()?, node))).collect();
    let find = |id: &Option<String>| by_id.get(id.as_ref()?).copied();

    let mut children: HashMap<Option<usize>, Vec<usize>> = HashMap::new();
    // Some versions saved a reply with no parent, and hung the next question from the one before.
    let mut loose_replies = HashMap::new();
    let mut last_asked = None;
    for (index, (line, node)) in lines.iter().zip(&mut draft.nodes).enumerate() {
        let parent = match find(&line.parent) {
            Some(parent) if !line.is_reply => loose_replies.remove(&parent).or(Some(parent)),
            Some(parent) => Some(parent),
            None if line.is_reply => {
                loose_replies.extend(last_asked.map(|asked| (asked, index)));
                last_asked
            }
            None if line.is_linked && line.parent.is_none() => None,
            None => index.checked_sub(1),
        };
        if !line.is_reply {
            last_asked = Some(index);
        }
        node.link = Link::under(parent);
        children.entry(parent).or_default().push(index);
        if let Body::Message(gathered) = &mut node.body {
            gathered.is_corrected = true;
        }
    }

    let (mut leaf, mut chosen) = (None, find(&active_root));
    while let Some(versions) = children.remove(&leaf) {
        leaf = versions.into_iter().max_by_key(|&node| (Some(node) == chosen, draft.nodes[node].time));
        chosen = leaf.and_then(|node| find(&lines[node].active_child));
    }
    draft.leaf = leaf;
}
