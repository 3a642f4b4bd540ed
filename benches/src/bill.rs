//! What recall adds to the cost of a long chat that is replayed turn by turn.

use std::path::Path;

use serde_json::{Value, json};
use strict_provider::{Purpose, Reply};
use throughline_context::count_tokens;

use crate::Outcome;
use crate::bench::Bench;
use crate::conversations::{self, list, text};

/// Each in the price of a token of input.
const REPEATED: f64 = 0.1;
const OUTPUT: f64 = 5.0;

pub async fn run(path: &Path) -> Outcome {
    let (_, conversations) = conversations::read(path)?;
    let size = |export: &&Value| list(export).map(|message| text(&message["content"]).len()).sum::<usize>();
    let longest = conversations.iter().map(|it| &it.export).max_by_key(size).ok_or("no conversation")?;
    let messages: Vec<&str> = list(longest).map(|message| text(&message["content"])).collect();
    let without = bill(&messages, json!(0)).await?;
    println!("{} messages; without recall: {without:.0}", messages.len());
    for (name, most) in
        [("as for a model that charges", json!(3_000)), ("as for one that does not", Value::Null)]
    {
        let ratio = bill(&messages, most).await? / without;
        println!(
            "Recall {name}: {ratio:.2} times that, at most 1.5: {}",
            if ratio <= 1.5 { "met" } else { "MISSED" }
        );
    }
    Ok(())
}

async fn bill(messages: &[&str], recall_max_tokens: Value) -> Outcome<f64> {
    let bench = Bench::start(32_768, 4_096)?;
    bench.provider.script(Reply::text("lorem ".repeat(330)).for_summary().always());
    bench.set(&["compaction", "recall_max_tokens"], recall_max_tokens).await?;
    bench.set(&["compaction", "prepare_in_background"], false).await?;
    let session = bench.new_chat().await?;
    for exchange in messages.chunks_exact(2) {
        bench.provider.script(Reply::text(exchange[1]));
        bench.send(&session, exchange[0].to_owned()).await?;
    }
    bench.engine.shut_down().await;

    let (mut total, mut last_turn) = (0.0, String::new());
    for record in bench.provider.journal().iter().filter(|record| record.generates()) {
        let prompt = record.prompt.text();
        let same = prompt.bytes().zip(last_turn.bytes()).take_while(|(now, before)| now == before).count();
        let repeated = f64::from(count_tokens(&prompt[..prompt.floor_char_boundary(same)]));
        let fresh = f64::from(count_tokens(&prompt)) - repeated;
        total += repeated * REPEATED + fresh + f64::from(count_tokens(&record.reply)) * OUTPUT;
        if record.purpose == Purpose::Turn {
            last_turn = prompt;
        }
    }
    Ok(total)
}
