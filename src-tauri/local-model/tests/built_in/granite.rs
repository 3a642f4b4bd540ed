//! Converting Granite 4.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::parrot::{self, Files, HEAD, WIDTH};
use crate::rig::{MODEL, Rig, ask, assert_fails_saying, whole};

/// The parrot in Granite's form, with `changes` to its configuration.
fn granite(changes: &Value) -> Files {
    let mut files = parrot::saying("Hi");
    let mut config: Value = serde_json::from_slice(&files["config.json"]).unwrap();
    let own = json!({
        "model_type": "granitemoehybrid", "layer_types": ["attention"], "num_local_experts": 0,
        "position_embedding_type": "rope", "intermediate_size": 1, "shared_intermediate_size": HEAD,
        "attention_multiplier": 0.015_625, "embedding_multiplier": 12, "residual_multiplier": 0.263,
        "logits_scaling": 0.5,
    });
    for settings in [&own, changes] {
        config.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
    }
    files.insert("config.json".into(), config.to_string().into());
    let network = [
        ("model.layers.0.shared_mlp.input_linear", vec![2 * HEAD, WIDTH]),
        ("model.layers.0.shared_mlp.output_linear", vec![WIDTH, HEAD]),
    ];
    files.insert("model-2.safetensors".into(), parrot::layer_with(&network));
    files
}

#[tokio::test]
async fn a_granite_model_whose_layers_are_all_attention_is_converted() {
    let rig = Rig::with(granite(&json!({}))).await;
    assert_eq!(whole(rig.stream(ask("Hello", 10))).await.unwrap().text, "Hi");
}

#[tokio::test]
async fn a_hybrid_is_refused_before_its_weights_are_fetched() {
    let cases = [
        (json!({ "layer_types": ["mamba", "attention"], "position_embedding_type": "nope" }), "Mamba layers"),
        (json!({ "num_local_experts": 64 }), "or experts"),
        (json!({ "position_embedding_type": "nope" }), "positions"),
    ];
    for (changes, words) in cases {
        let rig = Rig::offering(granite(&changes)).await;
        assert_fails_saying(rig.download().await, words);
        assert!(rig.hub.stock().fetches.iter().all(|(file, _)| !file.ends_with(".safetensors")));
    }
}

/// None, after saying so, where it is missing.
pub async fn real() -> Option<Rig> {
    let Some(folder) = std::env::var_os("THROUGHLINE_TEST_GRANITE").map(PathBuf::from) else {
        let why = "needs THROUGHLINE_TEST_GRANITE";
        assert!(std::env::var_os("CI").is_none(), "{why}");
        println!("SKIPPED: {why}");
        return None;
    };
    let names = [
        "chat_template.jinja",
        "config.json",
        "model.safetensors",
        "tokenizer.json",
        "tokenizer_config.json",
    ];
    Some(Rig::with(names.map(|name| (name.into(), std::fs::read(folder.join(name)).unwrap())).into()).await)
}

#[tokio::test]
#[ignore = "needs a large download: scripts/test --slow"]
async fn the_real_model_reads_and_writes_the_same_tokens_as_transformers() {
    let Some(rig) = real().await else { return };

    // All ids are from Hugging Face's `transformers`, at F32, and its `tokenizers`.
    let asked = [
        100264, 9125, 100265, 2675, 527, 264, 11190, 18328, 13, 5321, 6106, 14847, 527, 6721, 11, 13687, 11,
        323, 6220, 13, 100257, 198, 100264, 882, 100265, 849, 21435, 3249, 279, 13180, 374, 6437, 13, 100257,
        198, 100264, 78191, 100265,
    ];
    let written = [
        791, 13180, 8111, 6437, 4245, 311, 264, 25885, 2663, 13558, 64069, 72916, 13, 1115, 13980, 994,
        40120, 29933, 9420, 596, 16975, 323, 84261, 449,
    ];
    let ours = rig.engine.trace(MODEL, 2048, ask("Explain why the sky is blue.", 24)).await.unwrap();
    assert_eq!((ours.prompt, ours.reply), (asked.into(), written.into()));

    let mixed = "IT'S 1234567 km:\n\n    a += b  # café, Привет, 안녕 🦀";
    let ids = [
        964, 13575, 220, 4513, 10961, 22, 13437, 1473, 262, 264, 1447, 293, 220, 674, 53050, 11, 80584,
        28089, 8341, 11, 96270, 75265, 243, 11410, 99, 222,
    ];
    let ours = rig.engine.trace(MODEL, 2048, ask(mixed, 1)).await.unwrap();
    assert!(ours.prompt.windows(ids.len()).any(|read| read == ids), "{ours:?}");
}
