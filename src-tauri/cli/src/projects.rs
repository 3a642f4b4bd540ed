//! The commands for projects.

use serde_json::{Value, json};
use throughline_engine::Engine;
use throughline_engine::api::{Failure, Request, SessionId, Shelf};

use crate::arguments::ProjectCommand;
use crate::files;
use crate::output::{Output, items, plain};

pub async fn run(engine: &Engine, command: ProjectCommand) -> Result<Output, Failure> {
    match command {
        ProjectCommand::New { name } => Ok(Output::id(engine.handle(Request::NewProject { name }).await?)),
        ProjectCommand::List => {
            let all = engine.handle(Request::ListSessions { shelf: Shelf::Active, limit: None }).await?;
            let projects = items(&all).filter(|session| session["kind"] == "project");
            Ok(Output::rows(
                projects.map(|it| json!({ "id": it["id"], "name": it["title"] })).collect(),
                &["id", "name"],
            ))
        }
        ProjectCommand::Add { project, chat, file } => {
            let (project, sessions) = (SessionId(project), chat.into_iter().map(SessionId).collect());
            engine.handle(Request::MoveSessions { sessions, project: Some(project.clone()) }).await?;
            for path in file {
                let added = engine.handle(Request::AddProjectFile { project: project.clone(), path }).await?;
                files::warn_of_project_file(&added["attachment"]);
            }
            Ok(Output::done())
        }
    }
}

/// A line of an import's report.
pub fn remark(project: &Value) -> String {
    let mut line = format!("\nProject “{}”", plain(&project["name"]));
    if project["unnamed"] == true {
        line += ", named after one of its chats, since the export has no name for it";
    }
    if project["in_trash"] == true {
        line += ", which stays in the trash";
    }
    line
}
