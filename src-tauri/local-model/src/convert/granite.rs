//! Granite 4, where every layer is attention and none has experts. It is then Llama with four multipliers.

use serde::Deserialize;
use throughline_context::ModelFlaw;

use super::gguf::Value;
use super::{Conversion, llama};

#[derive(Deserialize)]
pub struct Config {
    #[serde(flatten)]
    llama: llama::Config,
    layer_types: Vec<String>,
    num_local_experts: u32,
    position_embedding_type: String,
    /// Without experts, the network that they would share is the only one.
    shared_intermediate_size: u32,
    attention_multiplier: f32,
    embedding_multiplier: f32,
    residual_multiplier: f32,
    logits_scaling: f32,
}

pub fn plan(mut config: Config) -> Result<Conversion, ModelFlaw> {
    if config.num_local_experts > 0 || config.layer_types.iter().any(|layer| layer != "attention") {
        return Err(ModelFlaw::ForeignLayers);
    }
    if config.position_embedding_type != "rope" {
        return Err(ModelFlaw::ForeignScaling);
    }
    config.llama.intermediate_size = config.shared_intermediate_size;
    let multipliers = vec![
        ("attention.scale", Value::Real(config.attention_multiplier)),
        ("embedding_scale", Value::Real(config.embedding_multiplier)),
        ("residual_scale", Value::Real(config.residual_multiplier)),
        ("logit_scale", Value::Real(config.logits_scaling)),
    ];
    llama::plan("granite", &config.llama, multipliers)
}
