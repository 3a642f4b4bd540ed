use std::sync::Mutex;

use axum::http::StatusCode;
use throughline_context::LocalCause;
use throughline_local_pipe::{DownloadStage, LocalEngine, LocalError};
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use crate::hub::Fault;
use crate::parrot::{self, Files};
use crate::rig::{CHILD, MODEL, Rig, ask, assert_fails_saying, gguf_saying, until, whole};

const PART: usize = 100_000;

async fn offering_gguf(fault: Option<Fault>) -> Rig {
    let rig = Rig::offering(Files::from([("parrot-Q4_0.gguf".into(), gguf_saying("Hi").await)])).await;
    rig.hub.stock().fault = fault;
    rig
}

/// A download that has saved `PART` bytes and waits for more.
async fn stalled(cancel: CancellationToken) -> (Rig, JoinHandle<Result<(), LocalError>>) {
    let rig = offering_gguf(Some(Fault::StallsAt(PART))).await;
    let engine = rig.engine.clone();
    let download = tokio::spawn(async move { engine.download(MODEL, drop, cancel).await });
    until("a part is saved", || rig.listed(MODEL).is_some_and(|model| model.partial_bytes == PART as u64))
        .await;
    (rig, download)
}

async fn assert_works(rig: &Rig) {
    assert_eq!(whole(rig.stream(ask("Hello", 10))).await.unwrap().text, "Hi");
    assert_eq!(rig.listed(MODEL).map(|model| (model.installed, model.partial_bytes)), Some((true, 0)));
}

async fn assert_resumes(rig: &Rig) {
    assert_eq!(rig.engine.known(MODEL), None);
    rig.hub.stock().fault = None;
    rig.hub.stock().fetches.clear();
    rig.download().await.unwrap();
    assert_eq!(rig.hub.stock().fetches, [("parrot-Q4_0.gguf".into(), PART)]);
    assert_works(rig).await;
}

async fn finished_stages(rig: &Rig) -> Vec<DownloadStage> {
    let steps = Mutex::new(Vec::new());
    rig.engine
        .download(MODEL, |step| steps.lock().unwrap().push(step), CancellationToken::new())
        .await
        .unwrap();
    let steps = steps.into_inner().unwrap();
    assert!(steps.iter().all(|step| step.model == MODEL && step.done_bytes <= step.total_bytes));
    steps.iter().filter(|step| step.done_bytes == step.total_bytes).map(|step| step.stage).collect()
}

#[tokio::test]
async fn a_gguf_file_is_downloaded_and_then_needs_no_hub() {
    let mut rig = offering_gguf(None).await;
    assert_eq!(finished_stages(&rig).await, [DownloadStage::Downloading, DownloadStage::Verifying]);
    let facts = rig.engine.known(MODEL).unwrap();

    rig.engine =
        LocalEngine::new(Some(CHILD.into()), rig.models_dir()).with_hub(format!("{}/gone", rig.hub.url));
    rig.download().await.unwrap();
    assert_eq!(rig.engine.known(MODEL), Some(facts));
    assert_works(&rig).await;

    rig.engine.delete(MODEL).await.unwrap();
    assert_eq!((rig.listed(MODEL), rig.children()), (None, vec![]));
    assert_eq!(std::fs::read_dir(rig.models_dir()).unwrap().count(), 0);
}

#[tokio::test]
async fn safetensors_are_converted() {
    use DownloadStage::{Converting, Downloading, Verifying};
    let rig = Rig::offering(parrot::saying("Hi")).await;
    assert_eq!(finished_stages(&rig).await, [Downloading, Verifying, Converting]);
    assert_works(&rig).await;
}

#[tokio::test]
async fn an_interrupted_download_says_so_and_resumes() {
    let rig = offering_gguf(Some(Fault::EndsAt(PART))).await;
    assert_fails_saying(rig.download().await, "The download was interrupted");
    assert_resumes(&rig).await;
}

#[tokio::test]
async fn a_connection_that_keeps_breaking_is_made_again() {
    let rig = offering_gguf(Some(Fault::BreaksEvery(PART * 3))).await;
    rig.download().await.unwrap();
    assert!(rig.hub.stock().fetches.len() > 2);
    assert_works(&rig).await;
}

#[tokio::test]
async fn a_cancelled_download_resumes() {
    let cancel = CancellationToken::new();
    let (rig, download) = stalled(cancel.clone()).await;
    assert_eq!(rig.download().await, Err(LocalCause::DownloadInProgress.into()));
    assert_eq!(rig.engine.delete(MODEL).await, Err(LocalCause::DownloadInProgress.into()));
    cancel.cancel();
    assert_eq!(download.await.unwrap(), Err(LocalError::Cancelled));
    assert_resumes(&rig).await;
}

#[tokio::test]
async fn a_killed_download_says_so_and_resumes() {
    let (rig, download) = stalled(CancellationToken::new()).await;
    rig.kill_child();
    assert_fails_saying(download.await.unwrap(), "what was downloaded is kept");
    assert_resumes(&rig).await;
}

#[tokio::test]
async fn a_server_that_cannot_resume_sends_it_all_again() {
    let rig = offering_gguf(Some(Fault::EndsAt(PART))).await;
    rig.download().await.unwrap_err();
    rig.hub.stock().fault = Some(Fault::IgnoresRanges);
    rig.download().await.unwrap();
    assert_works(&rig).await;
}

#[tokio::test]
async fn a_part_of_a_file_that_was_since_replaced_is_dropped() {
    let rig = Rig::offering(Files::from([("parrot-Q4_0.gguf".into(), vec![7; PART * 2])])).await;
    rig.hub.stock().fault = Some(Fault::EndsAt(PART));
    rig.download().await.unwrap_err();
    rig.hub.serve(Files::from([("parrot-Q4_0.gguf".into(), gguf_saying("Hi").await)]));
    rig.download().await.unwrap();
    assert_works(&rig).await;
}

#[tokio::test]
async fn a_damaged_file_is_refused_and_fetched_afresh() {
    for rig in [offering_gguf(None).await, Rig::offering(parrot::saying("Hi")).await] {
        rig.hub.stock().fault = Some(Fault::Corrupts);
        assert_fails_saying(rig.download().await, "arrived damaged");
        assert_eq!(rig.engine.known(MODEL), None);
        rig.hub.stock().fault = None;
        rig.download().await.unwrap();
        assert_works(&rig).await;
    }
}

#[tokio::test]
async fn a_model_cut_short_on_disk_says_so_and_is_downloaded_again() {
    let rig = Rig::with(parrot::saying("Hi")).await;
    std::fs::File::options().write(true).open(rig.weights()).unwrap().set_len(PART as u64).unwrap();
    assert_fails_saying(whole(rig.stream(ask("Hello", 10))).await, "is incomplete");
    rig.download().await.unwrap();
    assert_works(&rig).await;
}

#[tokio::test]
async fn the_disk_is_checked_before_anything_is_fetched() {
    let rig = Rig::offering(Files::from([("huge.gguf".into(), vec![0])])).await;
    rig.hub.stock().files[0].0["size"] = (1u64 << 60).into();
    assert_fails_saying(rig.download().await, "of disk space");
    assert_eq!((rig.hub.stock().fetches.len(), rig.listed(MODEL)), (0, None));
}

#[tokio::test]
async fn what_cannot_be_converted_is_refused_before_its_weights_are_fetched() {
    let cases = [
        ("config.json", r#""llama""#, r#""bert""#, "only Llama and Granite 4 models"),
        (
            "config.json",
            r#""hidden_size""#,
            r#""rope_scaling":{"rope_type":"yarn"},"hidden_size""#,
            "positions",
        ),
        ("tokenizer.json", "ByteLevel", "Metaspace", "tokenizer that cannot be converted"),
    ];
    for (file, from, to, words) in cases {
        let mut files = parrot::saying("Hi");
        files.insert(file.into(), String::from_utf8_lossy(&files[file]).replace(from, to).into());
        let rig = Rig::offering(files).await;
        assert_fails_saying(rig.download().await, words);
        assert!(rig.hub.stock().fetches.iter().all(|(file, _)| !file.ends_with(".safetensors")));
        assert_eq!(rig.listed(MODEL), None);
    }
}

#[tokio::test]
async fn each_failure_names_its_cause() {
    let rig = Rig::offering(Files::from([("page.gguf".into(), b"<html>".into())])).await;
    let download = async |engine: &LocalEngine, id| engine.download(id, drop, CancellationToken::new()).await;
    assert_fails_saying(rig.download().await, "is not a GGUF model file");
    assert_fails_saying(download(&rig.engine, "nobody/nothing").await, "has no model named nobody/nothing");
    assert_fails_saying(download(&rig.engine, "../up").await, "looks like owner/model");
    assert_fails_saying(download(&rig.engine, "test/parrot:Q8_0").await, "no GGUF file with \"Q8_0\"");
    for (status, words) in [(403, "does not allow"), (429, "limiting downloads"), (503, "error 503")] {
        rig.hub.stock().fault = Some(Fault::Refuses(StatusCode::from_u16(status).unwrap()));
        assert_fails_saying(rig.download().await, words);
    }

    // Bound, so that it stays ours, but not listening.
    let deaf = tokio::net::TcpSocket::new_v4().unwrap();
    deaf.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let offline = rig.engine.with_hub(format!("http://{}", deaf.local_addr().unwrap()));
    assert_eq!(download(&offline, MODEL).await, Err(LocalCause::HubConnectionRefused.into()));
}
