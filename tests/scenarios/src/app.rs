//! The engine on a data folder of its own, with the server that it talks to.

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};
use strict_provider::{Progress, Protocol, Purpose, Record, Reply, StrictProvider, Verdict};
use throughline_engine::api::{Event, Failure, Notice};
use throughline_engine::{Engine, EngineOptions};
use tokio::runtime::Runtime;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::JoinHandle;

use crate::tap::Tap;
use crate::text::{alternating, tags_in};
use crate::{Chat, Folder, PATIENCE, eventually, string};

pub(crate) enum Server {
    Strict(StrictProvider),
    Real(Tap),
}

struct Running {
    engine: Engine,
    listener: UnboundedReceiver<Event>,
    events: Vec<Event>,
}

/// The engine opens at its first use. A scenario fails if it sends even one malformed request.
pub struct App {
    running: RefCell<Option<Running>>,
    runtime: Runtime,
    server: Server,
    in_app: bool,
    pub(crate) runs_models: Cell<bool>,
    pub protocol: Protocol,
    pub folder: Folder,
}

/// A request that is being served.
pub struct Pending<'a> {
    runtime: &'a Runtime,
    task: JoinHandle<Result<Value, Failure>>,
}

impl Pending<'_> {
    pub fn finish(self) -> Result<Value, Failure> {
        let finished = self.runtime.block_on(async { tokio::time::timeout(PATIENCE, self.task).await });
        finished.expect("the request hung").expect("the engine panicked")
    }
}

impl App {
    pub(crate) fn new(
        server: Server,
        protocol: Protocol,
        settings: &str,
        in_app: bool,
        folder: Folder,
    ) -> Self {
        folder.write_settings(settings);
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build().unwrap();
        Self {
            running: RefCell::default(),
            runtime,
            server,
            in_app,
            runs_models: Cell::default(),
            protocol,
            folder,
        }
    }

    fn engine(&self) -> Engine {
        let mut running = self.running.borrow_mut();
        let running = running.get_or_insert_with(|| {
            let _inside = self.runtime.enter();
            let discover = Some(String::new());
            let program = self.runs_models.get().then(|| crate::cli::program("throughline-cli"));
            let options =
                EngineOptions { data_dir: self.folder.data(), program, discover, in_app: self.in_app };
            let engine = Engine::open(options).expect("the data folder opens");
            Running { listener: engine.subscribe(), engine, events: Vec::new() }
        });
        running.engine.clone()
    }

    /// Closes the engine. The next request opens it again.
    pub fn restart(&self) {
        if let Some(running) = self.running.take() {
            self.runtime.block_on(running.engine.shut_down());
        }
    }

    /// Sends a request as the window does, in JSON.
    pub fn begin(&self, kind: &str, mut fields: Value) -> Pending<'_> {
        fields["type"] = json!(kind);
        let request = serde_json::from_value(fields).unwrap_or_else(|error| panic!("{kind}: {error}"));
        let engine = self.engine();
        Pending {
            runtime: &self.runtime,
            task: self.runtime.spawn(async move { engine.handle(request).await }),
        }
    }

    pub fn attempt(&self, kind: &str, fields: Value) -> Result<Value, Failure> {
        self.begin(kind, fields).finish()
    }

    #[track_caller]
    pub fn ask(&self, kind: &str, fields: Value) -> Value {
        self.attempt(kind, fields).expect(kind)
    }

    /// Sets a dotted key, as the Settings screen does.
    #[track_caller]
    pub fn change_setting(&self, key: &str, value: impl Into<Value>) {
        self.ask("change_setting", json!({"key": key.split('.').collect::<Vec<_>>(), "value": value.into()}));
    }

    pub fn chat(&self, id: &Value) -> Chat<'_> {
        Chat { app: self, id: string(id).into() }
    }

    pub fn new_chat(&self) -> Chat<'_> {
        self.chat(&self.ask("new_session", json!({})))
    }

    /// A project takes the requests that a chat does.
    pub fn new_project(&self, name: &str) -> Chat<'_> {
        self.chat(&self.ask("new_project", json!({"name": name})))
    }

    pub fn new_chat_in(&self, project: &Chat) -> Chat<'_> {
        self.chat(&self.ask("new_session", json!({"project": project.id})))
    }

    pub fn sessions(&self) -> Vec<Value> {
        crate::list(&self.ask("list_sessions", json!({"shelf": "active"}))).to_vec()
    }

    #[track_caller]
    pub fn import_file(&self, path: &Path) -> Chat<'_> {
        self.chat(&self.ask("import", json!({"path": path}))["sessions"][0]["id"])
    }

    #[track_caller]
    pub fn import_json(&self, export: &Value) -> Chat<'_> {
        self.import_file(&self.folder.write_outside("import.json", export.to_string()))
    }

    /// A chat in which the person and the model took turns to say these.
    #[track_caller]
    pub fn import(&self, texts: &[String]) -> Chat<'_> {
        self.import_json(&alternating(texts))
    }

    /// Every event since the engine opened.
    pub fn events(&self) -> Vec<Event> {
        let mut running = self.running.borrow_mut();
        let Some(running) = running.as_mut() else { return Vec::new() };
        running.events.extend(std::iter::from_fn(|| running.listener.try_recv().ok()));
        running.events.clone()
    }

    #[track_caller]
    pub fn wait_for_event(&self, matches: impl Fn(&Event) -> bool) -> Event {
        eventually("an event", || self.events().into_iter().find(&matches))
    }

    pub fn notices(&self) -> Vec<Notice> {
        let notice = |event| if let Event::Notice { notice, .. } = event { Some(notice) } else { None };
        self.events().into_iter().filter_map(notice).collect()
    }

    /// What a listener that subscribes now is told at once.
    pub fn replayed_events(&self) -> Vec<Event> {
        let _inside = self.runtime.enter();
        let mut listener = self.engine().subscribe();
        std::iter::from_fn(|| listener.try_recv().ok()).collect()
    }

    pub fn provider(&self) -> &StrictProvider {
        match &self.server {
            Server::Strict(provider) => provider,
            Server::Real(_) => panic!("a real server takes no script"),
        }
    }

    pub fn script(&self, reply: Reply) {
        self.provider().script(reply);
    }

    /// The next reply stalls part of the way through.
    pub fn hold_next_reply(&self) {
        match &self.server {
            Server::Strict(provider) => {
                provider.script(Reply::text("Once upon a time there was").held_after(3))
            }
            Server::Real(tap) => tap.hold_next_reply(),
        }
    }

    pub fn journal(&self) -> Vec<Arc<Record>> {
        match &self.server {
            Server::Strict(provider) => provider.journal(),
            Server::Real(tap) => tap.journal(),
        }
    }

    #[track_caller]
    pub fn wait_for_request(&self, matches: impl Fn(&Record) -> bool) -> Arc<Record> {
        eventually("a request", || self.journal().into_iter().find(|record| matches(record)))
    }

    #[track_caller]
    pub fn wait_until_held(&self) -> Arc<Record> {
        self.wait_for_request(|record| record.progress == Progress::Held)
    }

    /// Every request that asked a model to write.
    pub fn requests(&self) -> Vec<Arc<Record>> {
        self.journal().into_iter().filter(|record| record.generates()).collect()
    }

    pub fn turns(&self) -> Vec<Arc<Record>> {
        self.journal().into_iter().filter(|record| record.purpose == Purpose::Turn).collect()
    }

    pub fn passes(&self) -> Vec<Arc<Record>> {
        self.journal().into_iter().filter(|record| record.purpose == Purpose::Summary).collect()
    }

    #[track_caller]
    pub fn last_turn(&self) -> Arc<Record> {
        self.turns().pop().expect("a turn was sent")
    }

    /// The tags that the summarizer read to the end, in order.
    pub fn summarized_tags(&self) -> Vec<usize> {
        let mut passes = self.passes();
        passes.retain(|pass| pass.verdict == Verdict::Accepted && pass.progress == Progress::Finished);
        passes.iter().flat_map(|pass| tags_in(pass.prompt.tagged("conversation").unwrap())).collect()
    }

    #[track_caller]
    pub fn assert_nothing_was_refused(&self) {
        for record in self.requests() {
            let Record { index, purpose, verdict, reason, input_tokens, window, prompt, .. } = &*record;
            assert!(
                *verdict == Verdict::Accepted && record.fits(),
                "request {index} ({purpose:?}) of {input_tokens} + {:?} tokens in {window}: {verdict:?} {reason}",
                prompt.max_output_tokens
            );
        }
    }
}

impl Drop for App {
    fn drop(&mut self) {
        let journal = self.journal();
        if std::thread::panicking() {
            for record in journal.iter().skip(journal.len().saturating_sub(12)) {
                let Record { index, purpose, input_tokens, verdict, reason, prompt, .. } = &**record;
                let (messages, output) = (prompt.messages.len(), prompt.max_output_tokens);
                eprintln!(
                    "{index} {purpose:?}: {messages} messages, {input_tokens} + {output:?}: {verdict:?} {reason}"
                );
            }
            return;
        }
        self.restart();
        if let Some(record) = journal.iter().find(|record| record.verdict == Verdict::Invalid) {
            panic!(
                "request {} was malformed: {}\n{:.3000}",
                record.index,
                record.reason,
                record.body.to_string()
            );
        }
    }
}
