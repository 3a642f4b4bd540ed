//! How many questions about a long chat a small real model answers rightly, with and without the memory.

use std::path::{Path, PathBuf};
use std::time::Instant;

use serde_json::Value;
use sha2::{Digest, Sha256};
use throughline_engine::api::{Request, SessionId};
use throughline_local_pipe::LocalEngine;
use throughline_local_pipe::shelf::Shelf;
use tokio_util::sync::CancellationToken;

use crate::Outcome;
use crate::bench::Bench;
use crate::conversations::{self, Conversation, Question, text, words_of};
use crate::planted::plant;
use crate::vectors::KeptVectors;

const MODEL: &str = "ibm-granite/granite-4.0-350m";
const WINDOW: u32 = 4_096;
/// A slice leaves 30% free for later turns. In this window it keeps about as much as `WINDOW` can hold.
const WINDOW_FOR_DROPPING: u32 = 5_750;
const SUMMARY_TOKENS: u32 = 256;
/// What a slow computer is given. Unset, it would go by this one's speed.
const RECALL_TOKENS: u32 = 440;
/// Too few to hit an answer by listing guesses.
const ANSWER_TOKENS: u32 = 40;
const INSTRUCTIONS: &str = "Answer each question in one short sentence.";
const MOST_WORDS: usize = 3;
const SEED: &str = "1";
const TARGET: usize = 3;

pub async fn run(path: &Path, sample: usize) -> Outcome {
    let Conversation { mut export, mut questions } = choose(conversations::read(path)?.1, sample)?;
    questions.extend(plant(&mut export));
    let weights = download().await?;
    let mut kept = KeptVectors::open().await?;
    let start = Instant::now();

    let chat = Chat::import(&export, &weights).await?;
    chat.limit(WINDOW_FOR_DROPPING, ANSWER_TOKENS).await?;
    chat.switch_off_memory().await?;
    let dropping = chat.score("Dropping the oldest", &questions).await?;
    chat.bench.engine.shut_down().await;

    let chat = Chat::import(&export, &weights).await?;
    chat.limit(WINDOW, SUMMARY_TOKENS).await?;
    let engine = &chat.bench.engine;
    kept.index(&chat.bench).await?;
    let session = chat.session.clone();
    println!(
        "Compacted: {}",
        engine.handle(Request::Compact { session, focus: None, set_aside: true }).await?
    );
    engine.handle(Request::EmbedLibrary {}).await?;
    chat.limit(WINDOW, ANSWER_TOKENS).await?;
    chat.bench.set(&["compaction", "recall_max_tokens"], RECALL_TOKENS).await?;
    let whole = chat.score("The whole memory", &questions).await?;
    chat.switch_off_memory().await?;
    chat.score("The summary alone", &questions).await?;
    engine.shut_down().await;

    let verdict = if whole >= TARGET * dropping.max(1) { "met" } else { "MISSED" };
    println!("The whole memory, {whole}, against dropping, {dropping}; at least {TARGET} times: {verdict}");
    println!("It took {:.1} minutes", start.elapsed().as_secs_f64() / 60.0);
    Ok(())
}

/// The shortest chat that has enough questions, since summarizing it takes most of a run.
fn choose(mut conversations: Vec<Conversation>, sample: usize) -> Outcome<Conversation> {
    for conversation in &mut conversations {
        conversation.questions.retain(has_a_short_exact_answer);
    }
    let most = conversations.iter().map(|it| it.questions.len()).max().unwrap_or(0);
    let enough = conversations.into_iter().filter(|it| it.questions.len() >= sample.max(1));
    let mut chosen = enough.min_by_key(|it| it.export.to_string().len()).ok_or_else(|| {
        format!("no chat in this file has more than {most} of LoCoMo's questions with a short exact answer")
    })?;
    chosen.questions.sort_by_key(|question| Sha256::digest(format!("{SEED}{}", question.text)));
    chosen.questions.truncate(sample);
    Ok(chosen)
}

fn has_a_short_exact_answer(Question { kind, text, evidence, answer }: &Question) -> bool {
    kind == "single_hop"
        && (1..=MOST_WORDS).contains(&plain_words(answer).len())
        && evidence.iter().any(|message| holds(message, answer))
        && !holds(text, answer)
}

fn holds(text: &str, answer: &str) -> bool {
    let answer = plain_words(answer);
    plain_words(text).windows(answer.len()).any(|words| words == answer)
}

fn plain_words(text: &str) -> Vec<String> {
    words_of(text).into_iter().filter(|word| !["a", "an", "the"].contains(&word.as_str())).collect()
}

/// The model is kept beside the program.
async fn download() -> Outcome<PathBuf> {
    let program = std::env::current_exe()?;
    let folder = program.with_file_name("kept-models");
    LocalEngine::new(Some(program), folder.clone()).download(MODEL, drop, CancellationToken::new()).await?;
    Ok(Shelf::new(folder).slot(MODEL).weights())
}

/// In a library of its own, on the built-in model.
struct Chat {
    bench: Bench,
    session: SessionId,
    /// As `provider/model`.
    model: String,
    /// The position of every question. Each starts a branch there, so none sees another or its answer.
    end: u32,
}

impl Chat {
    async fn import(export: &Value, weights: &Path) -> Outcome<Self> {
        let bench = Bench::start(WINDOW, SUMMARY_TOKENS)?;
        let model = bench.engine.handle(Request::AddModelFile { path: weights.into() }).await?;
        bench.set(&["model"], model.clone()).await?;
        bench.set(&["instructions"], INSTRUCTIONS).await?;
        let session = bench.import(bench.file(export)?).await?;
        let mut view = bench.engine.handle(Request::DescribeSession { session: session.clone() }).await?;
        let end = serde_json::from_value(view["length"].take())?;
        Ok(Self { bench, session, model: text(&model).to_owned(), end })
    }

    async fn limit(&self, window: u32, output: u32) -> Outcome {
        let (provider, model) = self.model.split_once('/').ok_or("the model has no provider")?;
        self.bench.set(&["providers", provider, "models", model, "context_window"], window).await?;
        self.bench.set(&["providers", provider, "models", model, "max_output_tokens"], output).await
    }

    /// Leaves only what a slice or a compaction puts in the request.
    async fn switch_off_memory(&self) -> Outcome {
        self.bench.set(&["compaction", "recall_max_tokens"], 0).await?;
        self.bench.set(&["compaction", "facts_share"], 0.0).await
    }

    /// Prints every reply, so that the score can be checked, and gives the number that are right.
    async fn score(&self, strategy: &str, questions: &[Question]) -> Outcome<usize> {
        let (engine, mut right) = (&self.bench.engine, Vec::new());
        for question in questions {
            let timeline =
                Request::Timeline { session: self.session.clone(), from: self.end, count: 1, whole: false };
            let send = Request::Send {
                session: self.session.clone(),
                text: question.text.clone(),
                attachments: Vec::new(),
                replacing: serde_json::from_value(engine.handle(timeline).await?[0]["id"].clone())?,
                wait: true,
                read_all: false,
            };
            let sent = engine.handle(send).await?;
            let (reply, answer) = (text(&sent["reply"]), &question.answer);
            let is_right = holds(reply, answer);
            println!("  {} {} ({answer}) {reply:?}", if is_right { "right" } else { "wrong" }, question.text);
            if is_right {
                right.push(question);
            }
        }
        let planted = right.iter().filter(|question| question.kind == "planted").count();
        let (all, asked) = (right.len(), questions.len());
        let used = &self.bench.preview(&self.session, "").await?["used_tokens"];
        println!("{strategy}: {all} of {asked}, {planted} of them planted; {used} tokens before recall");
        Ok(all)
    }
}
