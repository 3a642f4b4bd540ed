//! Builds the request for a live context.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use jiff::civil::Date;

use crate::calendar::{DayChanges, mark};
use crate::continuation::request_to_go_on;
use crate::frame::summary_block;
use crate::parts::{RequestPartKind, Seam};
use crate::policy::prompts;
use crate::render::{append_paragraph, call_as_text, spoken_text};
use crate::{
    Entry, Frame, Live, Prompt, PromptMessage, ProviderData, Role, Sight, Timestamp, ToolAnswer, ToolCall,
    transcript_text,
};

#[derive(Debug, Clone, PartialEq)]
pub struct Assembled {
    pub prompt: Prompt,
    /// What the reply's `ProviderData` is bound to.
    pub fingerprint: String,
    pub(crate) seams: Vec<Seam>,
}

impl Assembled {
    /// For showing a request that has no new message yet, whose place the stand-in would take.
    pub fn remove_stand_in(&mut self) {
        let prompt = &mut self.prompt;
        prompt.messages.pop_if(|last| last.text == prompts::CONTINUE);
        prompt.stable_messages = prompt.stable_messages.min(prompt.messages.len());
    }
}

/// Prompt messages in the portable shape, each with the provider data that it may get back.
#[derive(Default)]
struct Shaped<'a> {
    messages: Vec<(PromptMessage, Option<&'a ProviderData>)>,
    call_ids: HashSet<String>,
    seams: Vec<Seam>,
    days: DayChanges,
}

impl Frame {
    /// `recalled` goes just before the person's last message, so that all above it stays cacheable.
    pub fn assemble(&self, live: &Live, recalled: &str) -> Assembled {
        let entries: Vec<&Entry> = live.tail.iter().filter(|entry| !entry.excluded).collect();
        let last_from_person = entries.iter().rposition(|entry| entry.message.role == Role::User);
        let mut shaped = Shaped::default();
        let mut recalled_at = None;

        shaped.push(self.pinned_pictures(live), None);
        shaped.push_part(RequestPartKind::Facts, self.facts_text(live));
        shaped.push_part(RequestPartKind::Earlier, self.earlier_text(live));
        shaped
            .push_part(RequestPartKind::Summary, live.epoch.as_ref().map(summary_block).unwrap_or_default());
        if last_from_person.is_none() {
            recalled_at = shaped.push_part(RequestPartKind::Recalled, recalled.to_owned());
        }
        shaped.push_text(
            Role::User,
            live.epoch.as_ref().and_then(|epoch| epoch.question.clone()).unwrap_or_default(),
        );

        let mut sent_with_its_call = vec![false; entries.len()];
        for index in 0..entries.len() {
            if Some(index) == last_from_person {
                recalled_at = shaped.push_part(RequestPartKind::Recalled, recalled.to_owned());
            }
            if !sent_with_its_call[index] {
                shaped.mark_day(self.marked_day(entries[index]), entries[index].message.role);
                let this_turn = live.awaits_reply() && last_from_person.is_none_or(|start| index > start);
                self.push_entry(&mut shaped, &entries[index..], &mut sent_with_its_call[index..], this_turn);
            }
        }
        if live.awaits_reply() {
            // An old question may be answered today. The reply's own time puts this mark here again.
            shaped.mark_day(self.today(), Role::Assistant);
        }
        if let Some(begun) = &self.setting.begun {
            shaped.push_text(Role::Assistant, begun.clone());
            shaped.push_text(Role::User, request_to_go_on(begun));
        }
        if shaped.messages.last().is_none_or(|(last, _)| last.role == Role::Assistant) {
            shaped.push_text(Role::User, prompts::CONTINUE.to_owned());
        }
        self.finish(live, shaped, recalled_at)
    }

    /// Adds `entries[0]`, and the results of its calls. Traffic that cannot go as such goes as text.
    fn push_entry<'a>(
        &self,
        shaped: &mut Shaped<'a>,
        entries: &[&'a Entry],
        taken: &mut [bool],
        this_turn: bool,
    ) {
        let message = &entries[0].message;
        let sight = self.setting.sight();
        if message.role == Role::Tool && !message.is_unasked() {
            // Never under the person's role: a tool's words are not theirs.
            shaped.push_text(Role::Assistant, transcript_text(message, false));
            return;
        }
        let mut said = PromptMessage {
            // What was looked up for a model with no tools is handed to it as a file is.
            role: if message.is_unasked() { Role::User } else { message.role },
            text: spoken_text(message, sight),
            images: message.images(sight),
            ..PromptMessage::default()
        };
        let (mut results, mut pictures) = (Vec::new(), Vec::new());
        for call in &message.tool_calls {
            let same_turn = entries.iter().enumerate().skip(1).take_while(|(_, later)| {
                later.message.role != Role::User
                    && !later.message.tool_calls.iter().any(|other| other.id == call.id)
            });
            let mut answers = same_turn.filter(|(index, later)| {
                !taken[*index]
                    && later.message.answers.as_ref().is_some_and(|answer| answer.call_id == call.id)
            });
            match answers.next() {
                Some((index, result)) if !self.setting.tools.is_empty() => {
                    taken[index] = true;
                    let call = shaped.with_unique_id(call);
                    results.push(tool_result(&call, result, sight));
                    pictures.append(&mut result.message.images(sight));
                    said.tool_calls.push(call);
                }
                _ => append_paragraph(&mut said.text, &call_as_text(call)),
            }
        }
        if self.setting.sends_all_reasoning() || (this_turn && !said.tool_calls.is_empty()) {
            said.reasoning.clone_from(&message.reasoning);
        }
        let as_it_came = said.tool_calls == message.tool_calls;
        shaped.push(said, if as_it_came { message.provider_data.as_ref() } else { None });
        shaped.messages.extend(results.into_iter().map(|result| (result, None)));
        // Most providers take pictures only from the person.
        if !pictures.is_empty() {
            let text = prompts::RESULT_PICTURES.to_owned();
            shaped.push(PromptMessage { text, images: pictures, ..PromptMessage::default() }, None);
        }
    }

    fn finish(&self, live: &Live, shaped: Shaped, recalled_at: Option<usize>) -> Assembled {
        let system = self.system_text(live);
        let mut preceding = DefaultHasher::new();
        (&self.setting.model, &system).hash(&mut preceding);
        self.setting.tools.iter().for_each(|tool| tool.name.hash(&mut preceding));
        let fingerprint = |preceding: &DefaultHasher| format!("{:016x}", preceding.finish());

        let mut messages = Vec::with_capacity(shaped.messages.len());
        for (mut message, data) in shaped.messages {
            let still_valid = data.filter(|data| {
                data.bound_to == self.setting.model || data.bound_to == fingerprint(&preceding)
            });
            message.provider_data = still_valid.map(|data| data.data.clone());
            (message.role as u8, &message.text, still_valid.is_some()).hash(&mut preceding);
            message.images.iter().for_each(|image| image.blob.hash(&mut preceding));
            message.tool_calls.iter().for_each(|call| (&call.id, &call.arguments).hash(&mut preceding));
            messages.push(message);
        }
        let prompt = Prompt {
            system,
            stable_messages: recalled_at.unwrap_or(messages.len()),
            messages,
            tools: self.setting.tools.clone(),
            max_output_tokens: self.budget.reply,
            has_pauses: has_pauses(&live.tail),
            ..Prompt::default()
        };
        Assembled { prompt, fingerprint: fingerprint(&preceding), seams: shaped.seams }
    }
}

/// Whether one of the last few messages came too late for a cache of five minutes, but not for one of an hour.
fn has_pauses(tail: &[Entry]) -> bool {
    const MINUTE: Timestamp = 60_000;
    const RECENT_ENTRIES: usize = 8;
    tail.windows(2).rev().take(RECENT_ENTRIES).any(|pair| match (pair[0].created_at, pair[1].created_at) {
        (Some(before), Some(after)) => (5 * MINUTE..60 * MINUTE).contains(&after.saturating_sub(before)),
        _ => false,
    })
}

fn tool_result(call: &ToolCall, result: &Entry, sight: Sight) -> PromptMessage {
    let text = spoken_text(&result.message, sight);
    PromptMessage {
        role: Role::Tool,
        text: if text.is_empty() { "[No output]".to_owned() } else { text },
        answers: Some(ToolAnswer { call_id: call.id.clone(), name: call.name.clone() }),
        ..PromptMessage::default()
    }
}

impl<'a> Shaped<'a> {
    fn push_text(&mut self, role: Role, text: String) -> Option<usize> {
        self.push(PromptMessage { role, text, ..PromptMessage::default() }, None)
    }

    /// Before a message of `role`, if the day has changed. Never among the model's words, which it would copy.
    fn mark_day(&mut self, day: Option<Date>, role: Role) {
        let last = self.messages.last_mut().map(|(last, _)| last);
        if role == Role::Assistant && last.as_ref().is_some_and(|last| last.role == Role::Assistant) {
            return;
        }
        let Some(mark) = self.days.step(day).map(mark) else { return };
        match last {
            Some(last) if role == Role::Assistant => append_paragraph(&mut last.text, &mark),
            _ => {
                self.push_text(Role::User, mark);
            }
        }
    }

    /// Text of ours, which goes under the person's role.
    fn push_part(&mut self, kind: RequestPartKind, text: String) -> Option<usize> {
        let length = text.len();
        let message = self.push_text(Role::User, text)?;
        let end = self.messages[message].0.text.len();
        self.seams.push(Seam { kind, message, byte: end - length });
        self.seams.push(Seam { kind: RequestPartKind::Message, message, byte: end });
        Some(message)
    }

    /// Gives the index of the message that holds it, unless it was empty.
    fn push(&mut self, message: PromptMessage, data: Option<&'a ProviderData>) -> Option<usize> {
        if message.text.trim().is_empty() && message.tool_calls.is_empty() {
            return None;
        }
        let last_role = self.messages.last().map(|(last, _)| last.role);
        if last_role.is_none() && message.role == Role::Assistant {
            self.push_text(Role::User, prompts::BEGINNING.to_owned());
        }
        match self.messages.last_mut() {
            Some((last, last_data)) if last.role == message.role => {
                append_paragraph(&mut last.text, &message.text);
                last.images.extend(message.images);
                last.tool_calls = message.tool_calls;
                last.reasoning = message.reasoning;
                *last_data = None;
            }
            _ => self.messages.push((message, data)),
        }
        Some(self.messages.len() - 1)
    }

    /// Some servers number each reply's calls from zero, and others refuse an id that comes twice.
    fn with_unique_id(&mut self, call: &ToolCall) -> ToolCall {
        let mut call = call.clone();
        while !self.call_ids.insert(call.id.clone()) {
            call.id = format!("{}_{}", call.id, self.call_ids.len());
        }
        call
    }
}
