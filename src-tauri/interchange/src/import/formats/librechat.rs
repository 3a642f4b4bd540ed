//! LibreChat: one chat to a file, whose messages name their parents. `flatten` has undone their nesting.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;
use throughline_context::{Ending, Role};

use crate::import::draft::{Body, Draft, Link};
use crate::import::gathered::{Gathered, plain_text};
use crate::import::markup::{citation, replace_outside_code, separate_reasoning, unwrap_directives};
use crate::json::Json;

/// Models write the private-use delimiters as they are, or spell them out.
static CITATION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r" ?(?:\\ue202|\x{E202})(turn\d+[a-z]+\d+)|\\ue20[0-6]|[\x{E200}-\x{E206}]").unwrap()
});

pub fn read(export: &Json) -> Option<Draft> {
    let list = export.first_of(&["messagesTree", "messages"]);
    if !list
        .items()
        .any(|message| message.get("messageId").is_some() && message.get("isCreatedByUser").is_some())
    {
        return None;
    }
    let mut draft = Draft::new("librechat");
    draft.identify(export["conversationId"].label());
    draft.title = export["title"].text().to_owned();
    draft.default_model = export["options"]["model"].label();
    draft.instruct(export["options"]["promptPrefix"].text());
    draft.tidy = Some(separate_reasoning);

    let mut lists = vec![list.detached()];
    while let Some(list) = lists.pop() {
        for message in list.items().filter(|message| message.get("messageId").is_some()) {
            let link = Link::to(message["parentMessageId"].label());
            draft.add(message["messageId"].label(), link, message["createdAt"].time(), body(&message));
            lists.push(message["children"].detached());
        }
    }
    Some(draft)
}

fn body(message: &Json) -> Body {
    let mut gathered =
        Gathered::new(if message["isCreatedByUser"].is_true() { Role::User } else { Role::Assistant });
    // Its text is then the error's.
    if gathered.is_reply() && message["error"].is_true() {
        return Body::Hidden;
    }
    gathered.model = message["model"].label();
    message["content"].items().for_each(|part| read_part(&mut gathered, &part));
    if gathered.message.text.is_empty() {
        gathered.say(message["text"].text());
    }
    for file in message["files"].items().chain(message["attachments"].items()) {
        match (file["filename"].filled(), file["text"].filled()) {
            (Some(name), Some(text)) => gathered.attach_text(name, text),
            (Some(name), None) => gathered.attach(name, None),
            (None, _) if file.get("file_id").is_some() => gathered.attach("file", None),
            (None, _) => {}
        }
    }
    if gathered.is_reply() {
        unwrap_directives(&mut gathered.message);
        link_citations(&mut gathered.message.text, &message["attachments"]);
        if message["unfinished"].is_true() || message["finish_reason"] == "incomplete" {
            gathered.ending = Ending::Stopped;
        }
    }
    gathered.into()
}

fn read_part(gathered: &mut Gathered, part: &Json) {
    match part["type"].text() {
        "think" => gathered.think(part["think"].as_str().unwrap_or(part["think"]["value"].text())),
        "text" => gathered.say(&plain_text(part)),
        "image_file" => gathered.attach(part["image_file"]["filename"].filled().unwrap_or("image"), None),
        "tool_call" => {
            let (id, call) = (&part["tool_call"]["id"], &part["tool_call"]);
            let call = call.get("function").unwrap_or(call);
            gathered.call(id, call["name"].text(), call.first_of(&["args", "arguments"]));
            gathered.result(id, call["name"].text(), &call["output"]);
        }
        _ => {}
    }
}

fn link_citations(text: &mut String, attachments: &Json) {
    let mut sources = HashMap::new();
    for attachment in attachments.items() {
        let search = &attachment["web_search"];
        let turn = search["turn"].as_u64().unwrap_or(0);
        for (kind, list) in [("search", "organic"), ("news", "topStories"), ("ref", "references")] {
            for (number, page) in search[list].items().enumerate() {
                if let Some(address) = page["link"].filled() {
                    sources.insert(
                        format!("turn{turn}{kind}{number}"),
                        citation(page["title"].filled(), address),
                    );
                }
            }
        }
    }
    replace_outside_code(text, &CITATION, |marker| {
        marker.get(1).and_then(|name| sources.get(name.as_str())).cloned().unwrap_or_default()
    });
}
