//! DeepSeek: a tree in `mapping`, whose messages are typed fragments and have no role.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;
use throughline_context::Role;

use crate::import::draft::{Body, Draft, Link};
use crate::import::gathered::Gathered;
use crate::import::markup::{citation, replace_outside_code};
use crate::json::Json;

static CITATION: LazyLock<Regex> = LazyLock::new(|| Regex::new(r" ?\[(citation|reference):(\d+)\]").unwrap());

pub fn read(conversation: &Json) -> Option<Draft> {
    if !conversation["mapping"].is_object() || conversation.get("inserted_at").is_none() {
        return None;
    }
    let mut draft = Draft::new("deepseek");
    draft.identify(conversation["id"].label());
    draft.title = conversation["title"].text().to_owned();
    draft.created_at = conversation["inserted_at"].time();
    draft.updated_at = conversation["updated_at"].time();
    for (id, node) in conversation["mapping"].fields() {
        let message = &node["message"];
        let (link, time) = (Link::to(node["parent"].label()), message["inserted_at"].time());
        draft.add(Some(id.into_owned()), link, time, body(message));
    }
    Some(draft)
}

fn body(message: &Json) -> Body {
    let fragments = || message["fragments"].items();
    let is_asked = fragments().any(|fragment| fragment["type"] == "REQUEST")
        || fragments().all(|fragment| fragment["type"] == "FILE");
    let mut gathered = Gathered::new(if is_asked { Role::User } else { Role::Assistant });
    gathered.model = message["model"].label();
    let mut sources = HashMap::new();
    for fragment in fragments() {
        match fragment["type"].text() {
            "REQUEST" | "RESPONSE" | "TEMPLATE_RESPONSE" => gathered.say(fragment["content"].text()),
            "THINK" => gathered.think(fragment["content"].text()),
            _ => {}
        }
        for page in fragment["results"].items() {
            if let (Some(number), Some(address)) = (page["cite_index"].label(), page["url"].filled()) {
                sources.insert(number, citation(page["title"].filled(), address));
            }
        }
    }
    for file in message["files"].items().chain(fragments().flat_map(|fragment| fragment["files"].items())) {
        gathered.attach(file["file_name"].filled().unwrap_or("file"), None);
    }
    if gathered.is_reply() {
        // A reference counts something that the export does not hold.
        replace_outside_code(&mut gathered.message.text, &CITATION, |found| match sources.get(&found[2]) {
            Some(source) if &found[1] == "citation" => source.clone(),
            _ => String::new(),
        });
    }
    gathered.into()
}
