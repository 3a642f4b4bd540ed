//! The ModernBERT architecture, in llama.cpp's terms. A text's vector is that of its first token.

use serde::Deserialize;

use super::gguf::Value;
use super::{Conversion, metadata_of};

/// llama.cpp's `LLAMA_POOLING_TYPE_CLS`. The fuzzer builds this file without that library.
const POOLING_BY_FIRST_TOKEN: u32 = 2;

#[derive(Deserialize)]
pub struct Config {
    hidden_size: u32,
    intermediate_size: u32,
    num_hidden_layers: u32,
    num_attention_heads: u32,
    max_position_embeddings: u32,
    hidden_activation: String,
    norm_eps: f32,
    /// The other layers see only the `local_attention` tokens around each.
    global_attn_every_n_layers: u32,
    local_attention: u32,
    global_rope_theta: f32,
    local_rope_theta: f32,
    vocab_size: u32,
}

pub fn plan(config: Config) -> Conversion {
    let settings = vec![
        ("block_count", Value::Count(config.num_hidden_layers)),
        ("context_length", Value::Count(config.max_position_embeddings)),
        ("embedding_length", Value::Count(config.hidden_size)),
        ("feed_forward_length", Value::Count(config.intermediate_size)),
        ("hidden_activation", Value::Text(config.hidden_activation)),
        ("pooling_type", Value::Count(POOLING_BY_FIRST_TOKEN)),
        ("attention.causal", Value::Flag(false)),
        ("attention.head_count", Value::Count(config.num_attention_heads)),
        ("attention.layer_norm_epsilon", Value::Real(config.norm_eps)),
        ("attention.sliding_window", Value::Count(config.local_attention)),
        ("attention.sliding_window_pattern", Value::Count(config.global_attn_every_n_layers)),
        ("rope.freq_base", Value::Real(config.global_rope_theta)),
        ("rope.freq_base_swa", Value::Real(config.local_rope_theta)),
    ];
    let head_size = config.hidden_size / config.num_attention_heads.max(1);
    let metadata = metadata_of("modern-bert", settings);
    Conversion { metadata, head_size, vocab_size: config.vocab_size, tensor_name }
}

fn tensor_name(name: &str) -> Option<String> {
    let Some((layer, part)) = name.strip_prefix("layers.").and_then(|rest| rest.split_once('.')) else {
        let whole = match name {
            "embeddings.tok_embeddings" => "token_embd",
            "embeddings.norm" => "token_embd_norm",
            "final_norm" => "output_norm",
            _ => return None,
        };
        return Some(whole.into());
    };
    let part = match part {
        "attn_norm" => "attn_norm",
        "attn.Wqkv" => "attn_qkv",
        "attn.Wo" => "attn_output",
        "mlp_norm" => "ffn_norm",
        "mlp.Wi" => "ffn_up",
        "mlp.Wo" => "ffn_down",
        _ => return None,
    };
    Some(format!("blk.{layer}.{part}"))
}
