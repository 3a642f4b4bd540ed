//! The crate's one door, and the settings through it.

use std::path::PathBuf;
use std::sync::Arc;

use throughline_local_pipe::{Embedder, LocalEngine};
use throughline_providers::{Endpoint, Service, Vendor};

use crate::keys::{KeyOwner, Keys};
use crate::notes::{Notes, Server};
use crate::settings_file::SettingsFile;
use crate::{
    ModelsError, ProviderKind, ProviderPreset, ProviderSettings, ProviderView, Settings, SettingsProblem,
    SettingsView,
};

pub struct ModelsOptions {
    pub data_dir: PathBuf,
    /// The binary that hosts the built-in model.
    pub program: Option<PathBuf>,
    /// Where first launch looks, as `preset=address,…`. Empty: nowhere. Unset: the usual ports.
    pub discover: Option<String>,
}

#[derive(Clone)]
pub struct Models {
    pub(crate) file: Arc<SettingsFile>,
    pub(crate) keys: Arc<Keys>,
    pub(crate) notes: Arc<Notes>,
    pub(crate) local: LocalEngine,
    pub(crate) embedder: Embedder,
    pub(crate) discover: Option<String>,
    /// Two attempts to connect one server must not make two providers.
    pub(crate) connecting: Arc<tokio::sync::Mutex<()>>,
    _watcher: Option<Arc<notify::RecommendedWatcher>>,
}

impl Models {
    /// Quick, and contacts nobody. `on_change` is called, on any thread, after the settings change.
    pub fn open(
        options: ModelsOptions,
        on_change: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self, ModelsError> {
        let ModelsOptions { data_dir, program, discover } = options;
        // Keys are filed under the folder's path, so it must have one spelling. Some Windows drives cannot give that.
        let spelling = || data_dir.canonicalize().or_else(|_| std::path::absolute(&data_dir));
        let real_dir = std::fs::create_dir_all(&data_dir).and_then(|()| spelling()).map_err(|error| {
            SettingsProblem::FolderUnusable {
                path: data_dir.display().to_string(),
                detail: error.to_string(),
            }
        })?;
        let file = Arc::new(SettingsFile::open(&real_dir, on_change));
        let watcher =
            file.watch().inspect_err(|error| tracing::warn!(%error, "the settings file cannot be watched"));
        file.load();
        Ok(Self {
            file,
            keys: Arc::new(Keys::new(&real_dir)),
            notes: Arc::new(Notes::new(&real_dir)),
            embedder: Embedder::new(program.clone(), &data_dir.join("models")),
            local: LocalEngine::new(program, data_dir.join("models")),
            discover,
            connecting: Arc::default(),
            _watcher: watcher.ok().map(Arc::new),
        })
    }

    pub fn settings(&self) -> Arc<Settings> {
        self.file.in_force().settings
    }

    pub fn view(&self) -> SettingsView {
        let in_force = self.file.in_force();
        let providers = Provider::all(&in_force.settings).map(|provider| provider.view()).collect();
        SettingsView { providers, settings: Settings::clone(&in_force.settings), problem: in_force.problem }
    }

    /// Null removes the key. A change that would leave the settings invalid is refused.
    pub fn change_setting(&self, key: &[String], value: serde_json::Value) -> Result<(), ModelsError> {
        self.file.edit(|_| vec![(key.to_vec(), value)])
    }

    pub fn presets(&self) -> Vec<ProviderPreset> {
        let preset = |service: &Service| ProviderPreset {
            id: service.id.into(),
            label: service.label.into(),
            kind: ProviderKind::speaking(service.protocol),
            base_url: service.base_url.into(),
            needs_key: service.is_hosted(),
            key_url: service.key_url.map(Into::into),
        };
        Service::presets().iter().map(preset).collect()
    }
}

/// One provider of the settings.
pub(crate) struct Provider<'a> {
    pub name: &'a str,
    pub settings: &'a ProviderSettings,
    /// `None` for the built-in provider.
    pub endpoint: Option<Endpoint>,
}

impl<'a> Provider<'a> {
    pub fn all(settings: &'a Settings) -> impl Iterator<Item = Self> {
        settings.providers.keys().filter_map(|name| Self::named(settings, name))
    }

    pub fn named(settings: &'a Settings, name: &str) -> Option<Self> {
        let (name, settings) = settings.providers.get_key_value(name)?;
        Some(Self { name, settings, endpoint: settings.endpoint() })
    }

    pub fn view(&self) -> ProviderView {
        let label = self.endpoint.as_ref().map(|endpoint| match endpoint.service.vendor {
            Vendor::Other => self.name.to_owned(),
            _ => endpoint.service.label.to_owned(),
        });
        let on_this_computer = self.endpoint.as_ref().is_none_or(Endpoint::on_this_computer);
        ProviderView { name: self.name.into(), label, on_this_computer }
    }

    pub fn server(&self) -> Server {
        let address = |endpoint: &Endpoint| {
            format!("{:?} {} {}", endpoint.protocol, endpoint.service.id, endpoint.base_url())
        };
        Server {
            provider: self.name.into(),
            address: self.endpoint.as_ref().map(address).unwrap_or_default(),
        }
    }

    pub fn key_owner(&self) -> Option<KeyOwner> {
        Some(KeyOwner::new(self.name, self.settings, self.endpoint.as_ref()?))
    }
}
