//! The marks without which some providers cache nothing that the next request could use.

use serde_json::{Value, json};
use throughline_context::{Prompt, Role};

use super::Target;
use super::history::Outgoing;
use crate::{Service, Vendor};

/// Anthropic's. An hour costs 2 times the input's price to write, and five minutes 1.25 times.
pub(super) fn cache_control(prompt: &Prompt) -> Value {
    if prompt.has_pauses {
        json!({ "type": "ephemeral", "ttl": "1h" })
    } else {
        json!({ "type": "ephemeral" })
    }
}

/// From GPT-5.6 a prefix matches only at a breakpoint. OpenAI's own is on the newest message, whose recalled text
/// the next request lacks. Earlier ones stay, since it is those that match.
pub(super) fn breakpoint(target: &Target, outgoing: &Outgoing) -> Option<(&'static str, Value)> {
    let is_marked =
        outgoing.is_stable && outgoing.message.role == Role::User && needs_breakpoints(&target.id);
    is_marked.then(|| ("prompt_cache_breakpoint", json!({ "mode": "explicit" })))
}

pub(super) fn add_cache_key(body: &mut Value, service: &Service, target: &Target, prompt: &Prompt) {
    if !prompt.cache_key.is_empty() && (service.vendor == Vendor::OpenAi || needs_breakpoints(&target.id)) {
        body["prompt_cache_key"] = prompt.cache_key.as_str().into();
    }
}

fn needs_breakpoints(id: &str) -> bool {
    let version = id.strip_prefix("gpt-").and_then(|rest| rest.split('-').next()).unwrap_or_default();
    let (major, minor) = version.split_once('.').unwrap_or((version, "0"));
    // Azure's "gpt-35-turbo" is 3.5.
    major.len() == 1 && major.parse::<u8>().ok().zip(minor.parse::<u8>().ok()) >= Some((5, 6))
}
