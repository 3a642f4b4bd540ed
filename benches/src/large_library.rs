//! The targets for recall across all chats.

use serde_json::{Value, json};
use throughline_engine::api::Request;

use crate::Outcome;
use crate::bench::{Bench, report_ratio};
use crate::import::peak_megabytes;
use crate::long_chat::enter_to_request;
use crate::prose::Prose;
use crate::vectors::KeptVectors;

const CHATS: usize = 20_000;
const MESSAGES: usize = 50;
const CHATS_AN_EXPORT: usize = 1_000;
const DRAFTS: usize = 20;
const MOST_MEGABYTES: u64 = 150;

pub async fn run() -> Outcome {
    let (mut prose, kept) = (Prose::new(), KeptVectors::open().await?);
    let (many, one) = (Bench::start(32_768, 2_048)?, Bench::start(32_768, 2_048)?);
    for first in (0..CHATS).step_by(CHATS_AN_EXPORT) {
        let chat = |id: usize| json!({"id": id.to_string(), "messages": prose.messages(MESSAGES)});
        many.import(many.file(&(first..first + CHATS_AN_EXPORT).map(chat).collect::<Value>())?).await?;
    }
    let long_chat = one.import(one.file(&prose.messages(100_000).into())?).await?;
    for bench in [&many, &one] {
        kept.give(bench, |_| prose.vector())?;
        // Or the daily one would be made during the turns.
        bench.engine.handle(Request::BackUpNow {}).await?;
    }

    let new_chat = many.new_chat().await?;
    let drafts = (0..DRAFTS).map(|_| prose.text(14));
    let preview: Vec<String> = ["preview".to_owned(), new_chat.0.clone()].into_iter().chain(drafts).collect();
    let without = peak_megabytes(many.folder.path(), &preview)?;
    many.set(&["recall", "across_chats"], true).await?;
    let added = peak_megabytes(many.folder.path(), &preview)?.saturating_sub(without);
    let verdict = if added < MOST_MEGABYTES { "met" } else { "MISSED" };
    println!("Recall across them adds {added} MB to {without}, under {MOST_MEGABYTES}: {verdict}");

    let [across, within] = enter_to_request(&mut prose, [(&many, &new_chat), (&one, &long_chat)]).await?;
    report_ratio("Enter to request across 1,000,000 messages", across, "one chat of 100,000", within, 3.0);
    Ok(())
}
