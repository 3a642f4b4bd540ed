//! The engine's targets for long chats.

use std::time::Instant;

use serde_json::Value;
use strict_provider::Purpose;
use throughline_context::count_tokens;
use throughline_engine::api::{Request, SessionId};

use crate::Outcome;
use crate::bench::{Bench, median, milliseconds_since, report_ratio};
use crate::prose::Prose;
use crate::vectors::KeptVectors;

const TURNS: usize = 41;
const SEARCHES: usize = 9;

pub async fn run() -> Outcome {
    let mut prose = Prose::new();
    let (short, long) = (Bench::start(32_768, 2_048)?, Bench::start(32_768, 2_048)?);
    let short_chat = short.import(short.file(&prose.messages(10_000).into())?).await?;

    let messages = prose.messages(100_000);
    let tokenizing = time_tokenizing(&messages);
    let path = long.file(&messages.into())?;
    let start = Instant::now();
    let long_chat = long.import(path).await?;
    report_ratio("Import of 100,000 messages", milliseconds_since(start), "tokenizing them", tokenizing, 4.0);

    first_admission(&mut prose).await?;
    let [at_long, at_short] =
        enter_to_request(&mut prose, [(&long, &long_chat), (&short, &short_chat)]).await?;
    report_ratio("Enter to request at 100,000 messages", at_long, "at 10,000", at_short, 2.0);
    search(&prose, &long).await?;
    with_meaning(&mut prose, (&long, &long_chat)).await?;
    crate::long_list::run(&mut prose).await
}

fn tokens_of(message: &Value) -> u32 {
    count_tokens(message["content"].as_str().unwrap_or(""))
}

fn time_tokenizing(messages: &[Value]) -> f64 {
    let start = Instant::now();
    std::hint::black_box(messages.iter().map(tokens_of).sum::<u32>());
    milliseconds_since(start)
}

async fn first_admission(prose: &mut Prose) -> Outcome {
    let mut messages = Vec::new();
    let mut tokens = 0;
    while tokens < 965_000 {
        let exchange = prose.messages(2);
        tokens += exchange.iter().map(tokens_of).sum::<u32>();
        messages.extend(exchange);
    }
    let tokenizing = time_tokenizing(&messages);
    let bench = Bench::start(850_000, 8_192)?;
    let session = bench.import(bench.file(&messages.into())?).await?;
    let start = Instant::now();
    let admission = bench.engine.handle(Request::OpenSession { session }).await?;
    let time = milliseconds_since(start);
    if admission["outcome"] != "reduced" {
        return Err(format!("the chat should have been sliced: {admission}").into());
    }
    report_ratio("First admission of 965,000 tokens", time, "tokenizing them", tokenizing, 1.0);
    Ok(())
}

/// The two chats take turns, with the same questions.
pub async fn enter_to_request(prose: &mut Prose, chats: [(&Bench, &SessionId); 2]) -> Outcome<[f64; 2]> {
    let mut times = [Vec::new(), Vec::new()];
    for (bench, session) in chats {
        bench.engine.handle(Request::OpenSession { session: session.clone() }).await?;
    }
    for _ in 0..TURNS {
        let question = prose.text(14);
        for ((bench, session), times) in chats.iter().zip(&mut times) {
            let before = bench.provider.journal().len();
            let start = Instant::now();
            let arrival = async {
                let request = bench
                    .provider
                    .wait_for(|record| record.index >= before && record.purpose == Purpose::Turn)
                    .await;
                (milliseconds_since(start), request)
            };
            let (sent, (time, request)) = tokio::join!(bench.send(session, question.clone()), arrival);
            sent?;
            if !request.body.to_string().contains("<recalled>") {
                return Err("a request recalled nothing, so it does not measure recall".into());
            }
            times.push(time);
        }
    }
    Ok(times.map(median))
}

/// A second chat of the same size gets made-up vectors. Its questions go to the real model.
async fn with_meaning(prose: &mut Prose, by_words: (&Bench, &SessionId)) -> Outcome {
    let bench = Bench::start(32_768, 2_048)?;
    let chat = bench.import(bench.file(&prose.messages(100_000).into())?).await?;
    let kept = KeptVectors::open().await?;
    kept.give(&bench, |_| prose.vector())?;
    let mut embedding = Vec::new();
    for _ in 0..TURNS {
        let (question, start) = (prose.text(14), Instant::now());
        kept.embedder.embed_question(&question).await?;
        embedding.push(milliseconds_since(start));
    }
    let [meaning, words] = enter_to_request(prose, [(&bench, &chat), by_words]).await?;
    let embedding = median(embedding);
    println!("  embedding a question: {embedding:.1} ms");
    report_ratio("Enter to request with meaning, less that", meaning - embedding, "words alone", words, 2.0);
    Ok(())
}

/// Against the same ranked query on the same index, with nothing read but its row ids.
async fn search(prose: &Prose, bench: &Bench) -> Outcome {
    let database = rusqlite::Connection::open(bench.folder.path().join("throughline.db"))?;
    let mut bare =
        database.prepare("SELECT rowid FROM search WHERE search MATCH ?1 ORDER BY rank LIMIT 50")?;
    let (mut all_ours, mut all_bare) = (0.0, 0.0);
    for ranks in [&[0][..], &[10], &[100], &[1_000], &[10_000], &[5, 50], &[30, 300]] {
        let words: Vec<&str> = ranks.iter().map(|&rank| prose.words[rank].as_str()).collect();
        let query = words.join(" ");
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..SEARCHES {
            let start = Instant::now();
            bench.engine.handle(Request::Search { query: query.clone(), session: None, page: 0 }).await?;
            ours.push(milliseconds_since(start));
            let start = Instant::now();
            bare.query_map([&query], |row| row.get::<_, i64>(0))?.collect::<Result<Vec<_>, _>>()?;
            theirs.push(milliseconds_since(start));
        }
        let (ours, theirs) = (median(ours), median(theirs));
        println!("  search for “{query}”: {ours:.1} ms; bare: {theirs:.1} ms");
        all_ours += ours;
        all_bare += theirs;
    }
    report_ratio("Those searches in 100,000 messages", all_ours, "bare FTS5", all_bare, 2.0);
    Ok(())
}
