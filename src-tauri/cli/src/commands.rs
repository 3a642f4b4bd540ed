//! Each command as requests to the engine, and the shape in which its answer is printed.

use serde_json::{Value, json};
use throughline_engine::Engine;
use throughline_engine::api::{Cause, EntryId, ExportFormat, Failure, Request, SessionId, Shelf, Wishes};

use crate::arguments::{Command, Format};
use crate::output::{Output, items, pick, plain, table};
use crate::{connectors, files, meaning, notices, projects};

const PAGE: u32 = 2_000;

const SESSION_FIELDS: [&str; 3] = ["id", "title", "messages"];
const IMPORTED_FIELDS: [&str; 6] = ["id", "title", "messages", "mended", "in_use", "in_trash"];
const IMPORT_REMARKS: [(&str, &str); 3] = [
    ("mended", "was mended."),
    ("in_use", "needs mending, but is in use. Import again when its reply has ended."),
    ("in_trash", "stays in the trash."),
];

pub async fn run(engine: &Engine, command: Command) -> Result<Vec<Output>, Failure> {
    let spoken_in = match &command {
        Command::Send { id, .. } | Command::Retry { id } | Command::Compact { id, .. } => {
            Some(SessionId(id.clone()))
        }
        _ => None,
    };
    let output = match command {
        Command::New { project } => Output::id(
            engine.handle(Request::NewSession { project: project.map(SessionId), temporary: false }).await?,
        ),
        Command::Continue { id } => {
            let session = SessionId(id);
            // It takes along the facts that have been found by then.
            engine.handle(Request::DescribeSession { session: session.clone() }).await?;
            meaning::keep_up(engine, session.clone()).await;
            Output::id(engine.handle(Request::ContinueInNewSession { session, title: None }).await?)
        }
        Command::Project(command) => projects::run(engine, command).await?,
        Command::Connector(command) => connectors::run(engine, command).await?,
        Command::List => {
            let mut rows = Vec::new();
            for shelf in [Shelf::Active, Shelf::Archived] {
                let sessions = engine.handle(Request::ListSessions { shelf, limit: None }).await?;
                for chat in items(&sessions).filter(|session| session["kind"] == "chat") {
                    let row = rows.push_mut(pick(chat, &SESSION_FIELDS));
                    if !chat["project"].is_null() {
                        row["project"] = chat["project"].clone();
                    }
                }
            }
            Output::rows(rows, &SESSION_FIELDS)
        }
        Command::Import { path } => {
            let report = engine.handle(Request::Import { path }).await?;
            let sessions: Vec<Value> =
                items(&report["sessions"]).map(|session| pick(session, &IMPORTED_FIELDS)).collect();
            let skipped: Vec<Value> =
                items(&report["skipped"]).map(|item| pick(item, &["what", "why"])).collect();
            let lines = skipped
                .iter()
                .map(|item| format!("\nSkipped {}: {}", plain(&item["what"]), plain(&item["why"])));
            let mut text = table(sessions.iter(), &SESSION_FIELDS) + &lines.collect::<String>();
            for (field, remark) in IMPORT_REMARKS {
                for session in sessions.iter().filter(|session| session[field] == true) {
                    text += &format!("\n“{}” {remark}", plain(&session["title"]));
                }
            }
            let mut json = json!({ "sessions": sessions, "skipped": skipped });
            if items(&report["projects"]).next().is_some() {
                json["projects"] =
                    items(&report["projects"]).map(|it| pick(it, &["id", "name", "files"])).collect();
                text.extend(items(&report["projects"]).map(projects::remark));
            }
            Output { json, text }
        }
        Command::Open { id } => {
            let session = SessionId(id);
            let admission = engine.handle(Request::OpenSession { session: session.clone() }).await?;
            if let Ok(offer) = engine.handle(Request::OfferExpansion { session }).await
                && offer["is_news"] == true
            {
                eprintln!(
                    "There is room for {} more messages. `expand` brings them back.",
                    offer["messages"]
                );
            }
            Output::figures(&admission, &["outcome", "used_tokens", "usable_tokens", "window"])
        }
        Command::Send { id, text, attach, read_all } => {
            let sent = send(engine, SessionId(id.clone()), text, attach, read_all).await?;
            reply(engine, SessionId(id), &sent).await?
        }
        Command::Retry { id } => {
            let sent = engine.handle(Request::Retry { session: SessionId(id.clone()), wait: true }).await?;
            reply(engine, SessionId(id), &sent).await?
        }
        Command::Compact { id, set_aside, focus } => {
            let compacted =
                engine.handle(Request::Compact { session: SessionId(id), focus, set_aside }).await?;
            Output::figures(&compacted, &["passes", "tokens_before", "tokens_after"])
        }
        Command::Expand { id } => {
            Output::figures(&engine.handle(Request::Expand { session: SessionId(id) }).await?, &["messages"])
        }
        Command::Facts { id } => {
            let list = engine.handle(Request::ListFacts { session: SessionId(id) }).await?;
            meaning::say_what_facts_lack(&list);
            Output::rows(items(&list["facts"]).map(fact).collect(), &["id", "entry", "text"])
        }
        Command::Timeline { id } => Output::rows(
            timeline(engine, SessionId(id)).await?,
            &["id", "type", "role", "kind", "state", "text", "summary"],
        ),
        Command::Preview { id, text: drafts } => {
            let mut outputs = Vec::new();
            for text in drafts {
                let mut preview = engine
                    .handle(Request::Preview {
                        session: SessionId(id.clone()),
                        text,
                        attachments: Vec::new(),
                        wishes: Wishes::default(),
                    })
                    .await?;
                preview["recalled"] = items(&preview["recalled"]).map(citation).collect();
                outputs
                    .push(Output::figures(&preview, &["used_tokens", "sent_tokens", "recalled", "request"]));
            }
            return Ok(outputs);
        }
        Command::Pin { id, entry } => pin(engine, id, entry, true).await?,
        Command::Unpin { id, entry } => pin(engine, id, entry, false).await?,
        Command::Undo { id } => {
            engine.handle(Request::UndoCheckpoint { session: SessionId(id), checkpoint: None }).await?;
            Output::done()
        }
        Command::Search { query } => {
            let hits = engine.handle(Request::Search { query, session: None, page: 0 }).await?;
            let row = |hit: &Value| {
                let snippet: String = items(&hit["snippet"]).map(|piece| plain(&piece["text"])).collect();
                json!({ "session": hit["session"], "entry": plain(&hit["entry"]), "snippet": snippet })
            };
            Output::rows(items(&hits).map(row).collect(), &["session", "entry", "snippet"])
        }
        Command::Index => {
            Output::figures(&json!({ "passages": meaning::index(engine).await? }), &["passages"])
        }
        Command::Export { id, format } => {
            let format = match format {
                Format::Json => ExportFormat::Json,
                Format::Markdown => ExportFormat::Markdown,
                Format::Html => ExportFormat::Html,
            };
            let (session, labels) = (id.map(SessionId), Box::default());
            let exported = engine
                .handle(Request::Export { session, sessions: Vec::new(), format, path: None, labels })
                .await?;
            for chat in items(&exported["unreadable"]) {
                eprintln!(
                    "“{}” ({}) is damaged, and was left out.",
                    plain(&chat["title"]),
                    plain(&chat["id"])
                );
            }
            return Ok(Vec::new());
        }
        Command::Download { model } => {
            let ready = engine.handle(Request::DownloadModel { model }).await?;
            Output { text: format!("Ready as {}", plain(&ready)), ..Output::done() }
        }
    };
    if let Some(session) = spoken_in {
        meaning::keep_up(engine, session).await;
    }
    Ok(vec![output])
}

async fn reply(engine: &Engine, session: SessionId, sent: &Value) -> Result<Output, Failure> {
    files::warn_of_rows(engine, session.clone()).await;
    let mut output = Output { json: pick(sent, &["reply"]), text: plain(&sent["reply"]) };
    if items(&sent["links"]).next().is_some() {
        output.json["links"] = sent["links"].clone();
        items(&sent["links"]).for_each(|link| eprintln!("Source: {}", plain(&link["url"])));
    }
    let Ok(Some(reading)) = serde_json::from_value(sent["reading"].clone()) else { return Ok(output) };
    notices::show_reading(&reading);
    let citations = serde_json::from_value(sent["sources"].clone()).unwrap_or_default();
    let sources = engine.handle(Request::DescribeCitations { session, citations }).await?;
    output.json["read"] = reading.read.into();
    output.json["of"] = reading.of.into();
    output.json["sources"] = items(&sources).map(citation).collect();
    Ok(output)
}

fn citation(recalled: &Value) -> Value {
    let mut citation = pick(recalled, &["session", "entry", "file", "page", "whole"]);
    citation["entry"] = plain(&recalled["entry"]).into();
    citation["page"] = recalled["page"]["number"].clone();
    if !recalled["chapter"].is_null() {
        citation["chapter"] = recalled["chapter"].clone();
    }
    citation
}

fn fact(fact: &Value) -> Value {
    let mut text = plain(&fact["text"]);
    if let Some(was) = fact["was"].as_str() {
        text += &format!(" (was {was})");
    }
    let entry = fact["citation"].get("entry").map(plain);
    json!({ "id": plain(&fact["id"]), "text": text, "entry": entry, "kind": fact["kind"] })
}

async fn pin(engine: &Engine, id: String, entry: i64, pinned: bool) -> Result<Output, Failure> {
    engine.handle(Request::PinEntry { session: SessionId(id), entry: EntryId(entry), pinned }).await?;
    Ok(Output::done())
}

async fn send(
    engine: &Engine,
    session: SessionId,
    text: String,
    files: Vec<std::path::PathBuf>,
    read_all: bool,
) -> Result<Value, Failure> {
    let text = match text.as_str() {
        "-" => std::io::read_to_string(std::io::stdin()).map_err(|error| Cause::Arguments {
            detail: format!("Standard input could not be read as text: {error}."),
        })?,
        _ => text,
    };
    let mut attachments = Vec::new();
    for path in files {
        let file = engine.handle(Request::AttachFile { session: session.clone(), path }).await?;
        files::warn_of_left_out(&file);
        attachments.push(plain(&file["id"]));
    }
    if !attachments.is_empty() {
        let draft = Request::MeasureDraft {
            session: session.clone(),
            text: String::new(),
            attachments: attachments.clone(),
            wishes: Wishes::default(),
        };
        let memory = engine.handle(draft).await?;
        files::warn_of_scans(&memory);
        if memory["images_unseen"] == true {
            eprintln!("This model cannot see images. It is told only their names.");
        }
        if memory["images_crowded_out"] == true {
            eprintln!("This message is too large for the model to answer with its images in view.");
        }
    }
    engine.handle(Request::Send { session, text, attachments, replacing: None, read_all, wait: true }).await
}

/// Ids are strings. A checkpoint's starts with `c`, since entries and checkpoints are numbered apart.
async fn timeline(engine: &Engine, session: SessionId) -> Result<Vec<Value>, Failure> {
    let mut rows = Vec::new();
    for from in (0..).step_by(PAGE as usize) {
        let page = engine
            .handle(Request::Timeline { session: session.clone(), from, count: PAGE, whole: true })
            .await?;
        for entry in items(&page) {
            let id = plain(&entry["id"]);
            rows.push(if entry["spoken"] == true {
                let files: Vec<&Value> = items(&entry["attachments"]).map(|attachment| &attachment["name"]).collect();
                json!({
                    "id": id, "type": "message", "role": entry["role"], "text": entry["text"], "state": entry["state"],
                    "pinned": entry["pinned"], "ending": entry["ending"], "attachments": files,
                })
            } else if let (Some("tool"), step) = (entry["role"].as_str(), &entry["steps"][0]) {
                json!({ "id": id, "type": "tool", "action": step["action"], "end": step["end"], "result": entry["text"] })
            } else {
                json!({ "id": id, "type": "tool" })
            });
            rows.extend(items(&entry["dividers"]).map(|divider| {
                json!({ "id": format!("c{}", divider["id"]), "type": "checkpoint", "kind": divider["kind"], "summary": divider["summary"] })
            }));
        }
        if items(&page).count() < PAGE as usize {
            break;
        }
    }
    Ok(rows)
}
