//! A real Llama model, small enough to write by hand, that always says the same thing.
//! Its layer does nothing, so each token alone decides the next.

use std::collections::BTreeMap;

use half::bf16;
use safetensors::Dtype;
use safetensors::tensor::TensorView;
use serde_json::json;

pub type Files = BTreeMap<String, Vec<u8>>;

/// Tokens below 256 are bytes.
pub const START: usize = 256;
pub const END: usize = 257;
pub const THINK: usize = 258;
pub const UNTHINK: usize = 259;
pub const WINDOW: u32 = 65_536;
pub const WIDTH: usize = 320;
pub const HEAD: usize = 64;

const TEMPLATE: &str = "{% for m in messages %}<|begin|>{{ m.role }}:{{ m.content.split('</think>')[-1] }}<|end|>\
                        {% endfor %}<|begin|>assistant:";

pub fn bytes(text: &str) -> Vec<usize> {
    text.bytes().map(usize::from).collect()
}

pub fn saying(text: &str) -> Files {
    scripted(&[bytes(text), vec![END]].concat())
}

pub fn endless() -> Files {
    scripted(&bytes("lal"))
}

/// A token that comes twice starts a loop.
pub fn scripted(script: &[usize]) -> Files {
    let mut vocab: serde_json::Map<_, _> = (0..=255).map(|byte| (spelling(byte), json!(byte))).collect();
    vocab.insert("zq".into(), json!(260));
    let added = [("<|begin|>", START), ("<|end|>", END), ("<think>", THINK), ("</think>", UNTHINK)];
    let tokenizer = json!({
        "added_tokens": added.map(|(content, id)| json!({ "id": id, "content": content, "special": id <= END })),
        "pre_tokenizer": { "type": "ByteLevel", "add_prefix_space": false },
        "model": { "vocab": vocab, "merges": [["z", "q"]] },
    });
    let config = json!({
        "model_type": "llama", "hidden_size": WIDTH, "intermediate_size": HEAD, "num_hidden_layers": 1,
        "num_attention_heads": WIDTH / HEAD, "num_key_value_heads": 1, "vocab_size": WIDTH,
        "max_position_embeddings": WINDOW, "rms_norm_eps": 1e-5,
    });
    let settings = json!({ "bos_token": "<|begin|>", "eos_token": { "content": "<|end|>" } });

    let steps = std::iter::once(usize::from(b':')).chain(script.iter().copied()).zip(script);
    let ends = [
        ("model.embed_tokens", vec![WIDTH, WIDTH], (0..WIDTH).map(|token| token * WIDTH + token).collect()),
        ("model.norm", vec![WIDTH], (0..WIDTH).collect()),
        ("lm_head", vec![WIDTH, WIDTH], steps.map(|(token, next)| next * WIDTH + token).collect()),
    ];
    let network = [
        ("model.layers.0.mlp.gate_proj", vec![HEAD, WIDTH]),
        ("model.layers.0.mlp.up_proj", vec![HEAD, WIDTH]),
        ("model.layers.0.mlp.down_proj", vec![WIDTH, HEAD]),
    ];
    Files::from([
        ("config.json".into(), config.to_string().into()),
        ("tokenizer.json".into(), tokenizer.to_string().into()),
        ("tokenizer_config.json".into(), settings.to_string().into()),
        ("chat_template.jinja".into(), TEMPLATE.into()),
        ("model-1.safetensors".into(), weights(&ends)),
        ("model-2.safetensors".into(), layer_with(&network)),
    ])
}

/// A layer of zeros, with these names and shapes for its feed-forward network.
pub fn layer_with(network: &[(&str, Vec<usize>)]) -> Vec<u8> {
    let attention = [
        ("model.layers.0.input_layernorm", vec![WIDTH]),
        ("model.layers.0.post_attention_layernorm", vec![WIDTH]),
        ("model.layers.0.self_attn.q_proj", vec![WIDTH, WIDTH]),
        ("model.layers.0.self_attn.k_proj", vec![HEAD, WIDTH]),
        ("model.layers.0.self_attn.v_proj", vec![HEAD, WIDTH]),
        ("model.layers.0.self_attn.o_proj", vec![WIDTH, WIDTH]),
    ];
    let tensors = attention.iter().chain(network).map(|(name, shape)| (*name, shape.clone(), Vec::new()));
    weights(&tensors.collect::<Vec<_>>())
}

/// Each tensor is zero but for the places listed.
pub fn weights(tensors: &[(&str, Vec<usize>, Vec<usize>)]) -> Vec<u8> {
    let data = tensors.iter().map(|(_, shape, places)| {
        let mut numbers = vec![[0; 2]; shape.iter().product()];
        places.iter().for_each(|place| numbers[*place] = bf16::from_f32(2.0).to_le_bytes());
        numbers.into_flattened()
    });
    let data: Vec<_> = data.collect();
    let views = tensors.iter().zip(&data).map(|((name, shape, _), data)| {
        (format!("{name}.weight"), TensorView::new(Dtype::BF16, shape.clone(), data).unwrap())
    });
    safetensors::serialize(views, None).unwrap()
}

/// GPT-2 spells each byte as a printable character.
fn spelling(byte: u32) -> String {
    let printable = |byte: &u32| matches!(byte, 33..=126 | 161..=172 | 174..=255);
    let code = if printable(&byte) { byte } else { 256 + (0..byte).filter(|b| !printable(b)).count() as u32 };
    char::from_u32(code).unwrap().into()
}
