//! What outlasts the summaries of a real model that is poor at them.

use crate::prelude::*;

/// Model-written. None is among the examples that the choice of facts was fitted to.
const INSTRUCTIONS: [&str; 10] = [
    "Please never use bullet points when you reply to me.",
    "Gib mir Temperaturen bitte immer in Celsius an.",
    "I'd rather you kept every answer under a hundred words.",
    "A partir de ahora, trátame siempre de usted.",
    "Whenever you suggest a recipe, leave out peanuts.",
    "Ne mets plus jamais d'emojis dans tes réponses.",
    "Going forward, stick to British spelling.",
    "Всегда указывай цены в евро.",
    "Stop apologising all the time, it annoys me.",
    "以后回答时请先给出结论。",
];

const SMALL_TALK: [[&str; 2]; 5] = [
    [
        "The roof of shed # leaked again in last night's storm. What could be the cause?",
        "Most likely the felt.",
    ],
    ["We walked along the canal to lock # and saw a heron. Do they stay all winter?", "Most of them do."],
    ["Loaf # came out flat and rather sour, though the starter looked lively.", "It rose for too long."],
    ["Chapter # of the novel was slow going. Is the second half any better?", "Many readers think so."],
    ["Bus # was late this morning, so the market had nearly closed when we came.", "What a pity."],
];

#[test]
#[ignore = "takes minutes: scripts/test --slow"]
fn standing_instructions_outlast_five_compactions_by_granite() {
    let Some(hub) = EmbeddingHub::start() else { return };
    let app = Setup::window(4096).overriding("tools", false).set("compaction.summary_max_tokens", 64).start();
    let Some(granite) = app.download_granite() else { return };
    app.index_from(&hub);
    app.change_setting("compaction.summary_model", granite);
    // These keep the chat short: nothing stays in view merely for being recent.
    app.change_setting("compaction.earlier_share", 0.0);
    app.change_setting("compaction.tail_share", 0.0);

    let chat = app.new_chat();
    for (round, instructions) in INSTRUCTIONS.chunks(2).enumerate() {
        for instruction in instructions {
            app.script(Reply::text("Very well."));
            chat.send(instruction);
        }
        for [said, reply] in SMALL_TALK {
            app.script(Reply::text(reply));
            chat.send(&said.replace('#', &(round + 2).to_string()));
        }
        app.cli(&["compact", &chat.id]);
    }

    assert_eq!(chat.dividers().len(), 5);
    assert!(app.passes().is_empty(), "the real model wrote every summary");
    let summary = chat.divider_in_force().summary;
    let request = chat.preview("Which planet has the longest day?").text();
    let lost: Vec<&str> = INSTRUCTIONS.into_iter().filter(|said| !request.contains(said)).collect();
    println!("lost: {lost:?}\nthe summary: {summary}");
    assert!(lost.len() <= 1, "{request}");
}
