//! Projects, with their instructions, notes, files and chats.

use std::path::PathBuf;

use throughline_context::{ChatKind, Message, SessionId};
use throughline_interchange::read_attachment_file;
use throughline_models::Models;
use throughline_store::{Db, NewEntry, Session, Shelf, Slot};

use super::chats::title_of;
use crate::api::{AttachmentView, Cause, ProjectFile, ProjectView, Result};
use crate::ground::clock::now;
use crate::ground::storage::Storage;
use crate::ground::work::WorkList;
use crate::memory::admission::Admissions;
use crate::next::drafts::stored_views;
use crate::next::toolbox::switches_of;

/// Of its instructions, and of its notes. Every request of its chats holds both.
const MOST_CHARS: usize = 50_000;

pub struct Projects {
    pub storage: Storage,
    pub models: Models,
    pub admissions: Admissions,
    pub work: WorkList,
}

impl Projects {
    pub async fn new_project(&self, name: String) -> Result<SessionId> {
        let title = title_of(&name)?;
        self.storage.write(|db| {
            let id = db.create_session(now())?.id;
            db.update_session(&id, |project| {
                (project.kind, project.title, project.title_chosen) = (ChatKind::Project, title, true);
            })?;
            Ok(id)
        })
    }

    pub async fn describe_project(&self, id: SessionId) -> Result<ProjectView> {
        let project = self.storage.project(&id)?;
        self.storage.read(|db| {
            Ok(ProjectView {
                summary: self.storage.summary_of(&project),
                instructions: project.options.instructions.clone().unwrap_or_default(),
                notes: db.project_notes(project.key)?,
                files: files_of(db, &project)?,
                walls: project.walls,
                switches: switches_of(db, &project, &self.models.settings())?,
            })
        })
    }

    pub async fn edit_project(
        &self,
        id: SessionId,
        instructions: Option<String>,
        notes: Option<String>,
    ) -> Result<()> {
        if instructions.iter().chain(&notes).any(|text| text.chars().count() > MOST_CHARS) {
            return Err(Cause::ProjectTextTooLong { most: MOST_CHARS as u32 }.into());
        }
        let key = self.storage.project(&id)?.key;
        self.storage.write(|db| {
            if let Some(notes) = notes {
                db.set_project_notes(key, notes.trim(), now())?;
            }
            db.update_session(&id, |project| {
                if let Some(instructions) = instructions {
                    project.options.instructions = Some(instructions.trim().to_owned());
                }
            })
        })?;
        self.admissions.admit_if_open(None).await;
        Ok(())
    }

    pub async fn move_sessions(&self, ids: Vec<SessionId>, project: Option<SessionId>) -> Result<()> {
        if let Some(project) = &project {
            self.storage.project(project)?;
        }
        for id in &ids {
            if self.storage.session(id)?.kind != ChatKind::Chat {
                return Err(Cause::NotAChat.into());
            }
        }
        self.storage.write(|db| {
            for id in &ids {
                db.update_session(id, |session| session.project.clone_from(&project))?;
                db.fill_slot(db.session(id)?.key, Slot::Moved, &true)?;
            }
            Ok(())
        })?;
        self.admissions.admit_if_open(None).await;
        Ok(())
    }

    /// One that the project has already, under that name, is not added again.
    pub async fn add_project_file(&self, id: SessionId, path: PathBuf) -> Result<ProjectFile> {
        let project = self.storage.project(&id)?;
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        let (attachment, blob) =
            read_attachment_file(&path).map_err(|error| Cause::Attachment { name: name.clone(), error })?;
        let entry = NewEntry::new(Message { attachments: vec![attachment], ..Message::user("") }, now());
        let is_this =
            |ProjectFile { attachment: AttachmentView { name: known, blob: hash, .. }, .. }: &ProjectFile| {
                *known == name && hash.as_ref() == Some(&blob.hash)
            };
        let added = self.storage.write(|db| {
            // Reading takes a while, in which the project may have been deleted.
            if db.session(&id)?.shelf != Shelf::Trash && !files_of(db, &project)?.iter().any(is_this) {
                let file = db.create_session(now())?;
                db.add_blob(&blob)?;
                db.append(file.key, None, None, &entry)?;
                db.update_session(&file.id, |file| {
                    (file.kind, file.project) = (ChatKind::File, Some(id.clone()));
                    (file.title, file.title_chosen) = (name.clone(), true);
                })?;
            }
            Ok(files_of(db, &project)?.into_iter().find(is_this))
        })?;
        let added = added.ok_or(Cause::NoSuchProject)?;
        self.storage.catch_up_index(Some(self.storage.session(&added.session)?.key), self.work.closing())?;
        Ok(added)
    }
}

fn files_of(db: &Db, project: &Session) -> throughline_store::Result<Vec<ProjectFile>> {
    let mut files = Vec::new();
    for member in db.members(&project.id)? {
        if member.kind == ChatKind::File
            && member.shelf != Shelf::Trash
            && let Some(outline) = db.outline_at(member.key, 0)?
        {
            let views = stored_views(db, &outline)?.into_iter();
            files.extend(views.map(|attachment| ProjectFile { session: member.id.clone(), attachment }));
        }
    }
    Ok(files)
}
