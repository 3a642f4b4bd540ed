//! Sends a request, adapts it or tries again while nothing has been shown, and streams the reply.

use std::time::Duration;

use futures::StreamExt;
use futures::stream::BoxStream;
use serde_json::Value;
use throughline_context::{Concession, ErrorClass, Prompt, ProviderCause, ProviderError, ReplyEvent};
use tokio::time::timeout;
use url::Url;

use crate::attempt::Attempt;
use crate::refusal::Refusal;
use crate::wire::{self, LEAST_USEFUL_OUTPUT, Reading};
use crate::{Endpoint, Target, Vendor, concessions};

/// Told to wait longer than this, we let the person decide.
const LONGEST_WAIT: Duration = Duration::from_secs(120);

/// How long a server may send no event.
#[derive(Clone, Copy)]
struct Patience {
    before_output: Duration,
    after_output: Duration,
}

impl Endpoint {
    /// Ends with `Finished` or an error. Dropping it closes the connection, which stops the model.
    pub fn stream(
        &self,
        target: &Target,
        prompt: &Prompt,
    ) -> BoxStream<'static, Result<ReplyEvent, ProviderError>> {
        // A processor reads about 100 tokens a second, and most servers say nothing meanwhile.
        let before_output = Duration::from_mins(if self.service.is_hosted() { 10 } else { 60 });
        self.stream_with(target, prompt, Patience { before_output, after_output: Duration::from_mins(5) })
    }

    fn stream_with(
        &self,
        target: &Target,
        prompt: &Prompt,
        patience: Patience,
    ) -> BoxStream<'static, Result<ReplyEvent, ProviderError>> {
        let reply = Reply {
            endpoint: self.clone(),
            url: self.reply_url(target),
            body: self.request_body(target, prompt),
            tokens: prompt.tokens,
            patience,
            conceded: Vec::new(),
            is_capped: false,
            attempt: None,
            reading: Reading::default(),
            failure: None,
            retries: 0,
            wait: None,
        };
        futures::stream::unfold(Some(reply), |reply| async {
            let mut reply = reply?;
            let event = reply.next().await;
            let goes_on = !matches!(event, Ok(ReplyEvent::Finished(_)) | Err(_));
            Some((event, if goes_on { Some(reply) } else { None }))
        })
        .fuse()
        .boxed()
    }
}

struct Reply {
    endpoint: Endpoint,
    url: Url,
    body: Value,
    /// Our estimate of the prompt.
    tokens: u32,
    patience: Patience,
    conceded: Vec<Concession>,
    is_capped: bool,
    attempt: Option<Attempt>,
    reading: Reading,
    /// Reported after the events that came before it.
    failure: Option<ProviderError>,
    retries: u32,
    wait: Option<Duration>,
}

impl Reply {
    async fn next(&mut self) -> Result<ReplyEvent, ProviderError> {
        loop {
            if let Some(event) = self.reading.next_event() {
                return Ok(event);
            }
            if let Some(error) = self.failure.take() {
                return Err(error);
            }
            if let Some(wait) = self.wait.take() {
                tokio::time::sleep(wait).await;
            }
            let Err(mut refusal) = self.advance().await else { continue };
            let class = refusal.error.class;
            tracing::warn!(
                service = self.endpoint.service.id,
                ?class,
                status = refusal.status,
                "a request failed"
            );
            self.attempt = None;
            if !self.reading.has_output() && self.adapt_to(&refusal) {
                continue;
            }
            self.wait = self.wait_after(&refusal);
            if let Some(wait) = self.wait {
                self.retries += 1;
                self.reading = Reading::default();
                return Ok(ReplyEvent::Waiting { milliseconds: wait.as_millis() as u64, class });
            }
            self.reading.flush();
            refusal.read_beside(self.tokens);
            if let ProviderCause::NotInPlan { instead, .. } = &mut refusal.error.cause
                && self.endpoint.service.vendor == Vendor::Mistral
            {
                *instead = self
                    .endpoint
                    .service
                    .free_model
                    .filter(|free| self.body["model"] != *free)
                    .map(Into::into);
            }
            self.failure = Some(refusal.into());
        }
    }

    async fn advance(&mut self) -> Result<(), Refusal> {
        let had_output = self.reading.has_output();
        let patience = if had_output { self.patience.after_output } else { self.patience.before_output };
        let Some(attempt) = &mut self.attempt else {
            let sending = timeout(patience, self.endpoint.send(self.url.clone(), Some(&self.body)));
            let response = sending.await.map_err(|_| self.endpoint.silent())??;
            self.attempt = Some(Attempt::new(response, wire::decoder(self.endpoint.protocol, &self.body)));
            return Ok(());
        };
        attempt.advance(&self.endpoint, patience, &mut self.reading).await?;
        // Only an answer shows that the concessions were what the server wanted.
        if self.reading.has_output() {
            self.conceded
                .drain(..)
                .for_each(|concession| self.reading.tell_first(ReplyEvent::Conceded(concession)));
        }
        Ok(())
    }

    /// Changes the request as the refusal asks. False where it asks for nothing that can be given.
    fn adapt_to(&mut self, refusal: &Refusal) -> bool {
        let protocol = self.endpoint.protocol;
        let capped = self.capped_by(refusal);
        let concession = concessions::make_one(protocol, refusal, &self.conceded, &mut self.body);
        if capped.is_none() && concession.is_none() {
            return false;
        }
        self.conceded.extend(concession);
        self.reading = Reading::default();
        capped.into_iter().for_each(|event| self.reading.tell_first(event));
        true
    }

    /// Lowers the output limit, once, where the account allows a shorter reply than the longest.
    fn capped_by(&mut self, refusal: &Refusal) -> Option<ReplyEvent> {
        let asked = wire::output_limit(&self.body)?;
        let (output_tokens, event) = match (refusal.error.class, refusal.error.tokens_per_minute) {
            (ErrorClass::PerMinuteCap, Some(tokens_per_minute)) => {
                let input = refusal
                    .requested_tokens()
                    .map_or(self.tokens, |requested| requested.saturating_sub(asked));
                let output_tokens = wire::output_under_cap(tokens_per_minute, input.max(self.tokens));
                (output_tokens, ReplyEvent::CappedByMinute { tokens_per_minute, output_tokens })
            }
            (ErrorClass::Quota, _) => {
                let output_tokens = refusal.affordable_output()? / 10 * 9;
                (output_tokens, ReplyEvent::CappedByBalance { output_tokens })
            }
            _ => return None,
        };
        if self.is_capped || !(LEAST_USEFUL_OUTPUT..asked).contains(&output_tokens) {
            return None;
        }
        self.is_capped = true;
        wire::lower_output_limit(&mut self.body, output_tokens);
        Some(event)
    }

    fn wait_after(&self, refusal: &Refusal) -> Option<Duration> {
        let (most_retries, first_wait) = match refusal.error.class {
            ErrorClass::RateLimit => (3, Duration::from_secs(1)),
            ErrorClass::ServerDown | ErrorClass::BrokenStream => (2, Duration::from_millis(500)),
            ErrorClass::Overflow
            | ErrorClass::OutputLimitTooHigh
            | ErrorClass::PerMinuteCap
            | ErrorClass::Quota
            | ErrorClass::Key
            | ErrorClass::UnknownModel
            | ErrorClass::ToolsUnsupported
            | ErrorClass::Rejected => return None,
        };
        let wait = refusal.wait.unwrap_or(first_wait * 2u32.pow(self.retries));
        let may_retry = !self.reading.has_output() && !refusal.is_final && self.retries < most_retries;
        if may_retry && wait <= LONGEST_WAIT { Some(wait) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use strict_provider::{Config, Reply as Scripted, StrictProvider};

    use super::*;
    use crate::Protocol;

    async fn stalled(after_words: usize, patience: Patience) -> (ErrorClass, usize) {
        let server = StrictProvider::start(Config::default());
        server.script(Scripted::text("one two three").held_after(after_words));
        let address = server.base_url(strict_provider::Protocol::Ollama);
        let endpoint = Endpoint::new(Protocol::Ollama, None, Some(&address)).unwrap();
        let target = Target { id: "strict".into(), loaded_window: 4096, ..Target::default() };
        let prompt = Prompt::single(String::new(), "Count.".into(), 100);
        let mut events: Vec<_> = endpoint.stream_with(&target, &prompt, patience).collect().await;
        (events.pop().unwrap().unwrap_err().class, events.len())
    }

    #[tokio::test]
    async fn a_stalled_stream_times_out_and_is_not_sent_again() {
        let (short, long) = (Duration::from_millis(300), Duration::from_secs(600));
        let never_starts = stalled(0, Patience { before_output: short, after_output: long }).await;
        assert_eq!(never_starts, (ErrorClass::ServerDown, 0));
        let (class, events) = stalled(1, Patience { before_output: long, after_output: short }).await;
        assert_eq!((class, events), (ErrorClass::BrokenStream, 1));
    }
}
