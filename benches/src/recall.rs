//! The share of a question's evidence that is in its request word for word, on LoCoMo
//! (Maharana et al., arXiv 2402.17753). It measures what the model is shown, not what it answers.

use std::collections::HashMap;
use std::path::Path;

use serde_json::{Value, json};
use throughline_engine::api::{Request, SessionId};

use crate::Outcome;
use crate::bench::{Bench, report_share};

struct Conversation {
    /// As an Open WebUI export, which keeps each message's date.
    export: Value,
    /// Each question, with the texts of its evidence.
    questions: Vec<(String, Vec<String>)>,
}

pub async fn run(path: &Path) -> Outcome {
    let samples: Vec<Value> = serde_json::from_slice(&std::fs::read(path)?)?;
    let (mut sliced, mut compacted) = (Vec::new(), Vec::new());
    for sample in &samples {
        let conversation = read_conversation(sample);
        let bench = Bench::start(4_096, 512)?;
        let session = bench.import(bench.file(&conversation.export)?).await?;
        bench.engine.handle(Request::OpenSession { session: session.clone() }).await?;
        sliced.extend(scores(&bench, &session, &conversation).await?);
        bench
            .engine
            .handle(Request::Compact { session: session.clone(), focus: None, set_aside: true })
            .await?;
        compacted.extend(scores(&bench, &session, &conversation).await?);
        bench.engine.shut_down().await;
    }
    let mean = |scores: &[f64]| scores.iter().sum::<f64>() / scores.len() as f64;
    println!("{} conversations, {} questions", samples.len(), sliced.len());
    report_share("After a compaction", mean(&compacted), 0.85);
    report_share("Straight after a slice", mean(&sliced), 0.78);
    Ok(())
}

async fn scores(bench: &Bench, session: &SessionId, conversation: &Conversation) -> Outcome<Vec<f64>> {
    let mut scores = Vec::new();
    for (question, evidence) in &conversation.questions {
        let preview = Request::Preview {
            session: session.clone(),
            text: question.clone(),
            attachments: Vec::new(),
            wishes: Default::default(),
        };
        let preview = bench.engine.handle(preview).await?;
        let shown: Vec<&str> =
            list(&preview["request"]["messages"]).map(|message| text(&message["content"])).collect();
        let found =
            evidence.iter().filter(|turn| shown.iter().any(|message| message.contains(turn.as_str())));
        scores.push(found.count() as f64 / evidence.len() as f64);
    }
    Ok(scores)
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or("")
}

fn read_conversation(sample: &Value) -> Conversation {
    let source = &sample["conversation"];
    let mut messages = serde_json::Map::new();
    let mut texts = HashMap::new();
    let mut parent: Option<&str> = None;
    for number in (1..).take_while(|number| source[format!("session_{number}")].is_array()) {
        let when = jiff::civil::DateTime::strptime(
            "%I:%M %P on %d %B, %Y",
            text(&source[format!("session_{number}_date_time")]),
        );
        let seconds = when.and_then(|when| when.in_tz("UTC")).map(|when| when.timestamp().as_second()).ok();
        for turn in list(&source[format!("session_{number}")]) {
            let photo = turn["blip_caption"]
                .as_str()
                .map(|caption| format!(" [photo: {caption}]"))
                .unwrap_or_default();
            let content =
                format!("{}: {}{photo}", text(&turn["speaker"]), text(&turn["text"])).trim().to_owned();
            let role = if turn["speaker"] == source["speaker_a"] { "user" } else { "assistant" };
            let id = text(&turn["dia_id"]);
            messages.insert(id.to_owned(), json!({ "id": id, "parentId": parent, "role": role, "content": content, "timestamp": seconds }));
            texts.insert(id, content);
            parent = Some(id);
        }
    }
    let asked =
        list(&sample["qa"]).filter(|qa| qa["category"].as_u64().is_some_and(|category| category <= 4));
    let questions = asked.map(|qa| {
        let evidence: Vec<String> =
            list(&qa["evidence"]).filter_map(|id| texts.get(text(id)).cloned()).collect();
        (text(&qa["question"]).to_owned(), evidence)
    });
    Conversation {
        questions: questions.filter(|(_, evidence)| !evidence.is_empty()).collect(),
        export: json!([{ "id": sample["sample_id"], "chat": { "history": { "messages": messages, "currentId": parent } } }]),
    }
}
