//! The embedding model: what a question means, and what has lately gone wrong with it.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use throughline_local_pipe::Embedder;
use throughline_models::ModelsError;

use super::events::Events;
use super::locked::locked;
use super::tasks::Tasks;
use crate::api::{Cause, Event, Failure, Notice, Result};

/// Loading the model takes a second or two. A turn would rather go by words than wait much longer.
const PATIENCE: Duration = Duration::from_secs(15);
/// The preview, the price and the turn ask for the same text.
const REMEMBERED: usize = 8;

#[derive(Clone)]
pub struct Meaning {
    pub tasks: Tasks,
    pub events: Events,
    pub embedder: Embedder,
    pub questions: Arc<Mutex<Questions>>,
}

#[derive(Default)]
pub struct Questions {
    /// By the hash of their text, newest first.
    vectors: VecDeque<(u64, Vec<i8>)>,
    failure: Option<Failure>,
}

impl Meaning {
    /// A vector of `Embedder::MODEL`. None without the model, or after a failure, of which the person is told.
    /// It blocks, so ask before a transaction begins.
    pub fn of_question(&self, text: &str) -> Option<Vec<i8>> {
        let outcome = self.try_question(text);
        self.set_question_failure(outcome.as_ref().err().cloned());
        outcome.unwrap_or_default()
    }

    /// The same, for a caller that reports a failure itself.
    pub fn try_question(&self, text: &str) -> Result<Option<Vec<i8>>> {
        let text = text.trim();
        if text.is_empty() || !self.embedder.is_installed() {
            return Ok(None);
        }
        let mut hasher = DefaultHasher::new();
        text.hash(&mut hasher);
        let hash = hasher.finish();
        if let Some((_, vector)) = locked(&self.questions).vectors.iter().find(|(known, _)| *known == hash) {
            return Ok(Some(vector.clone()));
        }
        let (sender, answer) = mpsc::channel();
        let (embedder, text) = (self.embedder.clone(), text.to_owned());
        self.tasks.spawn(async move || {
            drop(sender.send(tokio::time::timeout(PATIENCE, embedder.embed_question(&text)).await));
        });
        let in_time = answer.recv().map_err(|_| Cause::Fault)?.map_err(|_| Cause::MeaningTooSlow)?;
        let vector = in_time.map_err(|cause| ModelsError::LocalModel { cause })?;
        let vectors = &mut locked(&self.questions).vectors;
        vectors.push_front((hash, vector.clone()));
        vectors.truncate(REMEMBERED);
        Ok(Some(vector))
    }

    pub fn question_failure(&self) -> Option<Failure> {
        locked(&self.questions).failure.clone()
    }

    pub fn set_question_failure(&self, failure: Option<Failure>) {
        if std::mem::replace(&mut locked(&self.questions).failure, failure.clone()) == failure {
            return;
        }
        self.events.publish(Event::MeaningChanged);
        if let Some(failure) = failure {
            tracing::warn!(code = ?failure.code, "a question was not embedded");
            self.events.publish(Event::Notice { session: None, notice: Notice::RecalledByWords { failure } });
        }
    }
}
