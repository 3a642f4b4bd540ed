//! The built-in models, and the settings that make them usable.

use std::path::Path;

use throughline_local_pipe::{DownloadProgress, Embedder, LocalModels};
use tokio_util::sync::CancellationToken;

use crate::connect::{default_if_none, free_name, unname};
use crate::settings::split_model;
use crate::settings_text::change;
use crate::{Models, ModelsError, ProviderKind, Settings};

const PROVIDER: &str = "local";

impl Models {
    pub fn embedder(&self) -> &Embedder {
        &self.embedder
    }

    pub fn local_models(&self) -> LocalModels {
        self.local.list()
    }

    /// Returns `provider/model`, having added a built-in provider and a default model if there was none.
    pub async fn download(
        &self,
        model: &str,
        progress: impl Fn(DownloadProgress) + Send + Sync,
        cancel: CancellationToken,
    ) -> Result<String, ModelsError> {
        self.local.download(model, progress, cancel).await?;
        self.offer(model)
    }

    /// Uses a GGUF file where it lies. Returns as `download` does.
    pub async fn add_model_file(&self, path: &Path) -> Result<String, ModelsError> {
        self.offer(&self.local.add_file(path).await?)
    }

    fn offer(&self, id: &str) -> Result<String, ModelsError> {
        let mut model = String::new();
        self.file.edit(|settings| {
            let existing = settings.providers.keys().find(|name| is_built_in(settings, name)).cloned();
            let name = existing.clone().unwrap_or_else(|| free_name(settings, PROVIDER.into()));
            model = format!("{name}/{id}");
            let mut changes = Vec::new();
            if existing.is_none() {
                changes.push(change(&["providers", &name, "kind"], "built-in"));
            }
            changes.extend(default_if_none(settings, &model));
            changes
        })?;
        Ok(model)
    }

    /// `model` is an id from `local_models`, with or without its provider.
    pub async fn delete_model(&self, model: &str) -> Result<(), ModelsError> {
        let settings = self.settings();
        let is_listed = self.local.list().models.iter().any(|listed| listed.id == model);
        let with_provider = split_model(model).filter(|(name, _)| !is_listed && is_built_in(&settings, name));
        let id = with_provider.map_or(model, |(_, id)| id);
        self.local.delete(id).await?;
        self.file.edit(|settings| unname(settings, |name, named| named == id && is_built_in(settings, name)))
    }

    pub async fn shut_down(&self) {
        self.local.shut_down().await;
        self.embedder.shut_down().await;
    }
}

fn is_built_in(settings: &Settings, provider: &str) -> bool {
    settings.providers.get(provider).is_some_and(|provider| provider.kind == ProviderKind::BuiltIn)
}
