//! Reading what an address on the web leads to, as an attached file is read.

use throughline_context::{Attachment, Blob};
use throughline_interchange::read_fetched;
use throughline_web::{Fetched, Url, fetch};

use crate::api::Cause;

/// `approved` may lie on this computer or its network. Dropping the future gives up at once.
pub async fn read_page(url: &Url, approved: &[Url]) -> Result<(Attachment, Blob), Cause> {
    let Fetched { url, media_type, file_name, bytes } =
        Box::pin(fetch(url, approved)).await.map_err(|error| Cause::Web { error })?;
    off_the_runtime(move || {
        let (file, blob) = read_fetched(url.as_str(), &media_type, &file_name, bytes)
            .map_err(|error| Cause::Attachment { name: file_name, error })?;
        Ok((Attachment { url: Some(url.into()), ..file }, blob))
    })
    .await?
}

/// On a thread that neither Stop nor closing waits for. The readers have time limits of their own.
pub async fn off_the_runtime<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Cause> {
    let (done, outcome) = tokio::sync::oneshot::channel();
    std::thread::spawn(move || done.send(work()).ok());
    outcome.await.map_err(|_| Cause::Fault)
}
