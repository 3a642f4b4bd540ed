//! Requests about the embedding model: getting it, removing it, and how far it has read.

use throughline_context::SessionId;
use throughline_local_pipe::Embedder;
use throughline_models::{Models, ModelsError};
use throughline_store::{Embedded, SessionKey};

use super::embedding::{Embedding, Extent};
use crate::api::{Cause, Event, Failure, FailureCode, MeaningView, Result};
use crate::ground::locked::locked;
use crate::ground::meaning::Meaning;
use crate::ground::storage::Storage;
use crate::ground::work::{Work, WorkList};

/// Passages. Half a minute on one slow core, if all are long.
const LITTLE_WORK: u32 = 100;

pub struct MeaningModel {
    pub storage: Storage,
    pub models: Models,
    pub meaning: Meaning,
    pub embedding: Embedding,
    pub work: WorkList,
}

fn download() -> Work {
    Work::Download(Embedder::MODEL.to_owned())
}

impl MeaningModel {
    pub async fn read_meaning(&self, session: Option<SessionId>) -> Result<MeaningView> {
        let embedder = self.models.embedder();
        let (mut passages, mut question_failure) = (None, None);
        if embedder.is_installed() {
            let within = session.map(|id| self.storage.session(&id)).transpose()?.map(|session| session.key);
            passages = Some(self.storage.read(|db| db.embedded(within, Embedder::MODEL))?);
            question_failure = self.meaning.question_failure();
        }
        Ok(MeaningView {
            model: Embedder::MODEL.to_owned(),
            download_bytes: Embedder::DOWNLOAD_BYTES,
            partial_bytes: embedder.partial_bytes(),
            downloading: !self.work.find(|work| *work == download()).is_empty(),
            unavailable: embedder.unavailable(),
            passages,
            failure: locked(&self.embedding.failure).clone(),
            question_failure,
        })
    }

    pub async fn start_meaning(&self) -> Result<()> {
        let running = self.work.begin_once(download()).ok_or(Cause::DownloadRunning)?;
        self.meaning.set_question_failure(None);
        self.embedding.set_failure(None);
        let progress = |progress| running.report(Event::DownloadProgress { progress });
        let installed = self.models.embedder().install(progress, running.cancel_token().clone()).await;
        drop(running);
        let installed = installed.map_err(|error| Failure::from(ModelsError::from(error)));
        self.embedding
            .set_failure(installed.as_ref().err().filter(|failure| failure.code != FailureCode::Cancelled));
        self.storage.passages_changed().remind();
        installed
    }

    pub async fn remove_meaning(&self) -> Result<()> {
        self.work.cancel(|work| *work == Work::Embedding);
        self.models.embedder().remove().await.map_err(ModelsError::from)?;
        self.embedding.set_failure(None);
        Ok(self.models.change_setting(&["meaning".to_owned(), "offer".to_owned()], false.into())?)
    }

    pub async fn embed_library(&self) -> Result<Embedded> {
        self.start_meaning().await?;
        self.index_words(None)?;
        self.embedding.catch_up(Extent::Library).await?;
        self.count(None)
    }

    pub async fn embed_chat(&self, session: SessionId) -> Result<Option<Embedded>> {
        if !self.models.embedder().is_installed() {
            return Ok(None);
        }
        let chat = self.storage.share().and_then(|_share| self.storage.session(&session))?.key;
        let within = Some(chat);
        self.index_words(within)?;
        let Embedded { done, total } = self.count(within)?;
        let is_little = total.saturating_sub(done) <= LITTLE_WORK;
        self.embedding.catch_up(if is_little { Extent::Chat(chat) } else { Extent::FactsOf(chat) }).await?;
        self.count(within).map(Some)
    }

    fn index_words(&self, within: Option<SessionKey>) -> Result<()> {
        let _share = self.storage.share()?;
        self.storage.catch_up_index(within, self.work.closing())
    }

    fn count(&self, within: Option<SessionKey>) -> Result<Embedded> {
        let _share = self.storage.share()?;
        self.storage.read(|db| db.embedded(within, Embedder::MODEL))
    }
}
