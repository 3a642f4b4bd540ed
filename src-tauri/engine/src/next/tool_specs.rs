//! The tools that a model is offered, as data.

use serde_json::json;
use throughline_context::{CompactionPolicy, ToolSpec};

pub const SEARCH: &str = "search_history";
pub const READ: &str = "read_messages";
pub const NEW_CONTEXT: &str = "new_context";

pub fn specs(policy: &CompactionPolicy, with_dates: bool, searches_others: bool) -> Vec<ToolSpec> {
    let spec = |name: &str, description: &str, properties, required: &[&str]| ToolSpec {
        name: name.to_owned(),
        description: description.to_owned(),
        parameters: json!({ "type": "object", "properties": properties, "required": required }),
    };
    let (number, text) = (json!({ "type": "integer" }), json!({ "type": "string" }));
    let searched = if searches_others {
        "Find messages of this and other conversations, and project files, that you cannot see"
    } else {
        "Find earlier messages of this conversation that you can no longer see"
    };
    let mut specs = if with_dates {
        vec![
            spec(
                SEARCH,
                &format!("{searched}, by words, dates (YYYY-MM-DD) or both."),
                json!({ "query": text, "from": text, "to": text }),
                &[],
            ),
            spec(
                READ,
                "Read earlier messages of this conversation by date or by number; the first is 1.",
                json!({ "from": text, "to": text, "count": number, "offset": number }),
                &["from"],
            ),
        ]
    } else {
        vec![
            spec(SEARCH, &format!("{searched}."), json!({ "query": text }), &["query"]),
            spec(
                READ,
                "Read earlier messages of this conversation by number; the first is 1.",
                json!({ "from": number, "count": number, "offset": number }),
                &["from"],
            ),
        ]
    };
    if policy.allow_new_context {
        specs.push(spec(
            NEW_CONTEXT,
            "Forget all before the user's latest message. Only for a wholly new subject.",
            json!({}),
            &[],
        ));
    }
    specs
}
