//! Jan: a folder for each thread, with the messages in one file and the title in another.

use std::path::{Path, PathBuf};

use throughline_context::Ending;

use super::log::Log;
use crate::import::draft::Draft;
use crate::import::gathered::{Gathered, plain_text};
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
}

pub fn open(record: &Json) -> Option<Box<dyn Log>> {
    if !record["role"].is_string() {
        return None;
    }
    let id = record["thread_id"].label()?;
    let mut draft = Draft::new("jan");
    draft.identify(Some(id));
    Some(Box::new(Thread { id: record["thread_id"].compact(), draft }))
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
            // Older versions leave the model's reasoning in the text.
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
        // Jan edits and deletes messages in place, so its ids would hide a change from the next import.
        self.draft.push(None, record.first_of(&["created_at", "created"]).time(), gathered.into());
    }

    fn ends_before(&self, record: &Json) -> bool {
        !record["thread_id"].is_null() && record["thread_id"].compact() != self.id
    }

    fn finish(self: Box<Self>, origin: Origin) -> Draft {
        let Self { id, mut draft } = *self;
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
            break;
        }
        draft
    }
}
