//! One repository, at one commit.

use std::error::Error;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::Duration;

use hf_hub::api::tokio::{Api, ApiBuilder, ApiError, ApiRepo};
use hf_hub::{Cache, Repo, RepoType};
use throughline_context::LocalCause;
use tokio::runtime::Runtime;

use super::HubFile;
use crate::Result;
use crate::install::unsaved;
use crate::pipe::Gauge;

pub struct Repository {
    pub files: Vec<HubFile>,
    pub name: String,
    api: Api,
    commit: ApiRepo,
    runtime: Runtime,
}

/// Why a request came to nothing.
enum Mishap {
    Hub(ApiError),
    Silence,
    CutShort,
    Disk(io::Error),
}

impl Repository {
    /// `revision` is a branch or a commit.
    pub fn open(hub: &str, name: &str, revision: &str) -> Result<Self> {
        let is_word = |word: &str| {
            word.starts_with(|first: char| first.is_ascii_alphanumeric())
                && word.chars().all(|letter| letter.is_ascii_alphanumeric() || "._-".contains(letter))
        };
        if !name.split_once('/').is_some_and(|(owner, model)| is_word(owner) && is_word(model)) {
            return Err(LocalCause::NotAHubName { name: name.into() });
        }
        let hub = hub.trim_end_matches('/');
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(unsaved)?;
        let listing = async {
            // Its cache is not used, and a token saved by other programs is not ours to send.
            let builder = ApiBuilder::from_cache(Cache::new("unused".into())).with_token(None);
            let api = builder.with_endpoint(hub.into()).build().map_err(Mishap::Hub)?;
            let wanted = api.repo(Repo::with_revision(name.into(), RepoType::Model, revision.into()));
            let sha = patiently(wanted.info()).await?.sha;
            let tree = api.client().get(format!("{hub}/api/models/{name}/tree/{sha}"));
            let files = patiently(async { tree.send().await?.error_for_status()?.json().await }).await?;
            Ok((api, sha, files))
        };
        let (api, sha, files) = runtime.block_on(listing).map_err(|mishap: Mishap| mishap.explain(name))?;
        let commit = api.repo(Repo::with_revision(name.into(), RepoType::Model, sha));
        Ok(Self { files, name: name.into(), api, commit, runtime })
    }

    /// Completes `part`. A connection that breaks is made again, as long as each one brings something.
    ///
    /// The client's own download is not used: it waits for ever on a silent connection, and needs headers
    /// that mirrors leave out of ranged answers.
    pub fn fetch(&self, file: &HubFile, part: &Path, gauge: &mut Gauge) -> Result<()> {
        let mut copy =
            File::options().create(true).write(true).truncate(false).open(part).map_err(unsaved)?;
        let before = gauge.done();
        let mut length = copy.seek(SeekFrom::End(0)).map_err(unsaved)?;
        gauge.set(before + length);
        while length < file.size {
            let attempt = self.transfer(file, &mut copy, length, |length| gauge.set(before + length));
            let mishap = self.runtime.block_on(attempt).err();
            let reached = copy.stream_position().map_err(unsaved)?;
            if reached <= length {
                return Err(mishap.unwrap_or(Mishap::CutShort).explain(&self.name));
            }
            length = reached;
        }
        copy.sync_all().map_err(unsaved)
    }

    async fn transfer(
        &self,
        file: &HubFile,
        copy: &mut File,
        mut length: u64,
        mut progress: impl FnMut(u64),
    ) -> Result<(), Mishap> {
        const PARTIAL_CONTENT: u16 = 206;
        let request =
            self.api.client().get(self.commit.url(&file.path)).header("Range", format!("bytes={length}-"));
        let mut response = patiently(async { request.send().await?.error_for_status() }).await?;
        if response.status() != PARTIAL_CONTENT {
            // This server cannot resume, and is sending it all.
            copy.set_len(0).and_then(|()| copy.rewind()).map_err(Mishap::Disk)?;
            length = 0;
        }
        while length < file.size
            && let Some(bytes) = patiently(response.chunk()).await?
        {
            copy.write_all(&bytes).map_err(Mishap::Disk)?;
            length += bytes.len() as u64;
            progress(length);
        }
        Ok(())
    }
}

/// Gives up on a silent hub, after as many seconds as Hugging Face's own variable says.
async fn patiently<T, E: Into<ApiError>>(request: impl Future<Output = Result<T, E>>) -> Result<T, Mishap> {
    let seconds = std::env::var("HF_HUB_DOWNLOAD_TIMEOUT").ok().and_then(|seconds| seconds.parse().ok());
    let answer = tokio::time::timeout(Duration::from_secs(seconds.unwrap_or(30)), request).await;
    answer.map_err(|_| Mishap::Silence)?.map_err(|error| Mishap::Hub(error.into()))
}

impl Mishap {
    fn explain(self, name: &str) -> LocalCause {
        let error = match self {
            Self::Disk(error) => return unsaved(error),
            Self::Silence => return LocalCause::HubTimedOut,
            Self::CutShort => return LocalCause::DownloadInterrupted { detail: None },
            Self::Hub(ApiError::RequestError(error)) => error,
            Self::Hub(error) => return LocalCause::DownloadNotBegun { detail: error.to_string() },
        };
        let root = root_cause(&error);
        let is_refused = root
            .downcast_ref::<io::Error>()
            .is_some_and(|root| root.kind() == io::ErrorKind::ConnectionRefused);
        match error.status().map(|status| status.as_u16()) {
            // The hub answers 401 for a name that does not exist, too.
            Some(401 | 404) => LocalCause::NotOnHub { name: name.into() },
            Some(403) => LocalCause::HubForbids { name: name.into() },
            Some(429) => LocalCause::HubRateLimit,
            Some(status) => LocalCause::HubError { status },
            None if is_refused => LocalCause::HubConnectionRefused,
            None if error.is_timeout() => LocalCause::HubTimedOut,
            None if error.is_connect() => LocalCause::HubUnreachable { detail: root.to_string() },
            None => LocalCause::DownloadInterrupted { detail: Some(root.to_string()) },
        }
    }
}

fn root_cause<'a>(error: &'a (dyn Error + 'static)) -> &'a (dyn Error + 'static) {
    error.source().map_or(error, root_cause)
}
