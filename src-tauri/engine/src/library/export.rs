//! Writing chats to a file.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use throughline_context::{ChatKind, ChatRecord, EntryId, SessionId};
use throughline_interchange::{self as interchange, Export, ExportLabels};
use throughline_store::{Db, Session, Shelf};

use super::saving::{replace_file, unwritable};
use crate::api::{ExportFormat, Exported, Result, UnreadableChat};
use crate::ground::storage::Storage;

pub struct Exports {
    pub storage: Storage,
}

enum Item {
    Chat(Box<ChatRecord>),
    Unreadable(UnreadableChat),
}

impl Exports {
    pub async fn export(
        &self,
        session: Option<SessionId>,
        sessions: Vec<SessionId>,
        format: ExportFormat,
        path: Option<PathBuf>,
        labels: Box<ExportLabels>,
    ) -> Result<Exported> {
        let named: Vec<SessionId> = session.into_iter().chain(sessions).collect();
        let mut sessions = self.storage.read(|db| exported(db, &named))?;
        // Only JSON can hold a project itself.
        sessions.retain(|session| format == ExportFormat::Json || session.kind != ChatKind::Project);
        let items =
            sessions.into_iter().map(|session| match self.storage.read(|db| db.record(&session.id)) {
                Err(failure) if failure.is_damage() => {
                    Ok(Item::Unreadable(UnreadableChat { id: session.id, title: session.title }))
                }
                record => Ok(Item::Chat(Box::new(record?))),
            });
        write(items, format, path.as_deref(), *labels)
    }

    pub async fn export_reply(
        &self,
        session: SessionId,
        entry: EntryId,
        format: ExportFormat,
        path: PathBuf,
        labels: Box<ExportLabels>,
    ) -> Result<()> {
        let record = self.storage.read(|db| db.record_of_entry(&session, entry))?;
        write([Ok(Item::Chat(Box::new(record)))].into_iter(), format, Some(&path), *labels).map(drop)
    }
}

/// Those that are named, each project with what it holds, or else all. Projects come first, and then their files.
fn exported(db: &Db, named: &[SessionId]) -> throughline_store::Result<Vec<Session>> {
    let mut sessions = Vec::new();
    if named.is_empty() {
        sessions = [db.sessions(Shelf::Active)?, db.sessions(Shelf::Archived)?].concat();
        sessions.retain(|session| session.kind != ChatKind::Temporary);
    }
    for id in named {
        sessions.push(db.session(id)?);
        sessions.extend(db.members(id)?.into_iter().filter(|member| member.shelf != Shelf::Trash));
    }
    let mut seen = HashSet::new();
    sessions.retain(|session| seen.insert(session.key));
    sessions.sort_by_key(|session| (session.kind != ChatKind::Project, session.kind != ChatKind::File));
    Ok(sessions)
}

fn write(
    items: impl Iterator<Item = Result<Item>>,
    format: ExportFormat,
    path: Option<&Path>,
    labels: ExportLabels,
) -> Result<Exported> {
    let format = match format {
        ExportFormat::Json => interchange::ExportFormat::Json,
        ExportFormat::Markdown => interchange::ExportFormat::Markdown,
        ExportFormat::Html => interchange::ExportFormat::Html,
    };
    let mut exported = Exported::default();
    let write = |to: &mut dyn Write| {
        let unwritable = |error| unwritable(path, &error);
        let mut export = Export::start(format, labels, to).map_err(unwritable)?;
        for item in items {
            match item? {
                Item::Chat(record) => {
                    export.add(&record).map_err(unwritable)?;
                    exported.chats += u32::from(record.ties.kind.is_spoken_in());
                }
                Item::Unreadable(chat) => {
                    export.add_unreadable(&chat.title).map_err(unwritable)?;
                    exported.unreadable.push(chat);
                }
            }
        }
        export.finish().map_err(unwritable)
    };
    match path {
        Some(path) => replace_file(path, |file| write(file))?,
        None => write(&mut std::io::stdout().lock())?,
    }
    Ok(exported)
}
