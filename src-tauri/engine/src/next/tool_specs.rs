//! The tools that a model is offered, as data.

use serde_json::{Value, json};
use throughline_context::{CompactionPolicy, ToolSpec, opening_words};

pub const SEARCH: &str = "search_history";
pub const READ: &str = "read_messages";
pub const NEW_CONTEXT: &str = "new_context";
pub const WEB_SEARCH: &str = "web_search";
pub const READ_PAGE: &str = "read_page";
pub const READ_RESULT: &str = "read_result";
pub const FIND_TOOLS: &str = "find_tools";

fn spec(name: &str, description: &str, properties: Value, required: &[&str]) -> ToolSpec {
    ToolSpec {
        name: name.to_owned(),
        description: description.to_owned(),
        parameters: json!({ "type": "object", "properties": properties, "required": required }),
    }
}

pub fn web() -> Vec<ToolSpec> {
    let text = json!({ "type": "string" });
    vec![
        spec(
            WEB_SEARCH,
            "Search the web. Put nothing private in the query.",
            json!({ "query": text }),
            &["query"],
        ),
        spec(
            READ_PAGE,
            "Read a web page or PDF, by an address that the user or a result gave.",
            json!({ "url": text }),
            &["url"],
        ),
    ]
}

pub fn result_reader() -> ToolSpec {
    let number = json!({ "type": "integer" });
    spec(
        READ_RESULT,
        "Read on in a result that said there is more: from an offset, or the parts that match a query.",
        json!({ "result": number, "offset": number, "query": { "type": "string" } }),
        &["result"],
    )
}

pub fn finder(tools: u32, connectors: &[&str]) -> ToolSpec {
    let connectors = opening_words(&connectors.join(", "), 200);
    let description =
        format!("Find the tool for a task among {tools} more, of: {connectors}. You can then call it.");
    spec(FIND_TOOLS, &description, json!({ "query": { "type": "string" } }), &["query"])
}

pub fn history(policy: &CompactionPolicy, with_dates: bool, searches_others: bool) -> Vec<ToolSpec> {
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
