//! One model, as it was known at one moment, and the requests to it.

use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use futures::stream::{self, BoxStream};
use serde_json::{Value, json};
use throughline_context::{Calibration, ErrorClass, Prompt, ProviderData, ProviderError, ReplyEvent};
use throughline_local_pipe::LocalEngine;
use throughline_providers::{Endpoint, Service, Target, outlives_changes, refuses_images};

use crate::ModelView;
use crate::keys::{KeyOwner, Keys};
use crate::notes::{Basis, DAY, Expiry, ModelNotes, Notes, Passing, REFUSAL_LASTS, Server};

/// The estimate will do, if a count takes longer.
const COUNT_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Model {
    pub view: ModelView,
    pub calibration: Calibration,
    /// The most that any request may ask for: the person's setting, else the model's own, or less after a refusal.
    pub own_output_limit: Option<u32>,
    pub reading_tokens_per_second: Option<f64>,
    /// That speed rests on one reply.
    pub timed_once: bool,
    pub pictures: PictureLimits,
    /// Its thinking has used up the usual allowance of a summary or title.
    pub thinks_long: bool,
    /// Its replies begin with a thought that only a closing tag marks.
    pub thinks_unmarked: bool,
    pub(crate) target: Target,
    pub(crate) route: Route,
    pub(crate) server: Server,
    pub(crate) notes: Arc<Notes>,
    pub(crate) window_basis: Basis,
    pub(crate) output_basis: Basis,
}

/// For one request. Only a refusal sets a limit on the count or the bytes.
#[derive(Clone, Copy)]
pub struct PictureLimits {
    /// Pictures are scaled down to this many pixels.
    pub side: u32,
    pub count: Option<u32>,
    pub bytes: Option<u32>,
}

#[derive(Clone)]
pub(crate) enum Route {
    BuiltIn(LocalEngine),
    Http(HttpRoute),
}

#[derive(Clone)]
pub(crate) struct HttpRoute {
    /// As the settings describe it, so that a request's body does not depend on what a probe found.
    pub endpoint: Endpoint,
    /// What the server proved to be.
    pub service: &'static Service,
    pub owner: KeyOwner,
    pub keys: Arc<Keys>,
    pub can_count: bool,
}

impl HttpRoute {
    pub async fn unlocked(&self) -> Result<Endpoint, ProviderError> {
        // A key that is being tried is kept nowhere yet.
        if self.endpoint.key.is_some() {
            return Ok(self.endpoint.clone());
        }
        self.keys.unlock(&self.owner, &self.endpoint).await
    }
}

impl Model {
    /// Exactly what `stream` sends. It holds no key.
    pub fn request_body(&self, prompt: &Prompt) -> Value {
        match &self.route {
            Route::Http(route) => route.endpoint.request_body(&self.target, prompt),
            Route::BuiltIn(_) => json!({
                "model": self.target.id,
                "window": self.target.loaded_window,
                "prompt": prompt,
            }),
        }
    }

    /// Ends with `Finished` or an error. Dropping it stops the reply.
    pub fn stream(&self, prompt: Prompt) -> BoxStream<'static, Result<ReplyEvent, ProviderError>> {
        let events = match &self.route {
            Route::BuiltIn(local) => local.stream(&self.target.id, self.target.loaded_window, prompt),
            Route::Http(route) => {
                let (route, target) = (route.clone(), self.target.clone());
                let start = async move {
                    match route.unlocked().await {
                        Ok(endpoint) => endpoint.stream(&target, &prompt),
                        Err(error) => stream::iter([Err(error)]).boxed(),
                    }
                };
                stream::once(start).flatten().boxed()
            }
        };
        let mut model = self.clone();
        events.inspect(move |event| model.learn_from(event)).boxed()
    }

    /// Few servers say whether a model reasons or sees, but a reply shows it.
    fn learn_from(&mut self, event: &Result<ReplyEvent, ProviderError>) {
        match (event, &self.route) {
            (Ok(ReplyEvent::Reasoning(_) | ReplyEvent::TextWasReasoning), _) if !self.view.reasons => {
                self.view.reasons = true;
                self.note(|notes| notes.has_reasoned = true);
            }
            (Ok(ReplyEvent::Conceded(concession)), _) => self.note(|notes| {
                notes.concessions.insert(*concession, Expiry::after(REFUSAL_LASTS));
            }),
            (Ok(ReplyEvent::CappedByMinute { tokens_per_minute, .. }), _) => {
                self.note(|notes| notes.tokens_per_minute = Passing::new(*tokens_per_minute))
            }
            (Err(error), _) if refuses_images(error) => {
                self.note(|notes| notes.no_vision = Expiry::after(REFUSAL_LASTS))
            }
            (Err(error), Route::Http(route)) if error.class == ErrorClass::Key => {
                route.keys.doubt(&route.owner)
            }
            _ => {}
        }
    }

    pub(crate) fn note(&self, change: impl FnOnce(&mut ModelNotes)) {
        self.notes.update_model(&self.server, &self.target.id, change);
    }

    /// The most that a prompt and its output limit may take together.
    pub fn largest_request(&self) -> u32 {
        self.view.window.min(self.target.tokens_per_minute.unwrap_or(u32::MAX))
    }

    /// `fingerprint` is that of the request which the reply answered.
    pub fn bound(&self, data: Value, fingerprint: String) -> ProviderData {
        ProviderData {
            bound_to: if outlives_changes(&data) { self.view.model.clone() } else { fingerprint },
            data,
        }
    }

    pub fn demands_reasoning(&self) -> bool {
        matches!(&self.route, Route::Http(route) if route.endpoint.service.demands_reasoning())
    }

    /// For a chat in which it is to think as hard as it can. A limit that the person set stands.
    pub fn allow_for_long_thought(&mut self) {
        if self.view.takes_thinking {
            let doubled = self.view.max_output_tokens.saturating_mul(2);
            self.view.max_output_tokens = doubled.min(self.own_output_limit.unwrap_or(u32::MAX));
        }
    }

    pub fn can_count(&self) -> bool {
        match &self.route {
            Route::BuiltIn(_) => true,
            Route::Http(route) => route.can_count,
        }
    }

    /// The server's own count. It sends the whole prompt there.
    pub async fn count(&self, prompt: &Prompt) -> Option<u32> {
        let route = match &self.route {
            Route::BuiltIn(local) => return local.count(&self.target.id, prompt).await,
            Route::Http(route) if route.can_count => route,
            Route::Http(_) => return None,
        };
        let mut endpoint = route.unlocked().await.ok()?;
        endpoint.service = route.service;
        let counted =
            tokio::time::timeout(COUNT_TIMEOUT, endpoint.count(&self.target, prompt)).await.ok()?.ok()?;
        if counted.is_none() {
            self.notes.update(&self.server, |notes| notes.no_count = Expiry::after(DAY));
        }
        counted
    }
}
