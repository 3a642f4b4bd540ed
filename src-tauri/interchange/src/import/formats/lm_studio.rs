//! LM Studio: a list of messages, each in versions. The chat goes on from the selected one.

use throughline_context::Role;

use crate::import::draft::{Body, Draft, Identity, Link};
use crate::import::gathered::{Gathered, plain_text};
use crate::import::markup::separate_reasoning;
use crate::json::Json;

pub fn read(conversation: &Json) -> Option<Draft> {
    let messages = &conversation["messages"];
    if !messages.items().any(|message| message["versions"].is_array()) {
        return None;
    }
    let mut draft = Draft::new("lm-studio");
    draft.tidy = Some(separate_reasoning);
    draft.title = conversation.first_of(&["name", "title"]).text().to_owned();
    draft.created_at = conversation["createdAt"].time();
    draft.updated_at = conversation.first_of(&["updatedAt", "assistantLastMessagedAt"]).time();
    // LM Studio's own id is the file's name, which is this time and does not survive renaming.
    if let Some(hint) = conversation.first_of(&["id", "createdAt"]).label() {
        draft.identity = Identity::Hint(hint);
    }
    draft.instruct(conversation["systemPrompt"].text());
    for setting in conversation["perChatPredictionConfig"]["fields"].items() {
        if setting["key"] == "llm.prediction.systemPrompt" {
            draft.instruct(setting["value"].text());
        }
    }

    for message in messages.items() {
        let versions = message["versions"].items();
        let selected = message["currentlySelected"].as_f64().unwrap_or(0.0) as usize;
        let above = draft.leaf;
        for (position, version) in versions.enumerate() {
            if version.get("role").is_none() {
                continue;
            }
            let body = body(&mut draft, &version);
            let node = draft.add(None, Link::under(above), None, body);
            if position <= selected {
                draft.leaf = Some(node);
            }
        }
    }
    Some(draft)
}

fn body(draft: &mut Draft, version: &Json) -> Body {
    if version["role"] == "system" {
        draft.instruct(&plain_text(&version["content"]));
    }
    let Some(mut gathered) = Gathered::spoken_by(&version["role"]) else { return Body::Hidden };
    gathered.model = version["senderInfo"]["senderName"].label();
    gathered.read(&version["content"]);
    for step in version["steps"].items().filter(|step| step["type"] == "contentBlock") {
        if step["style"]["type"] == "thinking" {
            gathered.think(&plain_text(&step["content"]));
        } else if step["roleOverride"] == "tool" {
            let mut from_tool = Gathered::new(Role::Tool);
            from_tool.read(&step["content"]);
            gathered.results.extend(from_tool.results);
        } else {
            gathered.read(&step["content"]);
        }
    }
    gathered.into()
}
