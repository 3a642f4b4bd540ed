//! Sends a request, tries again while nothing has been shown, and streams the reply.

use std::time::Duration;

use futures::StreamExt;
use futures::stream::BoxStream;
use serde_json::Value;
use throughline_context::{ErrorClass, Prompt, ProviderCause, ProviderError, ReplyEvent};
use tokio::time::timeout;
use tokio_util::codec::LinesCodecError;
use url::Url;

use crate::frames::{Frame, Frames};
use crate::refusal::Refusal;
use crate::wire::{self, Decoder, Reading, Stop};
use crate::{Endpoint, Target};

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
            patience,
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
    patience: Patience,
    attempt: Option<(Frames, Box<dyn Decoder>)>,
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
            let Err(refusal) = self.advance().await else { continue };
            let class = refusal.error.class;
            tracing::warn!(
                service = self.endpoint.service.id,
                ?class,
                status = refusal.status,
                "a request failed"
            );
            self.attempt = None;
            self.wait = self.wait_after(&refusal);
            if let Some(wait) = self.wait {
                self.retries += 1;
                self.reading = Reading::default();
                return Ok(ReplyEvent::Waiting { milliseconds: wait.as_millis() as u64, class });
            }
            self.reading.flush();
            self.failure = Some(refusal.into());
        }
    }

    async fn advance(&mut self) -> Result<(), Refusal> {
        let has_output = self.reading.has_output();
        let patience = if has_output { self.patience.after_output } else { self.patience.before_output };
        let Some((frames, decoder)) = &mut self.attempt else {
            let sending = timeout(patience, self.endpoint.send(self.url.clone(), Some(&self.body)));
            let response = sending.await.map_err(|_| self.endpoint.silent())??;
            self.attempt = Some((Frames::new(response), wire::decoder(self.endpoint.protocol, &self.body)));
            return Ok(());
        };
        let service = || self.endpoint.service.name();
        let broken = |cause, is_final| Refusal { is_final, ..Refusal::new(ErrorClass::BrokenStream, cause) };
        let broke_off = || broken(ProviderCause::StreamBroke { service: service() }, false);
        let stop = match timeout(patience, frames.next()).await {
            Err(_) if has_output => {
                return Err(broken(ProviderCause::FellSilent { service: service() }, true));
            }
            Err(_) => return Err(self.endpoint.silent()),
            Ok(Err(LinesCodecError::MaxLineLengthExceeded)) => {
                return Err(broken(ProviderCause::TooMuchData { service: service() }, true));
            }
            Ok(Err(LinesCodecError::Io(_))) => return Err(broke_off()),
            Ok(Ok(None)) => Some(decoder.at_close().ok_or_else(broke_off)?),
            Ok(Ok(Some(Frame::Json(event)))) if wire::is_error(&event) => {
                return Err(self.endpoint.refusal(None, &event.to_string()));
            }
            Ok(Ok(Some(Frame::Json(event)))) => decoder.read(&event, &mut self.reading),
            Ok(Ok(Some(Frame::Text(text)))) if text == "[DONE]" => decoder.at_done(),
            Ok(Ok(Some(Frame::Text(text)))) if has_output || text.starts_with('{') => {
                // Going on would leave a hole in the reply.
                return Err(broke_off());
            }
            Ok(Ok(Some(Frame::Text(text)))) if text.starts_with('<') => {
                return Err(self.endpoint.not_a_model_server());
            }
            Ok(Ok(Some(Frame::Text(text)))) => return Err(self.endpoint.refusal(None, &text)),
        };
        match stop {
            None => {}
            Some(Stop::Finished(reason)) => {
                let signed = decoder.conclude(&mut self.reading);
                self.reading.finish(reason, signed);
            }
            Some(Stop::Failed) => {
                return Err(broken(ProviderCause::FailedMidReply { service: service() }, false));
            }
            Some(Stop::Filtered) => {
                return Err(Refusal::new(
                    ErrorClass::Rejected,
                    ProviderCause::Filtered { service: service() },
                ));
            }
        }
        Ok(())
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
        let target = Target { id: "strict".into(), loaded_window: 4096, reasons: None };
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
