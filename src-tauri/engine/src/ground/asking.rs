//! One request to a model, and what it teaches and costs.

use std::time::{Duration, Instant};

use futures::StreamExt;
use throughline_context::{
    ErrorClass, Message, Prompt, ProviderCause, ProviderError, ReplyEvent, Role, StopReason, Tally, Usage,
};
use throughline_models::{Model, Models, PictureLimits};
use throughline_store::Session;
use tokio_util::sync::CancellationToken;

use super::clock::now;
use super::costs;
use super::events::Events;
use super::pictures::{Loaded, Pictures};
use super::storage::Storage;
use crate::api::{Activity, Notice, Result};

/// The most of a reply that a crash can lose.
const SAVE_EVERY: Duration = Duration::from_millis(250);

pub struct Asking<'a> {
    pub session: &'a Session,
    pub model: &'a Model,
    pub prompt: Prompt,
    pub tally: Tally,
    pub cancel: &'a CancellationToken,
}

pub enum Heard<'a> {
    Event(&'a ReplyEvent),
    /// The reply so far, at once when it begins and then at intervals while it grows.
    Grown(&'a Message),
}

pub enum End {
    Finished(StopReason),
    Cancelled,
    Failed(ProviderError),
}

pub struct Answer {
    pub message: Message,
    pub provider_data: Option<serde_json::Value>,
    pub end: End,
    /// The server read only part of the request.
    pub cut_in_silence: bool,
    /// It was refused for its pictures, and the next request will hold fewer or smaller ones.
    pub needs_fewer_pictures: bool,
}

impl Answer {
    /// It reached its limit having written less than it thought. Some providers show no thought at all.
    pub fn thought_took_its_room(&self) -> bool {
        matches!(self.end, End::Finished(StopReason::CutOff))
            && self.message.text.trim().len() <= self.message.reasoning.len()
    }

    pub fn said_anything(&self) -> bool {
        !(self.message.text.trim().is_empty() && self.message.reasoning.trim().is_empty())
    }
}

pub fn waiting(milliseconds: u64, class: ErrorClass) -> Activity {
    Activity::Waiting { until: now().saturating_add_unsigned(milliseconds), class }
}

#[derive(Clone)]
pub struct Asker {
    pub storage: Storage,
    pub models: Models,
    pub pictures: Pictures,
    pub events: Events,
}

impl Asker {
    /// `hear` runs within the stream's loop, so it must not wait.
    pub async fn ask(&self, asking: Asking<'_>, mut hear: impl FnMut(Heard) -> Result<()>) -> Result<Answer> {
        let Asking { session, model, mut prompt, tally, cancel } = asking;
        let Loaded { sent: pictures, unread, left_out } = self.pictures.load(&mut prompt, model);
        let names = self.pictures.not_yet_told(&session.id, unread);
        if !names.is_empty() {
            self.events.notify(&session.id, Notice::PicturesUnread { names });
        }
        let names = self.pictures.not_yet_told(&session.id, left_out);
        if !names.is_empty() {
            self.events.notify(&session.id, Notice::PicturesLeftOut { names });
        }
        let sent = model.calibration.count_request(tally);
        prompt.tokens = sent;
        let mut thought_was_unmarked = false;
        let mut message = Message { role: Role::Assistant, ..Message::default() };
        let (mut provider_data, mut usage, mut first_output, mut save_at) = (None, None, None, None);
        let mut started = Instant::now();
        let mut stream = model.stream(prompt);
        let end = loop {
            let event = tokio::select! {
                biased;
                () = cancel.cancelled() => break End::Cancelled,
                () = tokio::time::sleep_until(save_at.unwrap_or(started).into()), if save_at.is_some() => {
                    save_at = None;
                    hear(Heard::Grown(&message))?;
                    continue;
                }
                event = stream.next() => event,
            };
            let event = match event {
                Some(Ok(event)) => event,
                Some(Err(error)) => break End::Failed(error),
                None => {
                    break End::Failed(ProviderError::new(ErrorClass::BrokenStream, ProviderCause::BrokeOff));
                }
            };
            match &event {
                ReplyEvent::Text(text) => message.text.push_str(text),
                ReplyEvent::Reasoning(text) => message.reasoning.push_str(text),
                ReplyEvent::ToolCall(call) => message.tool_calls.push(call.clone()),
                ReplyEvent::ProviderData(data) => provider_data = Some(data.clone()),
                ReplyEvent::Usage(reported) => usage = Some(*reported),
                ReplyEvent::Waiting { milliseconds, .. } => {
                    started = Instant::now() + Duration::from_millis(*milliseconds)
                }
                ReplyEvent::TextWasReasoning => {
                    message.reasoning += &std::mem::take(&mut message.text);
                    thought_was_unmarked = true;
                }
                &ReplyEvent::CappedByMinute { output_tokens: tokens, .. } => {
                    self.events.notify(&session.id, Notice::ReplyCapped { tokens, by_balance: false })
                }
                &ReplyEvent::CappedByBalance { output_tokens: tokens } => {
                    self.events.notify(&session.id, Notice::ReplyCapped { tokens, by_balance: true })
                }
                ReplyEvent::Reading { .. } | ReplyEvent::Conceded(_) => {}
                ReplyEvent::Finished(reason) => break End::Finished(*reason),
            }
            if matches!(event, ReplyEvent::Text(_) | ReplyEvent::Reasoning(_) | ReplyEvent::TextWasReasoning)
            {
                if first_output.is_none() {
                    first_output = Some(started.elapsed());
                    hear(Heard::Grown(&message))?;
                } else {
                    save_at.get_or_insert_with(|| Instant::now() + SAVE_EVERY);
                }
            }
            hear(Heard::Event(&event))?;
        };
        drop(stream);

        if thought_was_unmarked || matches!(end, End::Finished(StopReason::Complete)) {
            self.models.learn_how_it_thinks(model, thought_was_unmarked);
        } else if model.thinks_unmarked && message.reasoning.is_empty() {
            // It ended before the tag that would have closed its thought.
            message.reasoning = std::mem::take(&mut message.text);
        }
        let mut needs_fewer_pictures = false;
        if let End::Failed(error) = &end {
            tracing::warn!(session = %session.id, class = ?error.class, sent, "the provider refused or broke off");
            self.models.learn_refusal(model, error, sent);
            needs_fewer_pictures = self.models.learn_of_pictures(model, error, pictures);
            if needs_fewer_pictures
                && let Ok(Model { pictures: PictureLimits { side, .. }, .. }) =
                    self.models.known(&model.view.model)
                && side < model.pictures.side
            {
                self.events.notify(&session.id, Notice::PicturesShrunk { side });
            }
        }
        let waited = first_output.unwrap_or_else(|| started.elapsed());
        let lowered = usage.and_then(|usage| self.models.learn_usage(model, tally, usage, waited));
        if let Some(window) = lowered {
            self.events.notify(&session.id, Notice::SilentCut { window });
        }
        // A reply that was stopped reports no usage, and is charged all the same.
        let estimated =
            || Usage { input_tokens: sent, output_tokens: message.count_tokens(), ..Usage::default() };
        if let Some(usage) = usage.or_else(|| first_output.map(|_| estimated()))
            && let Some(cost) = costs::of_usage(&model.view, usage)
        {
            self.storage.write(|db| db.add_spending(session.key, &model.view.model, usage, cost, now()))?;
        }
        Ok(Answer { message, provider_data, end, cut_in_silence: lowered.is_some(), needs_fewer_pictures })
    }
}
