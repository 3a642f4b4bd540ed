//! pi and senpi: a header, then entries in a line (version 1) or in a tree.

use std::sync::LazyLock;

use regex::Regex;
use throughline_context::{Ending, Message, Role};

use super::log::Log;
use crate::import::draft::{Body, Draft, Link};
use crate::import::gathered::{Gathered, named_file};
use crate::import::markup::{file_name, separate_reasoning};
use crate::import::origin::Origin;
use crate::json::Json;

/// How a file that was named on the command line comes before the person's words.
static FILE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?s)^\s*<file name="([^"]*)">(.*?)</file>"#).unwrap());

struct Session {
    draft: Draft,
    /// For each node, whether the model saw it as a message.
    is_message: Vec<bool>,
}

pub fn open(record: &Json) -> Option<Box<dyn Log>> {
    // The second mark finds a log whose header is damaged.
    let is_entry = record["type"] == "message" && record["message"]["role"].is_string();
    if record["type"] != "session" && !is_entry {
        return None;
    }
    let mut draft = Draft::new("pi");
    draft.tidy = Some(|message| separate_reasoning(message) || take_out_files(message));
    Some(Box::new(Session { draft, is_message: Vec::new() }))
}

fn take_out_files(message: &mut Message) -> bool {
    let mut taken = 0;
    while message.role == Role::User
        && let Some(file) = FILE.captures(&message.text[taken..])
    {
        // A picture has an empty tag, and a part of its own.
        if !file[2].trim().is_empty() {
            message.attachments.push(named_file(file_name(&file[1]), Some(file[2].trim_matches('\n'))));
        }
        taken += file[0].len();
    }
    message.text.drain(..taken);
    taken > 0
}

impl Log for Session {
    fn read(&mut self, entry: &Json) {
        let kind = entry["type"].text();
        if kind == "session" {
            self.draft.identify(entry["id"].label());
            self.draft.created_at = entry["timestamp"].time();
        }
        if let ("session" | "session_info", Some(title)) = (kind, entry.first_of(&["name", "title"]).filled())
        {
            self.draft.title = title.to_owned();
        }
        if matches!(kind, "session" | "") {
            return;
        }
        let is_root = entry.get("parentId").is_some_and(Json::is_null);
        let link = Link {
            parent: entry["parentId"].label(),
            otherwise: if is_root { None } else { self.draft.leaf },
        };
        let body = match kind {
            "message" => message(&entry["message"]).map_or(Body::Hidden, Body::from),
            "compaction" => Body::Summary {
                text: entry["summary"].text().into(),
                kept_from: self.kept_from(entry, &link),
            },
            _ => Body::Hidden,
        };
        let time = entry["timestamp"].time().or_else(|| entry["message"]["timestamp"].time());
        self.draft.leaf = Some(self.draft.add(entry["id"].label(), link, time, body));
        self.is_message
            .resize(self.draft.nodes.len(), matches!(kind, "message" | "custom_message" | "branch_summary"));
    }

    fn ends_before(&self, record: &Json) -> bool {
        record["type"] == "session"
    }

    fn finish(self: Box<Self>, _: Origin, deliver: &mut dyn FnMut(Draft)) {
        deliver(self.draft);
    }
}

impl Session {
    fn kept_from(&self, compaction: &Json, link: &Link) -> Option<usize> {
        let nodes = self.draft.nodes.len();
        if let Some(id) = compaction["firstKeptEntryId"].filled() {
            return self.draft.find(id);
        }
        if let Some(line) = compaction["firstKeptEntryIndex"].as_u64() {
            // The header counts as line 0.
            return (line as usize).checked_sub(1).filter(|&node| node < nodes);
        }
        let copies = compaction["retainedTail"].items().count();
        let parent = link.parent.as_deref().and_then(|id| self.draft.find(id)).or(link.otherwise);
        // Only upwards in the file, since loops are not cut yet.
        let above =
            std::iter::successors(parent, |&node| self.draft.parent_of(node).filter(|&above| above < node));
        above.filter(|&node| self.is_message[node]).nth(copies.checked_sub(1)?)
    }
}

fn message(message: &Json) -> Option<Gathered> {
    if message["role"] == "toolResult" {
        let mut gathered = Gathered::new(Role::Tool);
        gathered.result(&message["toolCallId"], message["toolName"].text(), &message["content"]);
        return Some(gathered);
    }
    let mut gathered = Gathered::spoken_by(&message["role"])?;
    gathered.read(&message["content"]);
    gathered.model = message["model"].label();
    gathered.ending = match message["stopReason"].text() {
        "aborted" => Ending::Stopped,
        "length" => Ending::CutOff,
        "error" => Ending::Interrupted,
        _ => Ending::Complete,
    };
    Some(gathered)
}
