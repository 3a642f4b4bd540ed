//! The shape of `settings.toml`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use throughline_context::CompactionPolicy;
use throughline_providers::{Endpoint, Protocol, Service};
use ts_rs::TS;

use crate::{ConnectorSettings, WebSettings};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Settings {
    /// Provider name, `/`, model id.
    pub model: Option<String>,
    pub instructions: String,
    /// What every chat but a temporary one is told of the person.
    pub about_me: String,
    /// Whether models are told today's date, and the day of each message.
    pub send_dates: bool,
    /// By name. A chat that is given one keeps a copy.
    pub saved_instructions: BTreeMap<String, String>,
    pub providers: BTreeMap<String, ProviderSettings>,
    pub compaction: CompactionPolicy,
    pub appearance: Appearance,
    pub meaning: MeaningSettings,
    pub recall: RecallSettings,
    pub web: WebSettings,
    pub connectors: BTreeMap<String, ConnectorSettings>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct RecallSettings {
    /// Whether a chat draws on all others, unless it has a choice of its own.
    pub across_chats: bool,
    /// Whether the app offers that after an import. A no switches it off.
    pub offer: bool,
}

impl Default for RecallSettings {
    fn default() -> Self {
        Self { across_chats: false, offer: true }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct MeaningSettings {
    /// Whether the app offers the embedding model while that is not here. A no switches it off.
    pub offer: bool,
}

impl Default for MeaningSettings {
    fn default() -> Self {
        Self { offer: true }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ProviderKind {
    OpenaiChat,
    OpenaiResponses,
    Anthropic,
    Gemini,
    Ollama,
    BuiltIn,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ProviderSettings {
    pub kind: ProviderKind,
    /// Names the service's quirks. Unset: judged from `base_url`.
    pub preset: Option<String>,
    pub base_url: Option<String>,
    pub api_key_env: Option<String>,
    /// Set on connecting, so that the keychain is opened only for a server that has a key there.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(skip)]
    pub key_in_keychain: bool,
    #[serde(default)]
    pub models: BTreeMap<String, ModelOverrides>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct ModelOverrides {
    pub context_window: Option<u32>,
    pub max_output_tokens: Option<u32>,
    pub tools: Option<bool>,
    pub vision: Option<bool>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Appearance {
    pub theme: Theme,
    /// Text size; 1 is normal.
    pub zoom: f64,
    /// Whether the app asks the model for a better title after a chat's first reply.
    pub improve_titles: bool,
    /// A language tag, such as `de`. Unset: the system's.
    pub language: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            model: None,
            instructions: String::new(),
            about_me: String::new(),
            send_dates: true,
            recall: RecallSettings::default(),
            meaning: MeaningSettings::default(),
            web: WebSettings::default(),
            connectors: BTreeMap::new(),
            saved_instructions: BTreeMap::new(),
            providers: BTreeMap::new(),
            compaction: CompactionPolicy::default(),
            appearance: Appearance::default(),
        }
    }
}

impl Default for Appearance {
    fn default() -> Self {
        Self { theme: Theme::System, zoom: 1.0, improve_titles: true, language: None }
    }
}

impl ProviderKind {
    /// Each kind but the built-in one, with the protocol that it speaks.
    const PROTOCOLS: [(Self, Protocol); 5] = [
        (Self::OpenaiChat, Protocol::Chat),
        (Self::OpenaiResponses, Protocol::Responses),
        (Self::Anthropic, Protocol::Anthropic),
        (Self::Gemini, Protocol::Gemini),
        (Self::Ollama, Protocol::Ollama),
    ];

    pub(crate) fn protocol(self) -> Option<Protocol> {
        Self::PROTOCOLS.into_iter().find(|&(kind, _)| kind == self).map(|(_, protocol)| protocol)
    }

    pub(crate) fn speaking(protocol: Protocol) -> Self {
        Self::PROTOCOLS
            .into_iter()
            .find(|&(_, own)| own == protocol)
            .map_or(Self::OpenaiChat, |(kind, _)| kind)
    }
}

impl ProviderSettings {
    /// `None` for the built-in provider, and for an address that the check of the settings refuses.
    pub(crate) fn endpoint(&self) -> Option<Endpoint> {
        let preset = self.preset.as_deref().and_then(Service::named);
        Endpoint::new(self.kind.protocol()?, preset, self.base_url.as_deref()).ok()
    }
}

/// Parts `provider/id`. The id may hold slashes of its own.
pub(crate) fn split_model(model: &str) -> Option<(&str, &str)> {
    model.split_once('/').filter(|(provider, id)| !provider.is_empty() && !id.is_empty())
}
