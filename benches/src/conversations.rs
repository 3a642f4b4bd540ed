//! Reads LoCoMo (Maharana et al., arXiv 2402.17753) and BEAM (Tavakoli et al., arXiv 2510.27246).

use std::collections::HashMap;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use flate2::read::GzDecoder;
use serde_json::{Value, json};

use crate::Outcome;

#[derive(Clone, Copy, PartialEq)]
pub enum DataSet {
    Locomo,
    Beam,
}

pub struct Conversation {
    pub export: Value,
    pub questions: Vec<Question>,
}

pub struct Question {
    pub kind: String,
    pub text: String,
    pub evidence: Vec<String>,
    /// Empty where the set gives none as text.
    pub answer: String,
}

pub fn read(path: &Path) -> Outcome<(DataSet, Vec<Conversation>)> {
    let file = BufReader::new(File::open(path)?);
    let samples: Vec<Value> = if path.extension().is_some_and(|extension| extension == "gz") {
        serde_json::from_reader(BufReader::new(GzDecoder::new(file)))?
    } else {
        serde_json::from_reader(file)?
    };
    let is_beam = samples.first().ok_or("the file holds no conversations")?["messages"].is_array();
    let mut conversations: Vec<Conversation> =
        samples.iter().map(if is_beam { beam } else { locomo }).collect();
    for conversation in &mut conversations {
        conversation.questions.retain(|question| !question.evidence.is_empty());
    }
    Ok((if is_beam { DataSet::Beam } else { DataSet::Locomo }, conversations))
}

pub fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or("")
}

pub fn words_of(text: &str) -> Vec<String> {
    let words = text.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// As plain messages, without their dates.
fn beam(sample: &Value) -> Conversation {
    let messages = &sample["messages"];
    let question = |question: &Value| Question {
        kind: text(&question["kind"]).to_owned(),
        text: text(&question["question"]).to_owned(),
        evidence: list(&question["evidence"])
            .filter_map(|index| Some(text(&messages[index.as_u64()? as usize]["content"]).to_owned()))
            .collect(),
        answer: String::new(),
    };
    Conversation {
        export: list(messages).map(|it| json!({ "role": it["role"], "content": it["content"] })).collect(),
        questions: list(&sample["questions"])
            .filter(|it| it["kind"] != "summarization")
            .map(question)
            .collect(),
    }
}

/// As an Open WebUI export, which keeps each message's date.
fn locomo(sample: &Value) -> Conversation {
    const KINDS: [&str; 4] = ["multi_hop", "temporal", "open_domain", "single_hop"];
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
    let question = |qa: &Value| {
        Some(Question {
            kind: (*KINDS.get(qa["category"].as_u64()?.checked_sub(1)? as usize)?).to_owned(),
            text: text(&qa["question"]).to_owned(),
            evidence: list(&qa["evidence"]).filter_map(|id| texts.get(text(id)).cloned()).collect(),
            answer: text(&qa["answer"]).to_owned(),
        })
    };
    Conversation {
        questions: list(&sample["qa"]).filter_map(question).collect(),
        export: json!([{ "id": sample["sample_id"], "chat": { "history": { "messages": messages, "currentId": parent } } }]),
    }
}
