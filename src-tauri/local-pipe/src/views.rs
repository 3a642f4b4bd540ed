//! What the app is told about built-in models.

use serde::{Deserialize, Serialize};
use throughline_context::LocalCause;
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct LocalModels {
    /// The short list, smallest first, then any others on this computer.
    pub models: Vec<LocalModel>,
    /// Why this computer cannot run the built-in engine, if it cannot.
    pub unavailable: Option<LocalCause>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct LocalModel {
    /// The model id under a `built-in` provider.
    pub id: String,
    pub label: String,
    /// Only for trying the app.
    pub tiny: bool,
    pub licence: Option<String>,
    pub download_bytes: u64,
    pub memory_bytes: u64,
    pub fits: bool,
    pub recommended: bool,
    pub installed: bool,
    /// What an interrupted download has fetched so far.
    pub partial_bytes: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum DownloadStage {
    Downloading,
    Verifying,
    Converting,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct DownloadProgress {
    pub model: String,
    pub stage: DownloadStage,
    pub done_bytes: u64,
    pub total_bytes: u64,
}
