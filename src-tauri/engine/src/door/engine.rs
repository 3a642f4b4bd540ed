//! Opening and closing the engine, and serving a request with what it needs of the library.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use notify::RecommendedWatcher;
use throughline_connectors::Connectors;
use throughline_models::{Models, ModelsOptions};
use throughline_store::Store;
use tokio::sync::mpsc;
use tokio_util::sync::DropGuard;

use super::parts::{Ground, Parts};
use crate::api::{Cause, Event, Need, Notice, Request, Result};
use crate::ground::clock::now;
use crate::ground::events::{About, Events};
use crate::ground::long_paths::fit_for_long_names;
use crate::ground::reminder::Reminder;
use crate::ground::storage::Storage;
use crate::ground::tasks::Tasks;
use crate::ground::work::WorkList;

#[derive(Debug, Clone)]
pub struct EngineOptions {
    pub data_dir: PathBuf,
    /// The program that hosts the built-in model.
    pub program: Option<PathBuf>,
    /// Where to look for servers instead of the usual ports, as `THROUGHLINE_DISCOVER` gives it.
    pub discover: Option<String>,
    /// The app stays open, so it sends queued messages, works in the background and follows other processes.
    pub in_app: bool,
}

impl EngineOptions {
    pub fn new(data_dir: Option<PathBuf>) -> Self {
        let from_environment = std::env::var_os("THROUGHLINE_DATA_DIR").filter(|folder| !folder.is_empty());
        let platform = || usual_data_dir(&dirs::data_local_dir().unwrap_or_default(), cfg!(windows));
        Self {
            data_dir: data_dir.or(from_environment.map(PathBuf::from)).unwrap_or_else(platform),
            program: std::env::current_exe().ok(),
            discover: std::env::var("THROUGHLINE_DISCOVER").ok(),
            in_app: false,
        }
    }
}

/// On Windows the installer puts the program in `Throughline`. An earlier release kept its data there too.
fn usual_data_dir(local: &Path, is_windows: bool) -> PathBuf {
    let plain = local.join("throughline");
    let is_in_use =
        ["throughline.db", "settings.toml", "backups"].iter().any(|name| plain.join(name).exists());
    if is_windows && !is_in_use { local.join("app.throughline.desktop") } else { plain }
}

#[derive(Clone)]
pub struct Engine(Arc<Shared>);

struct Shared {
    ground: Ground,
    parts: Parts,
    in_app: bool,
    _neighbours: Option<RecommendedWatcher>,
    /// Work in the background ends with the last handle.
    _closing: DropGuard,
}

impl Engine {
    /// Call it inside a Tokio runtime. It contacts nobody.
    pub fn open(options: EngineOptions) -> Result<Self> {
        let EngineOptions { data_dir, program, discover, in_app } = options;
        let data_dir = fit_for_long_names(&data_dir);
        let (store, repair) = Store::open(&data_dir, now())
            .map_err(|error| Cause::NotOpened { error, folder: data_dir.display().to_string() })?;
        let events = Events::default();
        if let Some(repair) = repair {
            events.notify_and_keep(About::Repair, Notice::Repaired { repair });
        }
        let settings_changed = Reminder::default();
        let (listeners, changed) = (events.clone(), settings_changed.clone());
        let models =
            Models::open(ModelsOptions { data_dir: data_dir.clone(), program, discover }, move || {
                listeners.publish(Event::SettingsChanged);
                changed.remind();
            })?;
        let listeners = events.clone();
        let connectors =
            Connectors::new(models.clone(), &data_dir, move || listeners.publish(Event::ConnectorsChanged));
        let work = WorkList::new(events.clone());
        let storage = Storage::new(store, &data_dir, events.clone(), work.clone());
        let ground = Ground { storage, models, connectors, work, tasks: Tasks::on_this_runtime(), events };
        let parts = Parts::new(&ground, &data_dir, in_app);

        parts.claims.recover_unfinished();
        let mut neighbours = None;
        if in_app {
            tracing::info!(version = env!("CARGO_PKG_VERSION"), "the app opened");
            if let Err(failure) = parts.queue.hold_leftovers() {
                tracing::warn!(code = ?failure.code, "the queues were not held");
            }
            if let Err(failure) = ground.storage.share().and_then(|_share| parts.trash.erase_temporary(None))
            {
                tracing::warn!(code = ?failure.code, "temporary chats are left from a crash");
            }
            neighbours = ground.storage.follow_neighbours();
            start_background(&ground, &parts, settings_changed);
        }
        let closing = ground.work.closing().clone().drop_guard();
        Ok(Self(Arc::new(Shared { ground, parts, in_app, _neighbours: neighbours, _closing: closing })))
    }

    pub async fn handle(&self, request: Request) -> Result<serde_json::Value> {
        let shared = Arc::clone(&self.0);
        let served = self.0.ground.tasks.spawn(async move || shared.serve(request).await).await;
        served.unwrap_or_else(|_| Err(Cause::Fault.into()))
    }

    pub fn subscribe(&self) -> mpsc::UnboundedReceiver<Event> {
        self.0.ground.events.subscribe()
    }

    /// Stops all work, keeping what replies have said so far.
    pub async fn shut_down(&self) {
        let Ground { storage, models, connectors, work, tasks, .. } = &self.0.ground;
        work.closing().cancel();
        tasks.wait_for_all().await;
        if self.0.in_app
            && let Err(failure) = self.0.parts.trash.erase_on_closing()
        {
            tracing::info!(code = ?failure.code, "erasing is left for the next launch");
        }
        connectors.close().await;
        models.shut_down().await;
        storage.store().close();
    }
}

fn start_background(ground: &Ground, parts: &Parts, settings_changed: Reminder) {
    let (admissions, tasks, closing) =
        (parts.admissions.clone(), ground.tasks.clone(), ground.work.closing());
    let connectors = ground.connectors.clone();
    tokio::spawn(closing.clone().run_until_cancelled_owned(parts.upkeep.clone().run()));
    tokio::spawn(closing.clone().run_until_cancelled_owned(parts.embedding.clone().run()));
    tokio::spawn(closing.clone().run_until_cancelled_owned(async move {
        loop {
            settings_changed.wait().await;
            let connectors = connectors.clone();
            tokio::spawn(async move { connectors.follow_settings().await });
            let admissions = admissions.clone();
            drop(tasks.spawn(async move || admissions.admit_if_open(None).await).await);
        }
    }));
}

impl Shared {
    /// Damage that a request meets is repaired at once if nothing else is running, and otherwise by the upkeep.
    async fn serve(&self, request: Request) -> Result<serde_json::Value> {
        let again = (request.need() == Need::Reading).then(|| request.clone());
        let outcome = self.serve_once(request).await;
        if outcome.as_ref().is_err_and(|failure| failure.is_damage()) {
            let repaired = self.parts.repairs.repair_if_suspect();
            if let (Ok(()), Some(request)) = (repaired, again) {
                return self.serve_once(request).await;
            }
        }
        outcome
    }

    async fn serve_once(&self, request: Request) -> Result<serde_json::Value> {
        let _share = match request.need() {
            Need::Reading | Need::Writing => Some(self.ground.storage.share()?),
            Need::Nothing | Need::Alone => None,
        };
        self.parts.dispatch(request).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_new_data_lies_apart_from_the_program_and_old_data_stays_where_it_is() {
        let local = tempfile::tempdir().unwrap();
        let (local, plain) = (local.path(), local.path().join("throughline"));
        std::fs::create_dir(&plain).unwrap();
        std::fs::write(plain.join("throughline.exe"), "").unwrap();
        assert_eq!(usual_data_dir(local, true), local.join("app.throughline.desktop"));
        assert_eq!(usual_data_dir(local, false), plain);
        std::fs::write(plain.join("throughline.db"), "").unwrap();
        assert_eq!(usual_data_dir(local, true), plain);
    }
}
