//! Giving passages their vectors and finding facts, whenever nothing else needs the processor or the disk.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use throughline_context::SessionId;
use throughline_local_pipe::Embedder;
use throughline_models::ModelsError;
use throughline_store::{SessionKey, Sweep, Unembedded};

use crate::api::{Cause, Event, Failure, Result};
use crate::ground::events::Events;
use crate::ground::locked::locked;
use crate::ground::storage::Storage;
use crate::ground::tasks::Tasks;
use crate::ground::work::{Running, WorkList};
use crate::memory::noting::Noting;

const MODEL: &str = Embedder::MODEL;
/// About a second's work, which is all that giving way or a kill can cost.
const BATCH_BYTES: usize = 4_000;
/// A queue's next turn, or a restore that waits for the library, begins within this.
const PAUSE: Duration = Duration::from_secs(1);
const PROGRESS_EVERY: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct Embedding {
    pub storage: Storage,
    pub embedder: Embedder,
    pub noting: Noting,
    pub work: WorkList,
    pub tasks: Tasks,
    pub events: Events,
    /// The chat that is on screen.
    pub open: Arc<Mutex<Option<SessionId>>>,
    /// Why the last download or round stopped.
    pub failure: Arc<Mutex<Option<Failure>>>,
}

/// A sweep, with the texts that it has listed and that still wait for the model.
struct Begun {
    sweep: Sweep,
    waiting: Vec<Unembedded>,
}

enum Task {
    Facts(SessionKey),
    Passages(Begun),
}

impl Task {
    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Facts(one), Self::Facts(other)) => one == other,
            (Self::Passages(Begun { sweep: one, .. }), Self::Passages(Begun { sweep: other, .. })) => {
                (one.session, one.own_words) == (other.session, other.own_words)
            }
            _ => false,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Library,
    Chat(SessionKey),
    FactsOf(SessionKey),
}

impl Embedding {
    /// Sleeps until there may be new passages. The upkeep wakes it soon after launch, and then every hour.
    pub async fn run(self) {
        loop {
            self.storage.passages_changed().wait().await;
            tokio::time::sleep(PAUSE).await;
            if self.embedder.is_installed() {
                let embedding = self.clone();
                drop(self.tasks.spawn(async move || embedding.catch_up(Extent::Library).await).await);
            }
        }
    }

    /// It holds a share of the library only while it reads or writes, and the caller holds none.
    pub async fn catch_up(&self, extent: Extent) -> Result<()> {
        loop {
            let running = self.work.begin_embedding().await.ok_or(Cause::Cancelled)?;
            if !self.embedder.is_installed() {
                return Ok(());
            }
            let round = running.cancel_token().run_until_cancelled(self.round(extent, &running)).await;
            drop(running);
            if let Some(outcome) = round {
                self.set_failure(outcome.as_ref().err());
                return outcome;
            }
            self.work.closing().run_until_cancelled(tokio::time::sleep(PAUSE)).await;
        }
    }

    pub fn set_failure(&self, failure: Option<&Failure>) {
        if let Some(failure) = failure {
            tracing::warn!(code = ?failure.code, "finding by meaning is held up");
        }
        *locked(&self.failure) = failure.cloned();
        self.events.publish(Event::MeaningChanged);
    }

    async fn round(&self, extent: Extent, running: &Running) -> Result<()> {
        // The last is the one in hand.
        let mut stack: Vec<Task> = Vec::new();
        let mut told: Option<Instant> = None;
        loop {
            // Vectors that are known already need no model, so nothing else here would let a cancellation in.
            tokio::task::yield_now().await;
            if stack.is_empty() {
                let _share = self.storage.share()?;
                stack.extend(self.tasks_left(extent)?.into_iter().rev());
            }
            if extent == Extent::Library {
                self.put_open_chat_first(&mut stack)?;
            }
            let goes_on = match stack.last_mut() {
                None => return Ok(()),
                Some(Task::Facts(session)) => self.noting.step(*session).await?,
                Some(Task::Passages(begun)) => self.step(begun).await?,
            };
            if !goes_on {
                stack.pop();
            }
            if told.is_none_or(|told| told.elapsed() >= PROGRESS_EVERY) {
                told = Some(Instant::now());
                *locked(&self.failure) = None;
                running.report(Event::MeaningChanged);
            }
        }
    }

    /// In order. A chat needs its facts first, but only once it is in use.
    fn tasks_left(&self, extent: Extent) -> Result<Vec<Task>> {
        self.storage.read(|db| {
            let facts =
                |within| db.chats_unread_for_facts(within).map(|chats| chats.into_iter().map(Task::Facts));
            let begin = |sweep| Task::Passages(Begun { sweep, waiting: Vec::new() });
            let passages = |within| db.sweeps(within, MODEL).map(|sweeps| sweeps.into_iter().map(begin));
            Ok(match extent {
                Extent::Library => passages(None)?.chain(facts(None)?).collect(),
                Extent::Chat(chat) => facts(Some(chat))?.chain(passages(Some(chat))?).collect(),
                Extent::FactsOf(chat) => facts(Some(chat))?.collect(),
            })
        })
    }

    fn put_open_chat_first(&self, stack: &mut Vec<Task>) -> Result<()> {
        let Some(open) = locked(&self.open).clone() else { return Ok(()) };
        let _share = self.storage.share()?;
        // It may have been deleted since it was opened.
        let Ok(session) = self.storage.session(&open) else { return Ok(()) };
        let Some(first) = self.tasks_left(Extent::Chat(session.key))?.into_iter().next() else {
            return Ok(());
        };
        let task = match stack.iter().rposition(|task| task.is_same(&first)) {
            Some(index) => stack.remove(index),
            None => first,
        };
        stack.push(task);
        Ok(())
    }

    /// Embeds one batch, or lists more. False once the sweep is through.
    async fn step(&self, begun: &mut Begun) -> Result<bool> {
        if begun.waiting.is_empty() {
            return self.list_more(begun);
        }
        let mut bytes = 0;
        let within_batch = begun.waiting.iter().take_while(|waiting| {
            let has_room = bytes < BATCH_BYTES;
            bytes += waiting.text.len();
            has_room
        });
        let count = within_batch.count();
        let batch: Vec<Unembedded> = begun.waiting.drain(..count).collect();
        let texts = batch.iter().map(|waiting| waiting.text.clone()).collect();
        let vectors = self.embedder.embed(texts).await.map_err(|cause| ModelsError::LocalModel { cause })?;
        let _share = self.storage.share()?;
        self.storage.write(|db| {
            batch.iter().zip(&vectors).try_for_each(|(text, vector)| db.store_vector(text, MODEL, vector))
        })?;
        Ok(true)
    }

    fn list_more(&self, begun: &mut Begun) -> Result<bool> {
        let _share = self.storage.share()?;
        let mut texts = self.storage.read(|db| db.unembedded(&mut begun.sweep, MODEL))?;
        if texts.is_empty() {
            self.storage.change(|store| store.finish_sweep(begun.sweep, MODEL))?;
            return Ok(false);
        }
        self.storage.write(|db| {
            for text in &texts {
                if let Some(vector) = &text.known {
                    db.store_vector(text, MODEL, vector)?;
                }
            }
            Ok(())
        })?;
        texts.retain(|text| text.known.is_none());
        begun.waiting = texts;
        Ok(true)
    }
}
