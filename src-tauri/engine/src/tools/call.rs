//! What a call asks for.

use serde_json::{Map, Value};
use throughline_context::{Action, ToolCall};
use throughline_web::{address, query_as_sent};

use crate::next::tool_specs::{FIND_TOOLS, NEW_CONTEXT, READ, READ_PAGE, READ_RESULT, SEARCH, WEB_SEARCH};
use crate::next::toolbox::Toolbox;

pub struct Call {
    pub written: ToolCall,
    pub action: Action,
    /// Or what is wrong with them.
    pub arguments: Result<Map<String, Value>, String>,
    /// We made it, for a model with no tools.
    pub is_unasked: bool,
}

/// Of the tools whose results earlier releases stored without a step.
pub fn action_by_name(name: &str) -> Action {
    match name {
        SEARCH => Action::SearchHistory,
        READ => Action::ReadHistory,
        NEW_CONTEXT => Action::StartFresh,
        _ => Action::Other { name: name.to_owned() },
    }
}

pub fn arguments_of(call: &ToolCall) -> Result<Map<String, Value>, String> {
    if call.arguments.trim().is_empty() {
        return Ok(Map::new());
    }
    serde_json::from_str(&call.arguments).map_err(|error| error.to_string())
}

impl Call {
    pub fn read(written: &ToolCall, toolbox: &Toolbox) -> Self {
        let mut arguments = arguments_of(written);
        let mut required = |name: &str| {
            let Ok(given) = &arguments else { return String::new() };
            let text = given.get(name).and_then(Value::as_str).unwrap_or("").trim().to_owned();
            if text.is_empty() {
                arguments = Err(format!("`{name}` is missing."));
            }
            text
        };
        let action = match (written.name.as_str(), toolbox.named(&written.name)) {
            (WEB_SEARCH, _) => Action::SearchWeb { query: query_as_sent(&required("query")) },
            (READ_PAGE, _) => {
                let url = required("url");
                // As it would be fetched, which is how the person must see it.
                Action::ReadPage { url: address(&url).map_or(url, String::from) }
            }
            (READ_RESULT, _) => Action::ReadOn,
            (FIND_TOOLS, _) => Action::FindTools { query: required("query") },
            (_, Some((connector, tool))) => Action::UseConnector {
                connector: connector.to_owned(),
                tool: tool.name.clone(),
                title: tool.title.clone(),
            },
            (name, None) => action_by_name(name),
        };
        Self { written: written.clone(), action, arguments, is_unasked: false }
    }

    pub fn unasked(name: &str, action: Action) -> Self {
        let written = ToolCall { id: String::new(), name: name.to_owned(), arguments: String::new() };
        Self { written, action, arguments: Ok(Map::new()), is_unasked: true }
    }
}
