//! Ollama loads whatever window it is asked for, so we choose one: the trained maximum, capped by memory.

use serde_json::{Value, json};

use crate::listing::{limit, lists};
use crate::refusal::Refusal;
use crate::wire::{items, text};
use crate::{Endpoint, Facts, Level};

/// Ollama's own default, which it loads on any computer.
const SMALLEST_CAP: u64 = 4096;
/// For a computer whose memory we cannot see.
const ASSUMED_MEMORY: u64 = 16 << 30;
/// That of an 8-billion-parameter Llama, for a model that does not give its shape.
const ASSUMED_BYTES_PER_TOKEN: u64 = 128 << 10;

impl Endpoint {
    pub(crate) async fn describe_on_ollama(&self, model: &str) -> Result<Facts, Refusal> {
        let question = json!({ "model": model });
        let (shown, tags) =
            tokio::join!(self.post(self.url("api/show"), &question), self.get(self.url("api/tags")));
        let (shown, tags) = (shown?, tags.unwrap_or_default());
        let tag = items(&tags["models"])
            .iter()
            .find(|tag| tag["name"] == model || tag["name"] == format!("{model}:latest"));
        let weights = tag.and_then(|tag| tag["size"].as_u64()).unwrap_or(0);
        let is_relayed = shown["remote_host"].is_string();
        let memory =
            if self.on_this_computer() { memory_here().unwrap_or(ASSUMED_MEMORY) } else { ASSUMED_MEMORY };
        let info = &shown["model_info"];
        let abilities = &shown["capabilities"];
        Ok(Facts {
            window: if is_relayed { trained_window(info) } else { choose_window(info, weights, memory) },
            tools: lists(abilities, "tools"),
            vision: lists(abilities, "vision"),
            reasons: lists(abilities, "thinking"),
            levels: levels(&shown["thinking"]["values"]),
            relayed: Some(is_relayed),
            ..Facts::default()
        })
    }
}

fn levels(values: &Value) -> Option<(Level, Level)> {
    let level = |value: &Value| match value {
        Value::Bool(thinks) => Some(if *thinks { Level::On } else { Level::Off }),
        named => serde_json::from_value(named.clone()).ok(),
    };
    let levels = items(values).iter().filter_map(level);
    levels.clone().min().zip(levels.max())
}

/// All of it rather than what is free, since the choice is kept.
fn memory_here() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    let allowed = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    Some(system.total_memory().min(allowed)).filter(|&bytes| bytes > 0)
}

fn figure<'a>(info: &'a Value, name: &str) -> &'a Value {
    &info[format!("{}.{name}", text(&info["general.architecture"]))]
}

fn trained_window(info: &Value) -> Option<u32> {
    limit(figure(info, "context_length"))
}

fn choose_window(info: &Value, weights: u64, memory: u64) -> Option<u32> {
    // The model and its cache get three fifths of memory, and the cache alone at most a quarter.
    let spare = (memory / 5 * 3).saturating_sub(weights).min(memory / 4);
    let tokens = (spare / bytes_per_token(info).unwrap_or(ASSUMED_BYTES_PER_TOKEN)).max(SMALLEST_CAP);
    let cap = u32::try_from(1u64 << tokens.ilog2()).unwrap_or(u32::MAX);
    Some(trained_window(info)?.min(cap))
}

/// A key and a value of 16-bit numbers, for each head of each layer.
fn bytes_per_token(info: &Value) -> Option<u64> {
    let size = |name| limit(figure(info, name)).map(u64::from);
    let heads = size("attention.head_count")?;
    let key = size("attention.key_length").or_else(|| Some(size("embedding_length")? / heads))?;
    let value = size("attention.value_length").unwrap_or(key);
    let cached_heads = size("attention.head_count_kv")?;
    (size("block_count")? * cached_heads).checked_mul((key + value) * 2).filter(|&bytes| bytes > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    const GIB: u64 = 1 << 30;

    #[test]
    fn the_window_is_the_trained_one_capped_by_memory() {
        let eight_billion = json!({
            "general.architecture": "llama",
            "llama.context_length": 131_072,
            "llama.block_count": 32,
            "llama.embedding_length": 4096,
            "llama.attention.head_count": 32,
            "llama.attention.head_count_kv": 8,
        });
        let windows = [4, 10, 16, 32, 256].map(|memory| choose_window(&eight_billion, 5 * GIB, memory * GIB));
        assert_eq!(windows, [4096, 8192, 32_768, 65_536, 131_072].map(Some));
    }

    #[test]
    fn a_model_of_unknown_shape_still_gets_a_window_but_never_more_than_its_own() {
        let trained = |window: u32| json!({ "general.architecture": "odd", "odd.context_length": window });
        assert_eq!(choose_window(&trained(2048), GIB, 64 * GIB), Some(2048));
        assert_eq!(choose_window(&trained(1_000_000), GIB, 16 * GIB), Some(32_768));
        assert_eq!(choose_window(&json!({}), GIB, 16 * GIB), None);
    }
}
