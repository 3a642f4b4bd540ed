//! Jan: a folder for each thread, with the messages in one file and the title in another.

use std::path::{Path, PathBuf};

use throughline_context::Ending;

use super::jan_branches::{Line, relink};
use super::log::Log;
use crate::import::draft::{Body, Draft};
use crate::import::gathered::{Gathered, plain_text};
use crate::import::markup::separate_reasoning;
use crate::import::origin::Origin;
use crate::json::Json;
use crate::limits::MB;

const THREAD_FILE: &str = "thread.json";
/// How many files beside the messages are tried as their thread, whatever they are named.
const NEIGHBOURS_TRIED: usize = 8;

struct Thread {
    /// As compact JSON.
    id: String,
    draft: Draft,
    lines: Vec<Line>,
}

pub fn open(record: &Json) -> Option<Box<dyn Log>> {
    if !record["role"].is_string() {
        return None;
    }
    let id = record["thread_id"].label()?;
    let mut draft = Draft::new("jan");
    draft.identify(Some(id));
    draft.tidy = Some(separate_reasoning);
    Some(Box::new(Thread { id: record["thread_id"].compact(), draft, lines: Vec::new() }))
}

/// Where the person chose the file with the title, the messages beside it are what they meant.
pub fn messages_meant_by(path: &Path) -> Option<PathBuf> {
    let messages = path.with_file_name("messages.jsonl");
    if path.ends_with(THREAD_FILE) && messages.is_file() { Some(messages) } else { None }
}

impl Log for Thread {
    fn read(&mut self, record: &Json) {
        if record["role"] == "system" {
            self.draft.instruct(&plain_text(&record["content"]));
        }
        let Some(mut gathered) = Gathered::spoken_by(&record["role"]) else { return };
        gathered.read(&record["content"]);
        gathered.model = record["model"].label();
        if gathered.is_reply() {
            // Unlike other markup, this form of reasoning is out of the text before the id is made of it.
            let text = std::mem::take(&mut gathered.message.text);
            let split =
                text.trim_start().strip_prefix("<think>").and_then(|rest| rest.split_once("</think>"));
            let (reasoning, words) = split.unwrap_or(("", &text));
            gathered.think(reasoning);
            gathered.say(words);
            gathered.ending = match record["status"].text() {
                "stopped" => Ending::Stopped,
                "pending" | "error" => Ending::Interrupted,
                _ => Ending::Complete,
            };
        }
        let line = Line::of(record, gathered.is_reply());
        // Jan edits and deletes messages in place, so its ids would hide a change from the next import.
        self.draft.push(None, record.first_of(&["created_at", "created"]).time(), gathered.into());
        if let Some(node) = self.draft.nodes.get_mut(self.lines.len()) {
            self.lines.push(line);
            if let Body::Message(gathered) = &mut node.body
                && !gathered.is_reply()
            {
                take_out_files(gathered, &record["metadata"]["inline_file_contents"]);
            }
        }
    }

    fn ends_before(&self, record: &Json) -> bool {
        !record["thread_id"].is_null() && record["thread_id"].compact() != self.id
    }

    fn finish(self: Box<Self>, origin: Origin, deliver: &mut dyn FnMut(Draft)) {
        let Self { id, mut draft, lines } = *self;
        let mut active_root = None;
        let beside = |prefix| origin.files.beside(origin.member, prefix).take(NEIGHBOURS_TRIED);
        for file in beside(THREAD_FILE).chain(beside("")) {
            let bytes = file.bytes(MB).unwrap_or_default();
            let text = encoding_rs::UTF_8.decode(&bytes).0;
            let Some(thread) = Json::parse(&text) else { continue };
            if thread["id"].label().is_none() || thread["id"].compact() != id {
                continue;
            }
            draft.title = thread["title"].text().to_owned();
            draft.created_at = thread["created"].time();
            draft.updated_at = thread["updated"].time();
            let assistant = thread["assistants"].item(0);
            draft.instruct(assistant["instructions"].text());
            let model = [&thread["model"], &assistant["model"]];
            draft.default_model =
                model.iter().find_map(|model| model["id"].label().or_else(|| model.label()));
            active_root = thread["metadata"]["activeRootId"].label();
            break;
        }
        relink(&mut draft, &lines, active_root);
        deliver(draft);
    }
}

/// Jan lists a message's documents below its words, and keeps the text of some beside them.
fn take_out_files(gathered: &mut Gathered, contents: &Json) {
    for file in contents.items() {
        if let Some(text) = file["content"].filled() {
            gathered.attach_text(file["name"].filled().unwrap_or("file"), text);
            gathered.is_corrected = true;
        }
    }
    let text = gathered.message.text.clone();
    let Some((before, rest)) = text.rsplit_once("[ATTACHED_FILES]\n") else { return };
    let Some((list, after)) = rest.split_once("[/ATTACHED_FILES]") else { return };
    for (_, fields) in list.lines().filter_map(|line| line.split_once(", name: ")) {
        let ends = [", type: ", ", size: ", ", chunks: ", ", mode: "]
            .into_iter()
            .filter_map(|next| fields.find(next));
        let name = &fields[..ends.min().unwrap_or(fields.len())];
        if !gathered.message.attachments.iter().any(|file| file.name == name) {
            gathered.attach(name, None);
        }
    }
    gathered.message.text = format!("{}{after}", before.trim_end());
    gathered.is_corrected = true;
}
