//! Writing chats to a file.

use std::io::Write;
use std::path::{Path, PathBuf};

use throughline_context::SessionId;
use throughline_interchange::{self as interchange, Export, ExportLabels};
use throughline_store::Shelf;

use crate::api::{ExportFormat, Failure};
use crate::saving::replace_file;
use crate::{Engine, Result};

impl Engine {
    pub(crate) async fn export(
        &self,
        session: Option<SessionId>,
        format: ExportFormat,
        path: Option<PathBuf>,
    ) -> Result<()> {
        let sessions = match session {
            Some(id) => vec![self.session(&id)?],
            None => self
                .store
                .read(|db| Ok([db.sessions(Shelf::Active)?, db.sessions(Shelf::Archived)?].concat()))?,
        };
        let format = match format {
            ExportFormat::Json => interchange::ExportFormat::Json,
            ExportFormat::Markdown => interchange::ExportFormat::Markdown,
            ExportFormat::Html => interchange::ExportFormat::Html,
        };
        let write = |to: &mut dyn Write, name: &Path| {
            let unwritable = |error| Failure::unwritable(name, &error);
            let mut export = Export::start(format, ExportLabels::default(), to).map_err(unwritable)?;
            for session in &sessions {
                export.add(&self.store.read(|db| db.record(&session.id))?).map_err(unwritable)?;
            }
            export.finish().map_err(unwritable)
        };
        match &path {
            Some(path) => replace_file(path, |file| write(file, path)),
            None => write(&mut std::io::stdout().lock(), Path::new("Standard output")),
        }
    }
}
