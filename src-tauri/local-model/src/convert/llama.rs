//! The Llama architecture, in llama.cpp's terms.

use serde::Deserialize;
use throughline_context::ModelFlaw;

use super::gguf::Value;
use super::tensor::GATE_AND_UP;
use super::{Conversion, metadata_of};

#[derive(Deserialize)]
pub struct Config {
    hidden_size: u32,
    pub intermediate_size: u32,
    num_hidden_layers: u32,
    num_attention_heads: u32,
    num_key_value_heads: Option<u32>,
    head_dim: Option<u32>,
    max_position_embeddings: u32,
    rms_norm_eps: f32,
    rope_theta: Option<f32>,
    rope_scaling: Option<Rope>,
    /// What newer configurations have in place of the two above.
    rope_parameters: Option<Rope>,
    vocab_size: u32,
}

#[derive(Deserialize)]
struct Rope {
    rope_type: Option<String>,
    rope_theta: Option<f32>,
}

impl Config {
    fn head_size(&self) -> u32 {
        self.head_dim.unwrap_or(self.hidden_size / self.num_attention_heads.max(1))
    }
}

/// `more` is what an architecture that is built on Llama's sets besides.
pub fn plan(architecture: &str, config: &Config, more: Vec<(&str, Value)>) -> Result<Conversion, ModelFlaw> {
    let rope = config.rope_parameters.as_ref().or(config.rope_scaling.as_ref());
    if rope.is_some_and(|rope| rope.rope_type.as_deref() != Some("default")) {
        return Err(ModelFlaw::ForeignScaling);
    }
    let rope_base = rope.and_then(|rope| rope.rope_theta).or(config.rope_theta).unwrap_or(10_000.0);
    let mut settings = vec![
        ("block_count", Value::Count(config.num_hidden_layers)),
        ("context_length", Value::Count(config.max_position_embeddings)),
        ("embedding_length", Value::Count(config.hidden_size)),
        ("feed_forward_length", Value::Count(config.intermediate_size)),
        ("vocab_size", Value::Count(config.vocab_size)),
        ("attention.head_count", Value::Count(config.num_attention_heads)),
        (
            "attention.head_count_kv",
            Value::Count(config.num_key_value_heads.unwrap_or(config.num_attention_heads)),
        ),
        ("attention.key_length", Value::Count(config.head_size())),
        ("attention.value_length", Value::Count(config.head_size())),
        ("attention.layer_norm_rms_epsilon", Value::Real(config.rms_norm_eps)),
        ("rope.dimension_count", Value::Count(config.head_size())),
        ("rope.freq_base", Value::Real(rope_base)),
    ];
    settings.extend(more);
    let metadata = metadata_of(architecture, settings);
    Ok(Conversion { metadata, head_size: config.head_size(), vocab_size: config.vocab_size, tensor_name })
}

fn tensor_name(name: &str) -> Option<String> {
    let Some((layer, part)) = name.strip_prefix("model.layers.").and_then(|rest| rest.split_once('.')) else {
        let whole = match name {
            "model.embed_tokens" => "token_embd",
            "model.norm" => "output_norm",
            "lm_head" => "output",
            _ => return None,
        };
        return Some(whole.into());
    };
    let part = match part {
        "input_layernorm" => "attn_norm",
        "self_attn.q_proj" => "attn_q",
        "self_attn.k_proj" => "attn_k",
        "self_attn.v_proj" => "attn_v",
        "self_attn.o_proj" => "attn_output",
        "post_attention_layernorm" => "ffn_norm",
        "mlp.gate_proj" => "ffn_gate",
        "mlp.up_proj" => "ffn_up",
        "shared_mlp.input_linear" => GATE_AND_UP,
        "mlp.down_proj" | "shared_mlp.output_linear" => "ffn_down",
        _ => return None,
    };
    Some(format!("blk.{layer}.{part}"))
}
