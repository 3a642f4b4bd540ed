use std::time::Duration;

use throughline_context::LocalCause;
use throughline_local_pipe::shelf::Shelf;
use throughline_local_pipe::{Embedder, LocalError};
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use crate::hub::Fault;
use crate::rig::{Rig, assert_fails_saying, until};
use crate::{parrot, scrambler};

async fn installed() -> Rig {
    let rig = Rig::offering(scrambler::files()).await;
    rig.install_embedder().await.unwrap();
    rig
}

async fn embed(rig: &Rig, texts: &[&str]) -> Result<Vec<Vec<i8>>, LocalCause> {
    rig.embedder.embed(texts.iter().map(|text| (*text).into()).collect()).await
}

/// Background work that has begun, and would go on for many minutes.
async fn toiling(rig: &Rig) -> JoinHandle<Result<Vec<Vec<i8>>, LocalCause>> {
    let embedder = rig.embedder.clone();
    let work = tokio::spawn(async move { embedder.embed(vec!["word ".repeat(2000); 1000]).await });
    until("the child has started", || rig.children().len() == 1).await;
    work
}

#[tokio::test]
async fn the_model_is_installed_used_and_removed_and_runs_only_when_asked() {
    let rig = Rig::offering(scrambler::files()).await;
    assert!(!rig.embedder.is_installed());
    assert!(matches!(embed(&rig, &["one"]).await, Err(LocalCause::NotInstalled { .. })));
    rig.install_embedder().await.unwrap();
    assert!(rig.embedder.is_installed());
    assert_eq!(embed(&rig, &[]).await, Ok(Vec::new()));
    assert_eq!(rig.children(), []);

    let vectors = embed(&rig, &["one", "two", "one"]).await.unwrap();
    assert_eq!(vectors[0], vectors[2]);
    assert_ne!(vectors[0], vectors[1]);
    assert_eq!(rig.embedder.embed_question("two").await.unwrap(), vectors[1]);

    rig.embedder.remove().await.unwrap();
    assert!(!rig.embedder.is_installed());
    assert_eq!(rig.children(), []);
}

#[tokio::test]
async fn it_is_never_a_chat_model_nor_a_chat_model_it() {
    let rig = Rig::offering(scrambler::files()).await;
    assert_fails_saying(rig.download().await, "only Llama and Granite 4 models");
    let chat_models = || rig.engine.list().models.into_iter().map(|model| model.id).collect::<Vec<_>>();
    let before = chat_models();
    rig.install_embedder().await.unwrap();
    assert_eq!(chat_models(), before);
    assert_eq!(rig.engine.known(Embedder::MODEL), None);

    let rig = Rig::offering(parrot::saying("Hi")).await;
    assert!(matches!(rig.install_embedder().await, Err(LocalError::Failed(LocalCause::Unusable { .. }))));
}

#[tokio::test]
async fn a_cancelled_download_goes_on_where_it_was() {
    const PART: usize = 100_000;
    let rig = Rig::offering(scrambler::files()).await;
    rig.hub.stock().fault = Some(Fault::StallsAt(PART));
    let descriptions: usize = scrambler::files().values().map(Vec::len).filter(|size| *size < PART).sum();
    let cancel = CancellationToken::new();
    let (ended, ()) = tokio::join!(rig.embedder.install(drop, cancel.clone()), async {
        until("a part is saved", || rig.embedder.partial_bytes() == (descriptions + PART) as u64).await;
        cancel.cancel();
    });
    assert_eq!((ended, rig.embedder.is_installed()), (Err(LocalError::Cancelled), false));

    rig.hub.serve(scrambler::files());
    rig.install_embedder().await.unwrap();
    assert_eq!(rig.hub.stock().fetches, [("model.safetensors".into(), PART)]);
}

#[tokio::test]
async fn other_weights_in_a_newer_commit_are_not_taken() {
    let rig = Rig::offering(scrambler::files()).await;
    rig.hub.stock().only_main = true;
    assert_fails_saying(rig.install_embedder().await, "has no model named");
    assert_eq!(rig.hub.stock().fetches, []);
}

#[tokio::test]
async fn no_text_ends_the_child() {
    let rig = installed().await;
    embed(&rig, &["one"]).await.unwrap();
    let child = rig.children();
    // Each byte is a token here, so these lie on both sides of the window.
    let mut texts: Vec<_> = (380..=386).chain([0, 764, 765]).map(|length| "x".repeat(length)).collect();
    texts.extend(["語".repeat(1000), " ".repeat(3000), "\0".into(), "<|end|>\n\"".into()]);
    let vectors = rig.embedder.embed(texts.clone()).await.unwrap();
    assert_eq!(vectors.len(), texts.len());
    for vector in vectors {
        assert_eq!(vector.len(), Embedder::WIDTH);
        assert_eq!(vector.iter().map(|number| number.unsigned_abs()).max(), Some(127));
    }
    assert_eq!(rig.children(), child);
}

#[tokio::test]
async fn a_long_text_is_read_to_its_end_and_a_long_question_at_both_ends() {
    let rig = installed().await;
    let text = |parts: [&str; 3]| parts.map(|part| part.repeat(1000)).concat();
    let texts = [["a", "b", "c"], ["a", "b", "é"], ["é", "b", "c"], ["a", "é", "c"]].map(text);
    let whole = rig.embedder.embed(texts.to_vec()).await.unwrap();
    assert!(whole[1..].iter().all(|vector| *vector != whole[0]));
    let mut same = Vec::new();
    let first = rig.embedder.embed_question(&texts[0]).await.unwrap();
    for text in &texts[1..] {
        same.push(rig.embedder.embed_question(text).await.unwrap() == first);
    }
    assert_eq!(same, [false, false, true]);
}

#[tokio::test]
async fn a_question_passes_background_work_which_stops_when_it_is_dropped() {
    let rig = installed().await;
    let work = toiling(&rig).await;
    let child = rig.children()[0];
    rig.embedder.embed_question("one").await.unwrap();
    assert!(!work.is_finished());
    work.abort();
    embed(&rig, &["one"]).await.unwrap();
    assert!(rig.children().contains(&child));
}

#[cfg(unix)]
#[tokio::test]
async fn background_work_gives_way_and_a_question_does_not() {
    // SAFETY: this has no preconditions.
    let niceness = |process| unsafe { libc::getpriority(libc::PRIO_PROCESS, process) };
    let rig = installed().await;
    rig.embedder.embed_question("one").await.unwrap();
    embed(&rig, &["one"]).await.unwrap();
    let mut children: Vec<_> = rig.children().iter().map(|child| niceness(child.as_u32())).collect();
    children.sort_unstable();
    assert_eq!(children[0], niceness(0));
    assert!(children[1] >= 10, "{children:?}");
}

#[tokio::test]
async fn a_child_that_dies_at_work_is_replaced_once_and_then_reported() {
    let rig = installed().await;
    let work = toiling(&rig).await;
    let first = rig.children();
    rig.kill_child();
    until("another has started", || rig.children().iter().any(|child| !first.contains(child))).await;
    rig.kill_child();
    assert!(matches!(work.await.unwrap(), Err(LocalCause::Crashed { .. })));
    assert_eq!(embed(&rig, &["one"]).await.unwrap().len(), 1);
}

#[tokio::test]
async fn children_end_when_idle_and_at_shutdown() {
    let rig = installed().await;
    let brief = rig.embedder.clone().unloading_after(Duration::from_millis(100));
    brief.embed_question("one").await.unwrap();
    brief.embed(vec!["one".into()]).await.unwrap();
    until("both have ended", || rig.children().is_empty()).await;

    let work = toiling(&rig).await;
    rig.embedder.shut_down().await;
    assert_eq!((work.await.unwrap(), rig.children()), (Err(LocalCause::ShutDown), Vec::new()));
}

#[tokio::test]
async fn a_damaged_file_is_named_and_can_be_installed_again() {
    let rig = installed().await;
    let weights = Shelf::new(rig.models_dir().join("embedding")).slot(Embedder::MODEL).weights();
    std::fs::write(weights, "damaged").unwrap();
    assert!(!rig.embedder.is_installed());
    assert_fails_saying(embed(&rig, &["one"]).await, "is not a GGUF model file");
    rig.install_embedder().await.unwrap();
    assert_eq!(embed(&rig, &["one"]).await.unwrap().len(), 1);
}
