//! The share of a question's evidence that is in its request. It measures what the model is shown, not what it answers.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use strict_provider::Reply;
use throughline_context::count_tokens;
use throughline_engine::api::{Request, SessionId};

use crate::Outcome;
use crate::bench::{Bench, report_share};
use crate::conversations::{self, Conversation, DataSet, list, text, words_of};
use crate::vectors::KeptVectors;

/// Model-written, to have nothing to do with either set of chats.
const UNRELATED: [&str; 12] = [
    "What is the capital of Australia?",
    "How long should I steam broccoli?",
    "Who composed the Four Seasons?",
    "Explain how tides work.",
    "Write a limerick about a penguin.",
    "What is the chemical symbol for tungsten?",
    "Why do cats purr when they are happy?",
    "How many bones are there in the human hand?",
    "When did the Roman Empire fall, and what were the main reasons?",
    "What is a good way to get rust off a cast iron pan?",
    "Which planet has the longest day?",
    "Wie funktioniert ein Kühlschrank?",
];
const MOST_FOR_UNRELATED: u32 = 500;

#[derive(Default)]
struct Scores {
    by_kind: BTreeMap<String, Vec<f64>>,
    /// The tokens recalled for each unrelated question.
    unrelated: Vec<u32>,
}

pub async fn run(path: &Path, words_alone: bool) -> Outcome {
    let (set, conversations) = conversations::read(path)?;
    let questions: usize = conversations.iter().map(|it| it.questions.len()).sum();
    println!("{} conversations, {questions} questions", conversations.len());
    let mut kept = if words_alone { None } else { Some(KeptVectors::open().await?) };
    let targets: &[(u32, f64, f64)] = match set {
        DataSet::Locomo => &[(4_096, 0.86, 0.89)],
        DataSet::Beam => &[(4_096, 0.68, 0.80), (32_768, 0.85, 0.88)],
    };
    for &(window, for_words, for_meaning) in targets {
        let [mut sliced, mut words, mut meaning] = <[Scores; 3]>::default();
        for conversation in &conversations {
            let bench = Bench::start(window, 512)?;
            let session = bench.import(bench.file(&conversation.export)?).await?;
            bench.engine.handle(Request::OpenSession { session: session.clone() }).await?;
            match set {
                DataSet::Locomo => sliced.add(&bench, &session, conversation, set).await?,
                DataSet::Beam => {
                    bench.provider.script(Reply::text("lorem ".repeat(330)).for_summary().always())
                }
            }
            bench
                .engine
                .handle(Request::Compact { session: session.clone(), focus: None, set_aside: true })
                .await?;
            words.add(&bench, &session, conversation, set).await?;
            if let Some(kept) = &mut kept {
                kept.index(&bench).await?;
                meaning.add(&bench, &session, conversation, set).await?;
            }
            bench.engine.shut_down().await;
        }
        words.report(&format!("At {window}, words alone"), for_words);
        meaning.report(&format!("At {window}, with meaning"), for_meaning);
        sliced.report(&format!("At {window}, words alone, straight after a slice"), 0.78);
    }
    if set == DataSet::Beam {
        across_chats(&conversations, kept.as_ref()).await?;
    }
    Ok(())
}

/// All the chats are in one library, and each question is the first of a new chat.
async fn across_chats(conversations: &[Conversation], kept: Option<&KeptVectors>) -> Outcome {
    for (window, target) in [(4_096, 0.70), (32_768, 0.85)] {
        let bench = Bench::start(window, 512)?;
        bench.set(&["recall", "across_chats"], true).await?;
        for conversation in conversations {
            bench.import(bench.file(&conversation.export)?).await?;
        }
        let session = bench.new_chat().await?;
        let score = async |how: &str| -> Outcome {
            let mut scores = Scores::default();
            for conversation in conversations {
                scores.add_evidence(&bench, &session, conversation, DataSet::Beam).await?;
            }
            scores.add_unrelated(&bench, &session).await?;
            scores.report(&format!("At {window}, in a new chat of one library, {how}"), target);
            Ok(())
        };
        score("words alone").await?;
        if let Some(kept) = kept {
            kept.give(&bench, |text| kept.known(text))?;
            score("with meaning").await?;
        }
        bench.engine.shut_down().await;
    }
    Ok(())
}

impl Scores {
    async fn add(
        &mut self,
        bench: &Bench,
        session: &SessionId,
        conversation: &Conversation,
        set: DataSet,
    ) -> Outcome {
        self.add_evidence(bench, session, conversation, set).await?;
        self.add_unrelated(bench, session).await
    }

    async fn add_evidence(
        &mut self,
        bench: &Bench,
        session: &SessionId,
        conversation: &Conversation,
        set: DataSet,
    ) -> Outcome {
        for question in &conversation.questions {
            let request = request_for(bench, session, &question.text).await?;
            let words = words_of(&request);
            let runs: HashSet<&[String]> = words.windows(5).collect();
            let is_shown = |evidence: &&String| match set {
                DataSet::Locomo => request.contains(evidence.as_str()),
                DataSet::Beam => {
                    let words = words_of(evidence);
                    let own: HashSet<&[String]> = words.windows(5).collect();
                    let shown = own.intersection(&runs).count();
                    shown * 2 >= own.len().max(1) || shown >= 100
                }
            };
            let share =
                question.evidence.iter().filter(is_shown).count() as f64 / question.evidence.len() as f64;
            self.by_kind.entry(question.kind.clone()).or_default().push(share);
        }
        Ok(())
    }

    async fn add_unrelated(&mut self, bench: &Bench, session: &SessionId) -> Outcome {
        for question in UNRELATED {
            let request = request_for(bench, session, question).await?;
            self.unrelated.push(request.rsplit_once("<recalled>").map_or(0, |(_, rest)| {
                count_tokens(rest.split_once("</recalled>").map_or(rest, |(recalled, _)| recalled))
            }));
        }
        Ok(())
    }

    fn report(&self, what: &str, target: f64) {
        let mean = |scores: &[f64]| scores.iter().sum::<f64>() / scores.len() as f64;
        let all: Vec<f64> = self.by_kind.values().flatten().copied().collect();
        if all.is_empty() {
            return;
        }
        report_share(what, mean(&all), target);
        for (kind, scores) in &self.by_kind {
            println!("  {kind}: {:.2}", mean(scores));
        }
        let modest = self.unrelated.iter().filter(|&&tokens| tokens < MOST_FOR_UNRELATED).count();
        let (asked, most) = (self.unrelated.len(), self.unrelated.iter().max().unwrap_or(&0));
        for (index, question) in UNRELATED.iter().enumerate() {
            let taken = self.unrelated.iter().skip(index).step_by(UNRELATED.len());
            let over: Vec<&u32> = taken.filter(|&&tokens| tokens >= MOST_FOR_UNRELATED).collect();
            if !over.is_empty() {
                println!("  “{question}” took {over:?}");
            }
        }
        println!(
            "  unrelated questions under {MOST_FOR_UNRELATED} tokens: {modest} of {asked}; the most is {most}"
        );
    }
}

async fn request_for(bench: &Bench, session: &SessionId, draft: &str) -> Outcome<String> {
    let preview = bench.preview(session, draft).await?;
    Ok(list(&preview["request"]["messages"]).map(|it| text(&it["content"])).collect::<Vec<_>>().join("\n"))
}
