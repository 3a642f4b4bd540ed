//! Importing. One thread reads chats and counts their tokens while another stores them.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use throughline_context::{ChatRecord, SessionId};
use throughline_interchange::{self as interchange, Found, ImportError};
use throughline_store::Merged;
use tokio_util::sync::CancellationToken;

use crate::api::{Event, Failure, FailureCode, ImportReport, ImportedSession, SkippedItem};
use crate::clock::now;
use crate::{Engine, Result};

const PROGRESS_EVERY: Duration = Duration::from_millis(200);
const IMPORT: &str = "import";

/// A chat is handed over before it is counted, so that a long one is counted and stored at once.
struct Arrival {
    record: Arc<ChatRecord>,
    token_counts: Receiver<u32>,
}

impl Engine {
    pub(crate) async fn cancel_import(&self) -> Result<()> {
        self.cancel_by_name(IMPORT);
        Ok(())
    }

    /// Each chat is one transaction, so whatever ends an import leaves whole chats only.
    pub(crate) async fn import(&self, path: PathBuf) -> Result<ImportReport> {
        let cancel = self.begin_cancellable(IMPORT, "Another import is still running.")?;
        let _ended = cancel.clone().drop_guard();
        let mut report = ImportReport::default();
        let (stored, read) = thread::scope(|scope| {
            let (sender, arrivals) = mpsc::sync_channel(1);
            let reader = scope.spawn(|| self.read_chats(&path, sender, &mut report.skipped, &cancel));
            let stored = self.store_chats(arrivals, &mut report.sessions, &cancel);
            (stored, reader.join().unwrap_or_else(|panic| resume_unwind(panic)))
        });
        report.cancelled = cancel.is_cancelled();
        tracing::info!(
            chats = report.sessions.len(),
            skipped = report.skipped.len(),
            report.cancelled,
            "imported"
        );
        self.events.publish(Event::SessionChanged { session: None });
        self.list_changed();
        stored?;
        if let Err(error) = read {
            if report.sessions.is_empty() {
                return Err(Failure::new(FailureCode::Import, error.to_string()));
            }
            let what = format!("The rest of {}", path.display());
            report.skipped.push(SkippedItem { what, why: error.to_string() });
        }
        Ok(report)
    }

    fn read_chats(
        &self,
        path: &Path,
        arrivals: SyncSender<Arrival>,
        skipped: &mut Vec<SkippedItem>,
        cancel: &CancellationToken,
    ) -> std::result::Result<(), ImportError> {
        let mut chats = 0;
        let mut told = Instant::now();
        interchange::import(path, &mut |found| {
            match found {
                _ if cancel.is_cancelled() => return ControlFlow::Break(()),
                Found::Chat(mut record) => {
                    // A chat of our own keeps its model where that is connected here too.
                    record.model.take_if(|model| self.models.known(model).is_err());
                    chats += 1;
                    hand_over(Arc::new(record), &arrivals)?;
                }
                Found::Skipped { what, why } => {
                    skipped.push(SkippedItem { what: what.to_string(), why: why.to_string() })
                }
                Found::Progress { done_bytes, total_bytes } => {
                    if told.elapsed() >= PROGRESS_EVERY || done_bytes == total_bytes {
                        told = Instant::now();
                        self.events.publish(Event::ImportProgress { chats, done_bytes, total_bytes });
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
        cancel: &CancellationToken,
    ) -> Result<()> {
        let mut listed = HashMap::new();
        for Arrival { record, token_counts } in arrivals.iter().take_while(|_| !cancel.is_cancelled()) {
            let merged = self.store.write(|db| db.merge(&record, token_counts.into_iter(), now()))?;
            list(sessions, &mut listed, merged);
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
    Merged { session, added }: Merged,
) {
    let index = *listed.entry(session.id.clone()).or_insert(sessions.len());
    let before = sessions.get(index).map_or(0, |earlier| earlier.added);
    let imported = ImportedSession {
        id: session.id,
        title: session.title,
        messages: session.messages,
        added: before + added,
    };
    match sessions.get_mut(index) {
        Some(earlier) => *earlier = imported,
        None => sessions.push(imported),
    }
}
