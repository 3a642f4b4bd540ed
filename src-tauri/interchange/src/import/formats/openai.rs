//! OpenAI-style messages: a list of roles and contents, bare, wrapped, or one to a line.

use throughline_context::Role;

use super::log::Log;
use crate::import::draft::{Draft, Identity};
use crate::import::gathered::{Gathered, plain_text};
use crate::import::markup::separate_reasoning;
use crate::import::origin::Origin;
use crate::json::Json;

fn new_draft() -> Draft {
    let mut draft = Draft::new("openai-messages");
    draft.tidy = Some(separate_reasoning);
    draft
}

pub fn read(value: &Json) -> Option<Draft> {
    let inner = &value["conversation"];
    let lists = [value, &value["messages"], &inner["messages"], inner];
    let messages = lists.into_iter().find(|list| list.items().any(|item| is_message(&item)))?;
    let field = |keys: &[&str]| {
        let outer = value.first_of(keys);
        if outer.is_null() { inner.first_of(keys) } else { outer }
    };

    let mut draft = new_draft();
    draft.title = field(&["title", "name"]).text().to_owned();
    draft.created_at = field(&["created_at", "create_time"]).time();
    draft.updated_at = field(&["updated_at", "update_time"]).time();
    draft.default_model = field(&["model"]).label();
    if let Some(hint) = field(&["id", "conversation_id", "created_at", "create_time"]).label() {
        draft.identity = Identity::Hint(hint);
    }
    draft.instruct(&plain_text(field(&["system"])));
    messages.items().for_each(|message| add(&mut draft, &message));
    Some(draft)
}

struct Messages(Draft);

pub fn open(record: &Json) -> Option<Box<dyn Log>> {
    if !is_message(record) {
        return None;
    }
    Some(Box::new(Messages(new_draft())))
}

impl Log for Messages {
    fn read(&mut self, record: &Json) {
        add(&mut self.0, record);
    }

    fn ends_before(&self, record: &Json) -> bool {
        record["messages"].is_array() || record["conversation"]["messages"].is_array()
    }

    fn finish(self: Box<Self>, _: Origin, deliver: &mut dyn FnMut(Draft)) {
        deliver(self.0);
    }
}

/// A list of people can have roles too.
fn is_message(value: &Json) -> bool {
    value["role"].is_string() && value.has_any(&["content", "text", "parts", "tool_calls", "function_call"])
}

fn add(draft: &mut Draft, message: &Json) {
    if !message.has_any(&["role", "type"]) {
        return;
    }
    let content = message.first_of(&["content", "text", "parts", "refusal"]);
    let mut gathered = Gathered::new(Role::Assistant);
    match message["role"].text().trim().to_ascii_lowercase().as_str() {
        "system" | "developer" => return draft.instruct(&plain_text(content)),
        "tool" | "function" | "ipython" => {
            gathered.result(&message["tool_call_id"], message["name"].text(), content)
        }
        "" => read_item(&mut gathered, message),
        _ => {
            let Some(spoken) = Gathered::spoken_by(&message["role"]) else {
                draft.unknown_role.get_or_insert_with(|| message["role"].text().to_owned());
                return;
            };
            gathered = spoken;
            gathered.model = message["model"].label();
            gathered.think(message.first_of(&["reasoning_content", "reasoning", "thinking"]).text());
            gathered.read(content);
            for call in message["tool_calls"].items().chain([message["function_call"].detached()]) {
                let function = call.get("function").or(call.get("custom")).unwrap_or(&call);
                let arguments = function.first_of(&["arguments", "input", "args"]);
                if call.get("id").is_some() || function.get("name").is_some() || !arguments.is_null() {
                    gathered.call(&call["id"], function["name"].text(), arguments);
                }
            }
        }
    }
    let time = message.first_of(&["created_at", "timestamp"]).time();
    if let (Identity::Content, None, Some(time)) = (&draft.identity, draft.leaf, time) {
        draft.identity = Identity::Hint(time.to_string());
    }
    draft.push(None, time, gathered.into());
}

/// An item of the Responses API, which Codex and Open WebUI store as well.
pub fn read_item(gathered: &mut Gathered, item: &Json) {
    let id = item.first_of(&["call_id", "id"]);
    match item["type"].text() {
        "message" => gathered.read(&item["content"]),
        "reasoning" => {
            let list = if item["content"].items().next().is_some() { "content" } else { "summary" };
            item[list].items().for_each(|part| gathered.think(part["text"].text()));
        }
        "function_call" | "custom_tool_call" => {
            gathered.call(id, item["name"].text(), item.first_of(&["arguments", "input"]))
        }
        "local_shell_call" => gathered.call(id, "shell", &item["action"]),
        "function_call_output" | "custom_tool_call_output" => gathered.result(id, "", &item["output"]),
        _ => {}
    }
}
