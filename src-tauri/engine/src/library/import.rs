//! Importing. One thread reads chats and counts their tokens while another stores them.

use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use throughline_context::{ChatKind, ChatRecord, SessionId};
use throughline_interchange::{self as interchange, Found, ImportError};
use throughline_models::Models;
use throughline_store::{Mend, Merged, Shelf};

use crate::api::{Cause, Event, ImportReport, ImportedProject, ImportedSession, Result, SkippedItem};
use crate::ground::clock::now;
use crate::ground::storage::Storage;
use crate::ground::work::{Running, Work, WorkList};

const PROGRESS_EVERY: Duration = Duration::from_millis(200);

/// A chat is handed over before it is counted, so that a long one is counted and stored at once.
struct Arrival {
    record: Arc<ChatRecord>,
    token_counts: Receiver<u32>,
}

pub struct Imports {
    pub storage: Storage,
    pub models: Models,
    pub work: WorkList,
}

impl Imports {
    pub async fn cancel_import(&self) -> Result<()> {
        self.work.cancel(|work| *work == Work::Import);
        Ok(())
    }

    pub async fn folders_among(&self, mut paths: Vec<PathBuf>) -> Result<Vec<PathBuf>> {
        paths.retain(|path| path.is_dir());
        Ok(paths)
    }

    /// Whatever ends an import leaves whole chats only.
    pub async fn import(&self, path: PathBuf) -> Result<ImportReport> {
        let running = self.work.begin_once(Work::Import).ok_or(Cause::ImportRunning)?;
        let mut report = ImportReport::default();
        // Each with the number of its files.
        let mut projects = BTreeMap::new();
        let (stored, read) = thread::scope(|scope| {
            let (sender, arrivals) = mpsc::sync_channel(1);
            let reader = scope.spawn(|| self.read_chats(&path, sender, &mut report.skipped, &running));
            let stored = self.store_chats(arrivals, &mut report.sessions, &mut projects, &running);
            (stored, reader.join().unwrap_or_else(|panic| resume_unwind(panic)))
        });
        report.cancelled = running.is_cancelled();
        tracing::info!(
            chats = report.sessions.len(),
            skipped = report.skipped.len(),
            report.cancelled,
            "imported"
        );
        stored?;
        for (id, files) in projects {
            let project = self.storage.session(&id)?;
            let (unnamed, in_trash) = (!project.title_chosen, project.shelf == Shelf::Trash);
            report.projects.push(ImportedProject { id, name: project.title, unnamed, files, in_trash });
        }
        // It fails only where it found no chat.
        read.map_err(|error| Cause::Import { error })?;
        Ok(report)
    }

    fn read_chats(
        &self,
        path: &Path,
        arrivals: SyncSender<Arrival>,
        skipped: &mut Vec<SkippedItem>,
        running: &Running,
    ) -> std::result::Result<(), ImportError> {
        let mut chats = 0;
        let mut told = Instant::now();
        interchange::import(path, &mut |found| {
            match found {
                _ if running.is_cancelled() => return ControlFlow::Break(()),
                Found::Chat(mut record) => {
                    // A chat of our own keeps its model where that is connected here too.
                    record.model.take_if(|model| self.models.known(model).is_err());
                    chats += u32::from(record.ties.kind.is_spoken_in());
                    hand_over(Arc::new(record), &arrivals)?;
                }
                Found::Skipped { what, why } => skipped.push(SkippedItem {
                    what: what.to_string(),
                    why: why.to_string(),
                    thing: what,
                    reason: why,
                }),
                Found::Progress { done_bytes, total_bytes } => {
                    if told.elapsed() >= PROGRESS_EVERY || done_bytes == total_bytes {
                        told = Instant::now();
                        running.report(Event::ImportProgress { chats, done_bytes, total_bytes });
                    }
                }
            }
            ControlFlow::Continue(())
        })
    }

    fn store_chats(
        &self,
        arrivals: Receiver<Arrival>,
        sessions: &mut Vec<ImportedSession>,
        projects: &mut BTreeMap<SessionId, u32>,
        running: &Running,
    ) -> Result<()> {
        let mut listed = HashMap::new();
        for Arrival { record, token_counts } in arrivals.iter().take_while(|_| !running.is_cancelled()) {
            let token_counts = token_counts.into_iter().take_while(|_| !running.is_cancelled());
            let Some(merged) = self.storage.change(|store| store.merge(&record, token_counts, now()))? else {
                break;
            };
            let is_in_project = record.ties.project.is_some();
            drop(record);
            self.storage.catch_up_index(Some(merged.session.key), running.cancel_token())?;
            let session = &merged.session;
            if session.kind == ChatKind::Project {
                projects.entry(session.id.clone()).or_default();
            } else if let (Some(project), true) = (&session.project, is_in_project) {
                *projects.entry(project.clone()).or_default() += u32::from(session.kind == ChatKind::File);
            }
            if session.kind.is_spoken_in() {
                list(sessions, &mut listed, merged);
            }
        }
        Ok(())
    }
}

/// Breaks once no more chats are taken.
fn hand_over(record: Arc<ChatRecord>, arrivals: &SyncSender<Arrival>) -> ControlFlow<()> {
    let (counts, token_counts) = mpsc::channel();
    if arrivals.send(Arrival { record: Arc::clone(&record), token_counts }).is_err() {
        return ControlFlow::Break(());
    }
    for entry in &record.entries {
        // The store hangs up early on a chat that it has already.
        if counts.send(entry.message.count_tokens()).is_err() {
            break;
        }
    }
    ControlFlow::Continue(())
}

/// An export may hold one chat twice. It is listed once.
fn list(
    sessions: &mut Vec<ImportedSession>,
    listed: &mut HashMap<SessionId, usize>,
    Merged { session, added, mend }: Merged,
) {
    let index = *listed.entry(session.id.clone()).or_insert(sessions.len());
    let (before, was_mended) =
        sessions.get(index).map_or((0, false), |earlier| (earlier.added, earlier.mended));
    let imported = ImportedSession {
        id: session.id,
        title: session.title,
        messages: session.messages,
        added: before + added,
        mended: was_mended || mend == Mend::Done,
        in_use: mend == Mend::InUse,
        in_trash: session.shelf == Shelf::Trash,
    };
    match sessions.get_mut(index) {
        Some(earlier) => *earlier = imported,
        None => sessions.push(imported),
    }
}
