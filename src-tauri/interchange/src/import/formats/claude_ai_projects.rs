//! Claude.ai's projects, each with the text of its files.

use throughline_context::{ChatKind, ChatOptions, ChatRecord, EntryRecord, Message, PinRecord, Source, Ties};

use crate::import::draft::digest;
use crate::import::gathered::named_file;
use crate::json::Json;

/// The project, and then each of its files. Nothing, for the guide that every account is given.
pub fn read(project: &Json) -> Option<Vec<ChatRecord>> {
    let id = project["uuid"].label()?;
    if project.get("chat_messages").is_some() || !project.has_any(&["docs", "prompt_template"]) {
        return None;
    }
    if project["is_starter_project"].is_true() {
        return Some(Vec::new());
    }
    let source = |id| Source { format: "claude-ai".to_owned(), id };
    let record = |value: &Json, id, title: &str, ties| ChatRecord {
        source: source(id),
        title: title.split_whitespace().collect::<Vec<_>>().join(" "),
        created_at: value["created_at"].time(),
        updated_at: value["updated_at"].time(),
        ties,
        ..ChatRecord::default()
    };
    let ties = Ties { kind: ChatKind::Project, ..Ties::default() };
    let mut records = vec![ChatRecord {
        options: ChatOptions::replacing_instructions(project["prompt_template"].filled().map(str::to_owned)),
        pins: project["description"]
            .filled()
            .map(|it| PinRecord::Note(it.trim().to_owned()))
            .into_iter()
            .collect(),
        ..record(project, id.clone(), project["name"].text(), ties)
    }];
    for doc in project["docs"].items() {
        let (name, text) = (doc["filename"].filled().unwrap_or("Pasted text"), doc["content"].filled());
        let own_id = doc["uuid"].label().unwrap_or_else(|| digest([id.as_str(), name, text.unwrap_or("")]));
        let entry = EntryRecord {
            source_id: own_id.clone(),
            message: Message { attachments: vec![named_file(name, text)], ..Message::user("") },
            created_at: doc["created_at"].time(),
            ..EntryRecord::default()
        };
        let ties = Ties { kind: ChatKind::File, project: Some(source(id.clone())), ..Ties::default() };
        records.push(ChatRecord { entries: vec![entry], leaf: Some(0), ..record(&doc, own_id, name, ties) });
    }
    Some(records)
}
