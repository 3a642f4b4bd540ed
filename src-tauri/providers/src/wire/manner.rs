//! How hard to think and how freely to write, in each service's words.

use serde_json::{Value, json};
use throughline_context::{Concession, Prompt, Thinking};

use crate::{Endpoint, Level, Protocol, Target, Vendor};

/// Anthropic takes no smaller budget.
const LEAST_THINKING_BUDGET: u32 = 1024;

impl Endpoint {
    pub fn takes_thinking(&self, target: &Target) -> bool {
        target.facts.reasons == Some(true) && !target.concessions.contains(&Concession::NoThinkingControl)
    }

    pub fn takes_temperature(&self, target: &Target) -> bool {
        let refuses_or_ignores = target.facts.reasons == Some(true)
            && matches!(self.service.vendor, Vendor::OpenAi | Vendor::Anthropic | Vendor::DeepSeek);
        !refuses_or_ignores && !target.concessions.contains(&Concession::NoTemperature)
    }

    pub(super) fn add_manner(&self, body: &mut Value, target: &Target, prompt: &Prompt) {
        if let Some(temperature) = prompt.writing.temperature()
            && self.takes_temperature(target)
        {
            match self.protocol {
                Protocol::Chat | Protocol::Responses => body["temperature"] = temperature.into(),
                Protocol::Anthropic => body["temperature"] = temperature.min(1.0).into(),
                Protocol::Gemini => body["generationConfig"]["temperature"] = temperature.into(),
                Protocol::Ollama => body["options"]["temperature"] = temperature.into(),
            }
        }
        if !self.takes_thinking(target) {
            return;
        }
        match self.protocol {
            Protocol::Chat => chat_thinking(body, self.service.vendor, prompt.thinking),
            Protocol::Responses => {
                body["reasoning"] = json!({ "summary": "auto" });
                if let Some(effort) = either(prompt.thinking, "low", "high") {
                    body["reasoning"]["effort"] = effort.into();
                }
            }
            Protocol::Anthropic => anthropic_thinking(body, target, prompt),
            Protocol::Gemini => {
                let config = &mut body["generationConfig"]["thinkingConfig"];
                config["includeThoughts"] = true.into();
                let choice = if target.id.contains("gemini-2") {
                    either(prompt.thinking, 512, 24_576).map(|budget| ("thinkingBudget", json!(budget)))
                } else {
                    either(prompt.thinking, "LOW", "HIGH").map(|level| ("thinkingLevel", json!(level)))
                };
                choice.into_iter().for_each(|(field, value)| config[field] = value);
            }
            Protocol::Ollama => {
                let (least, most) = target.facts.levels.unwrap_or((Level::Off, Level::On));
                body["think"] = match either(prompt.thinking, least, most).unwrap_or(Level::On) {
                    Level::Off => json!(false),
                    Level::On => json!(true),
                    named => json!(named),
                };
            }
        }
    }
}

fn either<T>(thinking: Thinking, least: T, most: T) -> Option<T> {
    match thinking {
        Thinking::Least => Some(least),
        Thinking::Usual => None,
        Thinking::Most => Some(most),
    }
}

fn chat_thinking(body: &mut Value, vendor: Vendor, thinking: Thinking) {
    let Some(effort) = either(thinking, "low", "high") else { return };
    let is_least = thinking == Thinking::Least;
    match vendor {
        Vendor::OpenRouter => body["reasoning"] = json!({ "effort": effort }),
        Vendor::DeepSeek if is_least => body["thinking"] = json!({ "type": "disabled" }),
        // "high" is its default.
        Vendor::DeepSeek => body["reasoning_effort"] = "max".into(),
        Vendor::Mistral if is_least => body["reasoning_effort"] = "none".into(),
        _ => body["reasoning_effort"] = effort.into(),
    }
    if matches!(vendor, Vendor::LlamaServer | Vendor::Vllm) {
        body["chat_template_kwargs"] = json!({ "enable_thinking": !is_least });
    }
}

fn anthropic_thinking(body: &mut Value, target: &Target, prompt: &Prompt) {
    if target.facts.thinks_adaptively == Some(false) {
        // Such a model thinks only when it is given a budget.
        let budget = prompt.max_output_tokens / 2;
        if prompt.thinking == Thinking::Most && budget >= LEAST_THINKING_BUDGET {
            body["thinking"] = json!({ "type": "enabled", "budget_tokens": budget });
        }
        return;
    }
    if prompt.thinking != Thinking::Least {
        body["thinking"] = json!({ "type": "adaptive", "display": "summarized" });
    }
    // "high" is its default.
    if let Some(effort) = either(prompt.thinking, "low", "max") {
        body["output_config"] = json!({ "effort": effort });
    }
}
