//! One chat, as the window sees it.

use serde::Deserialize;
use serde_json::{Value, json};
use strict_provider::Prompt;
use throughline_engine::api::{CheckpointKind, Failure, FailureCode, MessageState, Role};

use crate::text::tags_in;
use crate::{App, Pending, eventually, list, number, string};

pub struct Chat<'a> {
    pub(crate) app: &'a App,
    pub id: String,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Entry {
    pub id: i64,
    pub role: Role,
    pub spoken: bool,
    pub text: String,
    pub reasoning: String,
    pub state: MessageState,
    pub pinned: bool,
    pub ending: String,
    pub attachments: Vec<Value>,
    pub branch: Value,
    pub recalled: Vec<Value>,
    pub dividers: Vec<Divider>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Divider {
    pub id: i64,
    pub kind: CheckpointKind,
    pub summary: String,
    pub messages: u32,
    pub cut_off: bool,
    pub edited: bool,
    pub in_force: bool,
    pub can_be_edited: bool,
    pub can_be_redone: bool,
}

fn message(text: &str, wait: bool) -> Value {
    json!({"text": text, "attachments": [], "wait": wait})
}

impl<'a> Chat<'a> {
    pub fn begin(&self, kind: &str, mut fields: Value) -> Pending<'a> {
        fields["session"] = json!(self.id);
        self.app.begin(kind, fields)
    }

    pub fn attempt(&self, kind: &str, fields: Value) -> Result<Value, Failure> {
        self.begin(kind, fields).finish()
    }

    #[track_caller]
    pub fn ask(&self, kind: &str, fields: Value) -> Value {
        self.attempt(kind, fields).expect(kind)
    }

    /// For a request with no fields but the chat.
    #[track_caller]
    pub fn press(&self, kind: &str) -> Value {
        self.ask(kind, json!({}))
    }

    #[track_caller]
    pub fn open(&self) -> Value {
        self.press("open_session")
    }

    #[track_caller]
    pub fn view(&self) -> Value {
        self.press("describe_session")
    }

    #[track_caller]
    pub fn choose_model(&self, model: &str) -> Value {
        self.ask("choose_model", json!({"model": model}))
    }

    /// Changes one of its walls.
    #[track_caller]
    pub fn set_wall(&self, name: &str, value: impl Into<Value>) {
        let mut walls = self.view()["ties"]["walls"].take();
        walls[name] = value.into();
        self.ask("set_walls", json!({"walls": walls}));
    }

    #[track_caller]
    pub fn shelve(&self, shelf: &str) {
        self.ask("shelve_session", json!({"shelf": shelf}));
    }

    pub fn try_send(&self, text: &str) -> Result<Value, Failure> {
        self.attempt("send", message(text, true))
    }

    #[track_caller]
    pub fn send(&self, text: &str) -> String {
        string(&self.ask("send", message(text, true))["reply"]).into()
    }

    /// Returns once the message is on disk.
    #[track_caller]
    pub fn send_without_waiting(&self, text: &str) {
        self.ask("send", message(text, false));
    }

    /// As Enter does. Gives the id of the queued message.
    #[track_caller]
    pub fn enter(&self, text: &str) -> Value {
        self.ask("enqueue", json!({"text": text, "attachments": []}))
    }

    /// The text of each queued message, and why it is held.
    pub fn queue(&self) -> Value {
        list(&self.view()["queue"]).iter().map(|queued| json!([queued["text"], queued["hold"]])).collect()
    }

    /// Until the chat is free and this is its queue.
    #[track_caller]
    pub fn wait_for_queue(&self, expected: &Value) {
        eventually("the queue", || (self.queue() == *expected).then_some(()));
        self.wait_until_free();
        assert_eq!(self.queue(), *expected);
    }

    /// What the person said.
    pub fn asked(&self) -> Vec<String> {
        self.timeline().into_iter().filter(|entry| entry.role == Role::User).map(|entry| entry.text).collect()
    }

    #[track_caller]
    pub fn send_failure(&self, text: &str) -> FailureCode {
        self.try_send(text).expect_err("the turn fails").code
    }

    #[track_caller]
    pub fn edit(&self, entry: i64, text: &str) {
        self.ask("send", json!({"text": text, "attachments": [], "replacing": entry, "wait": true}));
    }

    #[track_caller]
    pub fn retry(&self) -> String {
        string(&self.ask("retry", json!({"wait": true}))["reply"]).into()
    }

    #[track_caller]
    pub fn regenerate(&self, entry: i64, model: Option<&str>) {
        self.ask("regenerate", json!({"entry": entry, "model": model, "wait": true}));
    }

    pub fn begin_compacting(&self) -> Pending<'a> {
        self.begin("compact", json!({"set_aside": false}))
    }

    pub fn try_compact(&self) -> Result<Value, Failure> {
        self.begin_compacting().finish()
    }

    #[track_caller]
    pub fn compact(&self) -> Value {
        self.try_compact().expect("compact")
    }

    #[track_caller]
    pub fn wait_until_free(&self) {
        eventually("the chat to be free", || self.view()["summary"]["activity"].is_null().then_some(()));
    }

    #[track_caller]
    pub fn meter(&self, draft: &str) -> Value {
        self.ask("measure_draft", json!({"text": draft, "attachments": []}))
    }

    #[track_caller]
    fn ask_for_preview(&self, draft: &str) -> Value {
        self.ask("preview", json!({"text": draft, "attachments": []}))
    }

    #[track_caller]
    pub fn preview_body(&self, draft: &str) -> Value {
        self.ask_for_preview(draft)["request"].take()
    }

    #[track_caller]
    pub fn compaction_is_due(&self, draft: &str) -> bool {
        self.ask_for_preview(draft)["compaction_due"] == true
    }

    #[track_caller]
    pub fn preview(&self, draft: &str) -> Prompt {
        self.app.protocol.parse(&self.preview_body(draft)).expect("a well-formed preview")
    }

    /// The whole active branch.
    #[track_caller]
    pub fn timeline(&self) -> Vec<Entry> {
        let length = number(&self.view()["length"]) as usize;
        let mut entries = Vec::new();
        while entries.len() < length {
            let page = self.ask("timeline", json!({"from": entries.len(), "count": 200, "whole": true}));
            assert!(!list(&page).is_empty(), "the timeline ends at {} of {length}", entries.len());
            entries.extend(serde_json::from_value::<Vec<Entry>>(page).unwrap());
        }
        entries
    }

    #[track_caller]
    pub fn last_entry(&self) -> Entry {
        self.timeline().pop().expect("an entry")
    }

    /// What the person and the model said, without tool traffic.
    pub fn transcript(&self) -> Vec<String> {
        self.timeline().into_iter().filter(|entry| entry.spoken).map(|entry| entry.text).collect()
    }

    pub fn dividers(&self) -> Vec<Divider> {
        self.timeline().into_iter().flat_map(|entry| entry.dividers).collect()
    }

    pub fn divider_kinds(&self) -> Vec<CheckpointKind> {
        self.dividers().iter().map(|divider| divider.kind).collect()
    }

    #[track_caller]
    pub fn divider_in_force(&self) -> Divider {
        self.dividers().into_iter().find(|divider| divider.in_force).expect("a divider in force")
    }

    pub fn tags(&self, state: MessageState) -> Vec<usize> {
        let timeline = self.timeline();
        timeline.iter().filter(|entry| entry.state == state).flat_map(|entry| tags_in(&entry.text)).collect()
    }

    /// The timeline, the counts and the epoch map tell one story.
    #[track_caller]
    pub fn assert_each_message_has_one_state(&self) {
        let (timeline, view) = (self.timeline(), self.view());
        for (state, count) in view["states"].as_object().unwrap() {
            let shown = timeline.iter().filter(|entry| entry.spoken && json!(entry.state) == *state).count();
            assert_eq!(shown, number(count) as usize, "{state} messages");
        }
        let mut mapped = Vec::new();
        for span in list(&view["spans"]) {
            assert_eq!(number(&span["start"]) as usize, mapped.len(), "spans adjoin");
            mapped.resize(number(&span["end"]) as usize, &span["state"]);
        }
        assert_eq!(mapped.len(), timeline.len(), "spans cover the branch");
        for (entry, state) in
            timeline.iter().zip(mapped).filter(|(entry, _)| entry.state != MessageState::Excluded)
        {
            assert_eq!(json!(entry.state), *state, "entry {}", entry.id);
        }
    }
}
