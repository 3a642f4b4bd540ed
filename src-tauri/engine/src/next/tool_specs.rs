//! The tools that a model is offered, as data.

use serde_json::json;
use throughline_context::{CompactionPolicy, ToolSpec};

pub const SEARCH: &str = "search_history";
pub const READ: &str = "read_messages";
pub const NEW_CONTEXT: &str = "new_context";

pub fn specs(policy: &CompactionPolicy) -> Vec<ToolSpec> {
    let spec = |name: &str, description: &str, properties, required: &[&str]| ToolSpec {
        name: name.to_owned(),
        description: description.to_owned(),
        parameters: json!({ "type": "object", "properties": properties, "required": required }),
    };
    let number = json!({ "type": "integer" });
    let mut specs = vec![
        spec(
            SEARCH,
            "Find earlier messages of this conversation that you can no longer see.",
            json!({ "query": { "type": "string" } }),
            &["query"],
        ),
        spec(
            READ,
            "Read earlier messages of this conversation by number; the first is 1.",
            json!({ "from": number, "count": number, "offset": number }),
            &["from"],
        ),
    ];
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
