//! Claude Code: a log whose lines name their parents, most of them not chat.

use std::sync::LazyLock;

use regex::Regex;
use throughline_context::Ending;

use super::log::Log;
use crate::import::draft::{Body, Draft, Link};
use crate::import::gathered::{Gathered, plain_text};
use crate::import::origin::Origin;
use crate::json::Json;

/// What the program writes in the person's name.
static PROGRAM_TEXT: LazyLock<Regex> = LazyLock::new(|| {
    let whole = r"^\s*(?:<(?:command-(?:name|message|args)|local-command-\w+|bash-(?:input|stdout|stderr)|task-notification|teammate-message|user-prompt-submit-hook)\b|\[Request interrupted by user).*";
    let part = r"<system-reminder>.*?</system-reminder>|<ide_\w+>.*?</ide_\w+>";
    Regex::new(&format!("(?s){whole}|{part}")).unwrap()
});

#[derive(Default)]
struct Session {
    draft: Draft,
    /// The latest line of the main chain, for a line whose parent is missing.
    previous: Option<usize>,
    /// The id and node of the reply whose next piece may follow.
    reply: Option<(String, usize)>,
    /// The compaction whose summary comes next.
    boundary: Option<usize>,
    has_links: bool,
    /// Titles that the program made up, each with the line that it was made for.
    summaries: Vec<(String, String)>,
    generated_title: Option<String>,
}

pub fn open(record: &Json) -> Option<Box<dyn Log>> {
    let is_message = matches!(record["type"].text(), "user" | "assistant") && record["message"].is_object();
    let has_mark = record.has_any(&["sessionId", "leafUuid", "parentUuid"]);
    if is_message || (has_mark && record["type"].is_string() && record["role"].is_null()) {
        return Some(Box::new(Session { draft: Draft::new("claude-code"), ..Session::default() }));
    }
    None
}

impl Log for Session {
    fn read(&mut self, record: &Json) {
        let (kind, id) = (record["type"].text(), record["uuid"].label());
        match kind {
            "summary" => {
                self.summaries.push((record["summary"].text().into(), record["leafUuid"].text().into()))
            }
            "ai-title" => self.generated_title = record["aiTitle"].label(),
            "custom-title" => self.draft.title = record["customTitle"].text().into(),
            _ => {}
        }
        let is_message = matches!(kind, "user" | "assistant");
        let is_repeat = id.as_deref().is_some_and(|id| self.draft.find(id).is_some());
        if is_repeat || (id.is_none() && !is_message) {
            return;
        }
        let (link, time) = (self.link(record), record["timestamp"].time());
        if record["isSidechain"].is_true() {
            self.draft.add(id, link, time, Body::Hidden);
            return;
        }
        let is_boundary = record["subtype"] == "compact_boundary";
        let body = match () {
            () if is_boundary => Body::Summary { text: String::new(), kept_from: None },
            () if record["isCompactSummary"].is_true() => self.summary(record),
            () if is_message && !record["isMeta"].is_true() => self.message(record, id.as_deref()),
            () => Body::Hidden,
        };
        let is_reply = matches!(&body, Body::Message(gathered) if gathered.is_reply());
        let node = self.draft.add(id, link, time, body);
        self.previous = Some(node);
        if is_reply {
            self.reply = record["message"]["id"].label().map(|id| (id, node));
        }
        if is_boundary {
            (self.boundary, self.reply) = (Some(node), None);
        }
        if is_message {
            self.draft.leaf = Some(node);
            // A resumed session's file opens with lines that carry the earlier session's id.
            self.draft.identify(record["sessionId"].label());
        }
    }

    fn finish(self: Box<Self>, _: Origin, deliver: &mut dyn FnMut(Draft)) {
        let Self { mut draft, summaries, generated_title, has_links, .. } = *self;
        if draft.title.is_empty() {
            let own = summaries.iter().rfind(|(_, line)| draft.find(line).is_some()).or(summaries.first());
            draft.title = generated_title.or(own.map(|(title, _)| title.clone())).unwrap_or_default();
        }
        if !has_links {
            for (index, node) in draft.nodes.iter_mut().enumerate() {
                node.link = Link::under(index.checked_sub(1));
            }
        }
        deliver(draft);
    }
}

impl Session {
    fn link(&mut self, record: &Json) -> Link {
        // A boundary can name a line that is written again below it, which would make a loop.
        let logical = record["logicalParentUuid"].label().filter(|id| self.draft.find(id).is_some());
        let parent = record["parentUuid"].label().or(logical);
        self.has_links |= parent.is_some();
        // Rewinding to the very start writes a second first message.
        let is_first = record["type"] == "user"
            && record.get("parentUuid").is_some_and(Json::is_null)
            && !record["isCompactSummary"].is_true();
        Link { parent, otherwise: if is_first { None } else { self.previous } }
    }

    fn summary(&mut self, record: &Json) -> Body {
        let summary = Body::Summary { text: plain_text(&record["message"]["content"]), kept_from: None };
        let Some(boundary) = self.boundary.take() else { return summary };
        self.draft.nodes[boundary].body = summary;
        Body::Hidden
    }

    fn message(&mut self, record: &Json, id: Option<&str>) -> Body {
        let Some(mut gathered) = Gathered::spoken_by(&record["type"]) else { return Body::Hidden };
        let message = &record["message"];
        let content = &message["content"];
        if !gathered.is_reply() {
            for block in content.one_or_many() {
                match block.as_str().or(block["text"].as_str()) {
                    Some(text) => gathered.say(&PROGRAM_TEXT.replace_all(text, "")),
                    None => gathered.read(&block),
                }
            }
            if !gathered.message.text.is_empty() {
                self.reply = None;
            }
            return gathered.into();
        }
        self.boundary = None;
        gathered.read(content);
        gathered.model = message["model"].label().filter(|model| model != "<synthetic>");
        if message["stop_reason"] == "max_tokens" {
            gathered.ending = Ending::CutOff;
        }
        match (&self.reply, id) {
            (Some((reply, node)), Some(id)) if message["id"] == reply.as_str() => {
                self.draft.extend(*node, id, gathered);
                Body::Hidden
            }
            _ => gathered.into(),
        }
    }
}
