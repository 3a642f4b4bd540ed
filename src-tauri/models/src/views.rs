//! What the app is told about providers and models. No key is ever among it.

use serde::{Deserialize, Serialize};
use throughline_context::{ProviderError, ServiceName, Timestamp};
use ts_rs::TS;

use crate::{ProviderKind, Settings, SettingsProblem};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct SettingsView {
    pub settings: Settings,
    pub providers: Vec<ProviderView>,
    /// What is wrong with the file, and on which line. The last good settings stay in force.
    pub problem: Option<SettingsProblem>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ProviderView {
    pub name: String,
    /// Unset for the built-in provider, which the app names.
    pub label: Option<String>,
    pub on_this_computer: bool,
}

/// A service that the person can pick when connecting.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ProviderPreset {
    pub id: String,
    pub label: String,
    pub kind: ProviderKind,
    pub base_url: String,
    pub needs_key: bool,
    /// The page on which the service hands out keys.
    pub key_url: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum KeyPlace {
    Keychain,
    /// In memory, for a computer with no keychain.
    UntilClose,
}

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Connection {
    /// An existing provider to change. Unset: a new one, named after the service.
    pub provider: Option<String>,
    pub kind: ProviderKind,
    pub preset: Option<String>,
    pub base_url: String,
    pub key: Option<String>,
    pub key_place: KeyPlace,
    /// The id of the model to try, which the server need not list. Unset: the most suitable that answers.
    #[serde(default)]
    pub model: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Connected {
    pub provider: String,
    /// Chat models only, the most suitable first.
    pub models: Vec<ModelChoice>,
    pub passed_over: Option<PassedOver>,
}

/// The most suitable model refused, and another answered.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct PassedOver {
    pub refused: String,
    pub error: ProviderError,
    pub answered: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct FoundServer {
    pub label: ServiceName,
    pub kind: ProviderKind,
    pub preset: String,
    pub base_url: String,
    /// Model ids, the most suitable first.
    pub models: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ModelChoice {
    /// `provider/model`.
    pub model: String,
    pub label: String,
    pub window: Option<u32>,
    pub retires_at: Option<Timestamp>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ProviderModels {
    pub provider: ProviderView,
    /// The last known list, where the server did not answer.
    pub models: Vec<ModelChoice>,
    pub problem: Option<ProviderError>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum WindowSource {
    Override,
    Server,
    /// We chose it from the model and this computer's memory.
    Chosen,
    Catalog,
    Guess,
    /// Lowered by a refusal, or by a cut that the server made in silence.
    Learned,
    /// Lowered by the chat's own memory limit.
    ChatLimit,
}

/// US dollars per million tokens.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Price {
    pub input: f64,
    pub output: f64,
    pub cache_read: f64,
    pub cache_write: f64,
}

/// What the whole of a request costs once its prompt is longer than `above_tokens`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
pub struct LongPrice {
    pub above_tokens: u32,
    pub price: Price,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ModelView {
    /// `provider/model`.
    pub model: String,
    pub label: String,
    pub provider: ProviderView,
    pub built_in: bool,
    pub window: u32,
    pub window_source: WindowSource,
    /// The most that a reply may ask for. The budget lowers it to a quarter of the window.
    pub max_output_tokens: u32,
    pub tools: bool,
    /// Whether it also gets the app's own, for the past, the web and long results. A small model misuses those.
    pub own_tools: bool,
    pub vision: bool,
    pub reasons: bool,
    /// Whether it can be told how hard to think, and how freely to write.
    pub takes_thinking: bool,
    pub takes_writing: bool,
    /// When its provider means to withdraw it.
    pub retires_at: Option<Timestamp>,
    pub price: Option<Price>,
    pub long_price: Option<LongPrice>,
}
