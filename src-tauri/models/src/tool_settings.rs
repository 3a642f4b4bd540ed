//! The tables of `settings.toml` that give a model tools: `[web]` and `[connectors]`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct WebSettings {
    /// For a chat that has no choice of its own.
    pub enabled: bool,
    /// Unset until the person has been told who sees the queries. Then Tavily is used.
    pub search: Option<SearchService>,
    pub base_url: Option<String>,
    pub api_key_env: Option<String>,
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
    /// The names of variables or headers whose values are in the keychain.
    pub secrets: Vec<String>,
    /// For a service that does not let apps register themselves.
    pub client_id: Option<String>,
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
