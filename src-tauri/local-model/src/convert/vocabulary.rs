//! A byte-level BPE tokenizer, as GGUF metadata.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value as Json;
use throughline_context::ModelFlaw;

use super::gguf::Value;

// GGUF's kinds of token.
const NORMAL: i32 = 1;
const CONTROL: i32 = 3;
const USER_DEFINED: i32 = 4;
const UNUSED: i32 = 5;

/// Four times the largest vocabulary in use.
const MOST_TOKENS: u32 = 1 << 20;

/// The pattern by which o200k, and Granite's embedding model after it, splits text.
const O200K_WORDS: &str = concat!(
    r"[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]*[\p{Ll}\p{Lm}\p{Lo}\p{M}]+(?i:'s|'t|'re|'ve|'m|'ll|'d)?|",
    r"[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]+[\p{Ll}\p{Lm}\p{Lo}\p{M}]*(?i:'s|'t|'re|'ve|'m|'ll|'d)?|",
    r"\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+",
);

/// The same for cl100k, and Granite's chat models.
const CL100K_WORDS: &str = concat!(
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|",
    r"\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+",
);

#[derive(Deserialize)]
pub struct Tokenizer {
    #[serde(default)]
    added_tokens: Vec<AddedToken>,
    #[serde(default)]
    normalizer: Json,
    #[serde(default)]
    pre_tokenizer: Json,
    model: BytePairs,
}

#[derive(Deserialize)]
struct AddedToken {
    id: u32,
    content: String,
    special: bool,
}

#[derive(Deserialize)]
struct BytePairs {
    vocab: HashMap<String, u32>,
    merges: Vec<Merge>,
    /// A word that is a token is taken whole, wherever its merges would lead.
    #[serde(default)]
    ignore_merges: bool,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Merge {
    Spaced(String),
    Pair(String, String),
}

/// `settings` is the tokenizer's configuration, and `size` the number of rows in the model's embedding.
pub fn metadata(
    tokenizer: Tokenizer,
    settings: &Json,
    size: u32,
) -> Result<Vec<(&'static str, Value)>, ModelFlaw> {
    if size > MOST_TOKENS {
        return Err(ModelFlaw::ForeignTokenizer);
    }
    let splitter = splitter(&tokenizer).ok_or(ModelFlaw::ForeignTokenizer)?;

    let mut tokens: Vec<_> = (0..size).map(|id| (format!("[PAD{id}]"), UNUSED)).collect();
    let ordinary = tokenizer.model.vocab.into_iter().map(|(text, id)| (id, text, NORMAL));
    let added = tokenizer.added_tokens.into_iter();
    let added =
        added.map(|token| (token.id, token.content, if token.special { CONTROL } else { USER_DEFINED }));
    for (id, text, kind) in ordinary.chain(added) {
        *tokens.get_mut(id as usize).ok_or(ModelFlaw::ForeignTokenizer)? = (text, kind);
    }
    let (texts, kinds): (Vec<_>, _) = tokens.into_iter().unzip();

    let roles = [
        ("bos_token", "tokenizer.ggml.bos_token_id"),
        ("eos_token", "tokenizer.ggml.eos_token_id"),
        ("unk_token", "tokenizer.ggml.unknown_token_id"),
        ("pad_token", "tokenizer.ggml.padding_token_id"),
    ];
    let roles = roles.into_iter().filter_map(|(role, key)| {
        let spelling = settings[role].as_str().or(settings[role]["content"].as_str())?;
        Some((key, Value::Count(texts.iter().position(|text| text == spelling)? as u32)))
    });
    let mut metadata: Vec<_> = roles.collect();
    let merges = tokenizer.model.merges.into_iter().map(|merge| match merge {
        Merge::Spaced(merge) => merge,
        Merge::Pair(left, right) => format!("{left} {right}"),
    });
    metadata.extend([
        ("tokenizer.ggml.model", Value::Text("gpt2".into())),
        ("tokenizer.ggml.pre", Value::Text(splitter.into())),
        // `transformers` adds nothing to what a chat template writes, and the embedder adds its own marks.
        ("tokenizer.ggml.add_bos_token", Value::Flag(false)),
        ("tokenizer.ggml.tokens", Value::Texts(texts)),
        ("tokenizer.ggml.token_type", Value::Integers(kinds)),
        ("tokenizer.ggml.merges", Value::Texts(merges.collect())),
    ]);
    Ok(metadata)
}

/// llama.cpp's name for the way this tokenizer splits text before it merges. A near miss would run, and
/// quietly misread, so anything else is refused.
fn splitter(tokenizer: &Tokenizer) -> Option<&'static str> {
    let whole = &tokenizer.pre_tokenizer;
    let steps = whole["pretokenizers"].as_array().map_or(std::slice::from_ref(whole), Vec::as_slice);
    let by_words = |step: &Json| {
        step["type"] == "ByteLevel" && step["add_prefix_space"] == false && step["use_regex"] != false
    };
    let by_digits = |step: &Json| step["type"] == "Digits" && step["individual_digits"] == true;
    let as_o200k = |step: &Json| {
        step["pattern"]["Regex"] == O200K_WORDS && step["behavior"] == "Isolated" && step["invert"] == false
    };
    let as_cl100k = |step: &Json| {
        step["pattern"]["Regex"] == CL100K_WORDS && step["behavior"] == "Removed" && step["invert"] == true
    };
    let to_bytes = |step: &Json| {
        step["type"] == "ByteLevel" && step["add_prefix_space"] == false && step["use_regex"] == false
    };
    match steps {
        _ if !tokenizer.normalizer.is_null() => None,
        [words] if by_words(words) => Some("gpt-2"),
        [digits, words] if by_digits(digits) && by_words(words) => Some("smollm"),
        [words, bytes] if as_o200k(words) && to_bytes(bytes) && tokenizer.model.ignore_merges => {
            Some("granite-embed-multi-97m")
        }
        [words, bytes] if as_cl100k(words) && to_bytes(bytes) && !tokenizer.model.ignore_merges => {
            Some("dbrx")
        }
        _ => None,
    }
}
