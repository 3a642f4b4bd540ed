//! Open WebUI: a tree in `history.messages`, with reasoning and tools written into the text as HTML.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use super::openai;
use crate::import::draft::{Body, Draft, Identity, Link};
use crate::import::gathered::{Gathered, ToolResult};
use crate::import::markup::{attribute, separate_reasoning};
use crate::json::Json;

static DETAILS: LazyLock<Regex> = LazyLock::new(|| {
    let opening = r#"<details\s+type="(reasoning|tool_calls|code_interpreter)"((?:"[^"]*"|[^">])*)>"#;
    Regex::new(&format!(r"(?s){opening}\s*(?:<summary>.*?</summary>)?(.*?)(?:</details>\n?|$)")).unwrap()
});

pub fn read(export: &Json) -> Option<Draft> {
    let is_wrapped = export["chat"].is_object();
    let chat = if is_wrapped { &export["chat"] } else { export };
    let tree = &chat["history"]["messages"];
    let is_flat = is_wrapped && chat["messages"].is_array();
    if !tree.is_object() && !is_flat {
        return None;
    }
    let mut draft = Draft::new("open-webui");
    draft.tidy = Some(separate_reasoning);
    draft.title = export["title"].filled().unwrap_or(chat["title"].text()).to_owned();
    draft.created_at = export["created_at"].time().or_else(|| chat["timestamp"].time());
    draft.updated_at = export["updated_at"].time();
    if let Some(time) = draft.created_at {
        draft.identity = Identity::Hint(time.to_string());
    }
    draft.identify(export["id"].label().or_else(|| chat["id"].label()));
    draft.instruct(chat["params"]["system"].filled().unwrap_or(chat["system"].text()));

    for (id, message) in tree.fields() {
        if !message.has_any(&["role", "parentId"]) {
            continue;
        }
        let body = body(&mut draft, &message);
        draft.add(
            Some(id.into_owned()),
            Link::to(message["parentId"].label()),
            message["timestamp"].time(),
            body,
        );
    }
    draft.name_leaf(chat["history"]["currentId"].text());
    if draft.nodes.is_empty() {
        for message in chat["messages"].items().filter(|message| message.has_any(&["role", "id"])) {
            let body = body(&mut draft, &message);
            draft.push(message["id"].label(), message["timestamp"].time(), body);
        }
    }
    Some(draft)
}

fn body(draft: &mut Draft, message: &Json) -> Body {
    if message["role"] == "system" {
        draft.instruct(message["content"].text());
    }
    let Some(mut gathered) = Gathered::spoken_by(&message["role"]) else { return Body::Hidden };
    gathered.model = message["model"].label();
    gathered.read(&message["content"]);
    if gathered.is_reply() {
        separate_details(&mut gathered, &message["output"]);
    }
    for file in message["files"].items().filter(|file| file.has_any(&["name", "file", "url", "id", "type"])) {
        let name = file["name"].filled().or(file["file"]["filename"].filled());
        match file["file"]["data"]["content"].filled() {
            Some(text) => gathered.attach_text(name.unwrap_or("file"), text),
            None => gathered.attach_address(name, file["url"].text()),
        }
    }
    gathered.into()
}

/// Newer replies repeat themselves in `output`, more fully, so that is preferred for all but the words.
fn separate_details(gathered: &mut Gathered, output: &Json) {
    let written = std::mem::take(&mut gathered.message.text);
    output.items().for_each(|item| openai::read_item(gathered, &item));
    let words = DETAILS.replace_all(&written, "");
    if !words.trim().is_empty() {
        gathered.message.text = words.into_owned();
    }
    let (has_reasoning, has_calls) =
        (!gathered.message.reasoning.is_empty(), !gathered.message.tool_calls.is_empty());
    for details in DETAILS.captures_iter(&written) {
        let attribute = |name: &str| {
            // Arguments and results are JSON, often of a string that is JSON again.
            let value = unescaped(attribute(&details[2], name).unwrap_or_default());
            serde_json::from_str::<String>(&value).unwrap_or_else(|_| value.into_owned())
        };
        match &details[1] {
            "reasoning" if !has_reasoning => {
                let quoted = unescaped(&details[3]);
                let lines: Vec<_> =
                    quoted.lines().map(|line| line.trim_start_matches('>').trim_start()).collect();
                gathered.think(&lines.join("\n"));
            }
            "tool_calls" if !has_calls && !attribute("name").is_empty() => {
                let (call_id, name) = (attribute("id"), attribute("name"));
                gathered.add_call(call_id.clone(), &name, attribute("arguments"));
                gathered.results.push(ToolResult { call_id, name, text: attribute("result") });
            }
            _ => {}
        }
    }
}

fn unescaped(html: &str) -> Cow<'_, str> {
    quick_xml::escape::unescape(html).unwrap_or(Cow::Borrowed(html))
}
