//! Keeps the settings in force in step with `settings.toml`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;

use notify::{EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::files::{self, Durability};
use crate::settings_text::{self, Change, Fault};
use crate::{ModelsError, SettingMistake, Settings, SettingsProblem};

pub(crate) const FILE: &str = "settings.toml";
/// What stays in force after a restart, if the file is broken by then.
const LAST_GOOD: &str = "settings.last-good.json";
const MAX_BYTES: u64 = 16 << 20;
/// An editor may empty the file before it writes it.
const SETTLING: Duration = Duration::from_millis(100);
/// The database is in the same folder. Linux can report a written file once, when it is closed, and
/// so spare us an event for each of the database's pages.
const CHANGES: EventKindMask = if cfg!(target_os = "linux") {
    EventKindMask::CORE.difference(EventKindMask::MODIFY_DATA).union(EventKindMask::ACCESS_CLOSE)
} else {
    EventKindMask::CORE
};

#[derive(Clone, Default, PartialEq)]
pub(crate) struct InForce {
    pub settings: Arc<Settings>,
    pub problem: Option<SettingsProblem>,
}

pub(crate) struct SettingsFile {
    path: PathBuf,
    in_force: Mutex<InForce>,
    on_change: Box<dyn Fn() + Send + Sync>,
}

impl SettingsFile {
    pub fn open(data_dir: &Path, on_change: impl Fn() + Send + Sync + 'static) -> Self {
        let last_good = std::fs::read(data_dir.join(LAST_GOOD)).unwrap_or_default();
        let in_force =
            InForce { settings: serde_json::from_slice(&last_good).unwrap_or_default(), problem: None };
        Self { path: data_dir.join(FILE), in_force: Mutex::new(in_force), on_change: Box::new(on_change) }
    }

    pub fn in_force(&self) -> InForce {
        self.in_force.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Reads the file again, and says whether anything changed.
    pub fn load(&self) -> bool {
        let mut in_force = self.in_force.lock().unwrap_or_else(PoisonError::into_inner);
        let new = match self.read().and_then(|text| parse(&text)) {
            Ok(settings) => InForce { settings: Arc::new(settings), problem: None },
            Err(problem) => InForce { settings: in_force.settings.clone(), problem: Some(problem) },
        };
        if new.settings != in_force.settings {
            let saved = serde_json::to_vec(&new.settings).map_err(io::Error::from).and_then(|copy| {
                files::replace(&self.path.with_file_name(LAST_GOOD), &copy, Durability::Disposable)
            });
            if let Err(error) = saved {
                tracing::warn!(%error, "the last good settings could not be kept");
            }
        }
        std::mem::replace(&mut *in_force, new) != *in_force
    }

    fn reload(&self) {
        if self.load() {
            (self.on_change)();
        }
    }

    fn read(&self) -> Result<String, SettingsProblem> {
        let mut bytes = Vec::new();
        match File::open(&self.path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(SettingsProblem::Unreadable { detail: error.to_string() })
            }
            Ok(size) if size as u64 > MAX_BYTES => {
                Err(SettingsProblem::TooLarge { most_megabytes: MAX_BYTES >> 20 })
            }
            _ => match encoding_rs::UTF_8.decode(&bytes) {
                (text, _, false) => Ok(text.into_owned()),
                (text, _, true) => {
                    let line = 1 + text.lines().take_while(|line| !line.contains('\u{fffd}')).count();
                    Err(SettingsProblem::Mistake { line, cause: SettingMistake::NotUtf8 })
                }
            },
        }
    }

    /// `changes` sees the settings as they are on disk just now. Nothing is written unless the result is valid.
    pub fn edit(&self, changes: impl FnOnce(&Settings) -> Vec<Change>) -> Result<(), ModelsError> {
        let unsaved = |error: io::Error| SettingsProblem::NotSaved { detail: error.to_string() };
        let lock = files::lock(&self.path).map_err(unsaved)?;
        let old = self.read()?;
        let before = parse(&old);
        let changes = changes(before.as_ref().unwrap_or(&self.in_force().settings));
        let edited = settings_text::edit(&old.replace("\r\n", "\n"), &changes)
            .and_then(|new| settings_text::parse(&new).map(|_| new).map_err(|fault| fault.cause));
        let new = edited.map_err(|cause| match before {
            Ok(_) => SettingsProblem::ChangeRefused { cause },
            Err(problem) => SettingsProblem::MendFirst { cause: Box::new(problem) },
        })?;
        let new = if old.contains("\r\n") { new.replace('\n', "\r\n") } else { new };
        if new != old {
            files::replace(&self.path, new.as_bytes(), Durability::SurvivesPowerCut).map_err(unsaved)?;
        }
        drop(lock);
        self.reload();
        Ok(())
    }

    /// Reloads on every change until the watcher is dropped.
    pub fn watch(self: &Arc<Self>) -> notify::Result<RecommendedWatcher> {
        let target = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        let target_name = target.file_name().map(ToOwned::to_owned);
        let (touched, touches) = mpsc::channel();
        let heed = move |event: notify::Result<notify::Event>| {
            let Ok(event) = event else { return };
            let is_ours = |path: &PathBuf| path.ends_with(FILE) || path.file_name() == target_name.as_deref();
            if event.need_rescan() || event.paths.iter().any(is_ours) {
                touched.send(()).ok();
            }
        };
        let mut watcher = RecommendedWatcher::new(heed, notify::Config::default().with_event_kinds(CHANGES))?;
        // Folders, since editors replace the file itself; two of them where the file is a link.
        for folder in [&self.path, &target].into_iter().filter_map(|file| file.parent()) {
            watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
        let file = Arc::downgrade(self);
        std::thread::Builder::new().name("settings".into()).spawn(move || {
            while touches.recv().is_ok() {
                while touches.recv_timeout(SETTLING).is_ok() {}
                if let Some(file) = file.upgrade() {
                    file.reload();
                }
            }
        })?;
        Ok(watcher)
    }
}

fn parse(text: &str) -> Result<Settings, SettingsProblem> {
    settings_text::parse(&text.replace("\r\n", "\n"))
        .map_err(|Fault { line, cause }| SettingsProblem::Mistake { line, cause })
}
