//! Our conversion of SmolLM2, in our engine, against Ollama's conversion in `llama-server`.

use std::path::PathBuf;

use serde_json::json;
use throughline_context::{Prompt, PromptMessage, Role};

use crate::llama_server::{LlamaServer, messages};
use crate::rig::{MODEL, Rig, ask};

const GREEDY_TOKENS: u32 = 32;
const TIED_LOG_PROBABILITY: f64 = 0.05;

fn real_files() -> Option<(PathBuf, PathBuf)> {
    let path = |variable| std::env::var_os(variable).map(PathBuf::from);
    let has_server = std::process::Command::new("llama-server").arg("--version").output().is_ok();
    let files = if has_server {
        path("THROUGHLINE_TEST_SAFETENSORS").zip(path("THROUGHLINE_TEST_F16_GGUF"))
    } else {
        None
    };
    if files.is_none() {
        let why = "needs llama-server on PATH, THROUGHLINE_TEST_SAFETENSORS and THROUGHLINE_TEST_F16_GGUF";
        assert!(std::env::var_os("CI").is_none(), "{why}");
        println!("SKIPPED: {why}");
    }
    files
}

fn prompts() -> [Prompt; 5] {
    let mut follow_up = ask("My cat is called Biscuit.", GREEDY_TOKENS);
    follow_up.messages.extend([
        PromptMessage { role: Role::Assistant, text: "What a good name!".into(), ..Default::default() },
        PromptMessage { text: "Write a long story about her.".into(), ..Default::default() },
    ]);
    [
        ask("Explain why the sky is blue.", GREEDY_TOKENS),
        ask(
            &format!("{}Write a long poem about this.", "The harbour opens at dawn. ".repeat(45)),
            GREEDY_TOKENS,
        ),
        ask("A train leaves at 14:35 and covers 1234.5 km by 2031. Describe the trip.", GREEDY_TOKENS),
        Prompt::single(
            "You teach languages.".into(),
            "Discuss: café, Привет, 안녕, 🦀.".into(),
            GREEDY_TOKENS,
        ),
        follow_up,
    ]
}

async fn read_by(server: &LlamaServer, prompt: &Prompt) -> Vec<i32> {
    let text = server.post("/apply-template", json!({ "messages": messages(prompt) })).await.unwrap();
    let read = server.post("/tokenize", json!({ "content": text["prompt"], "add_special": true })).await;
    serde_json::from_value(read.unwrap()["tokens"].take()).unwrap()
}

/// Two builds round differently, so they may part where two tokens are as good as tied, and only there.
async fn assert_also_written_by(server: &LlamaServer, prompt: &[i32], reply: &[i32]) {
    let greedy = json!({ "prompt": prompt, "n_predict": GREEDY_TOKENS, "temperature": 0, "n_probs": 2 });
    let answer = server.post("/completion", greedy).await.unwrap();
    let steps = answer["completion_probabilities"].as_array().unwrap();
    assert_eq!([reply.len(), steps.len()], [GREEDY_TOKENS as usize; 2]);
    let Some(place) = steps.iter().zip(reply).position(|(step, ours)| step["id"] != *ours) else {
        return println!("the same {GREEDY_TOKENS} tokens");
    };
    let [best, second] = [0, 1].map(|rank| &steps[place]["top_logprobs"][rank]);
    let gap = best["logprob"].as_f64().unwrap() - second["logprob"].as_f64().unwrap();
    println!("the same {place} tokens, and then the server's best two are {gap:.4} apart");
    assert!(second["id"] == reply[place] && gap < TIED_LOG_PROBABILITY, "{reply:?}");
}

#[tokio::test]
async fn our_conversion_reads_and_writes_the_same_tokens_as_another() {
    let Some((safetensors, gguf)) = real_files() else { return };
    let names = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"];
    let files = names.map(|name| (name.into(), std::fs::read(safetensors.join(name)).unwrap()));
    let rig = Rig::with(files.into()).await;
    let server = LlamaServer::start(&gguf, 2048).await.unwrap();
    for prompt in prompts() {
        let ours = rig.engine.trace(MODEL, 2048, prompt.clone()).await.unwrap();
        assert_eq!(ours.prompt, read_by(&server, &prompt).await);
        assert_also_written_by(&server, &ours.prompt, &ours.reply).await;
    }

    // Ollama marks this tokenizer as llama.cpp's "default", which splits code and contractions wrongly.
    // These ids are from Hugging Face's `tokenizers` library, with the model's own tokenizer.json.
    let code = "Explain this code:\n\ndef add(a, b):\n    return a + b  # it's simple";
    let ids = [
        36971, 451, 2909, 42, 198, 198, 1604, 803, 24, 81, 28, 278, 727, 472, 1003, 253, 1232, 278, 216, 907,
        357, 506, 2232,
    ];
    let ours = rig.engine.trace(MODEL, 2048, ask(code, GREEDY_TOKENS)).await.unwrap();
    assert!(ours.prompt.windows(ids.len()).any(|read| read == ids), "{ours:?}");
    assert_also_written_by(&server, &ours.prompt, &ours.reply).await;
}
