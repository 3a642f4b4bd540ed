//! What kind of server to be.

use serde::{Deserialize, Serialize};

use crate::Protocol;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub models: Vec<Model>,
    /// The routes of any other protocol answer 404.
    pub protocols: Vec<Protocol>,
    /// The key that every protocol but Ollama's must present.
    pub api_key: Option<String>,
    /// Acts as llama-server on the Chat routes: `/props`, its count endpoints and its overflow error.
    pub llama_server: bool,
    pub count_endpoints: bool,
    /// Drops the oldest messages of a request that is too long, and answers 200.
    pub cut_silently: bool,
    /// Refuses any one request that is larger.
    pub tokens_per_minute: Option<u32>,
    pub lists_models: bool,
    pub rules: Rules,
}

/// What one service or another demands beyond its protocol.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// JSON pointers to fields that it does not take.
    pub unknown_fields: Vec<String>,
    pub no_system_role: bool,
    pub most_images: Option<u32>,
    pub most_body_bytes: Option<usize>,
    /// OpenRouter: the highest output limit that the balance would pay for.
    pub affordable_output: Option<u32>,
    /// Anthropic.
    pub key_spans_workspaces: bool,
    /// DeepSeek: with tools, every reply must come back with its reasoning.
    pub demands_reasoning: bool,
    /// OpenAI: no summaries of reasoning.
    pub unverified_organization: bool,
    /// Gemini behind Chat Completions.
    pub signs_chat_calls: bool,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            models: vec![Model::default()],
            protocols: Protocol::ALL.to_vec(),
            api_key: None,
            llama_server: false,
            count_endpoints: true,
            cut_silently: false,
            tokens_per_minute: None,
            lists_models: true,
            rules: Rules::default(),
        }
    }
}

impl Config {
    pub fn with_window(window: u32) -> Self {
        Self { models: vec![Model { window, ..Model::default() }], ..Self::default() }
    }

    pub(crate) fn model(&self, id: &str) -> Option<&Model> {
        self.models.iter().find(|model| model.id == id)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Model {
    pub id: String,
    pub window: u32,
    /// What listings claim, where that is not the truth. Zero: they give no window.
    pub advertised_window: Option<u32>,
    pub max_output_tokens: Option<u32>,
    pub tools: bool,
    pub vision: bool,
    /// Every reply starts with signed reasoning.
    pub reasons: bool,
    /// Multiplies every count, as a smaller vocabulary would.
    pub token_scale: f64,
    /// Ollama says that another computer runs it.
    pub relayed: bool,
    /// How many words it thinks, unless the request switches that off.
    pub thinks_for: u32,
    /// Mistral lists models that the account may not use.
    pub in_plan: bool,
    pub shutdown_date: Option<String>,
    /// As GPT-5.6 and later: a prefix matches only at a breakpoint.
    pub caches_at_breakpoints: bool,
}

impl Default for Model {
    fn default() -> Self {
        Self {
            id: "strict".into(),
            window: 8192,
            advertised_window: None,
            max_output_tokens: None,
            tools: true,
            vision: true,
            reasons: false,
            token_scale: 1.0,
            relayed: false,
            thinks_for: 0,
            in_plan: true,
            shutdown_date: None,
            caches_at_breakpoints: false,
        }
    }
}

impl Model {
    pub fn new(id: &str, window: u32) -> Self {
        Self { id: id.into(), window, ..Self::default() }
    }

    pub(crate) fn listed_window(&self) -> Option<u32> {
        Some(self.advertised_window.unwrap_or(self.window)).filter(|&window| window > 0)
    }
}
