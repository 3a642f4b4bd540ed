//! A prompt's messages and tools, in the shape that Hugging Face's chat templates take.

use serde_json::{Value, json};
use throughline_context::{Prompt, PromptMessage, Role, ToolAnswer, ToolCall, ToolSpec};

/// How the calls that a chat has made reach its template.
#[derive(Clone, Copy, PartialEq)]
pub enum Traffic {
    Fields,
    /// The template teaches `<tool_call>`, but shows only a message's content, as SmolLM3's does.
    Marked,
    /// No tools are offered, but a chat may have used them under another model.
    Plain,
}

/// Gives each text to `quote`, down to the keys of schemas and arguments, so that none can become markup.
pub struct Messages<'a> {
    pub prompt: &'a Prompt,
    pub traffic: Traffic,
    pub quote: &'a dyn Fn(&str) -> String,
}

impl Messages<'_> {
    pub fn tools(&self) -> Value {
        if self.traffic == Traffic::Plain {
            return Value::Null;
        }
        let tools = self.prompt.tools.iter().map(|ToolSpec { name, description, parameters }| {
            let function = json!({ "name": name, "description": description, "parameters": parameters });
            json!({ "type": "function", "function": self.quoted(&function) })
        });
        tools.collect()
    }

    pub fn turns(&self, system_role: &str) -> Value {
        let mut turns = Vec::new();
        say(&mut turns, system_role, &(self.quote)(&self.prompt.system));
        for message in &self.prompt.messages {
            let role = if message.role == Role::Assistant { "assistant" } else { "user" };
            match &message.answers {
                Some(ToolAnswer { call_id, name }) if self.traffic != Traffic::Plain => {
                    let content = &message.text;
                    let result =
                        json!({ "role": "tool", "tool_call_id": call_id, "name": name, "content": content });
                    turns.push(self.quoted(&result));
                }
                _ if self.traffic == Traffic::Fields && !message.tool_calls.is_empty() => {
                    turns.push(self.quoted(&calling(message)));
                }
                _ => {
                    say(&mut turns, role, &(self.quote)(&message.text));
                    for call in &message.tool_calls {
                        say(&mut turns, role, &self.as_text(call));
                    }
                }
            }
        }
        turns.into()
    }

    fn as_text(&self, ToolCall { name, arguments, .. }: &ToolCall) -> String {
        if self.traffic == Traffic::Plain {
            return (self.quote)(&format!("{name}({arguments})"));
        }
        let inside = format!("{{\"name\": {}, \"arguments\": {arguments}}}", json!(name));
        format!("<tool_call>\n{}\n</tool_call>", (self.quote)(&inside))
    }

    fn quoted(&self, value: &Value) -> Value {
        match value {
            Value::String(text) => (self.quote)(text).into(),
            Value::Array(items) => items.iter().map(|item| self.quoted(item)).collect(),
            Value::Object(fields) => {
                fields.iter().map(|(key, field)| ((self.quote)(key), self.quoted(field))).collect()
            }
            Value::Null | Value::Bool(_) | Value::Number(_) => value.clone(),
        }
    }
}

/// Many templates refuse two turns in a row of one role, so those are joined.
fn say(turns: &mut Vec<Value>, role: &str, text: &str) {
    match turns.last_mut() {
        _ if text.is_empty() => {}
        Some(last) if last["role"] == role => {
            last["content"] = format!("{}\n\n{text}", last["content"].as_str().unwrap_or_default()).into();
        }
        _ => turns.push(json!({ "role": role, "content": text })),
    }
}

fn calling(message: &PromptMessage) -> Value {
    let calls = message.tool_calls.iter().map(|call| {
        // Templates take an object, and show a malformed call's text as it is.
        let arguments = serde_json::from_str(&call.arguments).map_or(json!(call.arguments), Value::Object);
        json!({ "id": call.id, "type": "function", "function": { "name": call.name, "arguments": arguments } })
    });
    json!({ "role": "assistant", "content": message.text.trim_end(), "tool_calls": Value::from_iter(calls) })
}
