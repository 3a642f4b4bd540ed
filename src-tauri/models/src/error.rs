//! What can go wrong here. Each displays as an English sentence; the app words them itself.

use serde::{Deserialize, Serialize};
use throughline_context::{LocalCause, ProviderError};
use throughline_local_pipe::LocalError;
use throughline_providers::AddressFault;
use ts_rs::TS;

use crate::settings_file::FILE;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ModelsError {
    #[error("{cause}")]
    NoModel { cause: MissingModel },
    #[error("{cause}")]
    Settings { cause: SettingsProblem },
    #[error("{cause}")]
    NoKeychain { cause: KeychainProblem },
    #[error("{error}")]
    Provider { error: ProviderError },
    #[error("{cause}")]
    LocalModel { cause: LocalCause },
    #[error("The download was cancelled.")]
    Cancelled,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum MissingModel {
    #[error("The model {model} is not connected. Choose another, or connect it in Settings.")]
    NotConnected { model: String },
    #[error("The model {model} is not on this computer. Download it in Settings, or choose another.")]
    NotDownloaded { model: String },
    #[error("No provider called {provider} is connected.")]
    NoSuchProvider { provider: String },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum KeychainProblem {
    #[error(
        "This computer has no keychain that would take the key. Throughline can keep it until you close the app."
    )]
    KeyNotTaken,
    #[error("The keychain could not be opened. Unlock it, and try again.")]
    Locked,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SettingsProblem {
    #[error("The folder {path} cannot be used: {detail}.")]
    FolderUnusable { path: String, detail: String },
    #[error("{FILE} cannot be read: {detail}.")]
    Unreadable { detail: String },
    #[error("{FILE} is larger than {most_megabytes} MB.")]
    TooLarge { most_megabytes: u64 },
    #[error("{FILE} has a mistake on line {line}: {cause}.")]
    Mistake { line: usize, cause: SettingMistake },
    /// A change was refused because the file was broken already.
    #[error("{cause} Mend it before you change anything else.")]
    MendFirst { cause: Box<SettingsProblem> },
    #[error("That was not saved: {cause}.")]
    ChangeRefused { cause: SettingMistake },
    #[error("The settings could not be saved: {detail}.")]
    NotSaved { detail: String },
    #[error("The built-in model needs no connection. Download one instead.")]
    NeedsNoConnection,
    #[error("Throughline does not know that service.")]
    UnknownService,
    #[error("The address {cause}.")]
    BadAddress { cause: AddressFault },
}

/// A `key` is the setting's path, as a change names it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SettingMistake {
    #[error("it is not saved as UTF-8")]
    NotUtf8,
    /// Not TOML, or a value of the wrong type.
    #[error("{detail}")]
    Malformed { detail: String },
    #[error("there is no such setting")]
    NoSuchSetting,
    #[error("{} holds no other settings", .key.join("."))]
    NotATable { key: Vec<String> },
    #[error("{} must be between {} and {}", .key.join("."), with_commas(*.lowest), with_commas(*.highest))]
    OutOfRange { key: Vec<String>, lowest: f64, highest: f64 },
    #[error("{} must be at least {lowest}", .key.join("."))]
    TooLow { key: Vec<String>, lowest: u32 },
    #[error("the three shares under {} must add up to no more than the trigger", .key.join("."))]
    SharesOverTrigger { key: Vec<String> },
    #[error("{} must be a provider's name, a slash, and a model", .key.join("."))]
    NotAModelName { key: Vec<String> },
    #[error("{} needs a name with no slash in it", .key.join("."))]
    BadProviderName { key: Vec<String> },
    #[error("{} is not a service that Throughline knows", .key.join("."))]
    UnknownPreset { key: Vec<String> },
    #[error("{} needs either a command or a url", .key.join("."))]
    CommandOrUrl { key: Vec<String> },
    #[error("{} {cause}", .key.join("."))]
    BadAddress { key: Vec<String>, cause: AddressFault },
}

impl SettingMistake {
    /// Empty where no one setting is at fault.
    pub fn key(&self) -> &[String] {
        match self {
            Self::NotUtf8 | Self::Malformed { .. } | Self::NoSuchSetting => &[],
            Self::NotATable { key }
            | Self::OutOfRange { key, .. }
            | Self::TooLow { key, .. }
            | Self::SharesOverTrigger { key }
            | Self::NotAModelName { key }
            | Self::BadProviderName { key }
            | Self::UnknownPreset { key }
            | Self::CommandOrUrl { key }
            | Self::BadAddress { key, .. } => key,
        }
    }
}

fn with_commas(number: f64) -> String {
    if number < 1000.0 {
        return number.to_string();
    }
    format!("{},{:03}", with_commas((number / 1000.0).floor()), number % 1000.0)
}

impl From<MissingModel> for ModelsError {
    fn from(cause: MissingModel) -> Self {
        Self::NoModel { cause }
    }
}

impl From<SettingsProblem> for ModelsError {
    fn from(cause: SettingsProblem) -> Self {
        Self::Settings { cause }
    }
}

impl From<ProviderError> for ModelsError {
    fn from(error: ProviderError) -> Self {
        Self::Provider { error }
    }
}

impl From<LocalError> for ModelsError {
    fn from(error: LocalError) -> Self {
        match error {
            LocalError::Cancelled => Self::Cancelled,
            LocalError::Failed(cause) => Self::LocalModel { cause },
        }
    }
}
