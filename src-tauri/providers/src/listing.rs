//! Asks a server which models it has, what it has loaded, and what kind of server it is.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use throughline_context::{ProviderError, Timestamp};

use crate::refusal::Refusal;
use crate::wire::{items, number, text};
use crate::{Endpoint, Facts, LongRates, Protocol, Rates, Service, Vendor, ranking};

const PAGE_SIZE: &str = "1000";
const MAX_PAGES: usize = 10;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ListedModel {
    pub id: String,
    pub label: String,
    pub facts: Facts,
    #[serde(skip)]
    pub(crate) created: u64,
}

#[derive(Debug)]
pub struct Listing {
    /// What the server proved to be, where its address did not tell.
    pub service: &'static Service,
    /// Chat models only, the most suitable first.
    pub models: Vec<ListedModel>,
}

impl ListedModel {
    fn new(id: &str, label: &Value, facts: Facts) -> Self {
        Self { id: id.to_owned(), label: label.as_str().unwrap_or(id).to_owned(), facts, created: 0 }
    }
}

impl Endpoint {
    pub async fn list(&self) -> Result<Listing, ProviderError> {
        let (vendor, mut models) = match self.protocol {
            Protocol::Ollama => (self.service.vendor, self.list_ollama().await?),
            Protocol::Gemini => (self.service.vendor, self.list_gemini().await?),
            Protocol::Chat | Protocol::Responses | Protocol::Anthropic => self.list_and_identify().await?,
        };
        let service = Service::of(vendor);
        ranking::rank(service, &mut models);
        Ok(Listing { service, models })
    }

    /// Lists, and makes sure of the key where the list is public.
    pub async fn test(&self) -> Result<Listing, ProviderError> {
        if self.service.vendor == Vendor::OpenRouter {
            self.get(self.url("key")).await?;
        }
        self.list().await
    }

    /// What the server is, and what it says of one model just now.
    pub async fn describe(&self, model: &str) -> Result<(&'static Service, Facts), ProviderError> {
        if self.protocol == Protocol::Ollama {
            return Ok((self.service, self.describe_on_ollama(model).await?));
        }
        let Listing { service, models } = self.list().await?;
        let listed =
            models.iter().find(|listed| listed.id == model || listed.id == format!("{model}:latest"));
        let facts = match (service.vendor, models.first()) {
            // It answers to any name with the one model that it has loaded.
            (Vendor::LlamaServer, Some(first)) if first.facts.window.is_some() => {
                listed.unwrap_or(first).facts
            }
            // As a router, it has several.
            (Vendor::LlamaServer, _) => {
                let mut url = self.root_url("props");
                url.query_pairs_mut().append_pair("model", model);
                self.get(url).await.map(|props| llama_facts(&props)).unwrap_or_default()
            }
            _ => listed.map(|listed| listed.facts).unwrap_or_default(),
        };
        Ok((service, facts))
    }

    async fn list_and_identify(&self) -> Result<(Vendor, Vec<ListedModel>), Refusal> {
        let vendor = self.service.vendor;
        let ask_if = async |suspect, path| {
            let is_possible = vendor == suspect || vendor == Vendor::Other;
            if is_possible { self.get(self.root_url(path)).await.unwrap_or_default() } else { Value::Null }
        };
        let (entries, props, studio) = tokio::join!(
            self.model_entries(),
            ask_if(Vendor::LlamaServer, "props"),
            ask_if(Vendor::LmStudio, "api/v1/models"),
        );
        if items(&studio["models"]).iter().any(|model| model["loaded_instances"].is_array()) {
            return Ok((
                Vendor::LmStudio,
                items(&studio["models"]).iter().filter_map(lm_studio_model).collect(),
            ));
        }
        if props["default_generation_settings"].is_object() {
            let entries = match entries {
                Err(refusal) if refusal.status == Some(404) => Vec::new(),
                entries => entries?,
            };
            let mut ids: Vec<&str> = entries.iter().map(|entry| text(&entry["id"])).collect();
            if ids.is_empty() {
                ids.push(props["model_alias"].as_str().unwrap_or("default"));
            }
            let listed = |id: &str| {
                // Its id may be the whole path of a file.
                let label = id.rsplit(['/', '\\']).next().unwrap_or(id).trim_end_matches(".gguf");
                ListedModel::new(id, &label.into(), llama_facts(&props))
            };
            return Ok((Vendor::LlamaServer, ids.into_iter().map(listed).collect()));
        }
        let entries = entries?;
        let is_owner = |name| entries.iter().any(|entry| entry["owned_by"] == name);
        let vendor = match vendor {
            Vendor::Other if is_owner("vllm") => Vendor::Vllm,
            Vendor::Other if is_owner("library") => Vendor::Ollama,
            known => known,
        };
        let mut models: Vec<ListedModel> = entries.iter().filter_map(listed_model).collect();
        if vendor == Vendor::Ollama {
            self.add_loaded_windows(&mut models).await;
        }
        Ok((vendor, models))
    }

    async fn model_entries(&self) -> Result<Vec<Value>, Refusal> {
        let mut url = self.url(if self.protocol == Protocol::Anthropic { "v1/models" } else { "models" });
        if self.service.vendor == Vendor::Anthropic {
            url.query_pairs_mut().append_pair("limit", PAGE_SIZE);
        }
        let answer = self.get(url).await?;
        answer.as_array().or(answer["data"].as_array()).cloned().ok_or_else(|| self.not_a_model_server())
    }

    /// Through Ollama's `/v1` API we cannot choose the window, only see it.
    async fn add_loaded_windows(&self, models: &mut [ListedModel]) {
        let running = self.get(self.root_url("api/ps")).await.unwrap_or_default();
        for model in models {
            let loaded = items(&running["models"]).iter().find(|loaded| loaded["name"] == model.id);
            model.facts.window = loaded.and_then(|loaded| limit(&loaded["context_length"]));
        }
    }

    async fn list_ollama(&self) -> Result<Vec<ListedModel>, Refusal> {
        let tags = self.get(self.url("api/tags")).await?;
        let models = tags.get("models").ok_or_else(|| self.not_a_model_server())?;
        let can_chat = |model: &&Value| !text(&model["details"]["family"]).contains("bert");
        let listed = |model: &Value| {
            let id = text(model.get("name").unwrap_or(&model["model"]));
            let facts = Facts { relayed: Some(model["remote_host"].is_string()), ..Facts::default() };
            ListedModel::new(id, &id.trim_end_matches(":latest").into(), facts)
        };
        Ok(items(models).iter().filter(can_chat).map(listed).collect())
    }

    async fn list_gemini(&self) -> Result<Vec<ListedModel>, Refusal> {
        let mut models = Vec::new();
        let mut token = String::new();
        for _ in 0..MAX_PAGES {
            let mut url = self.url("v1beta/models");
            url.query_pairs_mut().append_pair("pageSize", PAGE_SIZE);
            if !token.is_empty() {
                url.query_pairs_mut().append_pair("pageToken", &token);
            }
            let page = self.get(url).await?;
            models.extend(items(&page["models"]).iter().filter_map(gemini_model));
            token = text(&page["nextPageToken"]).to_owned();
            if token.is_empty() {
                break;
            }
        }
        Ok(models)
    }
}

/// Servers write 0 for "not known".
pub(crate) fn limit(value: &Value) -> Option<u32> {
    number(value).filter(|&limit| limit > 0)
}

/// Whether a list has `word`, where there is a list.
pub(crate) fn lists(list: &Value, word: &str) -> Option<bool> {
    Some(list.as_array()?.iter().any(|item| item == word))
}

/// An entry of `/models`, under whichever names its server uses.
fn listed_model(entry: &Value) -> Option<ListedModel> {
    let (abilities, routed) = (&entry["capabilities"], &entry["top_provider"]);
    let writes_text = lists(&entry["architecture"]["output_modalities"], "text");
    let is_gone = entry["active"] == false || entry["lifecycle"] == "retired";
    if abilities["completion_chat"] == false || is_gone || writes_text == Some(false) {
        return None;
    }
    let windows =
        ["max_model_len", "context_length", "context_window", "max_context_length", "max_input_tokens"];
    let outputs = [&routed["max_completion_tokens"], &entry["max_completion_tokens"], &entry["max_tokens"]];
    let parameters = &entry["supported_parameters"];
    let facts = Facts {
        window: windows
            .iter()
            .map(|name| &entry[name])
            .chain([&routed["context_length"]])
            .filter_map(limit)
            .min(),
        output_limit: outputs.into_iter().find_map(limit),
        tools: abilities["function_calling"].as_bool().or(lists(parameters, "tools")),
        vision: abilities["vision"]
            .as_bool()
            .or(abilities["image_input"]["supported"].as_bool())
            .or(lists(&entry["architecture"]["input_modalities"], "image")),
        reasons: abilities["reasoning"]
            .as_bool()
            .or(abilities["thinking"]["supported"].as_bool())
            .or(lists(parameters, "reasoning")),
        thinks_adaptively: abilities["thinking"]["types"]["adaptive"]["supported"].as_bool(),
        levels: None,
        retires_at: ["shutdown_date", "retires_at"].iter().find_map(|name| day(text(&entry[name]))),
        rates: rates(&entry["pricing"], &Value::Null),
        long_rates: long_rates(&entry["pricing"]),
        relayed: None,
    };
    // Mistral's `name` is the id of the model behind an alias.
    let label = if routed.is_object() { &entry["name"] } else { &entry["display_name"] };
    let created = entry["created"].as_u64().unwrap_or(0);
    Some(ListedModel {
        created,
        ..ListedModel::new(entry["id"].as_str()?.trim_start_matches("models/"), label, facts)
    })
}

/// Noon in UTC of the day with which `written` starts, which is that day nearly everywhere.
fn day(written: &str) -> Option<Timestamp> {
    let noon: jiff::Timestamp = format!("{}T12:00Z", written.get(..10)?).parse().ok()?;
    Some(noon.as_millisecond())
}

/// OpenRouter's prices: dollars per token, as text, and negative where they depend on the route.
/// `changes` restates only those that differ under some condition.
fn rates(pricing: &Value, changes: &Value) -> Option<Rates> {
    let rate = |name: &str| {
        let rate = text(changes.get(name).unwrap_or(&pricing[name])).parse::<f64>().ok()? * 1e6;
        if (0.0..1e6).contains(&rate) { Some(rate) } else { None }
    };
    Some(Rates {
        input: rate("prompt")?,
        output: rate("completion")?,
        cache_read: rate("input_cache_read"),
        cache_write: rate("input_cache_write"),
    })
}

fn long_rates(pricing: &Value) -> Option<LongRates> {
    let steps = items(&pricing["overrides"]).iter().filter_map(|changes| {
        Some(LongRates {
            above_tokens: limit(&changes["min_prompt_tokens"])?,
            rates: rates(pricing, changes)?,
        })
    });
    steps.min_by_key(|step| step.above_tokens)
}

fn llama_facts(props: &Value) -> Facts {
    Facts {
        window: limit(&props["default_generation_settings"]["n_ctx"]),
        tools: props["chat_template_caps"]["supports_tools"].as_bool(),
        vision: props["modalities"]["vision"].as_bool(),
        ..Facts::default()
    }
}

fn lm_studio_model(model: &Value) -> Option<ListedModel> {
    if model["type"] == "embedding" {
        return None;
    }
    let abilities = &model["capabilities"];
    let facts = Facts {
        window: items(&model["loaded_instances"])
            .iter()
            .filter_map(|loaded| limit(&loaded["config"]["context_length"]))
            .min(),
        tools: abilities["trained_for_tool_use"].as_bool(),
        vision: abilities["vision"].as_bool(),
        reasons: if abilities["reasoning"].is_object() { Some(true) } else { None },
        ..Facts::default()
    };
    Some(ListedModel::new(text(&model["key"]), &model["display_name"], facts))
}

fn gemini_model(model: &Value) -> Option<ListedModel> {
    if lists(&model["supportedGenerationMethods"], "generateContent") == Some(false) {
        return None;
    }
    let facts = Facts {
        window: limit(&model["inputTokenLimit"]),
        output_limit: limit(&model["outputTokenLimit"]),
        reasons: model["thinking"].as_bool(),
        ..Facts::default()
    };
    let id = text(&model["name"]).trim_start_matches("models/");
    Some(ListedModel::new(id, &model["displayName"], facts))
}
