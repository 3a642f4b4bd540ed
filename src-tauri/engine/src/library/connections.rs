//! Requests about settings, providers and built-in models, which the `models` crate serves.

use std::path::PathBuf;

use throughline_local_pipe::LocalModels;
use throughline_models::{
    Connected, Connection, FoundServer, ModelView, Models, ProviderModels, ProviderPreset, SettingsView,
};
use throughline_web::{SearchChoice, choose_search};

use crate::api::{Cause, Event, Result};
use crate::ground::work::{Work, WorkList};
use crate::memory::admission::Admissions;

pub struct Connections {
    pub models: Models,
    pub admissions: Admissions,
    pub work: WorkList,
}

impl Connections {
    pub async fn read_settings(&self) -> Result<SettingsView> {
        Ok(self.models.view())
    }

    pub async fn change_setting(&self, key: Vec<String>, value: serde_json::Value) -> Result<()> {
        Ok(self.models.change_setting(&key, value)?)
    }

    pub async fn list_presets(&self) -> Result<Vec<ProviderPreset>> {
        Ok(self.models.presets())
    }

    pub async fn discover_servers(&self) -> Result<Vec<FoundServer>> {
        Ok(self.models.discover().await)
    }

    pub async fn connect(&self, connection: Connection) -> Result<Connected> {
        let running = self.work.begin(Work::Connect);
        let connected = running.cancel_token().run_until_cancelled(self.models.connect(connection)).await;
        Ok(connected.ok_or(Cause::Cancelled)??)
    }

    pub async fn choose_search(&self, choice: SearchChoice) -> Result<()> {
        let running = self.work.begin(Work::Connect);
        let chosen = running.cancel_token().run_until_cancelled(choose_search(&self.models, choice)).await;
        Ok(chosen.ok_or(Cause::Cancelled)??)
    }

    pub async fn cancel_connect(&self) -> Result<()> {
        self.work.cancel(|work| *work == Work::Connect);
        Ok(())
    }

    pub async fn disconnect(&self, provider: String) -> Result<()> {
        Ok(self.models.disconnect(&provider).await?)
    }

    pub async fn list_models(&self, refresh: bool) -> Result<Vec<ProviderModels>> {
        let lists = self.models.list(refresh).await;
        if refresh {
            // A server may have named another window.
            self.admissions.admit_if_open(None).await;
        }
        Ok(lists)
    }

    pub async fn describe_model(&self, model: String) -> Result<ModelView> {
        let view = self.models.refreshed(&model).await?.view;
        self.admissions.admit_if_open(None).await;
        Ok(view)
    }

    pub async fn list_local_models(&self) -> Result<LocalModels> {
        Ok(self.models.local_models())
    }

    pub async fn download_model(&self, model: String) -> Result<String> {
        let running = self.work.begin_once(Work::Download(model.clone())).ok_or(Cause::DownloadRunning)?;
        let progress = |progress| running.report(Event::DownloadProgress { progress });
        Ok(self.models.download(&model, progress, running.cancel_token().clone()).await?)
    }

    pub async fn cancel_download(&self, model: String) -> Result<()> {
        self.work.cancel(|work| matches!(work, Work::Download(name) if *name == model));
        Ok(())
    }

    pub async fn add_model_file(&self, path: PathBuf) -> Result<String> {
        Ok(self.models.add_model_file(&path).await?)
    }

    pub async fn delete_model(&self, model: String) -> Result<()> {
        Ok(self.models.delete_model(&model).await?)
    }
}
