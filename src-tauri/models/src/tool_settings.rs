//! The tables of `settings.toml` that give a model tools: `[web]` and `[connectors]`.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use crate::settings_text::change;
use crate::{Models, ModelsError};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct WebSettings {
    /// For a chat that has no choice of its own.
    pub enabled: bool,
    /// Unset until the person has been told who sees the queries. Then Tavily is used.
    pub search: Option<SearchService>,
    pub base_url: Option<String>,
    pub api_key_env: Option<String>,
    /// Set on giving a key, so that the keychain is opened only for a service that has one.
    pub key_kept: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum SearchService {
    #[default]
    Tavily,
    Brave,
    Ollama,
    Searxng,
}

impl SearchService {
    pub fn label(self) -> &'static str {
        match self {
            Self::Tavily => "Tavily",
            Self::Brave => "Brave Search",
            Self::Ollama => "Ollama",
            Self::Searxng => "SearXNG",
        }
    }
}

impl fmt::Display for SearchService {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.label())
    }
}

/// Has a `command` or a `url`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct ConnectorSettings {
    /// For a chat that has no choice of its own.
    pub enabled: bool,
    pub command: Option<String>,
    pub args: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub url: Option<String>,
    pub headers: BTreeMap<String, String>,
    /// The names of variables or headers whose values are in the keychain. `${NAME}` in `args` or `url` stands for one.
    pub secrets: Vec<String>,
    /// For a service that does not let apps register themselves.
    pub client_id: Option<String>,
    /// Set on signing in, so that the keychain is opened only for a connector that has a sign-in there.
    pub signed_in: bool,
    /// Tools that run without asking.
    pub allow: Vec<String>,
    /// Tools that the model is not offered.
    pub deny: Vec<String>,
    /// The longest that one call may take.
    pub timeout_seconds: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Permission {
    Allow,
    Ask,
    Deny,
}

impl Default for ConnectorSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            command: None,
            args: Vec::new(),
            env: BTreeMap::new(),
            url: None,
            headers: BTreeMap::new(),
            secrets: Vec::new(),
            client_id: None,
            signed_in: false,
            allow: Vec::new(),
            deny: Vec::new(),
            timeout_seconds: 120,
        }
    }
}

impl ConnectorSettings {
    pub fn permission(&self, tool: &str) -> Permission {
        let is_in = |list: &[String]| list.iter().any(|name| name == tool);
        match (is_in(&self.deny), is_in(&self.allow)) {
            (true, _) => Permission::Deny,
            (false, true) => Permission::Allow,
            (false, false) => Permission::Ask,
        }
    }
}

impl Models {
    /// Saves all but `enabled` in one write, so that no search sees one service with another's address.
    pub fn save_search(&self, web: &WebSettings) -> Result<(), ModelsError> {
        self.file.edit(|_| {
            vec![
                change(&["web", "search"], json!(web.search)),
                change(&["web", "base_url"], web.base_url.clone()),
                change(&["web", "api_key_env"], web.api_key_env.clone()),
                change(&["web", "key_kept"], web.key_kept.then_some(true)),
            ]
        })
    }

    /// Changes a connector, or adds one. Only the keys that `edit` changes are written.
    pub fn edit_connector(
        &self,
        name: &str,
        edit: impl FnOnce(&mut ConnectorSettings),
    ) -> Result<(), ModelsError> {
        self.file.edit(|settings| {
            let mut connector = settings.connectors.get(name).cloned().unwrap_or_default();
            let (old, default) = (json!(connector), json!(ConnectorSettings::default()));
            edit(&mut connector);
            let mut changes = Vec::new();
            for (key, value) in json!(connector).as_object().into_iter().flatten() {
                if *value != old[key] {
                    let value = if *value == default[key] { Value::Null } else { value.clone() };
                    changes.push(change(&["connectors", name, key], value));
                }
            }
            changes
        })
    }
}
