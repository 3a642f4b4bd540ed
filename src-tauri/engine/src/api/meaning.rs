//! Finding by meaning: its model, and how far that has read.

use serde::Serialize;
use throughline_context::LocalCause;
use throughline_store::Embedded;
use ts_rs::TS;

use super::failure::Failure;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct MeaningView {
    /// The name by which `download_progress` and `cancel_download` know it.
    pub model: String,
    pub download_bytes: u64,
    /// What an interrupted download has fetched so far.
    pub partial_bytes: u64,
    pub downloading: bool,
    /// Why this computer cannot run the model, if it cannot.
    pub unavailable: Option<LocalCause>,
    /// Null without the model.
    pub passages: Option<Embedded>,
    /// Why the download or the reading of passages stopped.
    pub failure: Option<Failure>,
    /// Why the last question was looked up by its words alone.
    pub question_failure: Option<Failure>,
}
