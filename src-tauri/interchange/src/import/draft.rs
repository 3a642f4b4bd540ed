//! A chat as its source has it, hidden nodes and loose links included.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use sha2::{Digest, Sha256};
use throughline_context::{AttachmentContent, Message, Source, Ties, Timestamp};

use super::gathered::{Gathered, ToolResult, append};
use crate::limits::CHAT_FILE_BYTES;

/// How many unanswered calls back a result looks for its own.
const CALLS_IN_REACH: usize = 1000;

#[derive(Default)]
pub enum Body {
    /// Only a link in the chain.
    #[default]
    Hidden,
    Message(Box<Gathered>),
    /// Reasoning, a canvas or a generated image, which belongs to the reply below it.
    LeadIn(Box<Gathered>),
    /// The source's compaction. It covers what is above the node `kept_from`, or else above itself.
    Summary {
        text: String,
        kept_from: Option<usize>,
    },
}

impl From<Gathered> for Body {
    fn from(gathered: Gathered) -> Self {
        Self::Message(Box::new(gathered))
    }
}

/// Where a node hangs: under the node with the id `parent` if there is one, else under `otherwise`.
#[derive(Default)]
pub struct Link {
    pub parent: Option<String>,
    pub otherwise: Option<usize>,
}

impl Link {
    pub fn to(parent: Option<String>) -> Self {
        Self { parent, otherwise: None }
    }

    pub fn under(node: Option<usize>) -> Self {
        Self { parent: None, otherwise: node }
    }
}

pub struct Node {
    pub id: String,
    pub link: Link,
    pub time: Option<Timestamp>,
    pub body: Body,
    /// The results of its calls, by the call's index.
    pub answers: BTreeMap<usize, String>,
    /// The source tells of the calls, their results and the reply that followed in one message.
    pub calls_came_first: bool,
}

/// What makes a chat the same chat in a later export.
#[derive(Default)]
pub enum Identity {
    Id(String),
    /// A value that could recur, such as a time or a row number. It counts with the first message.
    Hint(String),
    /// Nothing tells a chat that has grown from another that opens alike, so all of it counts.
    #[default]
    Content,
}

#[derive(Default)]
pub struct Draft {
    pub format: &'static str,
    pub identity: Identity,
    pub title: String,
    pub created_at: Option<Timestamp>,
    pub updated_at: Option<Timestamp>,
    pub instructions: String,
    pub ties: Ties,
    /// For replies that do not name their own.
    pub default_model: Option<String>,
    /// The end of the active branch. Without one, the newest is taken.
    pub leaf: Option<usize>,
    /// The leaf is a note that the source keeps beside its tree, which can be wrong.
    pub is_leaf_named: bool,
    /// Takes the source's markup out of a message, and says whether there was any. It runs once all ids are made,
    /// so that no chat comes in twice for it.
    pub tidy: Option<fn(&mut Message) -> bool>,
    /// The first role that was not understood, for the report.
    pub unknown_role: Option<String>,
    pub nodes: Vec<Node>,
    pub blobs: BTreeMap<String, Vec<u8>>,
    blob_bytes: u64,
    by_id: HashMap<String, usize>,
    /// Calls without a result so far: the node, and the call's index in it.
    unanswered: Vec<(usize, usize)>,
    known_instructions: HashSet<String>,
}

impl Draft {
    pub fn new(format: &'static str) -> Self {
        Self { format, ..Self::default() }
    }

    pub fn identify(&mut self, id: Option<String>) {
        if let Some(id) = id {
            self.identity = Identity::Id(id);
        }
    }

    pub fn put_in_project(&mut self, id: Option<String>) {
        self.ties.project =
            id.filter(|id| !id.is_empty()).map(|id| Source { format: self.format.to_owned(), id });
    }

    pub fn instruct(&mut self, text: &str) {
        if self.known_instructions.insert(digest([text.trim()])) {
            append(&mut self.instructions, "\n\n", text.trim());
        }
    }

    pub fn find(&self, id: &str) -> Option<usize> {
        self.by_id.get(id).copied()
    }

    pub fn name_leaf(&mut self, id: &str) {
        self.leaf = self.find(id);
        self.is_leaf_named = self.leaf.is_some();
    }

    pub fn parent_of(&self, node: usize) -> Option<usize> {
        let link = &self.nodes[node].link;
        link.parent.as_deref().and_then(|id| self.find(id)).or(link.otherwise)
    }

    /// Returns the node's index. Without an id of its own, or with one that is taken, its id is a
    /// hash of its content and of all that is above it.
    pub fn add(&mut self, id: Option<String>, link: Link, time: Option<Timestamp>, body: Body) -> usize {
        let id = id.filter(|id| self.find(id).is_none()).unwrap_or_else(|| {
            let above = link.otherwise.map(|node| self.nodes[node].id.as_str()).or(link.parent.as_deref());
            chained_id(above.unwrap_or_default(), time, &body)
        });
        let index = *self.by_id.entry(id.clone()).or_insert(self.nodes.len());
        if index == self.nodes.len() {
            let answers = BTreeMap::new();
            self.nodes.push(Node { id, link, time, body, answers, calls_came_first: false });
            self.absorb(index, 0, 0);
        }
        index
    }

    /// Adds a node below the leaf, and makes it the leaf.
    pub fn push(&mut self, id: Option<String>, time: Option<Timestamp>, body: Body) {
        self.leaf = Some(self.add(id, Link::under(self.leaf), time, body));
    }

    /// Adds the next piece to a reply. The reply takes the piece's id, so that one which was imported
    /// half written does not stand for the whole.
    pub fn extend(&mut self, node: usize, piece_id: &str, piece: Gathered) {
        if let Body::Message(gathered) = &mut self.nodes[node].body {
            let (calls, attachments) =
                (gathered.message.tool_calls.len(), gathered.message.attachments.len());
            gathered.extend(piece);
            self.nodes[node].id = piece_id.to_owned();
            self.absorb(node, calls, attachments);
        }
    }

    /// Takes a node's files into the chat, and its results to their calls.
    fn absorb(&mut self, index: usize, known_calls: usize, known_attachments: usize) {
        let node = &mut self.nodes[index];
        let (Body::Message(gathered) | Body::LeadIn(gathered)) = &mut node.body else { return };
        for blob in gathered.blobs.drain(..) {
            let total = self.blob_bytes + blob.bytes.len() as u64;
            if total <= CHAT_FILE_BYTES && self.blobs.insert(blob.hash, blob.bytes).is_none() {
                self.blob_bytes = total;
            }
        }
        for attachment in &mut gathered.message.attachments[known_attachments..] {
            let is_over_limit = attachment.blob.take_if(|hash| !self.blobs.contains_key(hash)).is_some();
            if is_over_limit && attachment.text().is_none() {
                attachment.content = AttachmentContent::Absent;
            }
        }
        self.unanswered.extend((known_calls..gathered.message.tool_calls.len()).map(|call| (index, call)));
        node.calls_came_first |= !gathered.results.is_empty();
        for result in std::mem::take(&mut gathered.results) {
            self.answer(result);
        }
    }

    /// A result goes to the newest message with a call that matches, and there to the first such call.
    fn answer(&mut self, result: ToolResult) {
        let matches = |node: usize, call: usize| {
            let Body::Message(gathered) = &self.nodes[node].body else { return false };
            let call = &gathered.message.tool_calls[call];
            if call.id.is_empty() || result.call_id.is_empty() {
                result.name.is_empty() || result.name == call.name
            } else {
                result.call_id == call.id
            }
        };
        let in_reach = self.unanswered.iter().enumerate().rev().take(CALLS_IN_REACH);
        let found = in_reach
            .filter(|(_, (node, call))| matches(*node, *call))
            .max_by_key(|(_, (node, call))| (*node, Reverse(*call)));
        if let Some((position, _)) = found {
            let (node, call) = self.unanswered.remove(position);
            self.nodes[node].answers.insert(call, result.text);
        }
    }
}

fn chained_id(above: &str, time: Option<Timestamp>, body: &Body) -> String {
    let time = time.map(|time| time.to_string()).unwrap_or_default();
    let mut parts = vec![above, &time];
    match body {
        Body::Hidden => {}
        Body::Summary { text, .. } => parts.extend(["summary", text]),
        Body::Message(gathered) | Body::LeadIn(gathered) => {
            let message = &gathered.message;
            parts.extend([if gathered.is_reply() { "reply" } else { "prompt" }, &message.reasoning]);
            parts.extend(message.texts());
            parts.extend(message.attachments.iter().map(|file| file.blob.as_deref().unwrap_or(&file.name)));
            parts.extend(gathered.results.iter().map(|result| result.text.as_str()));
        }
    }
    digest(parts)
}

/// Stored chats are recognized by this: changing it makes every id-less chat import twice.
pub fn digest<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    format!("{:.32x}", hasher.finalize())
}
