//! Which of a service's models can chat, and which to offer first.

use std::cmp::Reverse;

use crate::{Facts, ListedModel, Service};

/// Words in the ids of models that do something else. Few listings say so in any other way.
const NOT_FOR_CHAT: [&str; 8] =
    ["embed", "embedding", "embeddings", "rerank", "reranker", "whisper", "tts", "moderation"];
/// The same, but only at a hosted service, since people name their own models freely.
const HOSTED_NOT_FOR_CHAT: [&str; 20] = [
    "audio",
    "realtime",
    "transcribe",
    "live",
    "image",
    "imagen",
    "imagine",
    "dall",
    "sora",
    "veo",
    "video",
    "lyria",
    "ocr",
    "guard",
    "babbage",
    "davinci",
    "aqa",
    "robotics",
    "computer",
    "orpheus",
];
/// Words in the ids of models for a special purpose, or that will not last.
const SPECIAL: [&str; 12] = [
    "preview",
    "exp",
    "beta",
    "pro",
    "codex",
    "code",
    "search",
    "research",
    "healthcare",
    "law",
    "cyber",
    "free",
];

fn has_word(id: &str, words: &[&str]) -> bool {
    id.to_lowercase().split(|letter: char| !letter.is_alphanumeric()).any(|word| words.contains(&word))
}

/// Where nothing tells two apart, the server's order stands.
pub(crate) fn rank(service: &Service, models: &mut Vec<ListedModel>) {
    models.retain(|model| {
        let is_other = has_word(&model.id, &NOT_FOR_CHAT)
            || (service.is_hosted() && has_word(&model.id, &HOSTED_NOT_FOR_CHAT));
        let needs_another_api =
            model.id.ends_with(":batch") || (service.is_hosted() && model.id.contains("multi-agent"));
        !model.id.is_empty() && !is_other && !needs_another_api
    });
    models.sort_by_cached_key(|model| {
        let is_everyday = service.everyday_model.is_some_and(|part| model.id.contains(part));
        let is_special = service.is_hosted() && has_word(&model.id, &SPECIAL);
        let has_window = model.facts.window.is_some() || service.catalog(&model.id).is_some();
        let Facts { relayed, retires_at, .. } = model.facts;
        (
            retires_at.is_some(),
            relayed == Some(true),
            is_special,
            !has_window,
            !is_everyday,
            Reverse(model.created),
        )
    });
}
