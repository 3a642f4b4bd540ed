//! Claude.ai: `chat_messages` in order or, where they name their parents, as a tree.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::claude_ai_files::{Written, language, show_artifact};
use crate::import::draft::{Body, Draft, Link};
use crate::import::gathered::Gathered;
use crate::import::markup::attribute;
use crate::json::Json;

static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    let sentence = r"This block is not supported on your current device yet\.";
    Regex::new(&format!(r"```\s*{sentence}\s*```|{sentence}")).unwrap()
});
/// How older chats hold thinking and artifacts. A reply that was cut off leaves the tag open.
static INLINE_TAG: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?s)<ant(Thinking|Artifact)((?:"[^"]*"|[^">])*)>(.*?)(?:</ant(?:Thinking|Artifact)>|$)"#)
        .unwrap()
});

pub fn read(conversation: &Json) -> Option<Draft> {
    let list = conversation.get("chat_messages")?;
    let messages = || list.items().filter(|message| message.has_any(&["uuid", "sender", "role"]));
    let mut draft = Draft::new("claude-ai");
    draft.identify(conversation["uuid"].label());
    draft.title = conversation["name"].text().to_owned();
    draft.created_at = conversation["created_at"].time();
    draft.updated_at = conversation["updated_at"].time();
    draft.default_model = conversation["model"].label();
    draft.put_in_project(
        conversation["project_uuid"].label().or_else(|| conversation["project"]["uuid"].label()),
    );

    let ids: HashSet<String> =
        messages().filter_map(|message| message["uuid"].filled().map(str::to_owned)).collect();
    let is_tree = messages().any(|message| ids.contains(message["parent_message_uuid"].text()));
    let mut written = Written::default();
    for message in messages() {
        let body = Gathered::spoken_by(message.first_of(&["sender", "role"])).map_or(
            Body::Hidden,
            |mut gathered| {
                gathered.model = message["model"].label();
                read_words(&mut gathered, &message, &mut written);
                read_files(&mut gathered, &message);
                gathered.into()
            },
        );
        let link = match message["parent_message_uuid"].filled() {
            _ if !is_tree => Link::under(draft.leaf),
            Some(parent) if ids.contains(parent) => Link::to(Some(parent.to_owned())),
            Some(sentinel) if sentinel.starts_with("00000000-") => Link::default(),
            None if message.get("parent_message_uuid").is_some() => Link::default(),
            _ => Link::under(draft.leaf),
        };
        draft.leaf = Some(draft.add(message["uuid"].label(), link, message["created_at"].time(), body));
    }
    if is_tree {
        draft.name_leaf(conversation["current_leaf_message_uuid"].text());
    }
    Some(draft)
}

fn read_words(gathered: &mut Gathered, message: &Json, written: &mut Written) {
    let blocks = &message["content"];
    let is_words = |block: &Json| block["type"] == "text" || block["type"] == "voice_note";
    if !blocks.items().any(|block| is_words(&block) && block["text"].filled().is_some()) {
        // This field repeats the reasoning, and has a placeholder for every other block.
        let text = message["text"].filled().unwrap_or(message["content"].text());
        let mut text = PLACEHOLDER.replace_all(text, "").into_owned();
        for block in blocks.items() {
            if let Some(thinking) = block["thinking"].filled() {
                text = text.replacen(thinking.trim(), "", 1);
            }
        }
        say(gathered, &text);
    }
    for block in blocks.items() {
        match (block["type"].text(), block["name"].text()) {
            ("text", _) => say(gathered, block["text"].text()),
            ("tool_use", "artifacts") => show_artifact(gathered, &block["input"]),
            ("tool_result", "artifacts") => {}
            ("tool_use", _) if gathered.is_reply() && written.write_out(gathered, &block) => {
                gathered.written_out.insert(gathered.message.tool_calls.len());
                gathered.is_corrected = true;
                gathered.read(&block);
            }
            _ => gathered.read(&block),
        }
    }
}

fn say(gathered: &mut Gathered, text: &str) {
    let mut said = 0;
    if gathered.is_reply() {
        for tag in INLINE_TAG.captures_iter(text) {
            gathered.say(text[said..tag.get_match().start()].trim());
            said = tag.get_match().end();
            let attribute = |name: &str| attribute(&tag[2], name);
            if &tag[1] == "Thinking" {
                gathered.think(&tag[3]);
            } else {
                let language = language(attribute("type").unwrap_or_default(), attribute("language"));
                gathered.show(attribute("title").unwrap_or("Artifact"), language, &tag[3]);
            }
        }
    }
    gathered.say(if said == 0 { text } else { text[said..].trim() });
}

fn read_files(gathered: &mut Gathered, message: &Json) {
    let mut names: HashSet<String> =
        gathered.message.attachments.iter().map(|file| file.name.clone()).collect();
    for file in ["attachments", "files", "files_v2"].iter().flat_map(|&list| message[list].items()) {
        let is_new = names.insert(file["file_name"].text().to_owned());
        match (file["extracted_content"].filled(), file["file_name"].filled()) {
            (Some(text), name) => gathered.attach_text(name.unwrap_or("Pasted text"), text),
            (None, Some(name)) if is_new => gathered.attach(name, None),
            (None, _) => {}
        }
    }
}
