//! Claude.ai: `chat_messages` in order or, where they name their parents, as a tree.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::import::draft::{Body, Draft, Link};
use crate::import::gathered::Gathered;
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

    let ids: HashSet<String> =
        messages().filter_map(|message| message["uuid"].filled().map(str::to_owned)).collect();
    let is_tree = messages().any(|message| ids.contains(message["parent_message_uuid"].text()));
    for message in messages() {
        let body = Gathered::spoken_by(message.first_of(&["sender", "role"])).map_or(
            Body::Hidden,
            |mut gathered| {
                gathered.model = message["model"].label();
                read_words(&mut gathered, &message);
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
        draft.leaf = draft.find(conversation["current_leaf_message_uuid"].text());
    }
    Some(draft)
}

fn read_words(gathered: &mut Gathered, message: &Json) {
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
            let attribute = |name: &str| tag[2].split_once(&format!(" {name}=\""))?.1.split('"').next();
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

fn show_artifact(gathered: &mut Gathered, input: &Json) {
    let title = input.first_of(&["title", "id"]).filled().unwrap_or("Artifact");
    if let Some(content) = input["content"].filled() {
        gathered.show(title, language(input["type"].text(), input["language"].filled()), content);
    } else if let Some(old) = input["old_str"].filled() {
        let removed = old.lines().map(|line| format!("- {line}\n"));
        let added = input["new_str"].text().lines().map(|line| format!("+ {line}\n"));
        gathered.show(
            &format!("{title}, changed passage"),
            Some("diff"),
            &removed.chain(added).collect::<String>(),
        );
    }
}

fn language<'a>(media_type: &str, stated: Option<&'a str>) -> Option<&'a str> {
    stated.or(match media_type {
        "text/markdown" => None,
        "text/html" => Some("html"),
        "image/svg+xml" => Some("svg"),
        "application/vnd.ant.react" => Some("jsx"),
        "application/vnd.ant.mermaid" => Some("mermaid"),
        _ => Some(""),
    })
}

fn read_files(gathered: &mut Gathered, message: &Json) {
    let mut names = HashSet::new();
    for file in ["attachments", "files", "files_v2"].iter().flat_map(|&list| message[list].items()) {
        let is_new = names.insert(file["file_name"].text().to_owned());
        match (file["extracted_content"].filled(), file["file_name"].filled()) {
            (Some(text), name) => gathered.attach_text(name.unwrap_or("Pasted text"), text),
            (None, Some(name)) if is_new => gathered.attach(name, None),
            (None, _) => {}
        }
    }
}
