//! The embedding model, as the rest of the app sees it: texts in, vectors out.

use std::path::{Path, PathBuf};
use std::time::Duration;

use throughline_context::LocalCause;
use tokio_util::sync::CancellationToken;

use crate::DownloadProgress;
use crate::computer;
use crate::protocol::{Order, Outcome};
use crate::runner::{LocalError, Runner, outcome};
use crate::seat::Seat;

/// Long enough to read a reply and ask again. Loading the vocabulary is what a new child costs.
const IDLE: Duration = Duration::from_secs(2 * 60);
/// What is asked stands at the start or the end of a long message, and a turn cannot wait for the rest.
const QUESTION_END_BYTES: usize = 600;

#[derive(Clone)]
pub struct Embedder {
    runner: Runner,
    background: Seat,
    /// A child of its own, so that a question neither waits for a batch nor shares its low priority.
    questions: Seat,
    threads: Option<usize>,
}

impl Embedder {
    /// What stored vectors record. It must change with the weights, their precision or the way they are read.
    /// `scripts/bench facts --fit` then suits the choice of facts to it.
    pub const MODEL: &str = "granite-embedding-97m-multilingual-r2@d0638e6-f16";
    pub const DOWNLOAD_BYTES: u64 = 220_205_316;
    /// The numbers in a vector.
    pub const WIDTH: usize = 384;

    /// `program` must call `serve_if_child` first thing. Nothing is started yet.
    pub fn new(program: Option<PathBuf>, models_dir: &Path) -> Self {
        // On a shelf of its own, nothing that lists or runs chat models can come upon it.
        let runner = Runner::new(program, models_dir.join("embedding"), IDLE);
        Self { runner, background: Seat::in_the_background(), questions: Seat::default(), threads: None }
    }

    pub fn with_hub(self, hub: String) -> Self {
        Self { runner: Runner { hub, ..self.runner }, ..self }
    }

    pub fn unloading_after(self, idle: Duration) -> Self {
        Self { runner: Runner { idle, ..self.runner }, ..self }
    }

    /// In place of half of the cores.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Why this computer or program cannot run the model, if it cannot.
    pub fn unavailable(&self) -> Option<LocalCause> {
        self.runner.program().err()
    }

    pub fn is_installed(&self) -> bool {
        self.runner.shelf.slot(Self::MODEL).is_whole()
    }

    /// What an interrupted download has fetched so far.
    pub fn partial_bytes(&self) -> u64 {
        self.runner.shelf.slot(Self::MODEL).partial_bytes().min(Self::DOWNLOAD_BYTES)
    }

    /// Goes on from where an earlier attempt ended. A model that is here already costs no request.
    pub async fn install(
        &self,
        progress: impl Fn(DownloadProgress) + Send + Sync,
        cancel: CancellationToken,
    ) -> Result<(), LocalError> {
        if self.is_installed() {
            return Ok(());
        }
        self.runner.install(Order::DownloadEmbedder { hub: self.runner.hub.clone() }, progress, cancel).await
    }

    /// Removes the model or its unfinished download, once the embedding in progress has ended.
    pub async fn remove(&self) -> Result<(), LocalError> {
        let (mut background, mut questions) = (self.background.take().await, self.questions.take().await);
        background.vacate().await;
        questions.vacate().await;
        self.runner.clear(Self::MODEL).await
    }

    /// One vector for each text, scaled so that its largest number is ±127: compare them by cosine.
    /// Every text is read whole, at low priority. Calls take turns, and dropping one stops its work.
    pub async fn embed(&self, texts: Vec<String>) -> Result<Vec<Vec<i8>>, LocalCause> {
        self.ask(&self.background, texts).await
    }

    /// For a person who is waiting: never behind `embed`. Of a long question, only the two ends are read.
    pub async fn embed_question(&self, question: &str) -> Result<Vec<i8>, LocalCause> {
        self.ask(&self.questions, vec![ends(question)]).await?.pop().ok_or(LocalCause::ShutDown)
    }

    /// Ends every child, and starts no more.
    pub async fn shut_down(&self) {
        self.runner.closing.cancel();
        self.background.take().await.vacate().await;
        self.questions.take().await.vacate().await;
    }

    async fn ask(&self, seat: &Seat, texts: Vec<String>) -> Result<Vec<Vec<i8>>, LocalCause> {
        if texts.is_empty() {
            return Ok(Vec::new());
        }
        // The other half is for the window and for a reply.
        let threads = self.threads.unwrap_or_else(|| computer::threads() / 2).max(1);
        let attempt = |texts| outcome(self.runner.ask(seat, Self::MODEL, 0, Order::Embed { texts, threads }));
        let mut ended = attempt(texts.clone()).await;
        // Unlike a reply, this can be begun again without anyone seeing it twice.
        if matches!(ended, Err(LocalCause::Crashed { .. })) {
            ended = attempt(texts).await;
        }
        match ended? {
            Outcome::Embedded(vectors) => Ok(vectors),
            _ => Err(LocalCause::ShutDown),
        }
    }
}

fn ends(question: &str) -> String {
    if question.len() <= 2 * QUESTION_END_BYTES {
        return question.into();
    }
    let start = &question[..question.floor_char_boundary(QUESTION_END_BYTES)];
    let end = &question[question.ceil_char_boundary(question.len() - QUESTION_END_BYTES)..];
    format!("{start}\n{end}")
}
