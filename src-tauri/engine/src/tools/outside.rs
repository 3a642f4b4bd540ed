//! One call that reaches beyond the library: whether it may run, and running it.

use serde_json::{Map, Value};
use throughline_connectors::{Output, OutputFile};
use throughline_context::Message;
use throughline_context::{Action, Link, Role, StepEnd, paragraphs, transcript_text};
use throughline_interchange::read_attachment;
use throughline_models::Permission;
use throughline_web::{WebError, address, looks_public, search};

use super::addresses::doubt_about;
use super::approvals::Approvals;
use super::call::arguments_of;
use super::result::Brought;
use crate::api::{Activity, Cause, Doubt, Result};
use crate::ground::storage::Storage;
use crate::ground::work::Running;
use crate::library::pages::{off_the_runtime, read_page};
use crate::next::chat_models::ChatModels;
use crate::next::snapshot::Snapshot;
use crate::next::toolbox::switches_of;

/// Each private address that a page leads on to is asked about.
const MOST_PRIVATE_HOPS: usize = 3;

pub struct Outside<'a> {
    pub storage: &'a Storage,
    pub models: &'a ChatModels,
    pub approvals: &'a Approvals,
    pub snapshot: &'a Snapshot,
    pub running: &'a Running,
    pub action: &'a Action,
    pub arguments: &'a Map<String, Value>,
}

impl Outside<'_> {
    /// Gives how it ends, unless it may run. The switches and the settings are read now, since they may have changed.
    pub async fn bar(&self) -> Result<Option<StepEnd>> {
        let (session, settings) = (&self.snapshot.session, self.models.all.settings());
        let switches = self.storage.read(|db| switches_of(db, &db.session(&session.id)?, &settings))?;
        let doubt = match self.action {
            Action::UseConnector { connector, tool, .. } => {
                let is_on = switches.connectors_on().any(|name| name == connector);
                match settings.connectors.get(connector).filter(|_| is_on).map(|it| it.permission(tool)) {
                    None | Some(Permission::Deny) => return Ok(Some(StepEnd::Refused)),
                    _ if self.was_interrupted()? => Doubt::MayHaveRun,
                    Some(Permission::Ask) => Doubt::AsksFirst,
                    Some(Permission::Allow) => return Ok(None),
                }
            }
            _ if !switches.web => return Ok(Some(StepEnd::Refused)),
            Action::ReadPage { url } => {
                // What is no address fails when it is run, and says why.
                let Ok(url) = address(url) else { return Ok(None) };
                let Some(doubt) = self.storage.read(|db| doubt_about(db, session, &url))? else {
                    return Ok(None);
                };
                doubt
            }
            _ => return Ok(None),
        };
        Ok(self.approvals.ask(self.running, self.action, self.arguments, doubt).await)
    }

    /// Whether this very call was, since the person last spoke.
    fn was_interrupted(&self) -> Result<bool> {
        let turn = self.storage.read(|db| db.since_last_asked(&self.snapshot.session))?;
        let mut calls = Vec::new();
        for Message { tool_calls, answers, step, .. } in &turn {
            calls.extend(tool_calls);
            if let (Some(answer), Some(step)) = (answers, step)
                && (step.end, &step.action) == (StepEnd::Interrupted, self.action)
                && let Some(call) = calls.iter().rfind(|call| call.id == answer.call_id)
                && arguments_of(call).as_ref() == Ok(self.arguments)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Each has a time limit of its own.
    pub async fn run(&self) -> Brought {
        self.running.show(Activity::UsingTool { action: self.action.clone() });
        let brought = match self.action {
            Action::SearchWeb { query } => self.until_stopped(self.search(query)).await,
            Action::ReadPage { url } => self.read_page(url).await,
            // Boxed, since every caller's future would otherwise be as large as the protocol's.
            Action::UseConnector { connector, tool, .. } => {
                self.until_stopped(Box::pin(self.call(connector, tool))).await
            }
            _ => Err(Cause::Fault),
        };
        self.running.show(Activity::Replying);
        match brought {
            Ok(brought) => brought,
            Err(Cause::Cancelled) => Brought::ended(StepEnd::Interrupted),
            Err(Cause::Connector { error }) if error.may_have_run() => {
                Brought::because_of(StepEnd::Interrupted, Cause::Connector { error })
            }
            Err(cause) => Brought::because_of(StepEnd::Failed, cause),
        }
    }

    async fn until_stopped<T>(&self, work: impl Future<Output = Outcome<T>>) -> Outcome<T> {
        self.running.cancel_token().run_until_cancelled(work).await.ok_or(Cause::Cancelled)?
    }

    async fn search(&self, query: &str) -> Outcome<Brought> {
        let found = search(&self.models.all, query).await.map_err(|error| Cause::Web { error })?;
        let list = paragraphs(found.iter().map(|it| format!("{}\n{}\n{}", it.title, it.url, it.snippet)));
        let links = found.into_iter().map(|it| Link { title: it.title, url: it.url }).collect();
        Ok(Brought {
            links,
            ..Brought::done(if list.is_empty() { "Nothing was found.".into() } else { list })
        })
    }

    async fn read_page(&self, url: &str) -> Outcome<Brought> {
        let mut url = address(url).map_err(|error| Cause::Web { error })?;
        // `bar` has asked about such a one.
        let mut approved = if looks_public(&url) { Vec::new() } else { vec![url.clone()] };
        let (file, blob) = loop {
            match self.until_stopped(read_page(&url, &approved)).await {
                Err(Cause::Web { error: WebError::NotPublic { url: hop } })
                    if approved.len() < MOST_PRIVATE_HOPS =>
                {
                    url = address(&hop).map_err(|error| Cause::Web { error })?;
                    let action = Action::ReadPage { url: hop };
                    let doubt = Doubt::PrivateAddress;
                    if let Some(end) = self.approvals.ask(self.running, &action, self.arguments, doubt).await
                    {
                        return Ok(Brought::ended(end));
                    }
                    self.running.show(Activity::UsingTool { action });
                    approved.push(url.clone());
                }
                read => break read?,
            }
        };
        let links = Vec::from_iter(file.url.clone().map(|url| Link { title: file.name.clone(), url }));
        let brought = Brought { links, blobs: vec![blob], ..Brought::done("") };
        Ok(match file.text() {
            Some(_) => Brought { page: Some(file), ..brought },
            None => Brought { pictures: vec![file], ..brought },
        })
    }

    async fn call(&self, connector: &str, tool: &str) -> Outcome<Brought> {
        let output = self.models.connectors.call(connector, tool, self.arguments.clone()).await;
        let output = output.map_err(|error| Cause::Connector { error })?;
        off_the_runtime(move || with_its_files(output)).await
    }
}

type Outcome<T> = std::result::Result<T, Cause>;

/// A document's text joins the result's, so that there is one thing to read on in.
fn with_its_files(Output { text, files, is_error }: Output) -> Brought {
    let mut brought = Brought::new(if is_error { StepEnd::Failed } else { StepEnd::Done }, "");
    let mut parts =
        vec![if is_error { "The tool reports an error:".to_owned() } else { String::new() }, text];
    for OutputFile { name, bytes, .. } in files {
        match read_attachment(&name, bytes) {
            Ok((picture, blob)) if picture.text().is_none() => {
                brought.pictures.push(picture);
                brought.blobs.push(blob);
            }
            Ok((document, _)) => {
                let message = Message { role: Role::User, attachments: vec![document], ..Message::default() };
                parts.push(transcript_text(&message, false));
            }
            Err(error) => parts.push(format!("[The file {name} could not be read. {error}]")),
        }
    }
    Brought { text: paragraphs(parts), ..brought }
}
