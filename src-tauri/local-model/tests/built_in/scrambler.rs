//! A real ModernBERT model, with the parrot's tokenizer and arbitrary weights: its vectors mean nothing.

use serde_json::json;
use throughline_local_pipe::Embedder;

use crate::parrot::{self, Files};

const WIDTH: usize = Embedder::WIDTH;
const INNER: usize = 64;
const TOKENS: usize = 320;

/// It has two layers, since llama.cpp needs one of each kind: seeing all tokens, and seeing those nearby.
pub fn files() -> Files {
    let config = json!({
        "model_type": "modernbert", "hidden_size": WIDTH, "intermediate_size": INNER, "num_hidden_layers": 2,
        "num_attention_heads": 12, "vocab_size": TOKENS, "max_position_embeddings": 8192, "norm_eps": 1e-5,
        "hidden_activation": "silu", "global_attn_every_n_layers": 3, "local_attention": 128,
        "global_rope_theta": 150_000.0, "local_rope_theta": 160_000.0,
    });
    let norms =
        ["embeddings.norm", "layers.0.mlp_norm", "layers.1.attn_norm", "layers.1.mlp_norm", "final_norm"];
    let norms = norms.map(|name| (name, vec![WIDTH], (0..WIDTH).collect()));
    let matrices = [
        ("embeddings.tok_embeddings", TOKENS, WIDTH),
        ("layers.0.attn.Wqkv", 3 * WIDTH, WIDTH),
        ("layers.0.attn.Wo", WIDTH, WIDTH),
        ("layers.0.mlp.Wi", 2 * INNER, WIDTH),
        ("layers.0.mlp.Wo", WIDTH, INNER),
        ("layers.1.attn.Wqkv", 3 * WIDTH, WIDTH),
        ("layers.1.attn.Wo", WIDTH, WIDTH),
        ("layers.1.mlp.Wi", 2 * INNER, WIDTH),
        ("layers.1.mlp.Wo", WIDTH, INNER),
    ];
    let matrices = matrices.map(|(name, rows, columns)| {
        let scattered = (0..rows).map(|row| row * columns + row * 7 % columns);
        (name, vec![rows, columns], scattered.collect())
    });
    let mut files = parrot::saying("");
    files.retain(|name, _| name.starts_with("tokenizer"));
    files.insert("config.json".into(), config.to_string().into());
    files.insert("model.safetensors".into(), parrot::weights(&[&norms[..], &matrices[..]].concat()));
    files
}
