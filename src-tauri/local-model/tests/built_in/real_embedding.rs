//! The real embedding model, installed once for all of these checks, since converting it takes a while.

use std::path::PathBuf;

use throughline_local_pipe::Embedder;

use crate::parrot::Files;
use crate::rig::{Rig, cosine, until};

fn real_files() -> Option<Files> {
    let Some(folder) = std::env::var_os("THROUGHLINE_TEST_EMBEDDING").map(PathBuf::from) else {
        let why = "needs THROUGHLINE_TEST_EMBEDDING";
        assert!(std::env::var_os("CI").is_none(), "{why}");
        println!("SKIPPED: {why}");
        return None;
    };
    let names = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"];
    Some(names.map(|name| (name.into(), std::fs::read(folder.join(name)).unwrap())).into())
}

#[tokio::test]
async fn the_real_model_gives_the_reference_vectors_and_finds_what_was_meant() {
    let Some(files) = real_files() else { return };
    assert_eq!(files.values().map(|file| file.len() as u64).sum::<u64>(), Embedder::DOWNLOAD_BYTES);
    let rig = Rig::offering(files).await;
    // The files must then have the hashes that the app expects.
    rig.hub.stock().only_main = true;
    rig.install_embedder().await.unwrap();

    assert_reference_vectors(&rig.embedder).await;
    assert_survives(&rig).await;
    assert_paraphrases_are_nearest(&rig.embedder).await;
}

/// The file holds what benches/onnx/embed.py answers: Hugging Face's tokenizer, and ONNX Runtime in F32.
async fn assert_reference_vectors(embedder: &Embedder) {
    let lines = include_str!("reference-vectors.jsonl").lines();
    let (texts, expected): (Vec<String>, Vec<Vec<i8>>) =
        lines.map(|line| serde_json::from_str::<(String, Vec<i8>)>(line).unwrap()).unzip();
    let together = embedder.embed(texts.clone()).await.unwrap();
    for ((text, expected), ours) in texts.into_iter().zip(expected).zip(together) {
        assert!(cosine(&ours, &expected) > 0.9995, "{} for {text}", cosine(&ours, &expected));
        assert_eq!(embedder.embed(vec![text]).await.unwrap(), [ours]);
    }
}

async fn assert_survives(rig: &Rig) {
    let child = rig.children();
    // One word of this length overflows the stack of llama.cpp's tokenizer.
    let texts = vec!["-".repeat(60_000), "The tide came in. ".repeat(100), "The tide came in.".into()];
    let vectors = rig.embedder.embed(texts).await.unwrap();
    assert!(cosine(&vectors[1], &vectors[2]) > cosine(&vectors[0], &vectors[2]));
    assert_eq!(rig.children(), child);

    rig.kill_child();
    until("the child has gone", || rig.children().is_empty()).await;
    assert_eq!(rig.embedder.embed(vec!["The tide came in.".into()]).await.unwrap(), vectors[2..]);
}

async fn assert_paraphrases_are_nearest(embedder: &Embedder) {
    let said = [
        "Our dog has been limping since Tuesday, so I booked the vet.",
        "We decided to paint the kitchen walls pale green.",
        "My landlord is raising the rent by 200 a month.",
        "The flight to Lisbon leaves at six in the morning.",
    ];
    let asked = [
        ("What was wrong with my pet?", 0),
        ("Which colour did we pick for the room where we cook?", 1),
        ("How much more will my apartment cost?", 2),
        ("Wann geht mein Flugzeug nach Portugal?", 3),
        ("Что случилось с собакой?", 0),
        ("台所は何色に塗ることにしましたか？", 1),
        ("كم زاد الإيجار؟", 2),
    ];
    let vectors = embedder.embed(said.map(String::from).into()).await.unwrap();
    for (question, meant) in asked {
        let vector = embedder.embed_question(question).await.unwrap();
        let nearness: Vec<_> = vectors.iter().map(|other| cosine(&vector, other)).collect();
        assert!(nearness.iter().all(|near| *near <= nearness[meant]), "{question}: {nearness:?}");
    }
}
