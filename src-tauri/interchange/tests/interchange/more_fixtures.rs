//! One small export each of Gemini, Grok, DeepSeek and LibreChat.

use serde_json::{Value, json};

use crate::fixtures::with;

pub fn gemini_item(minute: u32, title: &str, html: &str) -> Value {
    json!({"header": "Gemini Apps", "title": title, "products": ["Gemini Apps"], "safeHtmlItem": [{"html": html}],
           "time": format!("2026-01-02T{:02}:{:02}:00.000Z", minute / 60, minute % 60)})
}

pub fn gemini() -> Value {
    let formula = "<p>Salt &amp; <strong>sand</strong>: $a_1 \\cdot b$ [cite: 1, 2]</p>\n<ul>\n<li>Dry</li>\n</ul>\n\
                   <pre><code>a\\_b &lt; 2\n</code></pre>";
    json!([
        {"header": "Gemini Apps", "title": "Gave feedback: Good response", "time": "2026-01-02T00:21:00Z"},
        gemini_item(20, "Prompted\u{A0}And then?", formula),
        gemini_item(1, "Prompted Mix: what?", "<p>Grit.</p>\n"),
    ])
}

pub fn grok() -> Value {
    let response = |id: &str, parent: &str, sender: &str, text: &str| {
        let time = json!({"$date": {"$numberLong": format!("170000000000{id}")}});
        json!({"_id": id, "parent_response_id": parent, "sender": sender, "message": text, "create_time": time})
    };
    let reply = "It rains.<grok:render card_id=\"k\" type=\"render_inline_citation\">\n<argument name=\"citation_id\">1</argument>\n\
                 </grok:render>\n<xaiArtifact title=\"a.py\" contentType=\"text/x-python\">\nx = 1\n</xaiArtifact>";
    let card = json!({"id": "k", "cardType": "citation_card", "url": "https://example.com/rain"}).to_string();
    let more = json!({"card_attachments_json": [card], "model": "grok-4", "thinking_trace": "Look.", "partial": true});
    json!({"conversations": [{
        "conversation": {"id": "g", "title": "Weather", "create_time": "2025-06-21T19:28:21.177720Z", "leaf_response_id": "2"},
        "responses": [
            {"response": with(response("1", "absent", "human", "Weather?"), json!({"file_attachments": ["up"]}))},
            {"response": with(response("2", "1", "ASSISTANT", reply), more)},
            {"response": response("3", "1", "assistant", "It snows.")},
        ]}], "projects": [], "media_posts": []})
}

pub fn deepseek() -> Value {
    let node = |parent: &str, second: u32, fragments: Value| {
        let time = format!("2025-01-29T15:55:0{second}.533000+08:00");
        json!({"parent": parent, "message": {"model": "deepseek-reasoner", "inserted_at": time, "fragments": fragments}})
    };
    let part = |kind: &str, text: &str| json!({"type": kind, "content": text});
    let search = json!({"type": "SEARCH", "results": [{"url": "https://example.com/tea", "title": "Tea", "cite_index": 1}]});
    json!([{"id": "d", "title": "Tea", "inserted_at": "2025-01-29T15:55:00+08:00", "mapping": {
        "root": {"parent": null, "message": null},
        "1": node("root", 2, json!([{"type": "FILE", "files": [{"file_name": "menu.pdf"}]}, part("REQUEST", "Which?")])),
        "2": node("1", 1, json!([part("RESPONSE", "Black.")])),
        "3": node("1", 5, json!([search, part("THINK", "Mild."), part("RESPONSE", "Green[citation:1][citation:7].")])),
    }}])
}

pub fn librechat_message(id: usize, parent: usize, text: &str) -> Value {
    json!({"messageId": id.to_string(), "parentMessageId": parent.to_string(), "isCreatedByUser": id % 2 == 1, "text": text})
}

pub fn librechat() -> Value {
    let words =
        "Late. \\ue202turn0search0\n:::artifact{identifier=\"t\" title=\"Times\"}\n```\n9:05\n```\n:::";
    let content = json!([
        {"type": "think", "think": "Check."},
        {"type": "tool_call", "tool_call": {"id": "c", "name": "web_search", "args": "{}", "output": "Delays"}},
        {"type": "text", "text": words}]);
    let found = json!([{"web_search": {"turn": 0, "organic": [{"title": "Rail", "link": "https://example.com/rail"}]}}]);
    let replies = [
        with(librechat_message(2, 1, "Too many requests"), json!({"error": true, "children": []})),
        with(
            librechat_message(4, 1, ""),
            json!({"content": content, "attachments": found, "children": [], "depth": 1}),
        ),
    ];
    let asked = json!({"files": [{"file_id": "f", "filename": "ticket.pdf"}], "children": replies});
    json!({"conversationId": "l", "exportAt": "08:12:16", "title": "Trains", "options": {"model": "gpt-4o", "promptPrefix": "Be brief."},
           "messages": [with(librechat_message(1, 0, "On time? [\"children\":["), asked)]})
}
