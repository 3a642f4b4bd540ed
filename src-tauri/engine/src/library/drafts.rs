//! Each chat's draft, and the files on their way into it.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use throughline_context::{Attachment, Blob, SessionId};
use throughline_interchange::{read_attachment, read_attachment_file};
use throughline_store::{Db, SessionKey, Slot};
use throughline_web::{address, looks_public};

use super::pages::read_page;
use crate::api::{AttachmentView, Cause, Draft, Result};
use crate::ground::clock::now;
use crate::ground::pictures::Pictures;
use crate::ground::storage::Storage;
use crate::next::chat_models::ChatModels;
use crate::next::drafts::{attachment, counted_view};

#[derive(Clone)]
pub struct Drafts {
    pub storage: Storage,
    pub models: ChatModels,
    pub pictures: Pictures,
}

/// Gives the files that the change took out.
pub fn change_draft(
    db: &Db,
    session: SessionKey,
    change: impl FnOnce(&mut Draft),
) -> throughline_store::Result<Vec<AttachmentView>> {
    let mut draft: Draft = db.slot(session, Slot::Draft)?.unwrap_or_default();
    let mut removed = draft.attachments.clone();
    change(&mut draft);
    removed.retain(|file| draft.attachments.iter().all(|kept| kept.id != file.id));
    db.fill_slot(session, Slot::Draft, &draft).map(|()| removed)
}

impl Drafts {
    pub async fn save_draft(&self, id: SessionId, draft: Draft) -> Result<()> {
        self.removing_files(&id, |db, session| change_draft(db, session, |saved| *saved = draft))
    }

    /// One transaction, in which the files that `change` gives are deleted for good.
    pub fn removing_files(
        &self,
        id: &SessionId,
        change: impl FnOnce(&Db, SessionKey) -> throughline_store::Result<Vec<AttachmentView>>,
    ) -> Result<()> {
        let mut any_deleted = false;
        self.storage.write(|db| {
            let session = db.session(id)?.key;
            for file in change(db, session)? {
                any_deleted |= db.unstage(session, &file.id)?;
            }
            Ok(())
        })?;
        if any_deleted {
            self.pictures.forget();
            // If a reader is in the way, the log is overwritten by later writes, and removed at closing.
            drop(self.storage.store().empty_log());
        }
        Ok(())
    }

    pub async fn attach_file(&self, session: SessionId, path: PathBuf) -> Result<AttachmentView> {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        self.stage(&session, &read_attachment_file(&path).map_err(|error| Cause::Attachment { name, error })?)
    }

    pub async fn attach_bytes(
        &self,
        session: SessionId,
        name: String,
        base64: String,
    ) -> Result<AttachmentView> {
        let bytes = BASE64_STANDARD.decode(base64).map_err(|_| Cause::PasteUnreadable)?;
        self.stage(
            &session,
            &read_attachment(&name, bytes).map_err(|error| Cause::Attachment { name, error })?,
        )
    }

    pub async fn attach_link(&self, session: SessionId, url: String) -> Result<AttachmentView> {
        let url = address(&url).map_err(|error| Cause::Web { error })?;
        // The person has chosen an address that they can see to be private, and none that only leads to one.
        let approved = if looks_public(&url) { Vec::new() } else { vec![url.clone()] };
        let (file, blob) = read_page(&url, &approved).await?;
        // As it stands in the message, whatever it was redirected to.
        self.stage(&session, &(Attachment { url: Some(url.into()), ..file }, blob))
    }

    pub async fn attach_again(&self, session: SessionId, file: String) -> Result<AttachmentView> {
        let Attachment { name, blob, .. } =
            attachment(&self.storage, &self.storage.session(&session)?, &file)?;
        let blob = blob.ok_or(Cause::AttachmentGone)?;
        let bytes = self.storage.read(|db| db.blob(&blob))?;
        self.stage(
            &session,
            &read_attachment(&name, bytes).map_err(|error| Cause::Attachment { name, error })?,
        )
    }

    fn stage(&self, session: &SessionId, file: &(Attachment, Blob)) -> Result<AttachmentView> {
        static STAGED: AtomicU32 = AtomicU32::new(0);
        let id = format!("{}-{}-{}", now(), std::process::id(), STAGED.fetch_add(1, Ordering::Relaxed));
        let session = self.storage.session(session)?;
        self.storage.write(|db| db.stage(session.key, &id, file, now()))?;
        let calibration = self.models.own(&session).map(|model| model.calibration).unwrap_or_default();
        Ok(counted_view(id, &file.0, &calibration))
    }

    pub async fn read_image(&self, blob: String, max_side: u32) -> Result<String> {
        let (media_type, bytes) = self.pictures.for_screen(blob, max_side).await?;
        Ok(format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes)))
    }
}
