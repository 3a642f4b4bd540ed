//! A reply as it is read, in no protocol's terms.

use std::collections::{HashSet, VecDeque};

use serde_json::Value;
use throughline_context::{ReplyEvent, StopReason, ToolCall, Usage};

use super::text;
use crate::think_tags::ThinkTags;

#[derive(Default)]
pub(crate) struct Reading {
    events: VecDeque<ReplyEvent>,
    think_tags: ThinkTags,
    /// Held to the end, since a reply that breaks or is cut off must leave no call to answer.
    calls: Vec<ToolCall>,
    call_ids: HashSet<String>,
    has_output: bool,
    has_text: bool,
    is_declined: bool,
}

impl Reading {
    pub fn next_event(&mut self) -> Option<ReplyEvent> {
        self.events.pop_front()
    }

    pub fn has_output(&self) -> bool {
        self.has_output
    }

    pub fn has_text(&self) -> bool {
        self.has_text
    }

    pub fn tell_first(&mut self, event: ReplyEvent) {
        self.events.push_front(event);
    }

    /// Text that the protocol marks as the model's refusal.
    pub fn refusal(&mut self, fragment: &Value) {
        self.is_declined |= !text(fragment).is_empty();
        self.text(fragment);
    }

    pub fn text(&mut self, fragment: &Value) {
        self.has_text |= !text(fragment).is_empty();
        let events = self.think_tags.split(text(fragment));
        self.has_output |= !events.is_empty();
        self.events.extend(events);
    }

    pub fn reasoning(&mut self, fragment: &Value) {
        if !text(fragment).is_empty() {
            self.has_output = true;
            self.think_tags.expect_no_unmarked_thought();
            self.events.push_back(ReplyEvent::Reasoning(text(fragment).to_owned()));
        }
    }

    pub fn progress(&mut self, done: u32, total: u32) {
        self.events.push_back(ReplyEvent::Reading { done, total });
    }

    pub fn usage(&mut self, usage: Usage) {
        if usage != Usage::default() {
            self.events.push_back(ReplyEvent::Usage(usage));
        }
    }

    /// `arguments` is JSON text or an object. Returns the call's id, made up where it has none of its own.
    pub fn call(&mut self, id: &Value, name: &Value, arguments: &Value) -> String {
        let id = match text(id) {
            id if id.is_empty() || self.call_ids.contains(id) => {
                format!("call_{}", uuid::Uuid::new_v4().simple())
            }
            id => id.to_owned(),
        };
        let arguments = match arguments {
            Value::String(written) if !written.trim().is_empty() => written.clone(),
            Value::String(_) | Value::Null => "{}".to_owned(),
            other => other.to_string(),
        };
        if !text(name).is_empty() {
            self.call_ids.insert(id.clone());
            self.calls.push(ToolCall { id: id.clone(), name: text(name).to_owned(), arguments });
        }
        id
    }

    pub fn flush(&mut self) {
        self.events.extend(self.think_tags.flush());
    }

    /// Providers need signed reasoning back only beside calls. Anywhere else it would take up the
    /// window without being counted, so it is not kept.
    pub fn finish(&mut self, reason: StopReason, signed: Option<Value>) {
        self.flush();
        self.has_output = true;
        let reason =
            if self.is_declined && reason == StopReason::Complete { StopReason::Declined } else { reason };
        if reason == StopReason::Complete && !self.calls.is_empty() {
            self.events.extend(self.calls.drain(..).map(ReplyEvent::ToolCall));
            self.events.extend(signed.map(ReplyEvent::ProviderData));
        }
        self.events.push_back(ReplyEvent::Finished(reason));
    }
}
